"""What a player, or another service, can do about a job."""

from collections.abc import Callable
from typing import Literal, TypeVar, cast

import sqlalchemy as sa

from barpoint.services.errors import ProblemCode, Refusal
from barpoint.services.jobs.runner import Runner, forgotten_at
from barpoint.services.players import PlayerId
from barpoint.storage import jobs
from barpoint.storage.database import Database
from barpoint.storage.jobs import Failure, Job, JobState

__all__ = ["Failure", "FailureCode", "Job", "JobState", "Jobs", "may_retry"]

T = TypeVar("T")

FailureCode = ProblemCode | Literal["only_position"]

# The rest are faults of what was sent, which another try would find again.
PASSING_FAILURES = ("storage_failed", "engine_failed", "too_many_matches", "busy")
# How soon a request that waits hears of a job that another process has finished.
_WAITING_SECONDS = 0.2


def may_retry(job: Job) -> bool:
    return job.state in jobs.STOPPED and (not job.failure or job.failure.code in PASSING_FAILURES)


def refusal_for(failure: Failure) -> Refusal:
    return Refusal(cast(ProblemCode, failure.code), failure.reason)


class Jobs:
    def __init__(self, database: Database, runner: Runner) -> None:
        self._database, self.runner = database, runner

    async def queue(self, write: Callable[[sa.Connection], T]) -> T:
        """Run a transaction that adds or retries jobs, and see that they start."""
        await self.runner.settle()
        result = await self._database.write(write)
        self.runner.wake()
        return result

    async def find(self, player: PlayerId, job_id: str) -> Job:
        job = await self._database.read(lambda connection: jobs.find(connection, player, job_id))
        if job is None:
            raise Refusal("not_found", "There is no such job.")
        return self.runner.as_known(job)

    async def cancel(self, player: PlayerId, job_id: str) -> Job:
        """What its earlier slices stored stays. A job that has ended is left as it is."""
        job = await self.find(player, job_id)
        await self.queue(lambda connection: jobs.cancel(connection, job, forgotten_at(job)))
        return await self.find(player, job_id)

    async def retry(self, player: PlayerId, job_id: str) -> Job:
        """Go on from where a failed or cancelled job stopped. Any other is left as it is."""
        await self.queue(lambda connection: jobs.retry(connection, player, jobs.named(job_id)))
        return await self.find(player, job_id)

    async def wait(self, job: Job) -> Job:
        """For a request that answers with the result. A failure is its refusal, and is not kept."""
        owner = PlayerId(job.owner)
        while (job := await self.find(owner, job.id)).state is not JobState.DONE:
            if job.failure or job.state is JobState.CANCELLED:
                await self._database.write(lambda c: jobs.remove(c, owner, jobs.named(job.id)))
                raise refusal_for(job.failure or Failure("illegal", "This was cancelled."))
            await self.runner.a_job_ends(_WAITING_SECONDS)
        return job
