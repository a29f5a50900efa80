"""Starting, listing and removing a player's matches."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from barpoint.server.dependencies import App, Player
from barpoint.server.guards import address_of
from barpoint.server.presenting import match_summary, match_view
from barpoint.server.protocol import Model
from barpoint.server.protocol.match import MatchSummary, MatchView
from barpoint.server.protocol.setup import NewMatch

router = APIRouter(prefix="/matches", tags=["matches"])


class MatchList(Model):
    matches: list[MatchSummary]
    """Those played in last come first."""
    more: bool


@router.post("", status_code=201)
async def start_match(wish: NewMatch, request: Request, player: Player, app: App) -> MatchView:
    """Start a match. It is played over the WebSocket /api/matches/{match_id}/socket."""
    await app.help.allow_to_start(player, wish.terms())
    return match_view(await app.matches.start(player, wish.terms(), address_of(request)), player)


@router.get("")
async def list_matches(
    player: Player,
    app: App,
    finished: bool | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**6)] = 0,
) -> MatchList:
    """The matches in which this browser has a seat."""
    found = await app.matches.listed(player, finished, limit + 1, offset)
    summaries = [match_summary(listing, player) for listing in found[:limit]]
    return MatchList(matches=summaries, more=len(found) > limit)


@router.get("/{match_id}")
async def show_match(match_id: str, player: Player, app: App) -> MatchView:
    """Anyone with the id may see an online match; any other, only the browser that started it."""
    return match_view(await app.matches.show(player, match_id), player)


@router.delete("/{match_id}", status_code=204)
async def remove_match(match_id: str, player: Player, app: App) -> None:
    """Take a match off this browser's list, abandoning it if it is unfinished."""
    await app.matches.remove(player, match_id)
