"""Transcribing a match. Nothing is stored: each request carries the draft."""

import asyncio

from fastapi import APIRouter

from barpoint.formats import MatchFormat, MatchInfo
from barpoint.formats.replay.table import is_closed_out
from barpoint.formats.transcription import Place, legal_play
from barpoint.rules import ByColor
from barpoint.server.dependencies import App, Visitor
from barpoint.server.guards import body_limit
from barpoint.server.protocol.game import GameResult
from barpoint.server.protocol.transcripts import (
    Draft,
    DraftFault,
    DraftFile,
    DraftPlay,
    DraftQuestion,
    DraftSight,
)
from barpoint.server.views import game_view, legal_steps, result_fields, step_views, tally
from barpoint.services import transcribing

router = APIRouter(prefix="/transcripts", tags=["transcripts"])

_MOST_BYTES = 500_000


@router.post("/look", openapi_extra=body_limit(_MOST_BYTES))
async def look_at_draft(asked: DraftQuestion, app: App, player: Visitor) -> DraftSight:
    """The turns that do not fit, the board before one turn, and the plays of a roll there."""
    draft, place = asked.draft, Place(asked.game, asked.turn)
    sight = await app.transcribing.look(
        player, draft.match(), draft.turns(), place, asked.dice, asked.by
    )
    game, reading = sight.game, sight.reading
    written = None if asked.play is None else legal_play(game, asked.play)
    results = [boards[-1].result for boards in reading.boards[: len(reading.games)]]
    return DraftSight(
        game=sight.place.game,
        turn=sight.place.turn,
        board=game_view(game),
        closed_out=is_closed_out(game.position),
        legal=legal_steps(game.position, game.dice) if game.dice else None,
        plays=[DraftPlay(notation=str(play), steps=step_views(play)) for play in sight.plays],
        ranked=sight.ranked,
        written=sight.plays.index(written) if written else None,
        faults=[DraftFault(**at._asdict(), fault=fault) for at, fault in reading.faults.items()],
        results=[GameResult.model_validate(result_fields(r)) if r else None for r in results],
        score=tally(reading.match.score),
        winner=reading.match.winner,
    )


@router.post("/export", openapi_extra=body_limit(_MOST_BYTES))
async def export_draft(draft: Draft, format: MatchFormat = MatchFormat.JSON) -> DraftFile:
    """As a match file, which `/api/reviews` takes too. Every turn must fit."""
    players = ByColor(draft.white or "White", draft.black or "Black")
    info = MatchInfo(event=draft.event, date=draft.date)
    text = await asyncio.to_thread(
        transcribing.export, draft.match(), draft.turns(), players, info, format
    )
    return DraftFile(name=f"{'-'.join(filter(None, [*players, draft.date]))}.{format}", text=text)
