"""Matches on their way to a review: one whose request waits for it, or a batch of files."""

import asyncio
import functools
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.formats import MatchFormat
from barpoint.services.errors import Refusal
from barpoint.services.jobs.files import check_room, pack
from barpoint.services.jobs.kinds import upload
from barpoint.services.jobs.service import PASSING_FAILURES, Jobs, refusal_for
from barpoint.services.matches.service import Matches
from barpoint.services.players import PlayerId
from barpoint.services.times import wall_time
from barpoint.storage import job_files, jobs, reviews
from barpoint.storage.database import Database
from barpoint.storage.jobs import STOPPED, UNFINISHED, Failure, Job, JobState, Json, Priority

_FAILURES_LISTED = 100
_DROPPED_AT_ONCE = 10
_PIECES_TO_A_CHECKPOINT = 12  # SQLite would make one itself at 4 MB, inside a commit
_RETRYABLE = jobs.failed_with(*PASSING_FAILURES) | jobs.in_state(JobState.CANCELLED)


class Started(NamedTuple):
    review: str | None
    position: str | None
    """In place of a review: the XGID of a file that holds only a position."""
    repeated: bool
    continued: bool


@dataclass(frozen=True)
class Batch:
    """The files that a player has queued since they last cleared it."""

    reviewed: int
    repeated: int
    """Files of a match that had a review already, finished or not."""
    waiting: int
    """To be read or reviewed."""
    failed: int
    retryable: int
    """Of those that failed."""
    progress: float
    """The share that has been judged, of all but the repeated."""
    failures: list[Job]
    """The first that can be retried, and then the first that cannot."""
    obstacle: Failure | None

    @property
    def files(self) -> int:
        return self.reviewed + self.repeated + self.waiting + self.failed


class Uploads:
    def __init__(self, database: Database, queue: Jobs, matches: Matches) -> None:
        self._database, self._jobs, self._matches = database, queue, matches

    async def review_file(self, player: PlayerId, data: bytes) -> Started:
        """Answers once the file has been read."""
        return await self._read_now(player, data, {})

    async def review_match(self, player: PlayerId, match_id: str) -> Started:
        return await self._read_now(player, *await self._as_file(player, match_id))

    async def add_match_to_batch(self, player: PlayerId, match_id: str) -> Job:
        return await self._add_to_batch(player, *await self._as_file(player, match_id))

    async def add_to_batch(self, player: PlayerId, name: str, data: bytes) -> Job:
        return await self._add_to_batch(player, data, {"name": name})

    async def batch(self, player: PlayerId) -> Batch:
        obstacle = self._jobs.runner.obstacle
        return await self._database.read(lambda connection: _batch(connection, player, obstacle))

    async def retry_batch(self, player: PlayerId) -> None:
        """Whatever in it was stopped through no fault of the file."""
        await self._jobs.queue(lambda c: jobs.retry(c, player, jobs.in_batch() & _RETRYABLE))

    async def dismiss_batch(self, player: PlayerId) -> None:
        """Forget the files that have ended. A review that has stopped stays, as a single one."""

        def write(connection: sa.Connection) -> None:
            stopped = jobs.in_batch() & jobs.in_state(*STOPPED)
            jobs.hurry(connection, player, stopped & jobs.of_kind("review"), Priority.NORMAL)
            jobs.remove(connection, player, jobs.in_batch() & ~jobs.in_state(*UNFINISHED))

        await self._database.write(write)

    async def clear_batch(self, player: PlayerId) -> None:
        """The finished reviews stay, and the rest are dropped."""
        uploads = jobs.in_batch() & jobs.of_kind("upload")
        await self._database.write(lambda connection: jobs.remove(connection, player, uploads))
        while await self._database.write(functools.partial(_drop_some, player=player)):
            pass
        await self.dismiss_batch(player)

    async def _as_file(self, player: PlayerId, match_id: str) -> tuple[bytes, Json]:
        """A match played here, and the arguments of its upload."""
        match = await self._matches.seen_by(player, match_id)
        if not match.finished:
            raise Refusal("illegal", "A match can be reviewed once it has ended.")
        name, text = await self._matches.export(match, MatchFormat.JSON)
        color = match.you[0] if len(match.you) == 1 else None
        return text.encode(), {"name": name, "match_id": match.id, "color": color}

    async def _read_now(self, player: PlayerId, data: bytes, arguments: Json) -> Started:
        # It is read and dropped at once, so compressing it would only keep its player waiting.
        arguments = {**arguments, "plain": True}
        job = Job(player, "upload", wall_time(), None, arguments, Priority.URGENT)
        notes = await self._read_unstored(job, data) if len(data) > job_files.PIECE_BYTES else None
        notes = notes or (await self._jobs.wait(await self._queue(job, data))).notes
        repeated, continued = bool(notes.get("repeated")), bool(notes.get("continued"))
        return Started(notes.get("review"), notes.get("position"), repeated, continued)

    async def _read_unstored(self, job: Job, data: bytes) -> Json | None:
        """Storing a large file takes longer than reading it. None if it has to queue after all."""
        result = await self._jobs.runner.compute_at_once(job, upload.reading(job, [data]))
        if result is None:
            return None
        if isinstance(result, Failure):
            raise refusal_for(result)

        def keep(connection: sa.Connection) -> Json:
            jobs.lock_owner(connection, job.owner)
            return upload.keep(connection, job, result).notes

        return await self._jobs.queue(keep)

    async def _add_to_batch(self, player: PlayerId, data: bytes, arguments: Json) -> Job:
        packed = await asyncio.to_thread(pack, data)
        job = Job(player, "upload", wall_time(), None, arguments, Priority.BATCH)
        return await self._queue(job, packed)

    async def _queue(self, job: Job, stored: bytes) -> Job:
        self._jobs.runner.workshop.open()
        await self._database.read(lambda connection: check_room(connection, job.owner, len(stored)))
        *earlier, last = range(0, len(stored) or 1, job_files.PIECE_BYTES)

        def add_piece(connection: sa.Connection, start: int) -> Job:
            piece = stored[start : start + job_files.PIECE_BYTES]
            job_files.add_piece(connection, job.owner, job.id, start, piece, job.created)
            return jobs.add(connection, job) if start == last else job

        for count, start in enumerate(earlier, 1):
            await self._database.write(functools.partial(add_piece, start=start))
            if count % _PIECES_TO_A_CHECKPOINT == 0:
                await self._database.checkpoint()
        return await self._jobs.queue(functools.partial(add_piece, start=last))


