"""An outlook: five chances for the side on roll, and three efficiencies of the cube.

Gammon chances include backgammons. An efficiency says how much of the gain from a perfectly live
cube is to be had, for each of the cube's three places.
"""

import numpy as np

from barpoint.kernels.board import CHECKERS, occupied
from barpoint.kernels.compiler import inline
from barpoint.kernels.vectors import Vector, load, shuffler, total, with_lane, zeros

OUTLOOK = 8
CHANCES = 5
WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(CHANCES)
OWN_EFFICIENCY, OPPOSING_EFFICIENCY, CENTRED_EFFICIENCY = range(CHANCES, OUTLOOK)

USUAL_EFFICIENCY = 0.68
OPPONENTS_HOME = 19

_POINTS_FOR = np.array([2, 1, 1, -1, -1, 0, 0, 0], np.float32)
_swap_gammons = shuffler(0, 3, 4, 1, 2, 5, 6, 7)


@inline
def flip_chances(outlook: Vector) -> Vector:
    """The same chances as the other side sees them."""
    return with_lane(_swap_gammons(outlook, outlook), WIN, np.float32(1) - outlook[WIN])


@inline
def cubeless_points(outlook: Vector) -> float:
    points: float = total(outlook * load(_POINTS_FOR, 0, OUTLOOK)) - np.float32(1)
    return points


@inline
def has_lost(opponent: Vector) -> bool:
    return bool(opponent[0] == CHECKERS)


@inline
def final_outlook(loser: Vector) -> Vector:
    gammon = loser[0] == 0
    outlook = with_lane(zeros(np.float32, OUTLOOK), LOSE_GAMMON, gammon)
    return with_lane(outlook, LOSE_BACKGAMMON, gammon and occupied(loser) >> OPPONENTS_HOME > 0)
