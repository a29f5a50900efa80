"""How far each player has come in the course."""

import sqlalchemy as sa

from barpoint.storage.database import insert, metadata
from barpoint.storage.players import players

lesson_progress = sa.Table(
    "lesson_progress",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("lesson", sa.String(64), primary_key=True),
    sa.Column("steps_done", sa.Integer, nullable=False),
)


def steps_done(connection: sa.Connection, player: str) -> dict[str, int]:
    """By lesson, for those begun."""
    rows = connection.execute(lesson_progress.select().where(lesson_progress.c.player == player))
    return {row.lesson: row.steps_done for row in rows}


def advance(connection: sa.Connection, player: str, lesson: str, done: int) -> None:
    """Taking a lesson again never lowers the count."""
    connection.execute(
        insert(connection, lesson_progress)
        .values(player=player, lesson=lesson, steps_done=done)
        .on_conflict_do_update(
            index_elements=["player", "lesson"],
            set_={"steps_done": done},
            where=lesson_progress.c.steps_done < done,
        )
    )


def forget(connection: sa.Connection, player: str) -> None:
    connection.execute(lesson_progress.delete().where(lesson_progress.c.player == player))
