"""Each rated account's rating, and what each of its rated matches did to it."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.competition.ratings import Rating
from barpoint.storage.database import insert, metadata
from barpoint.storage.matches import matches, seats
from barpoint.storage.players import players

# An account has a row from its first rated match on.
ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("points", sa.Double, nullable=False),
    sa.Column("experience", sa.Integer, nullable=False),
    sa.Column("wins", sa.Integer, nullable=False),
    sa.Column("losses", sa.Integer, nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    # Those of its last `POOLED_MATCHES` that have been judged.
    sa.Column("equity_lost", sa.Double),
    sa.Column("decisions", sa.Integer),
    sa.Index("ladder", "points", "player"),
)

POOLED_MATCHES = 20
_UNJUDGED = sa.text("decisions IS NULL")

# Experience only grows, so the key keeps a player's history together and in order.
changes = sa.Table(
    "rating_changes",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("experience", sa.Integer, primary_key=True),
    sa.Column("match_id", sa.String(32), sa.ForeignKey(matches.c.id), nullable=False),
    sa.Column("opponent", sa.String(64), sa.ForeignKey(players.c.id), nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("won", sa.Boolean, nullable=False),
    sa.Column("change", sa.Double, nullable=False),
    sa.Column("points", sa.Double, nullable=False),
    sa.Column("equity_lost", sa.Double),
    sa.Column("decisions", sa.Integer),
    # As partial on PostgreSQL. Saying so here would have every start-up import that dialect.
    sa.Index("unjudged", "at", sqlite_where=_UNJUDGED),
    sa.UniqueConstraint("match_id", "player", name="rated_once"),
    sqlite_with_rowid=False,
)


class Change(NamedTuple):
    """`points` and `experience` are those after the match, and `at` is milliseconds since 1970."""

    player: str
    experience: int
    match_id: str
    opponent: str
    at: int
    length: int
    won: bool
    change: float
    points: float


def of_players(connection: sa.Connection, ids: Collection[str]) -> dict[str, Rating]:
    """Whoever has played no rated match has the rating that all start with."""
    query = sa.select(*ratings.c["player", "points", "experience"]).where(ratings.c.player.in_(ids))
    rated = {player: Rating(*rating) for player, *rating in connection.execute(query)}
    return dict.fromkeys(ids, Rating()) | rated


def add(connection: sa.Connection, change: Change) -> None:
    connection.execute(changes.insert(), change._asdict())
    latest = {"points": change.points, "experience": change.experience, "at": change.at}
    wins, losses = int(change.won), int(not change.won)
    totals = {"wins": ratings.c.wins + wins, "losses": ratings.c.losses + losses}
    connection.execute(
        insert(connection, ratings)
        .values(player=change.player, wins=wins, losses=losses, **latest)
        .on_conflict_do_update(index_elements=["player"], set_={**latest, **totals})
    )


def unjudged(connection: sa.Connection, but: sa.Select[str]) -> Change | None:
    """The latest whose match is not among `but`."""
    query = sa.select(*changes.c[Change._fields]).where(_UNJUDGED, changes.c.match_id.not_in(but))
    row = connection.execute(query.order_by(changes.c.at.desc()).limit(1)).first()
    return Change(*row) if row else None


def save_performance(
    connection: sa.Connection, match_id: str, color: str, equity_lost: float, decisions: int
) -> None:
    """Of whoever played `color`, unless their account has been deleted."""
    player = connection.scalar(sa.select(seats.c.player).filter_by(match_id=match_id, color=color))
    own = changes.update().filter_by(match_id=match_id, player=player)
    connection.execute(own.values(equity_lost=equity_lost, decisions=decisions))
    judged = sa.select(*changes.c["equity_lost", "decisions"]).filter_by(player=player)
    latest = judged.where(changes.c.decisions > 0).order_by(changes.c.experience.desc())
    rows = connection.execute(latest.limit(POOLED_MATCHES)).all()
    pooled = {"equity_lost": sum(r[0] for r in rows), "decisions": sum(r[1] for r in rows)}
    connection.execute(ratings.update().filter_by(player=player).values(pooled))
