"""When a loss, and its size, can no longer be changed by any dice."""

import math

from barpoint.kernels.outlook import OPPONENTS_HOME
from barpoint.rules import BAR, OFF, Position, WinKind
from barpoint.rules.step import HOME


def certain_loss(position: Position) -> WinKind | None:
    """How the player on roll, who has not rolled yet, is bound to lose."""
    if not position.is_race:
        return None
    mover, winner = position.mover, position.opponent
    # Every roll is worth three pips or more, and a 2-1 wastes at most one on each checker.
    rolls_left = math.ceil((position.pips[1] + sum(winner[1:])) / 3)
    most_steps = 4 * rolls_left
    if _sixes_to_reach(mover, OFF) <= most_steps:
        return None
    if mover[OFF]:
        return WinKind.SINGLE
    can_save_gammon = _sixes_to_reach(mover, HOME) + 1 <= most_steps
    return None if can_save_gammon or any(mover[OPPONENTS_HOME:]) else WinKind.GAMMON


def _sixes_to_reach(side: tuple[int, ...], goal: int) -> int:
    return sum(side[point] * math.ceil((point - goal) / 6) for point in range(goal + 1, BAR + 1))
