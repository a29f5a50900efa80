"""One decision at every score of a match, and for money. The checkers, dice and cube stay."""

import itertools
from dataclasses import dataclass, replace

from barpoint.analysis import verdicts
from barpoint.evaluation import CubeAction, Evaluator, Limit
from barpoint.evaluation.match_play import MatchScale, match_scale
from barpoint.formats import xgid
from barpoint.rules import ByColor, Color, Crawford, Game, Play, Rules
from barpoint.rules.scoring import CENTRED, NO_POINTS

_PLAYS_KEPT = 3


@dataclass(frozen=True, slots=True)
class ScoreLine:
    name: str
    equity: float
    plies: int


@dataclass(frozen=True, slots=True)
class ScoreCell:
    """A `Verdict` in brief."""

    position: str
    """The XGID at this score."""
    away: tuple[int, int] | None
    """What the player on roll needs, and the other. None for money."""
    crawford: bool
    """Whether it is the Crawford game."""
    jacoby: bool
    beavers: bool
    scale: MatchScale | None
    action: CubeAction | None
    beaver: bool
    lines: tuple[ScoreLine, ...]


def at_every_score(game: Game, length: int) -> list[Game]:
    """The game itself, then for money, then the other scores, the shortest first."""
    money = [
        replace(game, length=None, score=NO_POINTS, crawford=Crawford.BEFORE, rules=rules)
        for rules in (Rules(), Rules(jacoby=True, beavers=True))
    ]
    scores = []
    for own, other in sorted(itertools.product(range(1, length + 1), repeat=2), key=max):
        points = length - own, length - other
        score = ByColor(*(points if game.turn is Color.WHITE else points[::-1]))
        there = replace(game, length=length, score=score, crawford=Crawford.BEFORE, rules=Rules())
        scores.append(there)
        # Nobody can have doubled in the Crawford game.
        if (own == 1) != (other == 1) and game.cube == CENTRED and not game.cube_offers:
            scores.append(replace(there, crawford=Crawford.DURING))
    return [game, *(each for each in money + scores if _terms(each) != _terms(game))]


def judge_at(evaluator: Evaluator, game: Game, limit: Limit, usual: Play | None) -> ScoreCell:
    """`usual` is the best play at the board's own score, which is searched to the full depth."""
    verdict = verdicts.search(evaluator, game, limit, [usual] if usual is not None else [])
    lines = tuple(
        ScoreLine(line.name, line.equity, line.plies)
        for place, line in enumerate(verdict.lines)
        if place < _PLAYS_KEPT or line.name == str(usual)
    )
    scale = match_scale(evaluator.match_chance, game)
    return ScoreCell(xgid(game), *_terms(game), scale, verdict.action, verdict.beaver, lines)


def _terms(game: Game) -> tuple[tuple[int, int] | None, bool, bool, bool]:
    away = None
    if game.length is not None:
        away = game.length - game.score[game.turn], game.length - game.score[game.turn.opponent]
    is_crawford = game.crawford is Crawford.DURING and away != (1, 1)
    return away, is_crawford, game.rules.jacoby, game.rules.beavers
