"""What the network sees: a code of 64 small numbers, each of which picks one row of a table.

Each side's 26 checker counts are followed by six facts that a small network is slow to learn.
"""

import math

import numpy as np

from barpoint.kernels.board import (
    BAR,
    BOARD,
    CHECKERS,
    POINT_NUMBERS,
    POINTS,
    ROLLS,
    SIDE,
    obstacles,
    occupied,
    pips,
)
from barpoint.kernels.compiler import Array, inline, kernel
from barpoint.kernels.vectors import (
    Vector,
    convert,
    count_bits,
    highest_bit,
    load,
    reinterpret,
    shuffler,
    total,
    where,
    with_lane,
)

REARMOST, SHOTS, PIPS_AT_RISK, ESCAPES, CONTAINMENT, SHARED = range(BAR + 1, SIDE)
RACE, CONTACT = SHARED, SIDE + SHARED

# Values of ESCAPES from here on are for a side on the bar: closed points, and one checker or more.
ON_BAR = 37
_SIDE_SIZES = [CHECKERS + 1] * (BAR + 1) + [BAR + 1, 37, 49, ON_BAR + 14, 37]
SIZES = np.array([*_SIDE_SIZES, 128, *_SIDE_SIZES, 32])
# Row 0 is all zeros and stands for every value 0. The last row is the bias.
FIRST_ROW = np.cumsum([0, *(SIZES[:-1] - 1)]).astype(np.int16)
BIAS_ROW = int((SIZES - 1).sum()) + 1
ROWS = BIAS_ROW + 1

_REACH = 12
_MIXED = ROLLS[ROLLS[:, 0] != ROLLS[:, 1]]
# Padded to a vector's length with a die so large that it hits nothing.
_HIGH_DICE, _LOW_DICE = np.ascontiguousarray(np.array([*_MIXED, (31, 31)], np.int32).T)
_DOUBLES = np.array([1, 2, 3, 4, 5, 6, 31, 31], np.int32)


def _blocked_rolls() -> Array:
    """By the held points among the 12 ahead (bit 11 nearest): rolls that cannot clear them all."""
    held = np.arange(1 << _REACH)
    distances = np.arange(1, _REACH + 1)
    blocked = held[:, None] >> _REACH - distances & 1
    farthest = (blocked[:, :8] * distances[:8]).max(axis=1)
    rolls = np.zeros(len(held), np.int8)
    for first in range(1, 7):
        for second in range(1, 7):
            stuck = blocked[:, first - 1] & blocked[:, second - 1] | blocked[:, first + second - 1]
            rolls += (stuck | (first + second < farthest)).astype(np.int8)
    return rolls


_BLOCKED_ROLLS = _blocked_rolls()
# By the held points from 24 down to 13: the most rolls blocked for a checker anywhere among them.
_WORST_BLOCKED = np.max(
    [_BLOCKED_ROLLS[np.arange(1 << _REACH) << ahead & (1 << _REACH) - 1] for ahead in range(8)], 0
)

_join = shuffler(*range(2 * SIDE))


@inline
def _tally(hits: Vector) -> int:
    """Rolls that hit, plus 256 times the pips that their best hits cost."""
    highest = (reinterpret(convert(hits, np.float32), np.int32) >> 23) - 127
    return int(total(where(hits > 0, highest * 256 + 1, 0)))


@inline
def _shots(held: int, on_bar: int, blocked: int, blots: int) -> tuple[int, int]:
    """The rolls of 36 that hit, and twice the mean pips that a roll takes from the opponent."""
    open_points = POINTS & ~blocked
    starts, waiting = (1 << BAR, held & POINTS) if on_bar else (held, 0)
    high, low = load(_HIGH_DICE, 0, 16), load(_LOW_DICE, 0, 16)
    by_high, by_low = starts >> high & open_points, starts >> low & open_points
    reached = by_high | by_low
    if on_bar < 2:
        reached |= where(by_high > 0, by_high | waiting, 0) >> low
        reached |= where(by_low > 0, by_low | waiting, 0) >> high
    dice = load(_DOUBLES, 0, 8)
    by_doubles = starts >> dice & open_points
    free = where(by_doubles > 0, by_doubles | waiting, 0)
    for _ in range(4 - max(on_bar, 1)):
        free = free >> dice & open_points
        by_doubles |= free
    tally = 2 * _tally(reached & blots) + _tally(by_doubles & blots)
    return tally & 255, ((tally >> 8) + 9) // 18


@inline
def _with_contact_facts(side: Vector, opponent: Vector, rearmost: int) -> Vector:
    blocked, blots = obstacles(opponent)
    on_bar = int(side[BAR])
    shots, pips_at_risk = _shots(occupied(side), on_bar, blocked, blots)
    if on_bar:
        escapes = ON_BAR + 7 * min(on_bar - 1, 1) + count_bits(blocked >> 19)
    else:
        escapes = _BLOCKED_ROLLS[blocked << _REACH >> rearmost & (1 << _REACH) - 1]
    side = with_lane(side, SHOTS, shots)
    side = with_lane(side, PIPS_AT_RISK, pips_at_risk)
    side = with_lane(side, ESCAPES, escapes)
    return with_lane(side, CONTAINMENT, _WORST_BLOCKED[blocked >> BAR - _REACH])


@inline
def _pips_to_pass(side: Vector, other_rearmost: int) -> int:
    behind = max(load(POINT_NUMBERS, 0, SIDE) - (BAR - 1 - other_rearmost), 0)
    return int(total(convert(side, np.int16) * behind))


@kernel
def encode(mover: Vector, opponent: Vector) -> Vector:
    """The code of a position in which both sides still have checkers."""
    rearmost, other_rearmost = highest_bit(occupied(mover)), highest_bit(occupied(opponent))
    first, second = mover, opponent
    if rearmost + other_rearmost > BAR:
        first = _with_contact_facts(mover, opponent, rearmost)
        second = _with_contact_facts(opponent, mover, other_rearmost)
        contact = _pips_to_pass(mover, other_rearmost) + _pips_to_pass(opponent, rearmost)
        second = with_lane(second, SHARED, min(int(1.5 * math.sqrt(contact)), 31))
    own_pips, other_pips = pips(mover), pips(opponent)
    # Being on roll is worth four pips, and the luck in a race grows with the root of its length.
    lead = (other_pips - own_pips + 4) / math.sqrt(own_pips + other_pips)
    first = with_lane(first, SHARED, int(64 + 64 * lead / (3 + abs(lead))))
    return _join(with_lane(first, REARMOST, rearmost), with_lane(second, REARMOST, other_rearmost))


@inline
def rows_of(code: Vector) -> Vector:
    values = convert(code, np.int16)
    return where(values > 0, values + load(FIRST_ROW, 0, BOARD), 0)


@inline
def row_of(lane: int, value: int) -> int:
    return int(FIRST_ROW[np.uint64(lane)]) + value if value else 0
