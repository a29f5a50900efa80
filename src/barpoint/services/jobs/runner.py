"""Runs the queue's jobs a slice at a time: lease, read, compute, and keep."""

import asyncio
import collections
import contextlib
import functools
import logging
from dataclasses import replace
from typing import Any, TypeVar

import sqlalchemy as sa

from barpoint.errors import BarpointError
from barpoint.services.jobs import kinds
from barpoint.services.jobs.workshop import BUG, Workshop, WorkshopLostError, failure_of
from barpoint.services.tasks import Tasks
from barpoint.services.times import wall_time
from barpoint.storage import job_files, jobs
from barpoint.storage.database import Database, DiskFullError, StorageError
from barpoint.storage.jobs import Failure, Job, JobState

T = TypeVar("T")

# A deep search or a parse cannot be sliced. So that they hold up nobody, a few slices run at once,
# never all of one kind, nor two of one kind and owner.
SLICES_AT_ONCE = 3
LEASE_MS = 10_000
MOST_ATTEMPTS = 3
POLL_SECONDS = 1.0
_TIDY_SECONDS = 10
_KEPT_MS = 7 * 24 * 60 * 60_000
_RECEIVING_MS = 5 * 60_000

DISK_FULL = Failure("storage_failed", "The server cannot write to its disk, which may be full.")
CRASHED = Failure("engine_failed", f"The process that worked on this ended {MOST_ATTEMPTS} times.")

logger = logging.getLogger(__name__)


class Runner:
    def __init__(self, database: Database, tasks: Tasks, workshop: Workshop) -> None:
        self._database, self._tasks, self.workshop = database, tasks, workshop
        self._in_hand: dict[str, Job] = {}
        # Slices that ended badly, as leased and as left, until the database can take that.
        self._unsaved: dict[str, tuple[Job, Job]] = {}
        self._woken, self._ended = asyncio.Event(), asyncio.Event()
        self._starting = asyncio.Lock()

    def start(self) -> None:
        self._tasks.spawn(self._run())
        self._tasks.spawn(self._tidy())

    async def stop(self) -> None:
        """After the tasks are cancelled: hands their jobs back, for the next process to start."""
        self.workshop.close()
        for job in self._in_hand.values():
            self._unsaved.setdefault(job.id, (job, _waiting(job)))
        with contextlib.suppress(StorageError):
            await self.settle()

    def wake(self) -> None:
        """There may be a new job. Other processes find it when they next look."""
        self._woken.set()

    async def compute_at_once(self, job: Job, work: kinds.Work[T]) -> T | Failure | None:
        """For a job that is not stored. None if it would have to wait, or its process is lost."""
        async with self._starting:
            if job.kind not in self._free_kinds() or (job.owner, job.kind) in self._busy():
                return None
            self._in_hand[job.id] = job
        try:
            result: T | Failure = await self.workshop.run(work)
            return result
        except WorkshopLostError:
            return None
        finally:
            del self._in_hand[job.id]
            self.wake()

    async def a_job_ends(self, seconds: float) -> None:
        """Wait until one ends in this process, or for `seconds`."""
        await _set_within(self._ended, seconds)

    @property
    def obstacle(self) -> Failure | None:
        """Why no job can start, if that is so."""
        failures = [left.failure for _, left in self._unsaved.values()]
        return DISK_FULL if DISK_FULL in failures else None

    def as_known(self, stored: Job) -> Job:
        """With what a full disk keeps the database from being told."""
        leased, left = self._unsaved.get(stored.id, (None, stored))
        if leased and left.failure and (leased.lease, leased.state) == (stored.lease, stored.state):
            return left
        if stored.state is JobState.WAITING:
            return replace(stored, failure=self.obstacle)
        return stored

    async def settle(self) -> None:
        for leased, left in list(self._unsaved.values()):
            await self._database.write(functools.partial(jobs.save, job=leased, after=left))
            self._unsaved.pop(leased.id, None)

    async def _run(self) -> None:
        # SQLite has one server, so a lease found there is that of a process that has ended.
        has_stale_leases = not self._database.is_postgresql
        while True:
            self._woken.clear()
            try:
                if has_stale_leases and await self._database.read(jobs.any_running):
                    await self._database.write(jobs.end_leases)
                has_stale_leases = False
                await self.settle()
                async with self._starting:
                    if await self._start_a_slice():
                        continue
            except DiskFullError:
                has_stale_leases = False  # they will run out, and their jobs fail with the cause
            except StorageError as error:
                logger.debug("Jobs are waiting for the database: %s", error)
            except Exception:
                logger.exception("No job could be started")
            await _set_within(self._woken, POLL_SECONDS)

    def _busy(self) -> list[tuple[str, str]]:
        return [(job.owner, job.kind) for job in self._in_hand.values()]

    def _free_kinds(self) -> list[str]:
        if len(self._in_hand) >= SLICES_AT_ONCE:
            return []
        running = collections.Counter(job.kind for job in self._in_hand.values())
        return [kind for kind in kinds.NAMES if running[kind] < SLICES_AT_ONCE - 1]

    async def _start_a_slice(self) -> bool:
        """Whether there may be another to start."""
        free, busy = self._free_kinds(), self._busy()
        if not free:
            return False
        first = await self._database.read(lambda c: jobs.next_up(c, wall_time(), free, busy))
        if first is None:
            return False
        try:
            job = await self._database.write(lambda c: jobs.take(c, first, wall_time(), LEASE_MS))
        except DiskFullError:
            self._leave(first, _failed(first, DISK_FULL))
            raise
        if job:
            self._in_hand[job.id] = job
            self._tasks.spawn(self._see_through(job))
        return True

    async def _see_through(self, job: Job) -> None:
        try:
            result = await self._compute(job) if job.attempts <= MOST_ATTEMPTS else CRASHED
            if isinstance(result, Failure):
                self._leave(job, _failed(job, result))
            elif await self._database.write(functools.partial(_keep, job=job, result=result)):
                self._announce_an_end()
        except WorkshopLostError:
            logger.error("The process for jobs ended during a job of the kind %s", job.kind)
            self._leave(job, replace(_waiting(job), attempts=job.attempts))
        except DiskFullError:
            self._leave(job, _failed(job, DISK_FULL))
        except StorageError:
            self._leave(job, _waiting(job))
        except BarpointError as error:
            self._leave(job, _failed(job, failure_of(error)))
        except Exception:
            logger.exception("A job of the kind %s failed", job.kind)
            self._leave(job, _failed(job, BUG))
        del self._in_hand[job.id]
        self.wake()

    async def _compute(self, job: Job) -> Any:
        work = await self._database.read(lambda c: kinds.named(job.kind).prepare(c, job))
        renewing = self._tasks.spawn(self._keep_leased(job))
        try:
            return await self.workshop.run(work)
        finally:
            renewing.cancel()

    async def _keep_leased(self, job: Job) -> None:
        while True:
            await asyncio.sleep(LEASE_MS / 3000)
            with contextlib.suppress(StorageError):
                await self._database.write(lambda c: jobs.renew(c, job, wall_time() + LEASE_MS))

    def _leave(self, leased: Job, left: Job) -> None:
        self._unsaved[leased.id] = leased, left
        if left.failure == DISK_FULL:
            logger.error("A job of the kind %s failed: %s", left.kind, DISK_FULL.reason)
        self._announce_an_end()

    def _announce_an_end(self) -> None:
        self._ended.set()
        self._ended = asyncio.Event()

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            with contextlib.suppress(StorageError):
                await tidy(self._database, wall_time())


