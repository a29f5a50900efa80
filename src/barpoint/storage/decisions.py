"""What a review's verdicts say of each counted decision, in columns to search and add up.

Both sides are kept, and nothing here says which is the owner's: `sides` works that out when asked.
"""

import hashlib
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.evaluation import ERROR
from barpoint.storage.database import insert, metadata

ROUNDING = 0.0005
"""A loss reaches a threshold if it does so as it is shown, to three places."""
LEAST_DOUBLE = 1111
"""As `dice_code` gives them, the doubles are above every other roll."""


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


def side_number(review_id: str, color: str = "white") -> int:
    """Black's is one more than White's. An index is read twice as fast by a number as by text."""
    digest = hashlib.sha256(review_id.encode()).digest()
    return 2 * (int.from_bytes(digest[:8]) >> 2) + (color == "black")


def dice_code(high: int, low: int) -> int:
    """Such as 31, or 3333."""
    return LEAST_DOUBLE * high if high == low else 10 * high + low


def _review() -> sa.ForeignKey:
    return sa.ForeignKey("reviews.id", ondelete="CASCADE")


decisions = sa.Table(
    "decisions",
    metadata,
    sa.Column("review_id", sa.String(32), _review(), primary_key=True),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("event", sa.Integer, primary_key=True),
    sa.Column("side", sa.BigInteger, nullable=False),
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
    # The texts are last, since whatever follows one is slower to reach.
    sa.Index(
        "decisions_by_loss",
        *("side", "loss", "dice", "cube", "away", "opponent_away", "crawford", "race"),
        *("plan", "cube_owner", "topic"),
    ),
)

# The totals of one side of a review: for its plays by plan, and for the cube by topic.
tallies = sa.Table(
    "decision_tallies",
    metadata,
    sa.Column("side", sa.BigInteger),
    sa.Column("heading", sa.String(24)),
    sa.Column("decisions", sa.Integer, nullable=False),
    sa.Column("mistakes", sa.Integer, nullable=False),
    sa.Column("loss", sa.Double, nullable=False),
    sa.Column("review_id", sa.String(32), _review(), nullable=False, index=True),
    sa.PrimaryKeyConstraint(
        "side", "heading", postgresql_include=["decisions", "mistakes", "loss"]
    ),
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
    """As `dice_code` gives it."""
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
        values = [row._asdict() | {"side": side_number(review_id, row.color)} for row in rows]
        connection.execute(statement.values(review_id=review_id), values)


def tally(connection: sa.Connection, review_id: str) -> None:
    """Add up a review's decisions afresh."""
    connection.execute(tallies.delete().filter_by(review_id=review_id))
    heading = sa.case((decisions.c.topic == Topic.PLAY, decisions.c.plan), else_=decisions.c.topic)
    each = sa.select(*decisions.c["review_id", "side", "loss"], heading.label("heading"))
    found = each.filter_by(review_id=review_id).subquery()
    groups = found.c["review_id", "side", "heading"]
    mistakes = sa.func.count().filter(found.c.loss >= ERROR - ROUNDING)
    totals = sa.select(*groups, sa.func.count(), mistakes, sa.func.sum(found.c.loss))
    names = [*groups.keys(), "decisions", "mistakes", "loss"]
    connection.execute(tallies.insert().from_select(names, totals.group_by(*groups)))
