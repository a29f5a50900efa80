"""The file that a job works on, in pieces: to write or delete one never keeps a move waiting."""

import sqlalchemy as sa

from barpoint.storage.database import metadata
from barpoint.storage.jobs import JobState, jobs
from barpoint.storage.players import players

Piece = tuple[str, int]

PIECE_BYTES = 250_000
_REMOVED_AT_ONCE = 4

# It does not point at its job: the pieces are written before their job, and deleted after it.
pieces = sa.Table(
    "job_files",
    metadata,
    sa.Column("job_id", sa.String(32), primary_key=True),
    sa.Column("piece", sa.Integer, primary_key=True),
    sa.Column("owner", sa.String(64), sa.ForeignKey(players.c.id), nullable=False, index=True),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)


def add_piece(
    connection: sa.Connection, owner: str, job_id: str, number: int, data: bytes, now: int
) -> None:
    row = {"job_id": job_id, "piece": number, "owner": owner, "created": now, "data": data}
    connection.execute(pieces.insert(), row)


def pieces_of(connection: sa.Connection, job_id: str) -> list[bytes]:
    query = sa.select(pieces.c.data).filter_by(job_id=job_id).order_by(pieces.c.piece)
    return list(connection.scalars(query))


def bytes_held(connection: sa.Connection, owner: str) -> int:
    size = sa.func.sum(sa.func.length(pieces.c.data))
    return connection.scalar(sa.select(size).where(pieces.c.owner == owner)) or 0


def spent(connection: sa.Connection, abandoned_before: int) -> list[list[Piece]]:
    """The pieces of jobs that are done, and the older ones that have no job, a few to a list."""
    abandoned = jobs.c.id.is_(None) & (pieces.c.created < abandoned_before)
    query = sa.select(pieces.c.job_id, pieces.c.piece).outerjoin(jobs, jobs.c.id == pieces.c.job_id)
    rows = connection.execute(query.where((jobs.c.state == JobState.DONE) | abandoned))
    found = [(row.job_id, row.piece) for row in rows]
    return [found[i : i + _REMOVED_AT_ONCE] for i in range(0, len(found), _REMOVED_AT_ONCE)]


def remove(connection: sa.Connection, spent: list[Piece]) -> None:
    for job_id, number in spent:
        connection.execute(pieces.delete().filter_by(job_id=job_id, piece=number))
