"""The lobby, correspondence deadlines, the PR of rated matches, and ratings in the queue."""

import sqlalchemy as sa
from alembic import op

revision = "0010_club"
down_revision = "0009_reviews_by_match"


def upgrade() -> None:
    op.create_table(
        "postings",
        _match_key(),
        sa.Column("addressee", sa.String(64), sa.ForeignKey("players.id"), index=True),
        sa.Column("seen", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "deadlines",
        _match_key(),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("white", sa.Boolean, nullable=False),
        sa.Column("black", sa.Boolean, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "deadline_watch",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seen", sa.BigInteger, nullable=False),
    )
    for table in "ratings", "rating_changes":
        op.add_column(table, sa.Column("equity_lost", sa.Double))
        op.add_column(table, sa.Column("decisions", sa.Integer))
    unjudged = sa.text("decisions IS NULL")
    op.create_index(
        "unjudged", "rating_changes", ["at"], sqlite_where=unjudged, postgresql_where=unjudged
    )
    op.drop_index("ix_ratings_points", "ratings")
    op.create_index("ladder", "ratings", ["points", "player"])
    op.create_index("ix_accounts_suspended", "accounts", ["suspended"])
    op.add_column("queue", sa.Column("since", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column(
        "queue", sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false())
    )


def _match_key() -> sa.Column[str]:
    return sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True)
