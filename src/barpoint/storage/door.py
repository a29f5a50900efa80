"""What guards the way in: invitations, and attempts at a password.

Times are milliseconds since 1970.
"""

import secrets
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import lock, metadata

# One row.
door = sa.Table(
    "door",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("by_invitation", sa.Boolean, nullable=False),
    # It rises with each change to an account, so that every process can notice with one read.
    sa.Column("changes", sa.BigInteger, nullable=False),
)

invitations = sa.Table(
    "invitations",
    metadata,
    sa.Column("fingerprint", sa.String(64), primary_key=True),
    sa.Column("uses_left", sa.Integer, nullable=False),
    sa.Column("expires", sa.BigInteger, nullable=False),
)

# Those that were wrong, or are being checked. The name and the source are fingerprints.
attempts = sa.Table(
    "password_attempts",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("name", sa.String(64), nullable=False, index=True),
    sa.Column("source", sa.String(64), nullable=False, index=True),
    sa.Column("at", sa.BigInteger, nullable=False, index=True),
)


class Attempts(NamedTuple):
    at_name: int
    from_source: int
    both: int


def begin_change(connection: sa.Connection) -> None:
    """Call it first: the row's lock makes changes to accounts wait for each other."""
    connection.execute(door.update().values(changes=door.c.changes + 1))


def changes(connection: sa.Connection) -> int:
    return int(connection.execute(sa.select(door.c.changes)).scalar_one())


def is_by_invitation(connection: sa.Connection) -> bool:
    return bool(connection.scalar(sa.select(door.c.by_invitation)))


def set_by_invitation(connection: sa.Connection, wanted: bool) -> None:
    connection.execute(door.update().values(by_invitation=wanted))


def invite(connection: sa.Connection, fingerprint: str, uses: int, expires: int) -> None:
    row = {"fingerprint": fingerprint, "uses_left": uses, "expires": expires}
    connection.execute(invitations.insert(), row)


def is_invited(connection: sa.Connection, fingerprint: str, now: int) -> bool:
    query = invitations.select().filter_by(fingerprint=fingerprint)
    open_now = invitations.c.uses_left > 0, invitations.c.expires > now
    return connection.execute(query.where(*open_now)).first() is not None


def use_invitation(connection: sa.Connection, fingerprint: str) -> None:
    used = invitations.update().filter_by(fingerprint=fingerprint)
    connection.execute(used.values(uses_left=invitations.c.uses_left - 1))


def withdraw_invitations(connection: sa.Connection) -> None:
    connection.execute(invitations.delete())


def count_attempts(connection: sa.Connection, name: str, source: str) -> Attempts:
    at_name, from_source = attempts.c.name == name, attempts.c.source == source
    kinds = at_name, from_source, at_name & from_source
    query = sa.select(*(sa.func.count(sa.case((kind, 1))) for kind in kinds))
    return Attempts._make(connection.execute(query.where(at_name | from_source)).one())


def hold_attempts(connection: sa.Connection, forget_until: int) -> None:
    """No other process adds one until this transaction ends."""
    lock(connection, "password attempts")
    connection.execute(attempts.delete().where(attempts.c.at <= forget_until))


def add_attempt(connection: sa.Connection, name: str, source: str, now: int) -> None:
    row = {"id": secrets.token_hex(16), "name": name, "source": source, "at": now}
    connection.execute(attempts.insert(), row)


def forgive_attempts(connection: sa.Connection, name: str, source: str) -> None:
    connection.execute(attempts.delete().filter_by(name=name, source=source))
