"""A match as one browser is shown it. Nothing else about a match leaves the server."""

from datetime import UTC, datetime

from pydantic import BaseModel

from barpoint.rules import Color
from barpoint.server.protocol.game import Tally
from barpoint.server.protocol.match import (
    MatchResult,
    MatchSummary,
    MatchView,
    Mode,
    Players,
    PlayerView,
    Status,
)
from barpoint.server.views import tally
from barpoint.services.matches import log, referee
from barpoint.services.matches.state import MatchState
from barpoint.storage.matches import Listing


def match_view(state: MatchState, colors: list[Color], uptime: int, may_claim: bool) -> MatchView:
    can = referee.allowed(state, colors, may_claim=may_claim)
    return MatchView(
        id=state.id,
        seq=state.seq,
        mode=state.setup.mode,
        status=state.status,
        players=_players(state.seats),
        you=colors,
        can=can,
        game=state.game_view,
        legal=state.legal if "play" in can else None,
        score=tally(state.score),
        results=list(state.results),
        result=state.result,
        helped=list(state.helped),
        clock=state.clock.view(uptime) if state.clock else None,
        dice=state.dice_view,
        rematch_offers=list(state.rematch_offers),
        rematch=state.rematch,
    )


def snapshot_json(state: MatchState, view: MatchView) -> str:
    """A `Snapshot`, put together from events that are JSON already."""
    events = ",".join(state.events)
    return f'{{"type":"snapshot","view":{view.model_dump_json()},"events":[{events}]}}'


class Summary(BaseModel):
    """Stored beside the log, so that a list of matches needs no replay."""

    mode: Mode
    status: Status
    seats: dict[Color, log.Seat]
    length: int | None
    score: Tally
    result: MatchResult | None
    helped: list[Color]

    @staticmethod
    def of(state: MatchState) -> "Summary":
        return Summary(
            mode=state.setup.mode,
            status=state.status,
            seats=state.seats,
            length=state.match.length,
            score=tally(state.score),
            result=state.result,
            helped=list(state.helped),
        )


def summary_differs(before: MatchState, after: MatchState) -> bool:
    return any(
        getattr(before, name) is not getattr(after, name)
        for name in ("status", "seats", "match", "helped")
    )


def match_summary(listing: Listing, browser: str) -> MatchSummary:
    summary = Summary.model_validate_json(listing.summary)
    you = [c for c in Color if c in summary.seats and summary.seats[c].browser == browser]
    return MatchSummary(
        id=listing.id,
        mode=summary.mode,
        status=summary.status,
        players=_players(summary.seats),
        you=you,
        length=summary.length,
        score=summary.score,
        your_turn=listing.waiting_for in you,
        result=summary.result,
        helped=summary.helped,
        updated=datetime.fromtimestamp(listing.updated / 1000, UTC),
    )


def _players(seats: dict[Color, log.Seat]) -> Players:
    shown = {color: PlayerView(name=seat.name, level=seat.level) for color, seat in seats.items()}
    return Players(white=shown.get(Color.WHITE), black=shown.get(Color.BLACK))
