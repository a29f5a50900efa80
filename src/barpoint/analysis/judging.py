"""Asking an evaluator about one decision, as deeply as that decision deserves."""

from concurrent.futures import Executor
from dataclasses import replace

from barpoint.analysis.decisions import CubeEquities, Decision, DecisionKind
from barpoint.evaluation import (
    MOST_PLIES,
    Choice,
    CubeChoice,
    CubeDecision,
    Evaluator,
    Judge,
    Label,
    Limit,
    OnProgress,
    Option,
    RankedPlay,
    RolloutLog,
    RolloutSettings,
    cube_options,
)
from barpoint.rules import Double, Game, Phase, Play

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
    engine: Evaluator, game: Game, action: Choice, limit: Limit, *, thorough: bool = False
) -> Decision | None:
    """What `action` loses in `game`, or None where there was no such choice to make.

    An obviously right choice is settled by a shallow search, unless `thorough`.
    """
    margins = _OBVIOUS_PLAY if isinstance(action, Play) else _OBVIOUS_CUBE
    decision = None
    for plies in () if thorough else [plies for plies in margins if plies < limit.depth]:
        decision = _judge_once(engine, game, action, replace(limit, plies=plies), decision)
        if decision is None or _lead(decision) > margins[plies]:
            return decision
        if decision.loss:
            break  # The depths in between will hardly find it obviously right.
    return _judge_once(engine, game, action, replace(limit, plies=limit.depth), decision)


def judge_for_review(
    engine: Evaluator, game: Game, action: Choice, limit: Limit
) -> Decision | None:
    """As `judge`, but nothing is called a mistake before the large judge has looked at it."""
    decision = judge(engine, game, action, limit)
    if decision is None or decision.label is Label.GOOD or decision.judge is Judge.LARGE:
        return decision
    return _judge_once(engine, game, action, replace(limit, judge=Judge.LARGE), decision)


def may_deepen(decision: Decision) -> bool:
    return not decision.rollout_games and decision.best.plies < MOST_PLIES


def deepen(engine: Evaluator, decision: Decision, searched: int = 2) -> Decision:
    """Ask the large judge, a ply deeper than this decision or its review has `searched`."""
    limit = Limit(min(max(decision.best.plies, searched) + 1, MOST_PLIES), judge=Judge.LARGE)
    return _judge_once(engine, decision.game, decision.made.action, limit, decision) or decision


def roll_out(
    engine: Evaluator,
    decision: Decision,
    settings: RolloutSettings,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
    *,
    log: RolloutLog | None = None,
) -> Decision:
    """Judge a decision again by playing out its leading options and the one chosen.

    Games that are in `log` are not played again, so a rollout can grow by `settings.games`.
    """
    game, made = decision.game, decision.made.action
    if decision.kind is DecisionKind.PLAY:
        leaders = [option.action for option in decision.options[:_OPTIONS_ROLLED_OUT]]
        plays = [play for play in (made, *leaders) if isinstance(play, Play)]
        results = engine.roll_out_plays(game, plays, settings, executor, on_progress, log=log)
        options = tuple(
            Option.of(RankedPlay(each.play, each.evaluation, settings.plies), each.standard_error)
            for each in results
        )
        rolled_out = Decision(game, options, _chosen(options, made), decision.counted)
        games = max(each.games for each in results)
    else:
        cube = engine.roll_out_cube(game, settings, executor, on_progress, log=log)
        errors, games = (cube.no_double_error, cube.double_take_error), cube.games
        rolled_out = _cube_decision(game, made, cube.decision, errors)
    return replace(rolled_out, rollout_games=games, judge=settings.judge)


def _lead(decision: Decision) -> float:
    """By how much the choice made beats every other."""
    others = [option.equity for option in decision.options if option is not decision.made]
    return decision.made.equity - max(others, default=float("-inf"))


def _judge_once(
    engine: Evaluator, game: Game, action: Choice, limit: Limit, earlier: Decision | None
) -> Decision | None:
    if isinstance(action, Play):
        return _judge_play(engine, game, action, limit, earlier)
    if not _is_cube_choice(game, action):
        return None
    verdict = engine.judge_cube(game, limit)
    if action is None and not verdict.available:
        return None
    return replace(_cube_decision(game, action, verdict), judge=limit.judge)


def _judge_play(
    engine: Evaluator, game: Game, play: Play, limit: Limit, earlier: Decision | None
) -> Decision:
    ranked = engine.rank_plays(game, limit, include=[play])
    # The play made keeps its own steps, which may be another way to the same result.
    options = tuple(
        Option.of(replace(entry, play=play) if entry.play == play else entry)
        for place, entry in enumerate(ranked)
        if place < _OPTIONS_KEPT or entry.play == play
    )
    # Equities from different searches differ even where the plays do not.
    search = ranked[0].plies, ranked[0].judge
    even = [entry.evaluation.equity for entry in ranked if (entry.plies, entry.judge) == search]
    counted = max(even) - min(even) > _MEANINGLESS or bool(
        len(even) < len(ranked) and (earlier is None or earlier.counted)
    )
    return Decision(game, options, _chosen(options, play), counted, judge=limit.judge)


def _is_cube_choice(game: Game, action: Choice) -> bool:
    if action is None or isinstance(action, Double):
        return game.may_double
    return game.phase is Phase.DOUBLED and any(
        action == choice.action for choice in CubeChoice.open_in(game)
    )


def _cube_decision(
    game: Game, action: Choice, verdict: CubeDecision, errors: tuple[float, float] | None = None
) -> Decision:
    options = cube_options(game, verdict, errors)
    cube = CubeEquities(verdict.no_double, verdict.double_take, verdict.double_pass)
    decision = Decision(game, options, _chosen(options, action), True, cube)
    if action is not None:
        return decision
    lead = _lead(decision)
    return replace(decision, counted=lead < 0 or (cube.no_double > 0 and lead < _NEAR_A_DOUBLE))


def _chosen(options: tuple[Option, ...], action: Choice) -> Option:
    return next(option for option in options if option.action == action)
