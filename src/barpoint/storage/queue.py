"""The quick-match queue. A player keeps its place by asking again every second or so."""

from collections.abc import Callable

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
)

# Milliseconds of silence after which a player is no longer paired, and is forgotten.
PATIENCE = 8_000
_MEMORY = 120_000


def wait(
    connection: sa.Connection,
    player: str,
    length: int,
    name: str,
    now: int,
    start_match: Callable[[str, str], str],
) -> str | None:
    """Pair a player that is not in the queue and return its match, or give it a place.

    `start_match` is given the player and the name of an opponent, and returns the new match's id.
    """
    lock(connection, "queue")
    connection.execute(queue.delete().where(queue.c.seen < now - _MEMORY))
    opponent = connection.execute(
        sa.select(queue.c.player, queue.c.name).where(queue.c.length == length, _is_waiting(now))
    ).first()
    if opponent is None:
        connection.execute(queue.insert().values(player=player, length=length, name=name, seen=now))
        return None
    match_id = start_match(opponent.player, opponent.name)
    connection.execute(
        queue.update().where(queue.c.player == opponent.player).values(match_id=match_id)
    )
    return match_id


def collect(connection: sa.Connection, player: str) -> str | None:
    """Take a player out of the queue. Return the match that it has been paired for, if any."""
    lock(connection, "queue")
    statement = queue.delete().where(queue.c.player == player).returning(queue.c.match_id)
    match_id: str | None = connection.scalar(statement)
    return match_id


def forget(connection: sa.Connection, match_id: str) -> None:
    """A match has ended, so a player who never came for it is no longer sent there."""
    connection.execute(queue.delete().where(queue.c.match_id == match_id))


def lengths_wanted(connection: sa.Connection, player: str, now: int) -> list[int]:
    """The lengths for which someone else is waiting."""
    query = sa.select(queue.c.length).where(_is_waiting(now), queue.c.player != player)
    return sorted(set(connection.scalars(query)))


def _is_waiting(now: int) -> sa.ColumnElement[bool]:
    return queue.c.match_id.is_(None) & (queue.c.seen >= now - PATIENCE)
