"""A place for the new verdicts of a review that is being judged again."""

import sqlalchemy as sa
from alembic import op

revision = "0004_drafts"
down_revision = "0003_jobs"


def upgrade() -> None:
    op.create_table(
        "draft_verdicts",
        sa.Column(
            "job_id", sa.String(32), sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("event", sa.Integer, primary_key=True),
        sa.Column("verdict", sa.Text, nullable=False),
    )
