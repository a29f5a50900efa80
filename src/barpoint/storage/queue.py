"""The quick-match queue. A browser keeps its place by asking again every second or so."""

from collections.abc import Callable

import sqlalchemy as sa

from barpoint.storage.database import lock, metadata

queue = sa.Table(
    "queue",
    metadata,
    sa.Column("browser", sa.String(64), primary_key=True),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("seen", sa.BigInteger, nullable=False),
    sa.Column("match_id", sa.String(32)),
)

# Milliseconds of silence after which a browser is no longer paired, and is forgotten.
PATIENCE = 8_000
_MEMORY = 120_000


def wait(
    connection: sa.Connection,
    browser: str,
    length: int,
    name: str,
    now: int,
    start_match: Callable[[str, str], str],
) -> str | None:
    """Pair a browser that is not in the queue and return its match, or give it a place.

    `start_match` is given the browser and the name of an opponent, and returns the new match's id.
    """
    lock(connection, "queue")
    connection.execute(queue.delete().where(queue.c.seen < now - _MEMORY))
    opponent = connection.execute(
        sa.select(queue.c.browser, queue.c.name).where(queue.c.length == length, _is_waiting(now))
    ).first()
    if opponent is None:
        connection.execute(
            queue.insert().values(browser=browser, length=length, name=name, seen=now)
        )
        return None
    match_id = start_match(opponent.browser, opponent.name)
    connection.execute(
        queue.update().where(queue.c.browser == opponent.browser).values(match_id=match_id)
    )
    return match_id


def collect(connection: sa.Connection, browser: str) -> str | None:
    """Take a browser out of the queue. Return the match that it has been paired for, if any."""
    lock(connection, "queue")
    statement = queue.delete().where(queue.c.browser == browser).returning(queue.c.match_id)
    match_id: str | None = connection.scalar(statement)
    return match_id


def lengths_wanted(connection: sa.Connection, browser: str, now: int) -> list[int]:
    """The lengths for which someone else is waiting."""
    query = sa.select(queue.c.length).where(_is_waiting(now), queue.c.browser != browser)
    return sorted(set(connection.scalars(query)))


def _is_waiting(now: int) -> sa.ColumnElement[bool]:
    return queue.c.match_id.is_(None) & (queue.c.seen >= now - PATIENCE)
