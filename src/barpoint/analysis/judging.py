"""Asking the engine about one decision, as deeply as that decision deserves."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import astuple, replace
from typing import TYPE_CHECKING

from barpoint.analysis.decisions import Choice, CubeEquities, Decision, DecisionKind, Option
from barpoint.rules import Beaver, Double, Drop, Game, Phase, Play, Take

if TYPE_CHECKING:
    from barpoint.engine import CubeDecision, Engine, Evaluation, Limit, RolloutSettings

_OPTIONS_KEPT = 5
_OPTIONS_ROLLED_OUT = 3
# Plays this close from best to worst are no decision; nor is a right no-double this far from one.
_MEANINGLESS = 0.001
_NEAR_A_DOUBLE = 0.200
# By depth: a choice that leads the next by this much is searched no deeper. A no-double must
# also be clear of the range in which it would count.
_OBVIOUS_PLAY = {0: 0.12, 2: 0.05, 3: 0.03}
_OBVIOUS_CUBE = {0: 0.35, 2: 0.25, 3: 0.22}


def judge(
    engine: "Engine", game: Game, action: Choice, limit: "Limit", *, thorough: bool = False
) -> Decision | None:
    """What `action` loses in `game`, or None where there was no such choice to make.

    An obviously right choice is settled by a shallow search, unless `thorough`.
    """
    margins = _OBVIOUS_PLAY if isinstance(action, Play) else _OBVIOUS_CUBE
    depths = [] if thorough else [plies for plies in margins if plies < limit.depth]
    decision = None
    for plies in (*depths, limit.depth):
        search = replace(limit, plies=plies)
        if isinstance(action, Play):
            decision = _judge_play(engine, game, action, search, decision)
        elif _is_cube_choice(game, action):
            verdict = engine.judge_cube(game, search)
            if action is None and not verdict.available:
                return None
            decision = _cube_decision(game, action, verdict)
        if decision is None or _lead(decision) > margins.get(plies, 0):
            break
    return decision


def roll_out(
    engine: "Engine",
    decision: Decision,
    settings: "RolloutSettings",
    executor: Executor | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Decision:
    """Judge a decision again by playing out its leading options and the one chosen."""
    game, made = decision.game, decision.made.action
    if decision.kind is DecisionKind.PLAY:
        leaders = [option.action for option in decision.options[:_OPTIONS_ROLLED_OUT]]
        plays = [play for play in (made, *leaders) if isinstance(play, Play)]
        results = engine.roll_out_plays(game, plays, settings, executor, on_progress)
        options = tuple(_option(r.play, r.evaluation, 0, r.standard_error) for r in results)
        games = max(result.games for result in results)
        return Decision(game, options, _chosen(options, made), decision.counted, None, games)
    cube = engine.roll_out_cube(game, settings, executor, on_progress)
    errors = cube.no_double_error, cube.double_take_error
    return replace(_cube_decision(game, made, cube.decision, errors), rollout_games=cube.games)


def _lead(decision: Decision) -> float:
    """By how much the choice made beats every other."""
    others = [option.equity for option in decision.options if option is not decision.made]
    return decision.made.equity - max(others, default=float("-inf"))


def _judge_play(
    engine: "Engine", game: Game, play: Play, limit: "Limit", shallower: Decision | None
) -> Decision:
    ranked = engine.rank_plays(game, limit, include=[play])
    options = tuple(
        _option(play if entry.play == play else entry.play, entry.evaluation, entry.plies)
        for place, entry in enumerate(ranked)
        if place < _OPTIONS_KEPT or entry.play == play
    )
    # Equities from different depths differ even where the plays do not.
    even = [entry.evaluation.equity for entry in ranked if entry.plies == ranked[0].plies]
    counted = max(even) - min(even) > _MEANINGLESS or bool(
        len(even) < len(ranked) and (shallower is None or shallower.counted)
    )
    return Decision(game, options, _chosen(options, play), counted)


def _is_cube_choice(game: Game, action: Choice) -> bool:
    if action is None or isinstance(action, Double):
        return game.may_double
    return game.phase is Phase.DOUBLED


def _cube_decision(
    game: Game,
    action: Choice,
    verdict: "CubeDecision",
    errors: tuple[float, float] | tuple[None, None] = (None, None),
) -> Decision:
    cube = CubeEquities(verdict.no_double, verdict.double_take, verdict.double_pass)
    # The doubler's equity and its standard error after each answer.
    answers: dict[Choice, tuple[float, float | None]] = {
        Take(): (cube.double_take, errors[1]),
        Drop(): (cube.double_pass, errors[1] and 0.0),
    }
    if game.rules.beavers:
        answers[Beaver()] = (2 * cube.double_take, errors[1] and 2 * errors[1])
    doubled = min(answers.values(), key=lambda answer: answer[0])
    chances = verdict.evaluation.chances
    if game.cube_offers:
        chances = chances.flipped()
        choices = {answer: (-equity, error) for answer, (equity, error) in answers.items()}
    else:
        choices = {None: (cube.no_double, errors[0]), Double(): doubled}
    options = tuple(
        Option(choice, equity, astuple(chances), verdict.plies, error)
        for choice, (equity, error) in sorted(choices.items(), key=lambda item: -item[1][0])
    )
    lead = cube.no_double - doubled[0]
    counted = action is not None or lead < 0 or (cube.no_double > 0 and lead < _NEAR_A_DOUBLE)
    return Decision(game, options, _chosen(options, action), counted, cube)


def _option(play: Play, after: "Evaluation", plies: int, error: float | None = None) -> Option:
    return Option(play, after.equity, astuple(after.chances), plies, error, after.match_chance)


def _chosen(options: tuple[Option, ...], action: Choice) -> Option:
    return next(option for option in options if option.action == action)
