"""What a review's verdicts say of each counted decision, in columns to search and add up.

Both sides are kept, and nothing here says which is the owner's: `sides` works that out when asked.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.evaluation import ERROR
from barpoint.storage.database import insert, metadata

ROUNDING = 0.0005
"""A loss reaches a threshold if it does so as it is shown, to three places."""


class Topic(StrEnum):
    """The mistake that a decision left room for, whether or not it was made."""

    PLAY = auto()
    MISSED_DOUBLE = auto()
    EARLY_DOUBLE = auto()
    TOO_GOOD = auto()
    """To double where playing on for a gammon is right."""
    WRONG_TAKE = auto()
    WRONG_PASS = auto()
    BEAVER = auto()
    """Whether to take or to beaver."""


class CubeOwner(StrEnum):
    NOBODY = auto()
    DECIDER = auto()
    OPPONENT = auto()


def _review_id() -> sa.Column[str]:
    review = sa.ForeignKey("reviews.id", ondelete="CASCADE")
    return sa.Column("review_id", sa.String(32), review, primary_key=True)


decisions = sa.Table(
    "decisions",
    metadata,
    _review_id(),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("event", sa.Integer, primary_key=True),
    sa.Column("color", sa.String(8), nullable=False),
    sa.Column("topic", sa.String(16), nullable=False),
    sa.Column("plan", sa.String(24), nullable=False),
    sa.Column("made", sa.Text, nullable=False),
    sa.Column("best", sa.Text, nullable=False),
    sa.Column("loss", sa.Double, nullable=False),
    sa.Column("dice", sa.Integer),
    sa.Column("cube", sa.Integer, nullable=False),
    sa.Column("cube_owner", sa.String(8), nullable=False),
    sa.Column("away", sa.Integer),
    sa.Column("opponent_away", sa.Integer),
    sa.Column("crawford", sa.Boolean, nullable=False),
    sa.Column("race", sa.Boolean, nullable=False),
    sa.Column("xgid", sa.Text, nullable=False),
    # It holds all that a search filters by, so that only what is shown is read from the table.
    sa.Index(
        "decisions_by_loss",
        *("review_id", "color", "loss", "dice", "cube", "away", "opponent_away", "crawford"),
        *("race", "topic", "plan", "cube_owner"),
    ),
)

# The totals of one side of a review: for its plays by plan, and for the cube by topic.
tallies = sa.Table(
    "decision_tallies",
    metadata,
    _review_id(),
    sa.Column("color", sa.String(8), primary_key=True),
    sa.Column("heading", sa.String(24), primary_key=True),
    sa.Column("decisions", sa.Integer, nullable=False),
    sa.Column("mistakes", sa.Integer, nullable=False),
    sa.Column("loss", sa.Double, nullable=False),
    sqlite_with_rowid=False,
)


class DecisionRow(NamedTuple):
    game: int
    event: int
    color: str
    topic: str
    plan: str
    """The decider's."""
    made: str
    best: str
    loss: float
    dice: int | None
    """Such as 31."""
    cube: int
    """Before any double that is on offer."""
    cube_owner: str
    away: int | None
    """The points that the decider needs; None in an unlimited session."""
    opponent_away: int | None
    crawford: bool
    race: bool
    xgid: str


def add(connection: sa.Connection, review_id: str, rows: Sequence[DecisionRow]) -> None:
    if rows:
        statement = insert(connection, decisions).on_conflict_do_nothing()
        connection.execute(statement, [row._asdict() | {"review_id": review_id} for row in rows])


def tally(connection: sa.Connection, review_id: str) -> None:
    """Add up a review's decisions afresh."""
    connection.execute(tallies.delete().filter_by(review_id=review_id))
    heading = sa.case((decisions.c.topic == Topic.PLAY, decisions.c.plan), else_=decisions.c.topic)
    each = sa.select(*decisions.c["review_id", "color", "loss"], heading.label("heading"))
    found = each.filter_by(review_id=review_id).subquery()
    groups = found.c["review_id", "color", "heading"]
    mistakes = sa.func.count().filter(found.c.loss >= ERROR - ROUNDING)
    totals = sa.select(*groups, sa.func.count(), mistakes, sa.func.sum(found.c.loss))
    connection.execute(tallies.insert().from_select(tallies.c.keys(), totals.group_by(*groups)))
