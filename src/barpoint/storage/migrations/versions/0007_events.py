"""Ratings, and events with their entrants and pairings."""

import sqlalchemy as sa
from alembic import op

revision = "0007_events"
down_revision = "0006_records"


def upgrade() -> None:
    _add_ratings()
    _add_events()


def _add_ratings() -> None:
    op.create_table(
        "ratings",
        sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("points", sa.Double, nullable=False, index=True),
        sa.Column("experience", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "rating_changes",
        sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("experience", sa.Integer, primary_key=True),
        sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), nullable=False),
        sa.Column("opponent", sa.String(64), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("change", sa.Double, nullable=False),
        sa.Column("points", sa.Double, nullable=False),
        sa.UniqueConstraint("match_id", "player", name="rated_once"),
        sqlite_with_rowid=False,
    )


def _add_events() -> None:
    op.add_column("matches", sa.Column("event", sa.String(32)))
    op.create_table(
        "events",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column(
            "organiser", sa.String(64), sa.ForeignKey("players.id"), nullable=False, index=True
        ),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
    )
    op.create_table(
        "entrants",
        _event_key(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("player", sa.String(64), sa.ForeignKey("players.id")),
        sa.Column("lot", sa.Integer, nullable=False),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
        sa.UniqueConstraint("player", "event", name="entered_once"),
    )
    op.create_table(
        "pairings",
        _event_key(),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("white", sa.Integer),
        sa.Column("black", sa.Integer),
        sa.Column("decision", sa.String(16)),
        sa.Column("winner", sa.Integer),
        sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), index=True),
        sa.Column("white_score", sa.Integer),
        sa.Column("black_score", sa.Integer),
        sa.Column("white_came", sa.Boolean, nullable=False),
        sa.Column("black_came", sa.Boolean, nullable=False),
    )


def _event_key() -> sa.Column[str]:
    event = sa.ForeignKey("events.id", ondelete="CASCADE")
    return sa.Column("event", sa.String(32), event, primary_key=True)
