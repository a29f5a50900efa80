"""Following, cancelling and retrying a job of any kind."""

from fastapi import APIRouter

from barpoint.server.dependencies import App, Id, Language, Player
from barpoint.server.protocol.jobs import JobView

router = APIRouter(prefix="/jobs", tags=["jobs"])


@router.get("/{job_id}")
async def get_job(job_id: Id, app: App, player: Player, language: Language) -> JobView:
    """One that is done is forgotten after a week."""
    return JobView.of(await app.jobs.find(player, job_id), language)


@router.post("/{job_id}/cancel")
async def cancel_job(job_id: Id, app: App, player: Player, language: Language) -> JobView:
    """A job that has ended is left as it is."""
    return JobView.of(await app.jobs.cancel(player, job_id), language)


@router.post("/{job_id}/retry")
async def retry_job(job_id: Id, app: App, player: Player, language: Language) -> JobView:
    """Go on from where a failed or cancelled job stopped. Any other is left as it is."""
    return JobView.of(await app.jobs.retry(player, job_id), language)
