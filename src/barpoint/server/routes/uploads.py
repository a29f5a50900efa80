"""A player's batch: any number of match files, which queue to be read and reviewed."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from barpoint.formats import MAX_FILE_BYTES
from barpoint.server.dependencies import App, Language, Player
from barpoint.server.guards import body_limit, large_body
from barpoint.server.protocol import Model
from barpoint.server.protocol.jobs import JobFailure, JobView

router = APIRouter(prefix="/uploads", tags=["reviews"])


class BatchView(Model):
    files: int
    """The sum of the next four."""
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
    failures: list[JobView]
    """The first hundred that can be retried, and then the first hundred that cannot."""
    obstacle: JobFailure | None
    """Why no job can start, if that is so."""


@router.post("", status_code=202, openapi_extra=body_limit(MAX_FILE_BYTES))
async def add_to_batch(
    request: Request,
    app: App,
    player: Player,
    language: Language,
    name: Annotated[str, Query(max_length=255)] = "",
) -> JobView:
    """Queue the match file, or .zip of them, in the request's body. Answers before it is read."""
    return JobView.of(
        await app.uploads.add_to_batch(player, name, await large_body(request)), language
    )


@router.get("")
async def get_batch(app: App, player: Player, language: Language) -> BatchView:
    """How it stands with the files that were queued since the batch was last cleared."""
    batch = await app.uploads.batch(player)
    return BatchView(
        files=batch.files,
        reviewed=batch.reviewed,
        repeated=batch.repeated,
        waiting=batch.waiting,
        failed=batch.failed,
        retryable=batch.retryable,
        progress=batch.progress,
        failures=[JobView.of(job, language) for job in batch.failures],
        obstacle=JobFailure.of(batch.obstacle, language),
    )


@router.post("/retry", status_code=204)
async def retry_batch(app: App, player: Player) -> None:
    """Go on with whatever was stopped through no fault of its file."""
    await app.uploads.retry_batch(player)


@router.post("/dismiss", status_code=204)
async def dismiss_batch(app: App, player: Player) -> None:
    """Forget the files that have ended. Every review stays, finished or not."""
    await app.uploads.dismiss_batch(player)


@router.delete("", status_code=204)
async def clear_batch(app: App, player: Player) -> None:
    """Cancel what is left. The finished reviews stay, and the unfinished ones are dropped."""
    await app.uploads.clear_batch(player)
