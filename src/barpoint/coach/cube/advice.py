"""Putting the explanation of a cube decision together."""

from dataclasses import dataclass, replace

from barpoint import Game, Phase
from barpoint.coach.cube.case import CubeCase, Note
from barpoint.coach.cube.facts import facts, timing
from barpoint.coach.cube.market import market
from barpoint.coach.cube.score import after_crawford, recube, score, settled_by_rule
from barpoint.coach.cube.verdict import answer, hopeless, last_roll, verdict
from barpoint.coach.overview import overview
from barpoint.coach.plans import plan_of
from barpoint.coach.reasons import Reason, spans_of
from barpoint.errors import BarpointError
from barpoint.evaluation import CubeDecision, Evaluator, Limit
from barpoint.i18n import SOURCE_LANGUAGE


@dataclass(frozen=True)
class CubeAdvice:
    """`plan` is None where the rules or the score settle the matter, whatever the checkers do."""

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
    answering, before = game.phase is Phase.DOUBLED, replace(game, cube_offers=0)
    decision = decision or engine.judge_cube(before, limit or Limit())
    case = CubeCase(engine, before, decision, answering)
    reasons = tuple(
        Reason(
            note.kind,
            spans_of(note.sentences, language),
            note.points,
            note.rolls,
            own_rolls=note.are_doublers != answering,
        )
        for note in notes(case)
    )
    if _settled(case):
        return CubeAdvice(decision, reasons)
    you = case.board.other if answering else case.board
    chances = decision.evaluation.pov(game.actor or game.turn).chances
    return CubeAdvice(decision, reasons, overview(game, plan_of(you), chances, language))


def notes(case: CubeCase) -> list[Note]:
    if rule := _settled(case):
        return [rule]
    first = answer(case) if case.answering else verdict(case)
    by_score = score(case)
    if final := last_roll(case):
        return [note for note in (final, first, by_score) if note]
    last = timing(case) or by_score or recube(case) or market(case)
    return [note for note in (first, facts(case), last) if note]


def _settled(case: CubeCase) -> Note | None:
    return after_crawford(case) if case.answering else settled_by_rule(case) or hopeless(case)
