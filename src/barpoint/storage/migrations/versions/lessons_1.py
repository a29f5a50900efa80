"""Progress through the course."""

import sqlalchemy as sa
from alembic import op

revision = "lessons_1"
down_revision = None
branch_labels = ("lessons",)


def upgrade() -> None:
    op.create_table(
        "lesson_progress",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column("lesson", sa.String(64), primary_key=True),
        sa.Column("steps_done", sa.Integer, nullable=False),
    )
