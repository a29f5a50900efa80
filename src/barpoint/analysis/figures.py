"""What a player would work out at the table: from the score, and in a race from the pips."""

from dataclasses import dataclass, replace

from barpoint.analysis import verdicts
from barpoint.analysis.verdicts import Verdict
from barpoint.evaluation import Chances, Evaluator, Judge, Limit
from barpoint.evaluation.match_play import (
    DoublingWindow,
    MatchScale,
    doubling_window,
    gammon_value,
    match_scale,
    turned,
)
from barpoint.evaluation.races import EffectivePips, RaceVerdict, keith, trice
from barpoint.rules import Color, Crawford, Game, Rules
from barpoint.rules.scoring import NO_POINTS


@dataclass(frozen=True, slots=True)
class SideFigures:
    color: Color
    window: DoublingWindow | None
    """If this side doubles, and there are no gammons."""
    gammonish_window: DoublingWindow | None
    """The same with this position's gammons."""
    gammon_value: float
    doubled_gammon_value: float | None
    """Once the cube has been turned again, if it can be."""


@dataclass(frozen=True, slots=True)
class RaceFigures:
    """Before the roll, with the player on roll first."""

    pips: tuple[int, int]
    effective: tuple[EffectivePips, EffectivePips]
    keith: RaceVerdict
    trice: RaceVerdict
    for_money: Verdict
    """The engine's answer to the question that the formulas answer."""
    at_score: Verdict | None
    """None in unlimited play."""


@dataclass(frozen=True, slots=True)
class BoardFigures:
    verdict: Verdict
    """At the usual depth, like the rest."""
    scale: MatchScale | None
    sides: tuple[SideFigures, SideFigures]
    """The player on roll first."""
    take_point: float | None
    """The engine's own, if the player on roll doubles this position before rolling."""
    race: RaceFigures | None


def figures(evaluator: Evaluator, game: Game) -> BoardFigures:
    unrolled = replace(game, dice=None, cube_offers=0)
    decision = evaluator.judge_cube(unrolled)
    cube, chances = verdicts.of_cube(decision, Judge.DEFAULT), decision.evaluation.chances
    return BoardFigures(
        verdict=verdicts.search(evaluator, game, Limit()) if game.dice else cube,
        scale=match_scale(evaluator.match_chance, game),
        sides=(
            _side(evaluator, unrolled, game.turn, chances),
            _side(evaluator, unrolled, game.turn.opponent, chances.flipped()),
        ),
        take_point=decision.take_point if decision.available else None,
        race=_race(evaluator, unrolled, cube) if game.position.is_race else None,
    )


def _side(evaluator: Evaluator, game: Game, color: Color, chances: Chances) -> SideFigures:
    table = evaluator.match_chance
    doubler = next((each for each in Color if doubling_window(table, game, each)), None)
    return SideFigures(
        color,
        doubling_window(table, game, color),
        doubling_window(table, game, color, chances),
        gammon_value(table, game, color),
        gammon_value(table, turned(game, doubler), color) if doubler else None,
    )


def _race(evaluator: Evaluator, game: Game, cube: Verdict) -> RaceFigures:
    position, for_money, at_score = game.position, cube, None
    if game.length is not None:
        money = replace(game, length=None, score=NO_POINTS, crawford=Crawford.BEFORE, rules=Rules())
        for_money, at_score = verdicts.search(evaluator, money, Limit()), cube
    effective = (
        evaluator.effective_pips(position.mover),
        evaluator.effective_pips(position.opponent),
    )
    return RaceFigures(
        position.pips, effective, keith(position), trice(position), for_money, at_score
    )
