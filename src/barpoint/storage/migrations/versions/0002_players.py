"""Players. Each browser that owns anything becomes a guest, whose id is its fingerprint."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002_players"
down_revision = "0001_first_release"

_OWNED_BY_BROWSERS = ["seats", "queue", "lesson_progress", "studied_matches", "puzzles"]


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("created", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "browsers",
        sa.Column("fingerprint", sa.String(64), primary_key=True),
        sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), nullable=False, index=True),
    )
    owners = " UNION ".join(
        ["SELECT owner FROM reviews", *(f"SELECT browser FROM {t}" for t in _OWNED_BY_BROWSERS)]
    )
    now = time.time_ns() // 1_000_000
    op.execute(f"INSERT INTO players (id, created) SELECT owner, {now} FROM ({owners}) AS owners")
    op.execute("INSERT INTO browsers (fingerprint, player) SELECT id, id FROM players")

    op.drop_index("ix_seats_browser", "seats")
    for table in _OWNED_BY_BROWSERS:
        op.alter_column(table, "browser", new_column_name="player")
        _point_at_players(table, "player")
    _point_at_players("reviews", "owner")
    op.create_index("ix_seats_player", "seats", ["player"])


def _point_at_players(table: str, column: str) -> None:
    with op.batch_alter_table(table) as altered:
        altered.create_foreign_key(f"{table}_{column}_fkey", "players", [column], ["id"])
