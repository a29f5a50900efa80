"""The lobby, a player's challenges and turns, and what hangs on a match."""

from fastapi import APIRouter

from barpoint.match import log
from barpoint.rules import Color
from barpoint.server.dependencies import App, Player
from barpoint.server.presenting import players_fields
from barpoint.server.protocol.club import (
    ByPlayer,
    CorrespondenceTurn,
    EndedMatch,
    Inbox,
    LobbyView,
    MatchStakes,
    PostedMatch,
)
from barpoint.server.protocol.match import MatchResult
from barpoint.services.club.noticeboard import Notice
from barpoint.services.times import wall_time

router = APIRouter(tags=["online"])


@router.get("/lobby")
async def show_lobby(player: Player, app: App) -> LobbyView:
    """Open challenges, and the public matches that are being played."""
    challenges, live = await app.noticeboard.board()
    return LobbyView(
        challenges=[_posted(each, player) for each in challenges],
        live=[_posted(each, player) for each in live],
    )


@router.get("/inbox")
async def show_inbox(player: Player, app: App) -> Inbox:
    """Ask at least once a minute to keep a live challenge of yours in the lobby."""
    inbox, turns = await app.noticeboard.inbox(player), []
    for notice, deadline in inbox.correspondence:
        match = _posted(notice, player)
        is_own = deadline.white if Color.WHITE in match.you else deadline.black
        left = _seconds_until(deadline.due)
        turns.append(CorrespondenceTurn(match=match, your_turn=is_own, seconds_left=left))
    return Inbox(
        challenges=[_posted(each, player) for each in inbox.challenges],
        accepted=[_posted(each, player) for each in inbox.accepted],
        correspondence=turns,
        ended=[
            EndedMatch(
                match=_posted(notice, player),
                result=MatchResult(winner=result.winner, ending=result.ending),
            )
            for notice, result in inbox.ended
        ],
        waiting=inbox.is_waiting,
    )


@router.get("/matches/{match_id}/stakes")
async def show_stakes(match_id: str, player: Player, app: App) -> MatchStakes:
    """The players' ratings, a correspondence deadline, and whom a challenge is for."""
    stakes = await app.noticeboard.stakes(player, match_id)
    return MatchStakes(
        ratings=ByPlayer.model_validate(stakes.ratings),
        changes=ByPlayer.model_validate(stakes.changes),
        seconds_left=stakes.due and _seconds_until(stakes.due),
        challenged=stakes.addressee,
        for_you=stakes.is_addressee,
    )


@router.post("/matches/{match_id}/decline", status_code=204)
async def decline(match_id: str, player: Player, app: App) -> None:
    """Turn down a challenge to you. To accept it, join the match."""
    await app.noticeboard.decline(player, match_id)


def _seconds_until(due: int) -> int:
    return max(0, due - wall_time()) // 1000


def _posted(notice: Notice, player: str) -> PostedMatch:
    setup, summary = notice.setup, notice.summary
    return PostedMatch.model_validate(
        {
            "id": notice.id,
            "status": notice.status,
            "players": players_fields(summary.seats),
            "ratings": notice.ratings,
            "you": log.colors_of(summary.seats, player),
            "length": setup.length,
            "score": summary.score,
            "rated": setup.rated,
            "clock": setup.clock and dict(setup.clock),
            "days": setup.days,
        }
    )
