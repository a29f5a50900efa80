"""The quick-match queue. A player keeps its place by asking again every second or so."""

from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import lock, metadata
from barpoint.storage.players import players

queue = sa.Table(
    "queue",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("seen", sa.BigInteger, nullable=False),
    sa.Column("match_id", sa.String(32)),
    sa.Column("since", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false()),
)

# Milliseconds of silence after which a player is no longer paired, and is forgotten.
PATIENCE = 8_000
_MEMORY = 120_000


class Place(NamedTuple):
    player: str
    length: int
    name: str
    seen: int
    since: int
    rated: bool
    match_id: str | None = None
    """The one that the player has been paired for."""


_COLUMNS = queue.c[Place._fields]


def collect(connection: sa.Connection, player: str) -> Place | None:
    """Take a player out of the queue, which is then this transaction's alone."""
    lock(connection, "queue")
    row = connection.execute(queue.delete().filter_by(player=player).returning(*_COLUMNS)).first()
    return Place(*row) if row else None


def waiting(connection: sa.Connection, length: int, now: int) -> list[Place]:
    query = sa.select(*_COLUMNS).where(queue.c.length == length, _is_waiting(now))
    return [Place(*row) for row in connection.execute(query)]


def add(connection: sa.Connection, place: Place) -> None:
    connection.execute(queue.delete().where(queue.c.seen < place.seen - _MEMORY))
    connection.execute(queue.insert(), place._asdict())


def send(connection: sa.Connection, player: str, match_id: str) -> None:
    connection.execute(queue.update().filter_by(player=player).values(match_id=match_id))


def forget(connection: sa.Connection, match_id: str) -> None:
    """A match has ended, so a player who never came for it is no longer sent there."""
    connection.execute(queue.delete().where(queue.c.match_id == match_id))


def lengths_wanted(connection: sa.Connection, player: str, now: int) -> list[int]:
    """The lengths for which someone else is waiting."""
    query = sa.select(queue.c.length).where(_is_waiting(now), queue.c.player != player)
    return sorted(set(connection.scalars(query)))


def _is_waiting(now: int) -> sa.ColumnElement[bool]:
    return queue.c.match_id.is_(None) & (queue.c.seen >= now - PATIENCE)
