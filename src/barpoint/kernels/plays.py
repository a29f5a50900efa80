"""The fast play generator. It knows only results; `barpoint.rules` knows steps and reasons."""

import numpy as np

from barpoint.kernels.board import (
    BAR,
    HOME,
    POINTS,
    SIDE,
    obstacles,
    occupied,
    read_board,
    write_board,
)
from barpoint.kernels.compiler import Array, entry, inline, kernel
from barpoint.kernels.vectors import Vector, bits, highest_bit, load

# Four steps shared among 15 checkers: 18 choose 4.
MOST_PLAYS = 3060

_CHECKER = np.eye(SIDE, dtype=np.int8)
# What a hit on the mover's point n adds to the opponent's side; row 0 is no hit.
_HIT = np.array([_CHECKER[BAR] - _CHECKER[BAR - point] for point in range(BAR)])


@inline
def _sources(mover: Vector, open_points: int, die: int) -> int:
    """The points from which a checker may move by `die`."""
    held = occupied(mover)
    if held >> BAR:
        return 1 << BAR & open_points << die
    sources = held & open_points << die
    if 0 < held <= HOME:
        sources |= held & 1 << min(die, highest_bit(held))
    return sources


@inline
def _step(mover: Vector, opponent: Vector, source: int, die: int) -> tuple[Vector, Vector]:
    target = max(source - die, 0)
    hit = target if bits(opponent == 1) >> BAR - target & 1 else 0
    moved = mover - load(_CHECKER, source, SIDE) + load(_CHECKER, target, SIDE)
    return moved, opponent + load(_HIT, hit, SIDE)


@inline
def _add_if_new(results: Array, count: int, mover: Vector, opponent: Vector) -> int:
    for index in range(count):
        on_roll, moved = read_board(results, index)
        if not bits((moved != mover) | (on_roll != opponent)):
            return count
    write_board(results, count, opponent, mover)
    return count + 1


@kernel
def _two_dice(mover: Vector, opponent: Vector, high: int, low: int, results: Array) -> int:
    open_points = POINTS & ~obstacles(opponent)[0]
    high_sources, low_sources = (
        _sources(mover, open_points, high),
        _sources(mover, open_points, low),
    )
    count = 0
    for high_first in (True, False):
        die, other_die = (high, low) if high_first else (low, high)
        firsts = high_sources if high_first else low_sources
        while firsts:
            first = highest_bit(firsts)
            firsts ^= 1 << first
            halfway, halfway_opponent = _step(mover, opponent, first, die)
            seconds = _sources(halfway, open_points, other_die)
            if not high_first:
                seconds &= ~high_sources  # Those pairs were found in the other order.
            while seconds:
                second = highest_bit(seconds)
                seconds ^= 1 << second
                moved, other = _step(halfway, halfway_opponent, second, other_die)
                # Different steps have one result only if they join up or bear off.
                joined = second == first - die or first == second - other_die
                if joined or first <= die or second <= other_die:
                    count = _add_if_new(results, count, moved, other)
                else:
                    write_board(results, count, other, moved)
                    count += 1
    if count:
        return count
    die, firsts = (high, high_sources) if high_sources else (low, low_sources)
    while firsts:
        first = highest_bit(firsts)
        firsts ^= 1 << first
        moved, other = _step(mover, opponent, first, die)
        write_board(results, count, other, moved)
        count += 1
    return count


@kernel
def _doubles(mover: Vector, opponent: Vector, die: int, results: Array) -> int:
    """Steps are taken from the rear forwards, which reaches each result once."""
    open_points = POINTS & ~obstacles(opponent)[0]
    count = 0
    firsts = _sources(mover, open_points, die)
    while firsts:
        first = highest_bit(firsts)
        mover1, opponent1 = _step(mover, opponent, first, die)
        seconds = _sources(mover1, open_points, die) & (2 << first) - 1
        while seconds:
            second = highest_bit(seconds)
            mover2, opponent2 = _step(mover1, opponent1, second, die)
            thirds = _sources(mover2, open_points, die) & (2 << second) - 1
            while thirds:
                third = highest_bit(thirds)
                mover3, opponent3 = _step(mover2, opponent2, third, die)
                fourths = _sources(mover3, open_points, die) & (2 << third) - 1
                while fourths:
                    fourth = highest_bit(fourths)
                    mover4, opponent4 = _step(mover3, opponent3, fourth, die)
                    write_board(results, count, opponent4, mover4)
                    count += 1
                    fourths ^= 1 << fourth
                thirds ^= 1 << third
            seconds ^= 1 << second
        firsts ^= 1 << first
    if count:
        return count
    # Fewer than four steps: every step that is possible has to be made, so there is one result.
    for _ in range(3):
        sources = _sources(mover, open_points, die)
        if sources:
            mover, opponent = _step(mover, opponent, highest_bit(sources), die)
    write_board(results, 0, opponent, mover)
    return 1


@inline
def generate(mover: Vector, opponent: Vector, high: int, low: int, results: Array) -> int:
    """Write each distinct result, with the opponent on roll. With no play, that is the board."""
    if high == low:
        return _doubles(mover, opponent, high, results)
    count = _two_dice(mover, opponent, high, low, results)
    if count == 0:
        write_board(results, 0, opponent, mover)
    return max(count, 1)


@entry
def list_results(boards: Array, high: int, low: int, results: Array) -> int:
    mover, opponent = read_board(boards, 0)
    return generate(mover, opponent, high, low, results)
