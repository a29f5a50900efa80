"""The verdicts of a review that is being judged again, until they replace the old ones."""

from collections.abc import Mapping

import sqlalchemy as sa

from barpoint.storage.database import metadata
from barpoint.storage.jobs import jobs
from barpoint.storage.reviews import Place

drafts = sa.Table(
    "draft_verdicts",
    metadata,
    sa.Column(
        "job_id", sa.String(32), sa.ForeignKey(jobs.c.id, ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("event", sa.Integer, primary_key=True),
    sa.Column("verdict", sa.Text, nullable=False),
)


def add(connection: sa.Connection, job_id: str, verdicts: Mapping[Place, str]) -> None:
    rows = [{"game": g, "event": e, "verdict": text} for (g, e), text in verdicts.items()]
    if rows:
        connection.execute(drafts.insert().values(job_id=job_id), rows)


def places(connection: sa.Connection, job_id: str) -> set[Place]:
    query = sa.select(drafts.c.game, drafts.c.event).filter_by(job_id=job_id)
    return {(game, event) for game, event in connection.execute(query)}


def verdicts(connection: sa.Connection, job_id: str) -> dict[Place, str]:
    rows = connection.execute(drafts.select().filter_by(job_id=job_id))
    return {(row.game, row.event): row.verdict for row in rows}


def discard(connection: sa.Connection, job_id: str) -> None:
    connection.execute(drafts.delete().filter_by(job_id=job_id))
