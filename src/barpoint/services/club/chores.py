"""What is done with nobody asking: deadlines are enforced, and rated matches are judged."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator

import sqlalchemy as sa

from barpoint.match import correspondence, log
from barpoint.match.state import MatchState
from barpoint.services.errors import StorageError
from barpoint.services.jobs.service import Jobs
from barpoint.services.matches.lobby import Lobby
from barpoint.services.tasks import Tasks
from barpoint.services.times import wall_time
from barpoint.storage import deadlines, jobs, ratings
from barpoint.storage.database import Database, lock
from barpoint.storage.deadlines import Deadline
from barpoint.storage.jobs import Job, Priority

DEADLINE_SECONDS = 60
JUDGING_SECONDS = 10
_RETRY_AFTER = 60 * 60_000

_JUDGING = jobs.of_kind("performance")

logger = logging.getLogger(__name__)


class Chores:
    """Every process does them all. Each is safe to do twice at once."""

    def __init__(self, database: Database, lobby: Lobby, queue: Jobs, tasks: Tasks) -> None:
        self._database, self._lobby, self._jobs, self._tasks = database, lobby, queue, tasks

    def start(self) -> None:
        self._tasks.spawn(_repeat(self.enforce_deadlines, DEADLINE_SECONDS))
        self._tasks.spawn(_repeat(self.judge_a_match, JUDGING_SECONDS))

    async def enforce_deadlines(self) -> None:
        if not await self._database.read(deadlines.exist):
            return  # an idle server leaves the disk alone
        for deadline in await self._database.write(lambda c: deadlines.passed(c, wall_time())):
            with _carrying_on():  # one that is damaged must not stop the rest
                await self._enforce(deadline)

    async def _enforce(self, deadline: Deadline) -> None:
        def unless_moved(state: MatchState) -> log.Entry | None:
            is_same_turn = (state.status, state.seq) == (deadline.status, deadline.seq)
            return correspondence.overdue(state) if is_same_turn else None

        await (await self._lobby.room(deadline.match_id, None)).commit(unless_moved)

    async def judge_a_match(self) -> None:
        """One at a time, so that together they slow the players' own jobs as one player would."""

        def write(connection: sa.Connection) -> None:
            lock(connection, "judging")
            if job := _next_job(connection):
                jobs.remove(connection, job.owner, _JUDGING & jobs.on(job.subject or ""))
                jobs.add(connection, job)

        if await self._database.read(_next_job):
            await self._jobs.queue(write)


def _next_job(connection: sa.Connection) -> Job | None:
    if jobs.an_owner_of(connection, _JUDGING & jobs.in_state(*jobs.UNFINISHED)):
        return None
    now = wall_time()
    failed = _JUDGING & jobs.in_state(*jobs.STOPPED) & jobs.made_since(now - _RETRY_AFTER)
    if not (found := ratings.unjudged(connection, but=jobs.subjects(failed))):
        return None
    return Job(found.player, "performance", now, found.match_id, priority=Priority.UPKEEP)


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        with _carrying_on():
            await chore()
        await asyncio.sleep(seconds)


@contextlib.contextmanager
def _carrying_on() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        logger.debug("A chore waits for the database: %s", error)
    except Exception:
        logger.exception("A chore failed")
