"""A match at the start of a game, kept so that loading it replays that game alone.

It only saves time. The log is the match, and is replayed whole where this cannot be read.
"""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ValidationError

from barpoint.match import log
from barpoint.match.state import MatchState, Share
from barpoint.rules import ByColor, Color, Crawford, GameResult


class Checkpoint(BaseModel):
    version: Literal[1] = 1
    head: int
    seats: dict[Color, log.Seat]
    shares: tuple[Share, ...]
    score: tuple[int, int]
    crawford: Crawford
    reserve: tuple[int, int] | None
    throws: int
    results: tuple[GameResult, ...]
    helped: tuple[Color, ...]
    tickets: tuple[log.Ticketed, ...]


def save(state: MatchState) -> str:
    """Of the state that a `NextGame` has just led to."""
    clock = state.clock
    return Checkpoint(
        head=state.head,
        seats=state.seats,
        shares=state.shares,
        score=(state.score.white, state.score.black),
        crawford=state.match.crawford,
        reserve=(clock.reserve.white, clock.reserve.black) if clock else None,
        throws=state.throws,
        results=state.results,
        helped=state.helped,
        tickets=state.tickets,
    ).model_dump_json()


def restore(start: MatchState, text: str) -> MatchState:
    """`start` is the match as it was set up, and comes back when `text` is of no use."""
    try:
        saved = Checkpoint.model_validate_json(text)
    except ValidationError:
        return start
    match = replace(start.match, score=ByColor(*saved.score), crawford=saved.crawford)
    clock = start.clock
    if clock and saved.reserve:
        clock = clock._replace(reserve=ByColor(*saved.reserve))
    return start._replace(
        head=saved.head,
        seq=saved.head,
        seats=saved.seats,
        shares=saved.shares,
        match=match,
        game=match.new_game(),
        clock=clock,
        throws=saved.throws,
        results=saved.results,
        helped=saved.helped,
        tickets=saved.tickets,
    )
