"""Decisions with all that they are searched by, a player's names, collections and shared links."""

import sqlalchemy as sa
from alembic import op

revision = "0011_study"
down_revision = "0010_club"


def upgrade() -> None:
    op.drop_table("decisions")
    _create_decisions()
    _catalogue_every_review()
    op.create_table(
        "own_names",
        sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("own", sa.Boolean, nullable=False),
    )
    _create_collections()


def _part_of(name: str, table: str, **options: bool) -> sa.Column[str]:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(32), key, **options)  # type: ignore[arg-type]


def _owner() -> sa.Column[str]:
    return sa.Column(
        "owner", sa.String(64), sa.ForeignKey("players.id"), nullable=False, index=True
    )


def _create_decisions() -> None:
    op.create_table(
        "decisions",
        _part_of("review_id", "reviews", primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("event", sa.Integer, primary_key=True),
        sa.Column("color", sa.String(8), nullable=False),
        sa.Column("topic", sa.String(16), nullable=False),
        sa.Column("plan", sa.String(24), nullable=False),
        sa.Column("made", sa.Text, nullable=False),
        sa.Column("best", sa.Text, nullable=False),
        sa.Column("loss", sa.Double, nullable=False),
        sa.Column("dice", sa.Integer),
        sa.Column("cube", sa.Integer, nullable=False),
        sa.Column("cube_owner", sa.String(8), nullable=False),
        sa.Column("away", sa.Integer),
        sa.Column("opponent_away", sa.Integer),
        sa.Column("crawford", sa.Boolean, nullable=False),
        sa.Column("race", sa.Boolean, nullable=False),
        sa.Column("xgid", sa.Text, nullable=False),
    )
    searched = "review_id color loss dice cube away opponent_away crawford race topic plan"
    op.create_index("decisions_by_loss", "decisions", [*searched.split(), "cube_owner"])
    op.create_table(
        "decision_tallies",
        _part_of("review_id", "reviews", primary_key=True),
        sa.Column("color", sa.String(8), primary_key=True),
        sa.Column("heading", sa.String(24), primary_key=True),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
        sa.Column("loss", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )


def _catalogue_every_review() -> None:
    """The verdicts hold all that the columns do, and these jobs copy it."""
    op.execute("DELETE FROM jobs WHERE kind = 'catalogue'")
    op.execute(
        "INSERT INTO jobs (id, owner, kind, subject, arguments, priority, created, state, progress,"
        " notes, attempts)"
        " SELECT 'catalogue-' || id, owner, 'catalogue', id, '{}', 3, created, 'waiting', 0, '{}',"
        " 0 FROM reviews"
    )
    op.execute(
        "INSERT INTO job_turns (owner, turn) SELECT DISTINCT owner, 0 FROM reviews"
        " WHERE owner NOT IN (SELECT owner FROM job_turns)"
    )


def _create_collections() -> None:
    op.create_table(
        "collections",
        sa.Column("id", sa.String(32), primary_key=True),
        _owner(),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "kept_positions",
        sa.Column("id", sa.String(32), primary_key=True),
        _part_of("collection_id", "collections", nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("xgid", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("tags", sa.Text, nullable=False),
        sa.Column("made", sa.Text),
        sa.Column("best", sa.Text),
        sa.Column("loss", sa.Double),
        sa.UniqueConstraint("collection_id", "xgid", name="once_in_a_collection"),
    )
    op.create_table(
        "shared_links",
        sa.Column("token", sa.String(32), primary_key=True),
        _owner(),
        sa.Column("created", sa.BigInteger, nullable=False),
        _part_of("position_id", "kept_positions", index=True),
        _part_of("collection_id", "collections", index=True),
        _part_of("review_id", "reviews", index=True),
    )
