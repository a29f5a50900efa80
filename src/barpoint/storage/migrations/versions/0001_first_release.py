"""The tables of the first release."""

import sqlalchemy as sa
from alembic import op

revision = "0001_first_release"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("status", sa.String(16), nullable=False, index=True),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_table(
        "log",
        sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("uptime", sa.BigInteger, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Column("waiting_for", sa.String(8)),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "seats",
        sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("color", sa.String(8), primary_key=True),
        sa.Column("browser", sa.String(64), nullable=False, index=True),
        sa.Column("listed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "queue",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("seen", sa.BigInteger, nullable=False),
        sa.Column("match_id", sa.String(32)),
    )
    op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seen", sa.BigInteger, nullable=False),
        sa.Column("total", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "lesson_progress",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("lesson", sa.String(64), primary_key=True),
        sa.Column("steps_done", sa.Integer, nullable=False),
    )
    op.create_table(
        "reviews",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("white", sa.Text, nullable=False),
        sa.Column("black", sa.Text, nullable=False),
        sa.Column("color", sa.String(8)),
        sa.Column("match_id", sa.String(32)),
        sa.Column("played_on", sa.Text, nullable=False),
        sa.Column("moments", sa.Integer, nullable=False),
        sa.Column("plies", sa.Integer, nullable=False),
        sa.Column("network", sa.String(64)),
        sa.Column("summary", sa.Text),
        sa.Column("record", sa.Text, nullable=False),
        sa.UniqueConstraint("owner", "key", name="one_review_of_a_match"),
    )
    op.create_table(
        "verdicts",
        sa.Column(
            "review_id",
            sa.String(32),
            sa.ForeignKey("reviews.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("event", sa.Integer, primary_key=True),
        sa.Column("verdict", sa.Text, nullable=False),
    )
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
