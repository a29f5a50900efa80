"""One side's effective pip count, as if the other side were not there."""

import functools
import itertools
import random

import numpy as np

from barpoint.engine.bearoffs import bearoff_tables
from barpoint.evaluation.races import PIPS_PER_ROLL, EffectivePips
from barpoint.kernels.bearoff import home_indexes
from barpoint.rules import Roll
from barpoint.rules.step import HOME, Side

_TRIALS = 216
# The pips wasted by a checker just outside the home board, which will land deep in it.
_OVERSHOOT = 0.5
# With more outside, a checker goes straight to the six point, or else the rearmost moves.
_FEW = 3

Checkers = tuple[int, ...]
"""The point of each checker that is not yet off, the rearmost first."""


def effective_pips(side: Side) -> EffectivePips:
    checkers = tuple(point for point in range(len(side) - 1, 0, -1) for _ in range(side[point]))
    if _are_home(checkers):
        return EffectivePips(_from_table(checkers), exact=True)
    dice = random.Random(0)
    return EffectivePips(sum(_trial(checkers, dice) for _ in range(_TRIALS)) / _TRIALS, exact=False)


def _trial(checkers: Checkers, dice: random.Random) -> float:
    """The pips rolled on the way home, and the table's count from there.

    Counting pips in place of rolls has the same mean, and leaves out nearly all of the luck.
    """
    pips = 0
    while not _are_home(checkers):
        roll = Roll.random(dice)
        pips += sum(roll.dice)
        checkers = _played(checkers, roll.dice)
    return pips + _from_table(checkers)


def _played(checkers: Checkers, dice: tuple[int, ...]) -> Checkers:
    return min(_results(checkers, dice) | _results(checkers, dice[::-1]), key=_rough_count)


def _results(checkers: Checkers, dice: tuple[int, ...]) -> set[Checkers]:
    found = {checkers}
    for die in dice:
        found = {after for before in found for after in _steps(before, die)}
    return found


def _steps(checkers: Checkers, die: int) -> list[Checkers]:
    if not checkers:
        return [checkers]
    rearmost, outside = checkers[0], [point for point in checkers if point > HOME]
    if not outside:
        sources = {point for point in checkers if point >= die} or {rearmost}
    elif len(outside) <= _FEW:
        sources = set(outside)
    else:
        sources = {HOME + die if HOME + die in outside else rearmost}
    return [_moved(checkers, source, die) for source in sources]


def _rough_count(checkers: Checkers) -> float:
    """To choose a play by: as if those still outside will land on the six point, or near it."""
    outside = [point - HOME for point in checkers if point > HOME]
    landed = (HOME,) * len(outside) + checkers[len(outside) :]
    return _from_table(landed) + sum(pips + _OVERSHOOT / pips for pips in outside)


def _moved(checkers: Checkers, source: int, die: int) -> Checkers:
    moved = list(checkers)
    moved[moved.index(source)] -= die
    return tuple(sorted((point for point in moved if point > 0), reverse=True))


def _are_home(checkers: Checkers) -> bool:
    return not checkers or checkers[0] <= HOME


@functools.lru_cache(maxsize=4096)
def _from_table(checkers: Checkers) -> float:
    at_or_above = itertools.accumulate(map(checkers.count, range(HOME, 0, -1)))
    unfinished = bearoff_tables()["unfinished"][home_indexes(np.array(list(at_or_above)))]
    return float(unfinished.sum()) * PIPS_PER_ROLL
