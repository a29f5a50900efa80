"""Players, and columns for the results of their matches."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002_players"
down_revision = "0001_first_release"

_OWNED_BY_BROWSERS = ["seats", "queue", "lesson_progress", "studied_matches", "puzzles"]


def upgrade() -> None:
    _add_players()
    _add_results()


def _add_players() -> None:
    """Each browser that owns anything becomes a guest, whose id is its fingerprint."""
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


def _add_results() -> None:
    op.add_column("log", sa.Column("deadline", sa.BigInteger))
    op.add_column("matches", sa.Column("mode", sa.String(16)))
    op.add_column("matches", sa.Column("winner", sa.String(8)))
    op.add_column("matches", sa.Column("ending", sa.String(16)))
    op.add_column("matches", sa.Column("checkpoint", sa.Text))
    matches = sa.table("matches", *map(sa.column, ["mode", "winner", "ending", "summary"]))
    as_json = sa.cast if op.get_bind().dialect.name == "postgresql" else sa.type_coerce
    summary = as_json(matches.c.summary, sa.JSON)
    op.execute(
        matches.update().values(
            mode=summary["mode"].as_string(),
            winner=summary["result", "winner"].as_string(),
            ending=summary["result", "ending"].as_string(),
        )
    )
    with op.batch_alter_table("matches") as altered:
        altered.alter_column("mode", nullable=False)
