"""The schedule of each exercise that a player has answered. Times are milliseconds since 1970."""

from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import insert, metadata
from barpoint.storage.players import players

drill_cards = sa.Table(
    "drill_cards",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("drill", sa.String(16), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("card", sa.Text, nullable=False),
    sa.Column("due", sa.BigInteger, nullable=False),
)


class Card(NamedTuple):
    card: str
    due: int


def due_times(connection: sa.Connection, player: str, drill: str) -> dict[int, int]:
    """By number, the earliest first."""
    query = sa.select(drill_cards.c.number, drill_cards.c.due).filter_by(player=player, drill=drill)
    return {row.number: row.due for row in connection.execute(query.order_by(drill_cards.c.due))}


def find(connection: sa.Connection, player: str, drill: str, number: int) -> Card | None:
    query = sa.select(drill_cards.c.card, drill_cards.c.due)
    row = connection.execute(query.filter_by(player=player, drill=drill, number=number)).first()
    return Card(*row) if row else None


def schedule(
    connection: sa.Connection, player: str, drill: str, number: int, was: Card | None, new: Card
) -> None:
    """Does nothing if another answer got there first."""
    key = {"player": player, "drill": drill, "number": number}
    if was:
        connection.execute(drill_cards.update().filter_by(**key, due=was.due).values(new._asdict()))
    else:
        row = insert(connection, drill_cards).values(key | new._asdict())
        connection.execute(row.on_conflict_do_nothing())
