"""Reasons for a decision that a review has already judged, in agreement with its figures."""

from dataclasses import replace

from barpoint.analysis import Decision
from barpoint.coach.cube import explain_cube
from barpoint.coach.plays import RIVAL_PLIES, explain_play
from barpoint.coach.reasons import Reason
from barpoint.engine import Chances, Engine, Equity, Evaluation, Limit, RankedPlay
from barpoint.rules import Play


def explain_decision(engine: Engine, decision: Decision, language: str) -> tuple[Reason, ...]:
    game, made = decision.game, decision.made.action
    if decision.cube:
        verdict = replace(
            engine.judge_cube(game, Limit(min(decision.best.plies, 2))),
            no_double=Equity(decision.cube.no_double),
            double_take=Equity(decision.cube.double_take),
        )
        return explain_cube(engine, game, decision=verdict, language=language).reasons
    assert isinstance(made, Play)
    ranked = [
        RankedPlay(
            option.action,
            Evaluation(decision.color, Chances(*option.chances), Equity(option.equity), None),
            # The coach would search a shallow play again, and could then prefer another.
            max(option.plies, RIVAL_PLIES),
        )
        for option in decision.options
        if isinstance(option.action, Play)
    ]
    return explain_play(engine, game, made, ranked=ranked, language=language).reasons
