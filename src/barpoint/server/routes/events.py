"""Following an event, and playing in it. Anyone who has its id may."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response

from barpoint.formats import MatchFormat
from barpoint.server.dependencies import App, Id, Player
from barpoint.server.event_views import event_view
from barpoint.server.protocol.events import (
    Entering,
    EventList,
    EventSummary,
    EventView,
    Summonses,
    SummonsView,
)

router = APIRouter(prefix="/events", tags=["events"])

Round = Annotated[int | None, Query(ge=0, le=1000)]


@router.get("")
async def list_events(player: Player, app: App) -> EventList:
    """Those that this player organises or has entered."""
    summaries = [
        EventSummary(
            id=row.id,
            name=row.name,
            system=terms.system,
            length=terms.length,
            status=row.status,
            created=datetime.fromtimestamp(row.created / 1000, UTC),
        )
        for row, terms in await app.events.listed(player)
    ]
    return EventList(events=summaries)


@router.get("/summonses")
async def list_summonses(player: Player, app: App) -> Summonses:
    """The matches that events have ready for this player."""
    summonses, entered = await app.events.calls(player)
    return Summonses(
        summonses=[SummonsView(**summons._asdict()) for summons in summonses],
        ask_again=3 if "running" in entered else 10 if "open" in entered else None,
    )


@router.get("/{event_id}", response_model=EventView, responses={204: {}})
async def show_event(
    event_id: Id, player: Player, app: App, round: Round = None, seen: int | None = None
) -> EventView | Response:
    """204 while its revision is `seen`.

    `round` leaves out the pairings of a table's other rounds, but for those being played. Its 0
    is the current round.
    """
    if seen is not None and not await app.events.has_changed(event_id, seen):
        return Response(status_code=204)
    return event_view(await app.events.seen_by(player, event_id), round)


@router.post("/{event_id}/join", status_code=204)
async def join_event(entry: Entering, event_id: Id, player: Player, app: App) -> None:
    """Enter an event that has not begun."""
    await app.events.join(player, event_id, entry.name)


@router.post("/{event_id}/leave", status_code=204)
async def leave_event(event_id: Id, player: Player, app: App) -> None:
    """Take back an entry, or withdraw once the event has begun."""
    await app.events.leave(player, event_id)


@router.get("/{event_id}/standings.csv", response_class=Response)
async def export_standings(event_id: Id, app: App) -> Response:
    """The standings, for a spreadsheet."""
    return _file(await app.events.standings_csv(event_id), event_id, "standings.csv")


@router.get("/{event_id}/results.csv", response_class=Response)
async def export_results(event_id: Id, app: App) -> Response:
    """Every decided pairing, for a spreadsheet."""
    return _file(await app.events.results_csv(event_id), event_id, "results.csv")


@router.get("/{event_id}/matches.zip", response_class=Response)
async def export_matches(
    event_id: Id,
    player: Player,
    app: App,
    format: MatchFormat = MatchFormat.MAT,
    round: Round = None,
) -> Response:
    """The matches that were played out on this server, or those of one round."""
    content = await app.events.matches_zip(player, event_id, format, round)
    return _file(content, event_id, "matches.zip")


def _file(content: bytes, event_id: str, name: str) -> Response:
    return Response(
        content,
        media_type="application/zip" if name.endswith(".zip") else "text/csv",
        headers={"Content-Disposition": f'attachment; filename="barpoint-{event_id[:4]}-{name}"'},
    )