def _batch(connection: sa.Connection, player: PlayerId, obstacle: Failure | None) -> Batch:
    def count(which: jobs.Which) -> int:
        return sum(tally.jobs for tally in jobs.tally(connection, player, jobs.in_batch() & which))

    def first(which: jobs.Which) -> list[Job]:
        return jobs.select(connection, player, jobs.in_batch() & which, _FAILURES_LISTED)

    # A file is its upload until that ends, and from then on the review that it has queued.
    tallies = jobs.tally(connection, player, jobs.in_batch())
    judging = [tally for tally in tallies if tally.kind == "review" and tally.state not in STOPPED]
    reviewed = sum(tally.jobs for tally in judging if tally.state is JobState.DONE)
    waiting = sum(tally.jobs for tally in tallies if tally.state in UNFINISHED)
    failed = sum(tally.jobs for tally in tallies if tally.state in STOPPED)
    return Batch(
        reviewed=reviewed,
        repeated=count(jobs.noting("repeated")),
        waiting=waiting,
        failed=failed,
        retryable=count(_RETRYABLE),
        progress=sum(tally.progress for tally in judging) / (reviewed + waiting + failed or 1),
        failures=first(_RETRYABLE) + first(jobs.in_state(JobState.FAILED) & ~_RETRYABLE),
        obstacle=obstacle if waiting else None,
    )


def _drop_some(connection: sa.Connection, player: PlayerId) -> bool:
    """A few reviews at a time, so that no move waits for it. False once there are none."""
    jobs.lock_owner(connection, player)
    unfinished = jobs.in_batch() & jobs.of_kind("review") & ~jobs.in_state(JobState.DONE)
    some = jobs.select(connection, player, unfinished, _DROPPED_AT_ONCE)
    # One that an earlier copy of its match began is not the batch's to drop.
    begun = [job.subject for job in some if job.subject and job.arguments.get("continued")]
    jobs.hurry(connection, player, unfinished & jobs.on(*begun), Priority.NORMAL)
    ids = [job.subject for job in some if job.subject and job.subject not in begun]
    jobs.remove(connection, player, jobs.on(*ids))
    reviews.remove(connection, player, ids)
    return bool(some)
