"""Meeting an opponent: invitations, the quick-match queue, and moving a seat."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from barpoint.match.seating import TICKET_MILLISECONDS
from barpoint.server.dependencies import App, Player
from barpoint.server.guards import address_of
from barpoint.server.presenting import match_view
from barpoint.server.protocol import Incoming, Model
from barpoint.server.protocol.match import MatchView
from barpoint.server.protocol.setup import Length, Name

router = APIRouter(tags=["online"])


class Joining(Incoming):
    name: Name


class Ticket(Model):
    ticket: str
    seconds: int
    """For how long it can be used."""


class Moving(Incoming):
    ticket: Annotated[str, Field(max_length=100)]


class Queuing(Incoming):
    name: Name
    length: Length
    rated: bool = False
    """For an account. The match is rated if the opponent asks for that too."""


class QueuePlace(Model):
    match_id: str | None
    """None while no opponent has been found."""


class QueueState(Model):
    lengths: list[int]
    """Those for which someone else is waiting."""


class QrText(Incoming):
    text: Annotated[str, Field(min_length=1, max_length=400)]


class QrCode(Model):
    rows: list[str]
    """1 is dark and 0 is light. The quiet border is left to the page."""


@router.post("/matches/{match_id}/join")
async def join(guest: Joining, match_id: str, player: Player, app: App) -> MatchView:
    """Accept an invitation."""
    return match_view(await app.online.join(player, match_id, guest.name), player)


@router.post("/matches/{match_id}/ticket")
async def issue_ticket(match_id: str, player: Player, app: App) -> Ticket:
    """Make a one-time ticket for this browser's seat. Using one cancels the others."""
    ticket = await app.online.issue_ticket(player, match_id)
    return Ticket(ticket=ticket, seconds=TICKET_MILLISECONDS // 1000)


@router.post("/matches/{match_id}/seat")
async def move_seat(move: Moving, match_id: str, player: Player, app: App) -> MatchView:
    """Use a ticket: its seat passes to this browser, and the old one only watches."""
    return match_view(await app.online.move_seat(player, match_id, move.ticket), player)


@router.put("/queue")
async def wait(wish: Queuing, request: Request, player: Player, app: App) -> QueuePlace:
    """Wait for a quick match. Ask again every second to keep the place and learn the outcome."""
    match_id = await app.online.wait(
        player, wish.name, wish.length, address_of(request), rated=wish.rated
    )
    return QueuePlace(match_id=match_id)


@router.delete("/queue")
async def leave_queue(player: Player, app: App) -> QueuePlace:
    """Stop waiting. An opponent may have been found just before."""
    return QueuePlace(match_id=await app.online.stop_waiting(player))


@router.get("/queue")
async def show_queue(player: Player, app: App) -> QueueState:
    """The match lengths for which an opponent is ready now."""
    return QueueState(lengths=await app.online.lengths_wanted(player))


@router.post("/qr")
def draw_qr_code(link: QrText) -> QrCode:
    """A link as a QR code. It is posted, so that a ticket stays out of proxies' logs."""
    import segno

    matrix = segno.make_qr(link.text, error="m").matrix
    return QrCode(rows=["".join(map(str, row)) for row in matrix])
