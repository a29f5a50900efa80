"""Finding decisions among a player's reviews, and adding up what they lost."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from barpoint.storage import sides
from barpoint.storage.decisions import LEAST_DOUBLE, ROUNDING, CubeOwner, Topic, decisions, tallies
from barpoint.storage.sides import Scope

Order = Literal["loss", "date"]

MOST_FOUND = 1_000
"""How far down the results one can go."""


@dataclass(frozen=True)
class Filters:
    """None lets any pass. All is seen from the decider's side."""

    kind: Topic | Literal["cube"] | None = None
    least_loss: float | None = None
    most_loss: float | None = None
    money: bool | None = None
    away: int | None = None
    opponent_away: int | None = None
    crawford: bool | None = None
    cube: int | None = None
    cube_owner: CubeOwner | None = None
    plan: str | None = None
    race: bool | None = None
    dice: int | Literal["doubles"] | None = None
    """A roll is as `dice_code` gives it."""


class Hit(NamedTuple):
    review_id: str
    color: str
    name: str
    opponent: str
    day: str
    game: int
    event: int
    topic: str
    plan: str
    made: str
    best: str
    loss: float
    xgid: str

    @property
    def too_good(self) -> bool:
        return self.topic == Topic.TOO_GOOD


class Sums(NamedTuple):
    """Over the matches in which one heading came up. Each match is one observation."""

    matches: int = 0
    decisions: int = 0
    mistakes: int = 0
    loss: float = 0.0
    loss_squared: float = 0.0
    loss_by_decisions: float = 0.0
    decisions_squared: int = 0


def find(
    connection: sa.Connection, scope: Scope, filters: Filters, order: Order, skip: int, most: int
) -> tuple[int, list[Hit]]:
    """How many there are, up to one more than `MOST_FOUND`, and some: costliest or newest first.

    Sorting every decision would be slow. So each match is asked for its worst, which the index has
    first, and only the decisions of the leading matches are sorted.
    """
    _plan_simply(connection)
    wanted = _conditions(filters)

    def of(side: sa.FromClause) -> sa.ColumnElement[bool]:
        return sa.and_(decisions.c.side == side.c.side, *wanted)

    def joining(side: sa.FromClause) -> sa.ColumnElement[bool]:
        return sa.and_(_by_index(connection, decisions.c.side, side.c.side), *wanted)

    def in_order(side: sa.FromClause, loss: sa.ColumnElement[float]) -> list[sa.ColumnElement[Any]]:
        return [loss.desc()] * (order == "loss") + sides.newest_first(side)

    every = sides.chosen(connection, scope).subquery()
    worst = sa.select(decisions.c.loss).where(of(every)).order_by(decisions.c.loss.desc()).limit(1)
    asked = _kept(sa.select(every, worst.scalar_subquery().label("worst")))
    fruitful = sa.select(asked).where(asked.c.worst.is_not(None))
    enough = _kept(fruitful.limit(MOST_FOUND + 1))
    # Each has a hit. An inner join would let SQLite begin by reading everybody's decisions.
    hits = sa.select(decisions.c.loss).outerjoin_from(enough, decisions, joining(enough))
    total = sa.select(sa.func.count()).select_from(hits.limit(MOST_FOUND + 1).subquery())
    leading = _kept(fruitful.order_by(*in_order(asked, asked.c.worst)).limit(skip + most))
    if order == "loss":
        # Each leading match has a decision that lost this much, so none below it is wanted.
        floor = sa.case((sa.func.count() == skip + most, sa.func.min(leading.c.worst)), else_=0.0)
        needed = (
            decisions.c.loss
            >= sa.select(floor).select_from(leading).correlate(None).scalar_subquery()
        )
    else:
        own = sa.select(sa.func.count()).where(of(leading)).scalar_subquery()
        before = sa.func.sum(own).over(order_by=sides.newest_first(leading), rows=(None, -1))
        leading = _kept(sa.select(leading, before.label("before")))
        needed = sa.func.coalesce(leading.c.before, 0) < skip + most
    query = (
        sa.select(*leading.c[Hit._fields[:5]], *decisions.c[Hit._fields[5:]])
        .add_columns(total.scalar_subquery())
        .join_from(leading, decisions, joining(leading) & needed)
        .order_by(*in_order(leading, decisions.c.loss), decisions.c.game, decisions.c.event)
    )
    if rows := connection.execute(query.offset(skip).limit(most)).all():
        return rows[0][-1], [Hit._make(row[:-1]) for row in rows]
    return (connection.scalar(total) or 0 if skip else 0), []


