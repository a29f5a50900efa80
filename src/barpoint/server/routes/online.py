"""Meeting an opponent: invitations, the quick-match queue, and moving a seat."""

import secrets
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Request
from pydantic import Field

from barpoint.rules import Color, Preset
from barpoint.server.dependencies import App, Db, Player, VisibleMatch
from barpoint.server.guards import address_of
from barpoint.server.protocol import Incoming, Model
from barpoint.server.protocol.match import ClockSetting, MatchView
from barpoint.server.protocol.setup import Length, Name
from barpoint.services.matches import journal, log, referee
from barpoint.services.matches.state import MatchState
from barpoint.services.times import wall_time
from barpoint.storage import queue

router = APIRouter(tags=["online"])

# Strangers play on a clock, so that neither can keep the other waiting for ever.
QUICK_CLOCK = ClockSetting(reserve=120, delay=12)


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
async def join(guest: Joining, match: VisibleMatch, browser: Player, app: App) -> MatchView:
    """Accept an invitation."""
    if not match.you:
        await app.database.read(lambda c: app.lobby.check_room_for_more(c, browser))
    await (await app.lobby.room(match.id, None)).commit(
        lambda state: referee.joining(state, browser, guest.name)
    )
    return (await app.lobby.room(match.id, None)).view(browser)


@router.post("/matches/{match_id}/ticket")
async def issue_ticket(match: VisibleMatch, browser: Player, app: App) -> Ticket:
    """Make a one-time ticket for this browser's seat, cancelling any earlier one."""
    ticket = secrets.token_urlsafe(18)
    await (await app.lobby.room(match.id, None)).commit(
        lambda state: referee.ticketing(state, browser, ticket, wall_time())
    )
    return Ticket(ticket=ticket, seconds=referee.TICKET_MILLISECONDS // 1000)


@router.post("/matches/{match_id}/seat")
async def move_seat(move: Moving, match: VisibleMatch, browser: Player, app: App) -> MatchView:
    """Use a ticket: its seat passes to this browser, and the old one only watches."""
    await (await app.lobby.room(match.id, None)).commit(
        lambda state: referee.moving(state, browser, move.ticket, wall_time())
    )
    return (await app.lobby.room(match.id, None)).view(browser)


@router.put("/queue")
async def wait(wish: Queuing, request: Request, browser: Player, app: App) -> QueuePlace:
    """Wait for a quick match. Ask again every second to keep the place and learn the outcome."""

    def pair(connection: sa.Connection) -> str | None:
        def start_match(other_browser: str, other_name: str) -> str:
            seats = {
                Color.WHITE: log.Seat(name=other_name, browser=other_browser),
                Color.BLACK: log.Seat(name=wish.name, browser=browser),
            }
            setup = log.Setup(
                mode="online",
                length=wish.length,
                rules=Preset.MATCH.rules,
                seats=seats,
                clock=QUICK_CLOCK,
            )
            state = MatchState.new(referee.new_match_id(), setup)
            app.lobby.admit(address_of(request))
            journal.store_new(connection, state)
            return state.id

        match_id = queue.collect(connection, browser)
        if match_id is None:
            app.lobby.check_room_for_more(connection, browser)
            place = browser, wish.length, wish.name
            match_id = queue.wait(connection, *place, wall_time(), start_match)
        return match_id

    return QueuePlace(match_id=await app.database.write(pair))


@router.delete("/queue")
async def leave_queue(browser: Player, db: Db) -> QueuePlace:
    """Stop waiting. An opponent may have been found just before."""
    return QueuePlace(match_id=await db.write(lambda c: queue.collect(c, browser)))


@router.get("/queue")
async def show_queue(browser: Player, db: Db) -> QueueState:
    """The match lengths for which an opponent is ready now."""
    return QueueState(
        lengths=await db.read(lambda c: queue.lengths_wanted(c, browser, wall_time()))
    )


@router.post("/qr")
def draw_qr_code(link: QrText) -> QrCode:
    """A link as a QR code. It is posted, so that a ticket stays out of proxies' logs."""
    import segno

    matrix = segno.make_qr(link.text, error="m").matrix
    return QrCode(rows=["".join(map(str, row)) for row in matrix])
