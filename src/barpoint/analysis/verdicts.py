"""A position's decision as plain figures, each with how it was got.

Equities are those of the player on roll, also while a double awaits its answer.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

from barpoint.evaluation import (
    CubeAction,
    CubeDecision,
    Evaluation,
    Evaluator,
    Judge,
    Limit,
    RolloutLog,
    RolloutSettings,
)
from barpoint.rules import Game, Play

PLAYS_KEPT = 12


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    """A play's notation, or no_double, double_take or double_pass."""
    steps: tuple[tuple[int, int], ...]
    """The source and target of each."""
    equity: float
    chances: tuple[float, float, float, float, float]
    """To win, win a gammon, win a backgammon, lose a gammon and lose a backgammon."""
    plies: int
    judge: Judge
    games: int | None
    """Of a rollout, whose plays had these `plies` and this `judge`."""
    standard_error: float | None


@dataclass(frozen=True, slots=True)
class Verdict:
    lines: tuple[Line, ...]
    """Plays, best first, or the cube's three. Only no_double, where doubling is no choice."""
    action: CubeAction | None
    """None for a play, and where doubling is no choice."""
    beaver: bool
    """Whether a double should be beavered; double_take is then the equity after that."""


def search(evaluator: Evaluator, game: Game, limit: Limit, include: Iterable[Play] = ()) -> Verdict:
    if not game.dice:
        return of_cube(evaluator.judge_cube(game, limit), limit.judge)
    included = list(include)
    lines = tuple(
        _play_line(each.play, each.evaluation, each.plies, each.judge)
        for place, each in enumerate(evaluator.rank_plays(game, limit, include=included))
        if place < PLAYS_KEPT or each.play in included
    )
    return Verdict(lines, None, beaver=False)


def roll_out(
    evaluator: Evaluator, game: Game, plays: list[Play], settings: RolloutSettings, log: RolloutLog
) -> Verdict:
    if not game.dice:
        cube = evaluator.roll_out_cube(game, settings, log=log)
        errors = cube.no_double_error, cube.double_take_error, 0.0
        return of_cube(cube.decision, settings.judge, cube.games, errors)
    how = settings.plies, settings.judge
    lines = tuple(
        _play_line(each.play, each.evaluation, *how, each.games, each.standard_error)
        for each in evaluator.roll_out_plays(game, plays, settings, log=log)
    )
    return Verdict(lines, None, beaver=False)


def of_cube(
    decision: CubeDecision,
    judge: Judge,
    games: int | None = None,
    errors: tuple[float | None, ...] = (None, None, None),
) -> Verdict:
    equities = {
        CubeAction.NO_DOUBLE: decision.no_double,
        CubeAction.DOUBLE_TAKE: decision.double_take,
        CubeAction.DOUBLE_PASS: decision.double_pass,
    }
    chances = astuple(decision.evaluation.chances)
    lines = tuple(
        Line(name.value, (), equity, chances, decision.plies, judge, games, error)
        for (name, equity), error in zip(equities.items(), errors, strict=True)
    )
    if not decision.available:
        return Verdict(lines[:1], None, beaver=False)
    return Verdict(lines, decision.action, decision.beaver)


def _play_line(
    play: Play,
    after: Evaluation,
    plies: int,
    judge: Judge,
    games: int | None = None,
    error: float | None = None,
) -> Line:
    steps = tuple((step.source, step.target) for step in play.steps)
    return Line(str(play), steps, after.equity, astuple(after.chances), plies, judge, games, error)