def add_up(connection: sa.Connection, scope: Scope) -> tuple[int, dict[tuple[str, bool], Sums]]:
    """How many matches there are, and their sums by heading and whether in the later half."""
    _plan_simply(connection)
    every = _kept(sides.chosen(connection, scope))
    matches = sa.select(sa.func.count()).select_from(every).scalar_subquery()
    age = sa.func.row_number().over(order_by=sides.newest_first(every))
    halves = _kept(sa.select(every.c.side, (2 * age <= matches).label("later")))
    count, loss = tallies.c.decisions, tallies.c.loss
    summed = count, tallies.c.mistakes, loss, loss * loss, loss * count, count * count

    def half(later: bool) -> sa.Select[Any]:
        """By itself, which is quicker than to join and group by both."""
        own = _among(connection, tallies.c.side, sa.select(halves.c.side).filter_by(later=later))
        sums = sa.func.count(), *map(sa.func.sum, summed)
        query = sa.select(matches, tallies.c.heading, sa.true() if later else sa.false(), *sums)
        return query.where(own).group_by(tallies.c.heading)

    rows = connection.execute(sa.union_all(half(False), half(True))).all()
    return rows[0][0] if rows else 0, {(row[1], bool(row[2])): Sums(*row[3:]) for row in rows}


def _conditions(filters: Filters) -> list[sa.ColumnElement[bool]]:
    column, wanted = decisions.c, list[sa.ColumnElement[bool]]()
    # SQLite tests them in this order, so the cheap and choosy ones go first.
    if filters.dice:
        wanted.append(
            column.dice >= LEAST_DOUBLE
            if filters.dice == "doubles"
            else column.dice == filters.dice
        )
    if filters.kind:
        wanted.append(
            column.dice.is_not(None) if filters.kind == Topic.PLAY else column.dice.is_(None)
        )
    if filters.kind not in (None, Topic.PLAY, "cube"):
        wanted += [column.topic == filters.kind, column.loss >= ROUNDING]
    for name in ("away", "opponent_away", "plan", "cube", "crawford", "race", "cube_owner"):
        if (value := getattr(filters, name)) is not None:
            wanted.append(column[name] == value)
    if filters.money is not None:
        wanted.append(column.away.is_(None) if filters.money else column.away.is_not(None))
    if filters.least_loss:
        wanted.append(column.loss >= filters.least_loss - ROUNDING)
    if filters.most_loss is not None:
        wanted.append(column.loss < filters.most_loss + ROUNDING)
    return wanted


def _kept(query: sa.Select[*tuple[Any, ...]]) -> sa.CTE:
    """Worked out once, and by itself."""
    return query.cte().prefix_with("MATERIALIZED")


def _among(
    connection: sa.Connection, indexed: sa.ColumnElement[int], values: sa.Select[Any]
) -> sa.ColumnElement[bool]:
    """IN, in a form that PostgreSQL looks up in the index. See `_by_index`."""
    if connection.dialect.name == "postgresql":
        return indexed == sa.any_(sa.func.array(values.scalar_subquery()))
    return indexed.in_(values)


def _by_index(
    connection: sa.Connection, indexed: sa.ColumnElement[int], value: sa.ColumnElement[int]
) -> sa.ColumnElement[bool]:
    """Equality, in a form that PostgreSQL cannot join by hash or by merge.

    It cannot tell how few rows these joins want, and would read everybody's.
    """
    if connection.dialect.name == "postgresql":
        from sqlalchemy.dialects.postgresql import array  # only the dialect in use is imported

        return indexed == sa.any_(array([value]))
    return indexed == value


def _plan_simply(connection: sa.Connection) -> None:
    """PostgreSQL would take longer to compile these, or to start helpers, than to run them."""
    if connection.dialect.name == "postgresql":
        settings = {"jit": "off", "max_parallel_workers_per_gather": "0"}
        connection.execute(sa.select(*(sa.func.set_config(*s, True) for s in settings.items())))
