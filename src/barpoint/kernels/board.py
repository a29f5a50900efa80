"""Sides as vectors, and their points as bit masks."""

import numpy as np

from barpoint.kernels.compiler import Array, inline
from barpoint.kernels.vectors import Vector, bits, convert, load, shuffler, store, total

SIDE = 32
BOARD = 2 * SIDE
BAR = 25
CHECKERS = 15
POINTS = (1 << BAR) - 2
HOME = 0b1111110

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
ROLL_COUNT = len(ROLLS)
ROLL_CHANCES = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1 / 36, 2 / 36).astype(np.float32)
# The index of the roll for each of the 36 throws.
THROWS = np.repeat(np.arange(ROLL_COUNT), np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2))

POINT_NUMBERS = np.arange(SIDE, dtype=np.int16)

_mirror = shuffler(*range(BAR, -1, -1), *range(BAR + 1, SIDE))


@inline
def read_board(boards: Array, index: int) -> tuple[Vector, Vector]:
    return load(boards, index, SIDE), load(boards, (index, SIDE), SIDE)


@inline
def write_board(boards: Array, index: int, mover: Vector, opponent: Vector) -> None:
    store(boards, index, mover)
    store(boards, (index, SIDE), opponent)


@inline
def occupied(side: Vector) -> int:
    """The points, and the bar, on which a side has a checker."""
    mask: int = bits(side > 0) & ~1
    return mask


@inline
def obstacles(opponent: Vector) -> tuple[int, int]:
    """The points that the opponent holds, and its blots, in the mover's numbering."""
    facing = _mirror(opponent, opponent)
    return bits(facing > 1) & POINTS, bits(facing == 1) & POINTS


@inline
def pips(side: Vector) -> int:
    return int(total(convert(side, np.int16) * load(POINT_NUMBERS, 0, SIDE)))


@inline
def all_home(side: Vector) -> bool:
    return occupied(side) <= HOME
