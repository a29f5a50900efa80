"""Reading the ratings: who stands where, and one account's results."""

from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.accounts import accounts
from barpoint.storage.players import players
from barpoint.storage.ratings import changes, ratings

_IS_RANKED = ratings.c.player.not_in(sa.select(accounts.c.player).where(accounts.c.suspended))


class Rung(NamedTuple):
    player: str
    name: str
    points: float
    experience: int
    wins: int
    losses: int
    equity_lost: float | None
    decisions: int | None


class Result(NamedTuple):
    match_id: str
    opponent: str
    opponent_name: str | None
    """None once that account is deleted."""
    experience: int
    at: int
    length: int
    won: bool
    change: float
    points: float
    equity_lost: float | None
    decisions: int | None


class Stretch(NamedTuple):
    """`at` and `points` are those of its last match."""

    at: int
    points: float
    best: float


class Rivalry(NamedTuple):
    opponent: str
    name: str
    wins: int
    losses: int


_RUNGS = sa.select(ratings.c.player, players.c.name, *ratings.c[Rung._fields[2:]]).join_from(
    ratings, players
)


def rungs(connection: sa.Connection, most: int, offset: int) -> list[Rung]:
    """The highest first."""
    order = ratings.c.points.desc(), ratings.c.player.desc()
    # Those skipped are counted off in the index alone.
    page = sa.select(ratings.c.player).where(_IS_RANKED).order_by(*order).limit(most).offset(offset)
    query = _RUNGS.where(ratings.c.player.in_(page.correlate(None))).order_by(*order)
    return [Rung(*row) for row in connection.execute(query)]


def rung_of(connection: sa.Connection, player: str) -> Rung | None:
    row = connection.execute(_RUNGS.where(ratings.c.player == player)).first()
    return Rung(*row) if row else None


def place_of(connection: sa.Connection, points: float) -> int:
    higher = sa.select(sa.func.count()).where(ratings.c.points > points, _IS_RANKED)
    return 1 + (connection.scalar(higher) or 0)


def history(connection: sa.Connection, player: str, stride: int) -> list[Stretch]:
    """One for each `stride` of experience in which a match ended, the oldest first."""
    stretches = (
        sa.select(sa.func.max(changes.c.experience), sa.func.max(changes.c.points))
        .filter_by(player=player)
        .group_by((changes.c.experience - 1) // stride)
        .subquery()
    )
    last, best = stretches.c
    query = sa.select(*changes.c["at", "points"], best).join_from(
        stretches, changes, (changes.c.player == player) & (changes.c.experience == last)
    )
    return [Stretch._make(row) for row in connection.execute(query.order_by(last))]


def results(
    connection: sa.Connection, player: str, most: int, before: int | None = None
) -> list[Result]:
    """The newest first. `before` is an experience."""
    query = (
        sa.select(*changes.c["match_id", "opponent"], players.c.name)
        .add_columns(*changes.c[Result._fields[3:]])
        .join_from(changes, players, changes.c.opponent == players.c.id)
        .where(changes.c.player == player, changes.c.experience < before if before else sa.true())
    )
    rows = connection.execute(query.order_by(changes.c.experience.desc()).limit(most))
    return [Result(*row) for row in rows]


def rivalries(connection: sa.Connection, player: str, most: int, first: str) -> list[Rivalry]:
    """Against `first`, if they have met, and then against those met most often."""
    played = sa.func.count().label("played")
    wins = sa.func.count().filter(changes.c.won).label("wins")
    met = (
        sa.select(changes.c.opponent, played, wins)
        .filter_by(player=player)
        .group_by(changes.c.opponent)
        .subquery()
    )
    name = sa.select(players.c.name).where(players.c.id == met.c.opponent).scalar_subquery()
    query = sa.select(met.c.opponent, name, met.c.wins, met.c.played - met.c.wins)
    rows = connection.execute(
        query.order_by(met.c.opponent != first, met.c.played.desc(), met.c.opponent).limit(most)
    )
    return [Rivalry(*row) for row in rows if row[1]]


def changes_in(connection: sa.Connection, match_id: str) -> dict[str, tuple[float, float]]:
    """By player: what the match did to their rating, and where it left it."""
    query = sa.select(*changes.c["player", "change", "points"]).filter_by(match_id=match_id)
    return {player: (change, points) for player, change, points in connection.execute(query)}


def names_from(connection: sa.Connection, beginning: str, most: int) -> list[str]:
    """`beginning` is that of a name's key."""
    begins = accounts.c.name_key.startswith(beginning, autoescape=True)
    query = sa.select(players.c.name).join(accounts).where(begins, ~accounts.c.suspended)
    return list(connection.scalars(query.order_by(accounts.c.name_key).limit(most)))
