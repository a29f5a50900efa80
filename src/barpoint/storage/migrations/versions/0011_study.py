"""Decisions with all that they are searched by, a player's names, collections and shared links."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0011_study"
down_revision = "0010_club"


def upgrade() -> None:
    op.drop_table("decisions")
    _number_sides()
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


def _number_sides() -> None:
    op.add_column("reviews", sa.Column("white_side", sa.BigInteger))
    connection = op.get_bind()
    numbering = sa.text("UPDATE reviews SET white_side = :side WHERE id = :id")
    for review_id in connection.scalars(sa.text("SELECT id FROM reviews")).all():
        side = 2 * (int.from_bytes(hashlib.sha256(review_id.encode()).digest()[:8]) >> 2)
        connection.execute(numbering, {"id": review_id, "side": side})
    # To reach a column after the record, SQLite would read through all of that.
    with op.batch_alter_table(
        "reviews", partial_reordering=[("key", "white_side", "created")]
    ) as altered:
        altered.alter_column("white_side", nullable=False)
    op.create_index("ix_reviews_white_side", "reviews", ["white_side"], unique=True)


def _create_decisions() -> None:
    op.create_table(
        "decisions",
        _part_of("review_id", "reviews", primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("event", sa.Integer, primary_key=True),
        sa.Column("side", sa.BigInteger, nullable=False),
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
    searched = "side loss dice cube away opponent_away crawford race plan cube_owner topic"
    op.create_index("decisions_by_loss", "decisions", searched.split())
    op.create_table(
        "decision_tallies",
        sa.Column("side", sa.BigInteger),
        sa.Column("heading", sa.String(24)),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
        sa.Column("loss", sa.Double, nullable=False),
        _part_of("review_id", "reviews", nullable=False, index=True),
        sa.PrimaryKeyConstraint(
            "side", "heading", postgresql_include=["decisions", "mistakes", "loss"]
        ),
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
        sa.Column("too_good", sa.Boolean, nullable=False),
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
