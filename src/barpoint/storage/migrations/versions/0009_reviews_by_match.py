"""Find the reviews of a match, for when one of its players is renamed or deleted."""

from alembic import op

revision = "0009_reviews_by_match"
down_revision = "0008_session_winners"


def upgrade() -> None:
    op.create_index("ix_reviews_match_id", "reviews", ["match_id"])
