"""Jobs, and columns for the results and decisions of reviews, which jobs then fill in."""

import sqlalchemy as sa
from alembic import op

revision = "0003_jobs"
down_revision = "0002_players"


def upgrade() -> None:
    _create_jobs()
    op.add_column("reviews", sa.Column("length", sa.Integer))
    op.add_column("reviews", sa.Column("white_score", sa.BigInteger))
    op.add_column("reviews", sa.Column("black_score", sa.BigInteger))
    op.add_column("reviews", sa.Column("winner", sa.String(8)))
    op.create_index("reviews_by_age", "reviews", ["owner", "created", "id"])
    op.add_column("verdicts", sa.Column("network", sa.String(64)))
    op.create_table(
        "decisions",
        sa.Column(
            "review_id",
            sa.String(32),
            sa.ForeignKey("reviews.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("event", sa.Integer, primary_key=True),
        sa.Column("color", sa.String(8), nullable=False),
        sa.Column("kind", sa.String(8), nullable=False),
        sa.Column("made", sa.Text, nullable=False),
        sa.Column("best", sa.Text, nullable=False),
        sa.Column("loss", sa.Double, nullable=False),
        sa.Column("dice", sa.Integer),
        sa.Column("cube", sa.Integer, nullable=False),
        sa.Column("away", sa.Integer),
        sa.Column("opponent_away", sa.Integer),
        sa.Column("race", sa.Boolean, nullable=False),
        sa.Column("xgid", sa.Text, nullable=False),
    )
    _queue("review", priority=1, of="reviews WHERE summary IS NULL")
    _queue("catalogue", priority=3, of="reviews")
    op.execute("INSERT INTO job_turns (owner, turn) SELECT DISTINCT owner, 0 FROM jobs")


def _create_jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("owner", sa.String(64), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("subject", sa.String(32)),
        sa.Column("arguments", sa.Text, nullable=False),
        sa.Column("priority", sa.Integer, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("progress", sa.Double, nullable=False),
        sa.Column("notes", sa.Text, nullable=False),
        sa.Column("failure", sa.String(32)),
        sa.Column("reason", sa.Text),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("lease", sa.String(32)),
        sa.Column("until", sa.BigInteger),
    )
    op.create_index("jobs_of_an_owner", "jobs", ["owner", "state", "priority", "created"])
    op.create_index("jobs_by_state", "jobs", ["state", "until"])
    op.create_index("jobs_of_a_subject", "jobs", ["subject"])
    op.create_table(
        "job_turns",
        sa.Column("owner", sa.String(64), sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("turn", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "job_files",
        sa.Column("job_id", sa.String(32), primary_key=True),
        sa.Column("piece", sa.Integer, primary_key=True),
        sa.Column("owner", sa.String(64), sa.ForeignKey("players.id"), nullable=False, index=True),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )


def _queue(kind: str, priority: int, of: str) -> None:
    op.execute(
        "INSERT INTO jobs (id, owner, kind, subject, arguments, priority, created, state, progress,"
        " notes, attempts)"
        f" SELECT '{kind}-' || id, owner, '{kind}', id, '{{}}', {priority}, created, 'waiting', 0,"
        f" '{{}}', 0 FROM {of}"
    )
