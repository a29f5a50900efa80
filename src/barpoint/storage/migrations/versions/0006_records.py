"""Tables that let a player's record grow without anything in it being overwritten."""

import sqlalchemy as sa
from alembic import op

revision = "0006_records"
down_revision = "0005_accounts"


def upgrade() -> None:
    _keep_matches_left_out()
    _part_blunders_from_schedules()
    # The jobs that catalogue the first release's reviews fill this in.
    op.create_table(
        "match_trails",
        _player(),
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("beginning", sa.String(16), nullable=False),
        sa.Column("trail", sa.Text, nullable=False),
    )
    op.create_index("trails_by_beginning", "match_trails", ["player", "beginning"])
    op.create_table(
        "former_seats",
        _player(),
        sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
    )


def _player() -> sa.Column[str]:
    return sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), primary_key=True)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _keep_matches_left_out() -> None:
    op.add_column("studied_matches", _flag("left_out"))
    op.add_column(
        "studied_matches", sa.Column("moments", sa.Integer, nullable=False, server_default="0")
    )
    op.execute(
        "UPDATE studied_matches SET left_out = (color IS NULL), moments = COALESCE("
        "(SELECT moments FROM reviews WHERE owner = player AND reviews.key = studied_matches.key),"
        " 0)"
    )


def _part_blunders_from_schedules() -> None:
    op.create_table(
        "blunders",
        _player(),
        sa.Column("puzzle_id", sa.String(32), primary_key=True),
        sa.Column("match_key", sa.String(64), primary_key=True),
        sa.Column("color", sa.String(8), primary_key=True),
        sa.Column("puzzle", sa.Text, nullable=False),
        _flag("left_out"),
    )
    op.execute(
        "INSERT INTO blunders (player, puzzle_id, match_key, color, puzzle)"
        " SELECT p.player, p.id, p.match_key, s.color, p.puzzle FROM puzzles AS p"
        " JOIN studied_matches AS s ON s.player = p.player AND s.key = p.match_key"
        " WHERE s.color IS NOT NULL"
    )
    op.drop_column("puzzles", "match_key")
    op.drop_column("puzzles", "puzzle")
    op.add_column("puzzles", _flag("removed"))
