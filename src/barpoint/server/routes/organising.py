"""Running an event. Only its own organiser may."""

from fastapi import APIRouter

from barpoint.server.dependencies import App, Id, Organiser
from barpoint.server.event_views import event_view
from barpoint.server.protocol.events import (
    EnteredResult,
    Entering,
    EntrantChange,
    EventView,
    NewEvent,
)
from barpoint.services.events.rulings import Ruling

router = APIRouter(prefix="/events", tags=["events"])


@router.post("", status_code=201)
async def create_event(wish: NewEvent, by: Organiser, app: App) -> EventView:
    """Open an event for entries."""
    event_id = await app.events.create(by, wish.name, wish.terms())
    return event_view(await app.events.seen_by(by.id, event_id))


@router.put("/{event_id}", status_code=204)
async def amend_event(wish: NewEvent, event_id: Id, by: Organiser, app: App) -> None:
    """Once it has begun, only the name can change."""
    await app.events.amend(by, event_id, wish.name, wish.terms())


@router.delete("/{event_id}", status_code=204)
async def delete_event(event_id: Id, by: Organiser, app: App) -> None:
    """Not while it is under way. Its players keep their matches and ratings."""
    await app.events.delete(by, event_id)


@router.post("/{event_id}/start", status_code=204)
async def start_event(event_id: Id, by: Organiser, app: App) -> None:
    """Close the entries and make the draw, or take up an event that was stopped."""
    await app.events.begin(by, event_id)


@router.post("/{event_id}/stop", status_code=204)
async def stop_event(event_id: Id, by: Organiser, app: App) -> None:
    """End it as it stands, calling off the matches that are not over."""
    await app.events.stop(by, event_id)


@router.post("/{event_id}/entrants", status_code=204)
async def add_entrant(entry: Entering, event_id: Id, by: Organiser, app: App) -> None:
    """Enter a player who has no device."""
    await app.events.add_entrant(by, event_id, entry.name)


@router.put("/{event_id}/entrants/{number}", status_code=204)
async def change_entrant(
    change: EntrantChange, event_id: Id, number: int, by: Organiser, app: App
) -> None:
    """Rename a player, withdraw them, or bring them back."""
    await app.events.change_entrant(by, event_id, number, change.name, change.withdrawn)


@router.delete("/{event_id}/entrants/{number}", status_code=204)
async def remove_entrant(event_id: Id, number: int, by: Organiser, app: App) -> None:
    """Before the start."""
    await app.events.remove_entrant(by, event_id, number)


@router.put("/{event_id}/results/{round}/{number}", status_code=204)
async def enter_result(
    result: EnteredResult, event_id: Id, round: int, number: int, by: Organiser, app: App
) -> None:
    """A result from a real board, a forfeit or a correction. No rating changes."""
    await app.events.rule(by, event_id, (round, number), Ruling(**dict(result)))


@router.delete("/{event_id}/results/{round}/{number}", status_code=204)
async def clear_result(event_id: Id, round: int, number: int, by: Organiser, app: App) -> None:
    """Have a pairing played from its start."""
    await app.events.reopen(by, event_id, (round, number))
