"""The names under which a player appears in match files."""

from collections import Counter
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from barpoint.storage.database import insert, lock, metadata
from barpoint.storage.players import players
from barpoint.storage.practice import blunders, studied
from barpoint.storage.reviews import reviews

# What programs call a player who gave no name.
ANYBODY = frozenset({"", "White", "Black", "Player 1", "Player 2"})

own_names = sa.Table(
    "own_names",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("own", sa.Boolean, nullable=False),
)

_NAME_CLAIMED = sa.case((studied.c.color == "white", reviews.c.white), else_=reviews.c.black)
_CLAIMS = studied.join(
    reviews,
    (reviews.c.owner == studied.c.player)
    & (reviews.c.key == studied.c.key)
    & studied.c.color.is_not(None),
)


def of(connection: sa.Connection, player: str, also_claimed: Collection[str] = ()) -> set[str]:
    """Those that the player has said are theirs, or has claimed a side under and not denied."""
    claims = sa.select(_NAME_CLAIMED).select_from(_CLAIMS).distinct()
    claimed = connection.scalars(claims.where(studied.c.player == player, ~studied.c.left_out))
    names = dict.fromkeys({*claimed, *also_claimed} - ANYBODY, True) | said(connection, player)
    return {name for name, own in names.items() if own}


def said(connection: sa.Connection, player: str) -> dict[str, bool]:
    query = sa.select(*own_names.c["name", "own"]).filter_by(player=player)
    return {row.name: row.own for row in connection.execute(query)}


def say(connection: sa.Connection, player: str, answers: Mapping[str, bool]) -> None:
    """To deny a name also gives up the sides of files that were claimed under it."""
    lock(connection, f"practice {player}")
    for name, own in answers.items():
        answer = insert(connection, own_names).values(player=player, name=name, own=own)
        again = answer.on_conflict_do_update(index_elements=["player", "name"], set_={"own": own})
        connection.execute(again)
    denied = _NAME_CLAIMED.in_([name for name, own in answers.items() if not own])
    claims = sa.select(*studied.c["key", "color"]).select_from(_CLAIMS)
    claims = claims.where(studied.c.player == player, reviews.c.match_id.is_(None), denied)
    for key, color in connection.execute(claims).all():
        connection.execute(blunders.delete().filter_by(player=player, match_key=key, color=color))
        connection.execute(studied.delete().filter_by(player=player, key=key))


def in_files(connection: sa.Connection, player: str) -> Counter[str]:
    """How many of the player's reviews of files each name plays in."""
    query = sa.select(reviews.c.white, reviews.c.black, sa.func.count())
    query = query.filter_by(owner=player, match_id=None).group_by(*reviews.c["white", "black"])
    counts = Counter[str]()
    for white, black, count in connection.execute(query):
        counts.update(dict.fromkeys({white, black} - {""}, count))
    return counts
