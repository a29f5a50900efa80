"""When each correspondence match's turn runs out, in milliseconds since 1970.

A finished match keeps its row for a while, which lists it for players who were away.
"""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import insert, lock, metadata
from barpoint.storage.matches import matches

deadlines = sa.Table(
    "deadlines",
    metadata,
    sa.Column("match_id", sa.String(32), sa.ForeignKey(matches.c.id), primary_key=True),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("white", sa.Boolean, nullable=False),
    sa.Column("black", sa.Boolean, nullable=False),
    sa.Column("since", sa.BigInteger, nullable=False),
    sa.Column("due", sa.BigInteger, nullable=False, index=True),
)

# When any process last looked at the deadlines. A long silence was an outage.
watch = sa.Table(
    "deadline_watch",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("seen", sa.BigInteger, nullable=False),
)

MATCH_IDS = sa.select(deadlines.c.match_id)
SHORTEST_OUTAGE = 5 * 60_000
_IS_OVER = deadlines.c.status == "finished"


class Deadline(NamedTuple):
    """`status` and `seq` name the state that it is for, and the colours who is awaited."""

    match_id: str
    status: str
    seq: int
    white: bool
    black: bool
    since: int
    due: int


def put(connection: sa.Connection, deadline: Deadline) -> None:
    row = deadline._asdict()
    statement = insert(connection, deadlines).values(row)
    connection.execute(statement.on_conflict_do_update(index_elements=["match_id"], set_=row))


def carry_on(connection: sa.Connection, match_id: str, seq: int) -> None:
    connection.execute(deadlines.update().filter_by(match_id=match_id).values(seq=seq))


def find(connection: sa.Connection, match_id: str) -> Deadline | None:
    row = connection.execute(
        deadlines.select().filter_by(match_id=match_id).where(~_IS_OVER)
    ).first()
    return Deadline(*row) if row else None


def unfinished(connection: sa.Connection, ids: Collection[str]) -> list[Deadline]:
    """The soonest first."""
    query = (
        deadlines.select().where(deadlines.c.match_id.in_(ids), ~_IS_OVER).order_by(deadlines.c.due)
    )
    return [Deadline(*row) for row in connection.execute(query)]


def ended(
    connection: sa.Connection, ids: Collection[str], most: int
) -> dict[str, tuple[str | None, str]]:
    """Each one's winner and ending, the latest first."""
    query = sa.select(*matches.c["id", "winner", "ending"]).join_from(deadlines, matches)
    latest = (
        query.where(deadlines.c.match_id.in_(ids), _IS_OVER)
        .order_by(deadlines.c.since.desc())
        .limit(most)
    )
    return {match_id: (winner, ending) for match_id, winner, ending in connection.execute(latest)}


def exist(connection: sa.Connection) -> bool:
    return connection.scalar(MATCH_IDS.limit(1)) is not None


def passed(connection: sa.Connection, now: int) -> list[Deadline]:
    """The time since the last call is first given back, if it was an outage."""
    lock(connection, "deadlines")
    seen = connection.scalar(sa.select(watch.c.seen)) or 0
    if now - seen > SHORTEST_OUTAGE:
        last, present = (sa.literal(time, sa.BigInteger) for time in (seen, now))
        lost = present - sa.case((deadlines.c.since > last, deadlines.c.since), else_=last)
        later = deadlines.update().where(lost > SHORTEST_OUTAGE)
        connection.execute(later.values(due=deadlines.c.due + lost))
    noted = insert(connection, watch).values(id=1, seen=now)
    connection.execute(noted.on_conflict_do_update(index_elements=["id"], set_={"seen": now}))
    connection.execute(deadlines.delete().where(_IS_OVER, deadlines.c.due <= now))
    query = deadlines.select().where(~_IS_OVER, deadlines.c.due <= now).order_by(deadlines.c.due)
    return [Deadline(*row) for row in connection.execute(query)]
