"""Reasons for a decision that a review has already judged, in agreement with its figures."""

from dataclasses import replace

from barpoint import coach
from barpoint.analysis import CubeEquities, Decision
from barpoint.coach.reasons import RIVAL_PLIES, Reason
from barpoint.evaluation import Chances, CubeChoice, CubeDecision, Equity, Evaluator, Limit
from barpoint.rules import Play

# With the stake doubled, a game that is won instead of lost is worth four points.
_CHANCE_PER_EQUITY = 0.25


def explain_decision(engine: Evaluator, decision: Decision, language: str) -> tuple[Reason, ...]:
    return advise_on(engine, decision, language).told


def advise_on(
    engine: Evaluator, decision: Decision, language: str
) -> "coach.PlayAdvice | coach.CubeAdvice":
    game, made = decision.game, decision.made.action
    if decision.cube:
        verdict = _cube_verdict(engine, decision, decision.cube)
        return coach.explain_cube(engine, game, decision=verdict, language=language)
    assert isinstance(made, Play)
    # The coach would search a shallow play again, and could then prefer another.
    ranked = [
        replace(option, plies=max(option.plies, RIVAL_PLIES)).ranked(decision.color)
        for option in decision.options
    ]
    return coach.explain_play(engine, game, made, ranked=ranked, language=language)


def _cube_verdict(engine: Evaluator, decision: Decision, cube: CubeEquities) -> CubeDecision:
    """A review keeps no take point, so it is found again and moved to fit the figures kept."""
    game = decision.game
    fresh = engine.judge_cube(game, Limit(min(decision.best.plies, 2), judge=decision.judge))
    chances = Chances(*decision.best.chances)
    doublers = chances.flipped() if game.cube_offers else chances
    return replace(
        fresh,
        no_double=Equity(cube.no_double),
        double_take=Equity(cube.double_take),
        beaver=decision.best.name == CubeChoice.BEAVER,
        evaluation=replace(fresh.evaluation, chances=doublers),
        take_point=_take_point(fresh, doublers.lose, cube),
    )


def _take_point(fresh: CubeDecision, chance: float, cube: CubeEquities) -> float:
    """The taker's chance is above it exactly where the review says to take."""
    margin = cube.double_pass - cube.double_take
    if (chance - fresh.take_point) * margin > 0:
        return fresh.take_point
    return min(max(chance - margin * _CHANCE_PER_EQUITY, 0.0), 1.0)
