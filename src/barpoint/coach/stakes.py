"""What gammons are worth at the score."""

from dataclasses import replace

from barpoint import ByColor, Color, Crawford, Cube, Game, Position, WinKind
from barpoint.evaluation import Evaluator, Limit

_GAMMON_WON = Position.from_points({}, {7: 15})


def gammons_count(game: Game, winner: Color) -> bool:
    """Whether a gammon would give this side more than a single win."""
    if game.multiplier(WinKind.GAMMON) == 1:
        return False
    return game.length is None or game.score[winner] + game.cube.value < game.length


def gammon_price(engine: Evaluator, game: Game, winner: Color) -> float:
    """The equity that a gammon adds to this side's win: 1 in unlimited play."""
    if game.crawford is Crawford.AFTER and game.cube.owner is None:
        game = replace(game, cube=Cube(2, winner))
    won = replace(game, position=_GAMMON_WON, turn=winner, dice=None, cube_offers=0)
    return max(engine.evaluate(won, Limit(plies=0, cubeful=False)).equity - 1, 0.0)


def away(game: Game, color: Color) -> int:
    """The points that a side still needs for the match."""
    assert game.length
    return game.length - game.score[color]


def unlimited(game: Game) -> Game:
    """The same moment with no score to think of."""
    return replace(game, length=None, score=ByColor(0, 0), crawford=Crawford.BEFORE)
