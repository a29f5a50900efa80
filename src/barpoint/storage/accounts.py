"""Accounts: players with a name and a password.

An account's id is random, and never a browser's fingerprint, so only a session leads to it.
A deleted account leaves its row in `players`, nameless, for the matches of its opponents.
"""

import secrets
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import metadata
from barpoint.storage.players import PlayerId, players

accounts = sa.Table(
    "accounts",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("name_key", sa.Text, nullable=False),
    # Both are hashes. After the host's reset there is no password until the code is used.
    sa.Column("password", sa.Text),
    sa.Column("recovery", sa.String(64)),
    sa.Column("organiser", sa.Boolean, nullable=False),
    sa.Column("suspended", sa.Boolean, nullable=False, index=True),
    sa.UniqueConstraint("name_key", name="one_account_of_a_name"),
)

_ACCOUNTS = sa.select(
    players.c.id, players.c.name, accounts.c.organiser, accounts.c.suspended, players.c.created
).join_from(accounts, players)


class Account(NamedTuple):
    id: PlayerId
    name: str
    organiser: bool
    suspended: bool
    """It has no session and cannot sign in."""
    created: int
    """Milliseconds since 1970."""


class Secrets(NamedTuple):
    password: str | None
    recovery: str | None


def of_players(connection: sa.Connection, ids: Collection[str]) -> dict[str, Account]:
    """Guests and deleted accounts are left out."""
    rows = connection.execute(_ACCOUNTS.where(accounts.c.player.in_(ids)))
    return {row.id: Account(*row) for row in rows}


def suspended(connection: sa.Connection) -> set[str]:
    return set(connection.scalars(sa.select(accounts.c.player).where(accounts.c.suspended)))


def of_player(connection: sa.Connection, player: str) -> Account | None:
    return of_players(connection, [player]).get(player)


def with_key(connection: sa.Connection, name_key: str) -> Account | None:
    row = connection.execute(_ACCOUNTS.where(accounts.c.name_key == name_key)).first()
    return Account(*row) if row else None


def every(connection: sa.Connection) -> list[Account]:
    return [Account(*row) for row in connection.execute(_ACCOUNTS.order_by(accounts.c.name_key))]


def create(connection: sa.Connection, name: str, name_key: str, kept: Secrets, now: int) -> Account:
    account = Account(PlayerId(secrets.token_hex(16)), name, False, False, now)
    connection.execute(players.insert().values(id=account.id, name=name, created=now))
    row = {"player": account.id, "name_key": name_key, "organiser": False, "suspended": False}
    connection.execute(accounts.insert().values(row | kept._asdict()))
    return account


def secrets_of(connection: sa.Connection, player: str) -> Secrets:
    query = sa.select(*accounts.c[Secrets._fields]).filter_by(player=player)
    return Secrets(*connection.execute(query).first() or (None, None))


def change(connection: sa.Connection, player: str, **columns: str | bool | None) -> None:
    connection.execute(accounts.update().filter_by(player=player).values(columns))


def set_name(connection: sa.Connection, player: str, name: str | None) -> None:
    connection.execute(players.update().filter_by(id=player).values(name=name))
