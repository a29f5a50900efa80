"""Studied matches and their puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "practice_1"
down_revision = None
branch_labels = ("practice",)


def upgrade() -> None:
    op.create_table(
        "studied_matches",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("color", sa.String(8)),
        sa.Column("played", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.Text),
    )
    op.create_table(
        "puzzles",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("match_key", sa.String(64), nullable=False),
        sa.Column("puzzle", sa.Text, nullable=False),
        sa.Column("card", sa.Text),
        sa.Column("due", sa.BigInteger, nullable=False),
    )
