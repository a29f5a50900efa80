"""Who has moved a seat elsewhere. They are taken to be playing that match still."""

import sqlalchemy as sa

from barpoint.storage.database import insert, metadata
from barpoint.storage.matches import matches, seats
from barpoint.storage.players import players

former_seats = sa.Table(
    "former_seats",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("match_id", sa.String(32), sa.ForeignKey(matches.c.id), primary_key=True),
)


def note(connection: sa.Connection, match_id: str, player: str) -> None:
    row = insert(connection, former_seats).values(player=player, match_id=match_id)
    connection.execute(row.on_conflict_do_nothing())


def live_online_matches(connection: sa.Connection, player: str) -> dict[str, int]:
    """Those in which the player has or had a seat, each with when it was made."""
    held = sa.union(
        *(sa.select(t.c.match_id).filter_by(player=player) for t in (seats, former_seats))
    )
    query = sa.select(matches.c.id, matches.c.created).filter_by(mode="online", status="playing")
    return {r.id: r.created for r in connection.execute(query.where(matches.c.id.in_(held)))}
