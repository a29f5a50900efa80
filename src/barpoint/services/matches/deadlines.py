"""A correspondence match's deadline, which is kept beside its log and runs on the calendar."""

import sqlalchemy as sa

from barpoint.match import correspondence
from barpoint.match.state import MatchState
from barpoint.rules import Color
from barpoint.services.times import wall_time
from barpoint.storage import deadlines
from barpoint.storage.deadlines import Deadline

DAY = 24 * 60 * 60_000


def follow(connection: sa.Connection, before: MatchState | None, after: MatchState) -> None:
    """In the transaction that stores `after`. A roll and its play share one turn's days."""
    awaited = correspondence.awaited(after)
    if before and (before.status, correspondence.awaited(before)) == (after.status, awaited):
        deadlines.carry_on(connection, after.id, after.seq)
    else:
        now, white, black = wall_time(), Color.WHITE in awaited, Color.BLACK in awaited
        due = now + DAY * correspondence.days_allowed(after)
        deadlines.put(
            connection, Deadline(after.id, after.status, after.seq, white, black, now, due)
        )
