"""Starting, listing and removing a browser's matches."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from barpoint.server.dependencies import App, Db, Player, VisibleMatch
from barpoint.server.guards import address_of
from barpoint.server.protocol import Model
from barpoint.server.protocol.match import MatchSummary, MatchView
from barpoint.server.protocol.setup import NewMatch
from barpoint.services.errors import Refusal
from barpoint.services.matches import log, referee
from barpoint.services.matches.presenting import match_summary
from barpoint.services.matches.state import MatchState
from barpoint.storage import matches

router = APIRouter(prefix="/matches", tags=["matches"])


class MatchList(Model):
    matches: list[MatchSummary]
    """Those played in last come first."""
    more: bool


@router.post("", status_code=201)
async def start_match(terms: NewMatch, request: Request, browser: Player, app: App) -> MatchView:
    """Start a match. It is played over the WebSocket /api/matches/{match_id}/socket."""
    setup = referee.setup_for(terms, browser)
    app.lobby.admit(address_of(request))
    return (await app.lobby.create(setup, browser)).view(browser)


@router.get("")
async def list_matches(
    browser: Player,
    db: Db,
    finished: bool | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**6)] = 0,
) -> MatchList:
    """The matches in which this browser has a seat."""
    found = await db.read(lambda c: matches.listed(c, browser, finished, limit + 1, offset))
    summaries = [match_summary(listing, browser) for listing in found[:limit]]
    return MatchList(matches=summaries, more=len(found) > limit)


@router.get("/{match_id}")
async def show_match(match: VisibleMatch, browser: Player, app: App) -> MatchView:
    """Anyone with the id may see an online match; any other, only the browser that started it."""
    return (await app.lobby.room(match.id, None)).view(browser)


@router.delete("/{match_id}", status_code=204)
async def remove_match(match: VisibleMatch, browser: Player, db: Db, app: App) -> None:
    """Take a match off this browser's list, abandoning it if it is unfinished."""

    def abandon(state: MatchState) -> log.Entry | None:
        if not state.colors_of(browser):
            raise Refusal("forbidden", "You have no seat in this match.")
        if state.is_online and state.status == "playing":
            raise Refusal("illegal", "Your opponent is waiting. Finish or concede the match first.")
        return None if state.result else referee.ABANDONED

    await (await app.lobby.room(match.id, None)).commit(abandon)
    await db.write(lambda connection: matches.unlist(connection, match.id, browser))
