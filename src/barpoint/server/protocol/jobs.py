"""Long work, as pages follow it."""

from typing import Self, cast

from barpoint.i18n.causes import translate_cause
from barpoint.server.protocol.base import Model
from barpoint.services.jobs.service import Failure, FailureCode, Job, JobState, may_retry


class JobFailure(Model):
    """Like a `Problem`."""

    code: FailureCode
    message: str
    translated: str | None

    @classmethod
    def of(cls, failure: Failure | None, language: str) -> Self | None:
        if failure is None:
            return None
        code, message = cast(FailureCode, failure.code), failure.reason
        return cls(code=code, message=message, translated=translate_cause(message, language))


class JobView(Model):
    id: str
    kind: str
    name: str
    """Of the file that it came from, if one was given."""
    state: JobState
    """A job is also waiting between its slices."""
    progress: float
    failure: JobFailure | None
    """Why it failed; or, while it is waiting, why no job can start."""
    may_retry: bool
    review: str | None
    """The review that it works on, or that it has queued."""

    @classmethod
    def of(cls, job: Job, language: str) -> Self:
        return cls(
            id=job.id,
            kind=job.kind,
            name=job.arguments.get("name", ""),
            state=job.state,
            progress=job.progress,
            failure=JobFailure.of(job.failure, language),
            may_retry=may_retry(job),
            review=job.subject or job.notes.get("review"),
        )
