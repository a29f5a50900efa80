"""How much may wait to be read, and the files that an archive adds to a batch."""

import zlib
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.services.errors import Refusal
from barpoint.services.times import wall_time
from barpoint.storage import job_files, jobs
from barpoint.storage.job_files import PIECE_BYTES
from barpoint.storage.jobs import STOPPED, UNFINISHED, Job

MOST_FILES = 5_000
"""Of one player, waiting to be read or refused."""
MOST_BYTES = 500_000_000
"""Likewise, as they are stored."""
MEMBERS_IN_A_SLICE = 50
_BYTES_IN_A_SLICE = 1_000_000


class Unpacked(NamedTuple):
    members: list[tuple[str, bytes]]
    """The next few, each with its name and compressed as a job's file is."""
    queued: int
    """With these."""
    total: int


def pack(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def check_room(connection: sa.Connection, owner: str, size: int) -> None:
    unread = jobs.of_kind("upload") & jobs.in_state(*UNFINISHED, *STOPPED)
    files = sum(tally.jobs for tally in jobs.tally(connection, owner, unread))
    if files >= MOST_FILES or job_files.bytes_held(connection, owner) + size > MOST_BYTES:
        limit = f"{MOST_FILES:,} files or {MOST_BYTES // 1_000_000} MB"
        raise Refusal("busy", f"At most {limit} can wait to be read. Send the rest later.")


def next_members(members: list[tuple[str, bytes]], queued: int) -> Unpacked:
    some, size = [], 0
    for name, data in members[queued : queued + MEMBERS_IN_A_SLICE]:
        some.append((name, packed := pack(data)))
        if (size := size + len(packed)) >= _BYTES_IN_A_SLICE:
            break
    return Unpacked(some, queued + len(some), len(members))


def queue_members(connection: sa.Connection, archive: Job, unpacked: Unpacked) -> None:
    owner, now = archive.owner, wall_time()
    check_room(connection, owner, sum(len(packed) for _, packed in unpacked.members))
    for name, packed in unpacked.members:
        arguments = {"name": name, "member": True}
        job = jobs.add(connection, Job(owner, "upload", now, None, arguments, archive.priority))
        for start in range(0, len(packed), PIECE_BYTES):
            piece = packed[start : start + PIECE_BYTES]
            job_files.add_piece(connection, owner, job.id, start, piece, now)
