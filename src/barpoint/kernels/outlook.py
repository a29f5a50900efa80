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
def made_consistent(outlook: Vector) -> Vector:
    """Each chance between 0 and the chance that it is a part of."""
    shares: Vector = min(max(outlook, 0), 1)
    win_gammon = min(shares[WIN_GAMMON], shares[WIN])
    lose_gammon = min(shares[LOSE_GAMMON], np.float32(1) - shares[WIN])
    shares = with_lane(with_lane(shares, WIN_GAMMON, win_gammon), LOSE_GAMMON, lose_gammon)
    shares = with_lane(shares, WIN_BACKGAMMON, min(shares[WIN_BACKGAMMON], win_gammon))
    return with_lane(shares, LOSE_BACKGAMMON, min(shares[LOSE_BACKGAMMON], lose_gammon))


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
