"""Which matches a player has sent for review, so that each keeps one key however it comes again.

A trail is a match as a string that grows as it is played: an earlier copy's is the beginning of a
later copy's. It outlives the review where the player's figures do, under the same key.
"""

import hashlib
from collections.abc import Collection

import sqlalchemy as sa

from barpoint.storage.database import insert, metadata
from barpoint.storage.players import players

STEP = 8
"""The characters that each thing in a match adds to its trail."""

trails = sa.Table(
    "match_trails",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("beginning", sa.String(2 * STEP), nullable=False),
    sa.Column("trail", sa.Text, nullable=False),
    sa.Index("trails_by_beginning", "player", "beginning"),
)


def recognise(connection: sa.Connection, player: str, trail: str, key: str) -> tuple[str, bool]:
    """The key of the player's match with this trail, and whether it goes further than before.

    A match that is new gets `key`, unless another has that.
    """
    query = sa.select(trails.c.key, trails.c.trail).filter_by(player=player)
    alike = connection.execute(query.filter_by(beginning=trail[: 2 * STEP]))
    copies = [
        (k, known) for k, known in alike if known.startswith(trail) or trail.startswith(known)
    ]
    if copies:
        key, known = min(copies, key=lambda copy: abs(len(copy[1]) - len(trail)))
        if goes_further := len(trail) > len(known):
            keep(connection, player, key, trail)
        return key, goes_further
    if connection.scalar(query.filter_by(key=key)):
        key = hashlib.sha256(trail.encode()).hexdigest()
    keep(connection, player, key, trail)
    return key, False


def keep(connection: sa.Connection, player: str, key: str, trail: str) -> None:
    values = {"beginning": trail[: 2 * STEP], "trail": trail}
    connection.execute(
        insert(connection, trails)
        .values(player=player, key=key, **values)
        .on_conflict_do_update(index_elements=["player", "key"], set_=values)
    )


def forget(connection: sa.Connection, player: str, keys: Collection[str]) -> None:
    connection.execute(trails.delete().filter_by(player=player).where(trails.c.key.in_(keys)))
