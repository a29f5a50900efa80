"""What each of the next 21 rolls brings after a choice: a play, no double, or a double taken.

Equities are those of the player who chooses, per unit of the cube before the choice.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from barpoint.evaluation import CubeAction, Evaluation, Evaluator, Limit
from barpoint.evaluation.match_play import match_scale, turned
from barpoint.rules import Color, Game, Play, Roll


@dataclass(frozen=True, slots=True)
class RollCell:
    roll: tuple[int, int]
    play: str
    equity: float


@dataclass(frozen=True, slots=True)
class RollMap:
    name: str
    """The play, or no_double or double_take."""
    roller: Color
    doubles_first: bool
    """After a play: the roller should double. The rolls are those of one who does not."""
    rolls: tuple[RollCell, ...]
    """None follow a play that ends the game."""


class Branch(NamedTuple):
    name: str
    after: Game


def branches(game: Game, plays: list[Play]) -> list[Branch]:
    if game.dice:
        return [Branch(str(play), game.play(play)) for play in plays]
    held = replace(game, cube_offers=0)
    found = [Branch(CubeAction.NO_DOUBLE.value, held)]
    if held.may_double and not held.cube_is_dead:
        found.append(Branch(CubeAction.DOUBLE_TAKE.value, turned(held, held.turn)))
    return found


def map_rolls(evaluator: Evaluator, game: Game, branch: Branch, limit: Limit) -> RollMap:
    name, after = branch
    if after.result:
        return RollMap(name, game.turn.opponent, doubles_first=False, rolls=())
    scale = match_scale(evaluator.match_chance, game)

    def equity(found: Evaluation) -> float:
        own = found.pov(game.turn)
        if scale is None or own.match_chance is None or after.cube == game.cube:
            return own.equity * after.cube.value / game.cube.value
        return (own.match_chance - scale.even) / scale.per_point

    rolls = []
    for roll in Roll.ALL:
        best = evaluator.rank_plays(after.roll(roll), limit)[0]
        rolls.append(RollCell((roll.high, roll.low), str(best.play), equity(best.evaluation)))
    deeper = replace(limit, plies=limit.depth + 1)
    doubles_first = game.dice is not None and evaluator.judge_cube(after, deeper).double
    return RollMap(name, after.turn, doubles_first, tuple(rolls))
