"""Accounts, their sessions, and what guards the way in."""

import sqlalchemy as sa
from alembic import op

revision = "0005_accounts"
down_revision = "0004_drafts"


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("password", sa.Text),
        sa.Column("recovery", sa.String(64)),
        sa.Column("organiser", sa.Boolean, nullable=False),
        sa.Column("suspended", sa.Boolean, nullable=False),
        sa.UniqueConstraint("name_key", name="one_account_of_a_name"),
    )
    op.create_table(
        "sessions",
        sa.Column(
            "browser",
            sa.String(64),
            sa.ForeignKey("browsers.fingerprint", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("seen", sa.BigInteger, nullable=False),
        sa.Column("link", sa.String(64), index=True),
        sa.Column("link_expires", sa.BigInteger),
    )
    op.create_table(
        "password_attempts",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.String(64), nullable=False, index=True),
        sa.Column("source", sa.String(64), nullable=False, index=True),
        sa.Column("at", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "invitations",
        sa.Column("fingerprint", sa.String(64), primary_key=True),
        sa.Column("uses_left", sa.Integer, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False),
    )
    door = op.create_table(
        "door",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("by_invitation", sa.Boolean, nullable=False),
        sa.Column("changes", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(door, [{"id": 1, "by_invitation": False, "changes": 0}])
