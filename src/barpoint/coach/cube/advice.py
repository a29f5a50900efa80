"""Putting the explanation of a cube decision together."""

from dataclasses import dataclass, replace

from barpoint import Game, Phase
from barpoint.coach.cube.case import CubeCase, Note
from barpoint.coach.cube.facts import facts
from barpoint.coach.cube.score import score, settled_by_rule
from barpoint.coach.cube.verdict import answer, closeness, last_roll, verdict
from barpoint.coach.reasons import MOST_REASONS, Reason, spans_of
from barpoint.coach.turn import Turn
from barpoint.errors import BarpointError
from barpoint.evaluation import CubeDecision, Evaluator, Limit
from barpoint.i18n import SOURCE_LANGUAGE


@dataclass(frozen=True)
class CubeAdvice:
    decision: CubeDecision
    reasons: tuple[Reason, ...]
    plan: Reason | None = None

    @property
    def told(self) -> tuple[Reason, ...]:
        """The whole answer, in the order of reading."""
        return tuple(filter(None, (self.plan, *self.reasons)))


def explain_cube(
    engine: Evaluator,
    game: Game,
    *,
    decision: CubeDecision | None = None,
    limit: Limit | None = None,
    language: str = SOURCE_LANGUAGE,
) -> CubeAdvice:
    """Advise the player on roll, or the opponent if a double awaits its answer.

    `decision` saves a search, if you already have `engine.judge_cube` for this game.
    """
    if game.phase not in (Phase.ROLL, Phase.DOUBLED):
        raise BarpointError("The cube can be explained only before a roll or after a double.")
    answering = game.phase is Phase.DOUBLED
    game = replace(game, cube_offers=0)
    decision = decision or engine.judge_cube(game, limit or Limit())
    case = CubeCase(game, decision, Turn(engine, game), answering)
    reasons = tuple(
        Reason(
            note.kind, spans_of(note.sentences, language), note.points, note.rolls, note.drawback
        )
        for note in notes(case)
    )
    return CubeAdvice(decision, reasons)


def notes(case: CubeCase) -> list[Note]:
    if not case.answering and (rule := settled_by_rule(case)):
        return [rule]
    first = answer(case) if case.answering else verdict(case)
    by_score, close = [*score(case)], [*closeness(case)]
    if by_score and close:
        first = replace(first, sentences=first.sentences + close[0].sentences)
    ending = by_score or close
    if final := [*last_roll(case)]:
        return [*final, first, *ending]
    return [first, *facts(case)][: MOST_REASONS - len(ending)] + ending
