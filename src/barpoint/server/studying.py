"""Taking one player's totals and puzzles out of a finished review."""

from functools import partial
from typing import Literal

from pydantic import BaseModel

from barpoint.analysis import Analysis, Label, Performance
from barpoint.coach import Kind
from barpoint.coach.practice import kind_of, puzzle_from
from barpoint.formats import xgid
from barpoint.rules import Color
from barpoint.services.lanes import Lanes


class Study(BaseModel):
    """One player's match, as it is stored for the progress page."""

    version: Literal[1] = 1
    review: str
    name: str
    opponent: str
    help_used: bool
    plays: Performance
    cube: Performance
    mistakes: list[tuple[Kind, float]]
    """The kind and the loss of each error and blunder."""


async def study(
    workers: Lanes, review: str, analysis: Analysis, color: Color
) -> tuple[Study, dict[str, str]]:
    """The totals, and the saved puzzles by position, costliest first."""
    decisions = [d for d in analysis.decisions(color) if d.counted and d.label is not Label.GOOD]
    mistakes, puzzles = [], {}
    # One short job after another, so that other players' hints can come in between.
    for decision in sorted(decisions, key=lambda decision: -decision.loss):
        mistakes.append((await workers.hint(partial(kind_of, mistake=decision)), decision.loss))
        if puzzle := await workers.hint(partial(puzzle_from, mistake=decision)):
            puzzles[xgid(puzzle.game)] = puzzle.save()
    summary, record = analysis.summary(color), analysis.record
    totals = Study(
        review=review,
        name=record.players[color],
        opponent=record.players[color.opponent],
        help_used=record.help_used[color],
        plays=summary.plays,
        cube=summary.cube,
        mistakes=mistakes,
    )
    return totals, puzzles
