"""What a page needs to know about the server itself."""

from fastapi import APIRouter

from barpoint.server.dependencies import App, Hosting
from barpoint.server.protocol import Model
from barpoint.server.protocol.match import EngineNotice

router = APIRouter(tags=["hosting"])


class ServerStatus(Model):
    engine: EngineNotice
    public_url: str | None
    """The address to give to other devices; None when the server knows of none."""
    claim_after_seconds: int


@router.get("/status")
async def status(app: App, hosting: Hosting) -> ServerStatus:
    """Whether the engine is ready, and where other devices reach this server."""
    app.lanes.start()
    return ServerStatus(
        engine=EngineNotice.of(app.lanes.status),
        public_url=hosting.public_url,
        claim_after_seconds=app.limits.claim_after_seconds,
    )
