"""Reviews and their verdicts."""

import sqlalchemy as sa
from alembic import op

revision = "reviews_1"
down_revision = None
branch_labels = ("reviews",)


def upgrade() -> None:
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
