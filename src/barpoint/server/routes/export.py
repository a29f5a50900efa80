"""A match as a file."""

from fastapi import APIRouter, Response

from barpoint.formats import MatchFormat
from barpoint.server.dependencies import App, VisibleMatch

router = APIRouter(tags=["matches"])


@router.get("/matches/{match_id}/export", response_class=Response)
async def export_match(
    match: VisibleMatch, app: App, format: MatchFormat = MatchFormat.JSON
) -> Response:
    """Download a match. JSON alone keeps everything, the proof of the dice included."""
    name, text = await app.matches.export(match, format)
    return Response(
        text,
        media_type="application/json" if format == "json" else "text/plain",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
