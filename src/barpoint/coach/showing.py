"""Playing out a roll that a reason names."""

from dataclasses import replace

from barpoint import Game, Play, Roll
from barpoint.evaluation import Evaluator, Limit


def play_out(
    engine: Evaluator,
    game: Game,
    after: Play | None,
    roll: Roll,
    *,
    own: bool,
    hitting: bool = False,
) -> Play:
    """The engine's play of one of a reason's `rolls`; `own` is the reason's `own_rolls`.

    `after` is the best play or its rival, and None for a reason about the cube. The play is seen
    by the side that rolls. For the advised player's next roll, the opponent's checkers stay put.
    With `hitting` it is the best play that hits, if there is one.
    """
    advised = game.actor or game.turn
    board = game.play(after) if after else game
    roller = advised if own else advised.opponent
    turn = replace(board, position=board.position_for(roller), turn=roller, cube_offers=0)
    plays = [each.play for each in engine.rank_plays(turn.roll(roll), Limit(plies=0))]
    hits = (play for play in plays if hitting and any(step.hit for step in play.steps))
    return next(hits, plays[0])
