"""A match as a file."""

import asyncio

from fastapi import APIRouter, Response

from barpoint.formats import MatchFormat, write_match
from barpoint.server.dependencies import App, VisibleMatch

router = APIRouter(tags=["matches"])


@router.get("/matches/{match_id}/export", response_class=Response)
async def export_match(
    match: VisibleMatch, app: App, format: MatchFormat = MatchFormat.JSON
) -> Response:
    """Download a match. JSON alone keeps everything, the proof of the dice included."""
    record = await app.matches.record(match)
    text = await asyncio.to_thread(write_match, record, format)
    name = "-".join(filter(None, ["barpoint", record.info.date, match.id[:4]]))
    return Response(
        text,
        media_type="application/json" if format == "json" else "text/plain",
        headers={"Content-Disposition": f'attachment; filename="{name}.{format}"'},
    )
