"""What a page needs to know about the server itself."""

from fastapi import APIRouter

from barpoint.server.dependencies import Server
from barpoint.server.protocol import Model
from barpoint.server.protocol.match import EngineNotice

router = APIRouter(tags=["hosting"])


class ServerStatus(Model):
    engine: EngineNotice
    public_url: str | None
    """The address to give to other devices; None when the server knows of none."""
    claim_after_seconds: int


@router.get("/status")
async def status(server: Server) -> ServerStatus:
    """Whether the engine is ready, and where other devices reach this server."""
    server.workers.start()
    return ServerStatus(
        engine=server.workers.notice,
        public_url=server.settings.public_url,
        claim_after_seconds=server.settings.limits.claim_after_seconds,
    )
