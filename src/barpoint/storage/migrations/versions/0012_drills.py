"""The schedule of the drills."""

import sqlalchemy as sa
from alembic import op

revision = "0012_drills"
down_revision = "0011_study"


def upgrade() -> None:
    op.create_table(
        "drill_cards",
        sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("drill", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("card", sa.Text, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
    )