async def tidy(database: Database, now: int) -> None:
    """Forget the jobs that ended long ago, and the files that no job needs."""
    old = jobs.expired(now)
    while owner := await database.read(lambda connection: jobs.an_owner_of(connection, old)):
        await database.write(functools.partial(jobs.remove, owner=owner, which=old))
    for pieces in await database.read(lambda c: job_files.spent(c, now - _RECEIVING_MS)):
        await database.write(functools.partial(job_files.remove, spent=pieces))


def forgotten_at(job: Job) -> int | None:
    """For a job that stops now. One with a subject stays, to say why that is unfinished."""
    return None if job.subject else wall_time() + _KEPT_MS


def _keep(connection: sa.Connection, job: Job, result: Any) -> bool:
    """Whether the job has ended."""
    if not jobs.holds(connection, job):
        return True
    progress, notes = kinds.named(job.kind).keep(connection, job, result)
    left = replace(_waiting(job), progress=progress or 0.0, notes=notes)
    if progress is None:
        left = replace(left, state=JobState.DONE, progress=1.0, until=wall_time() + _KEPT_MS)
    jobs.save(connection, job, left)
    return progress is None


def _waiting(job: Job) -> Job:
    return replace(job, state=JobState.WAITING, attempts=0, until=None)


def _failed(job: Job, failure: Failure) -> Job:
    return replace(job, state=JobState.FAILED, failure=failure, until=forgotten_at(job))


async def _set_within(event: asyncio.Event, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
