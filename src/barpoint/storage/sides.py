"""Which side of each finished review is its owner's.

It is worked out by every query, so a claim, a name or a match left out takes effect at once.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

import sqlalchemy as sa

from barpoint.storage import matches, own_names
from barpoint.storage.practice import studied
from barpoint.storage.reviews import reviews

Whose = Literal["mine", "others"]


@dataclass(frozen=True)
class Scope:
    """A choice among the sides of a player's finished reviews."""

    player: str
    whose: Whose = "mine"
    """The others are the opponents, and both sides of a match that is not known to be theirs."""
    opponent: str | None = None
    since: date | None = None
    until: date | None = None
    sealed: Collection[str] = ()
    """Reviews to pass over."""


def chosen(connection: sa.Connection, scope: Scope) -> sa.Select[Any]:
    """`side`, `review_id`, `color`, `name`, `opponent`, `day` and `created`."""
    # In the order of the decisions' index, which is then read from front to back.
    known = _with_own_side(connection, scope).order_by(reviews.c.white_side).cte()
    known = known.prefix_with("MATERIALIZED")
    if scope.whose == "mine":
        color: sa.ColumnElement[str] = known.c.own
        query = sa.select().select_from(known).where(color.is_not(None), ~known.c.left_out)
    else:
        both = [sa.select(sa.cast(c, sa.String).label("color")) for c in ("white", "black")]
        colors = sa.union_all(*both).subquery()
        color = colors.c.color
        query = sa.select().select_from(known.join(colors, color.is_distinct_from(known.c.own)))
    name = sa.case((color == "white", known.c.white), else_=known.c.black)
    opponent = sa.case((color == "white", known.c.black), else_=known.c.white)
    if scope.opponent is not None:
        query = query.where(opponent == scope.opponent)
    if scope.since:
        query = query.where(known.c.day >= scope.since.isoformat())
    if scope.until:
        query = query.where(known.c.day <= scope.until.isoformat())
    return query.add_columns(
        (known.c.white_side + sa.case((color == "black", 1), else_=0)).label("side"),
        known.c.id.label("review_id"),
        color.label("color"),
        name.label("name"),
        opponent.label("opponent"),
        *known.c["day", "created"],
    )


def newest_first(sides: sa.FromClause) -> list[sa.ColumnElement[Any]]:
    return [sides.c.day.desc(), sides.c.created.desc(), sides.c.review_id, sides.c.color]


def opponents(connection: sa.Connection, scope: Scope) -> list[tuple[str, int]]:
    """Each with the number of matches, most first."""
    sides, count = chosen(connection, scope).subquery(), sa.func.count()
    query = sa.select(sides.c.opponent, count).group_by(sides.c.opponent)
    return [(n, c) for n, c in connection.execute(query.order_by(count.desc(), sides.c.opponent))]


def count_undecided(connection: sa.Connection, scope: Scope) -> int:
    """The reviews of which nothing says whether a side is the player's."""
    known = _with_own_side(connection, scope).subquery()
    query = sa.select(sa.func.count()).where(known.c.own.is_(None), ~known.c.left_out)
    return connection.scalar(query) or 0


def unreviewed(connection: sa.Connection, player: str, a_play: str) -> list[str]:
    """The player's finished matches with no review, and an entry that begins as `a_play`."""
    played, log = matches.matches, matches.log
    seated = sa.select(matches.seats.c.match_id).filter_by(player=player, listed=True)
    query = sa.select(played.c.id).where(
        played.c.id.in_(seated),
        played.c.status == "finished",
        ~sa.exists().where(reviews.c.match_id == played.c.id, reviews.c.owner == player),
        sa.exists().where(log.c.match_id == played.c.id, log.c.entry.startswith(a_play)),
    )
    return list(connection.scalars(query.order_by(played.c.created.desc())))


def _with_own_side(connection: sa.Connection, scope: Scope) -> sa.Select[Any]:
    names = sorted(own_names.of(connection, scope.player))
    is_white, is_black = reviews.c.white.in_(names), reviews.c.black.in_(names)
    by_name = sa.case(
        (reviews.c.match_id.is_not(None), sa.null()),
        (is_white & ~is_black, "white"),
        (is_black & ~is_white, "black"),
    )
    seen = sa.func.coalesce(reviews.c.color, by_name)
    own = sa.case((studied.c.key.is_(None), seen), else_=studied.c.color)
    claim = (studied.c.player == reviews.c.owner) & (studied.c.key == reviews.c.key)
    return (
        sa.select(
            *reviews.c["id", "white_side", "white", "black", "created"],
            own.label("own"),
            sa.func.coalesce(studied.c.left_out, sa.false()).label("left_out"),
            _day(connection).label("day"),
        )
        .select_from(reviews.outerjoin(studied, claim))
        .where(reviews.c.owner == scope.player, reviews.c.summary.is_not(None))
        .where(reviews.c.id.not_in(scope.sealed))
    )


def _day(connection: sa.Connection) -> sa.ColumnElement[str]:
    """YYYY-MM-DD: the record's, or where it gives none, that of the review in UTC."""
    seconds = reviews.c.created // 1000
    if connection.dialect.name == "postgresql":
        instant = sa.func.timezone("UTC", sa.func.to_timestamp(seconds))
        reviewed = sa.cast(sa.cast(instant, sa.Date), sa.Text)
    else:
        reviewed = sa.cast(sa.func.date(seconds, "unixepoch"), sa.Text)
    return sa.case((reviews.c.played_on.like("____-__-__"), reviews.c.played_on), else_=reviewed)
