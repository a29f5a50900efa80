"""Verdicts on bear-offs that can reach few enough positions to work through them all."""

import functools
import itertools

import numpy as np

from barpoint.kernels.bearoff import HOMES, home_indexes
from barpoint.kernels.board import BOARD, CHECKERS, ROLL_COUNT, SIDE
from barpoint.kernels.compiler import Array, Record
from barpoint.kernels.cube import VERDICT
from barpoint.kernels.plays import MOST_PLAYS
from barpoint.kernels.solver import MOST_HOME_PLAYS, list_successors, read_solution, solve
from barpoint.rules.step import HOME

# Either is some 30 ms of work. A position takes 128 bytes.
MOST_POSITIONS, _MOST_QUICKEST_POSITIONS = 100_000, 250_000
_MOST_HOMES = 1000


def _at_or_above(sides: Array) -> Array:
    """For the points from 6 down to 1. No play raises any of these counts."""
    return np.asarray(sides[..., HOME:0:-1].cumsum(axis=-1))


def _indexes(sides: Array) -> Array:
    return home_indexes(_at_or_above(sides))


def _count_homes(bounds: list[int]) -> int:
    ways = [1]
    for bound in bounds:
        ways = list(itertools.accumulate(ways + [0] * (bound + 1 - len(ways))))
    return sum(ways)


def homes_within(bounds: list[int]) -> Array:
    """Each home with at most these counts at or above its points, in the order of `home_index`.

    They are boards against an absent opponent.
    """
    counts = np.arange(bounds[-1] + 1)[:, None]
    for bound in bounds[-2::-1]:
        rows, more = np.nonzero(np.arange(bound + 1) <= counts[:, -1:])
        counts = np.column_stack([counts[rows], more])
    boards = np.zeros((len(counts), BOARD), np.int8)
    boards[:, : HOME + 1] = -np.diff(counts, prepend=CHECKERS, append=0)
    boards[:, SIDE] = CHECKERS
    return boards


@functools.cache
def all_homes() -> Array:
    return homes_within([CHECKERS] * HOME)


class Homes:
    """What one side can come to, and by which rolls."""

    def __init__(self, boards: Array, most_plays: int) -> None:
        self.boards = boards
        self.successors = np.empty((len(boards), ROLL_COUNT, most_plays), np.int16)
        self._places = np.empty(HOMES, np.int16)
        self._places[_indexes(boards)] = np.arange(len(boards))

    @classmethod
    def by_any_play(cls, bounds: list[int]) -> "Homes":
        homes = cls(homes_within(bounds), MOST_HOME_PLAYS)
        results = np.empty((MOST_PLAYS, BOARD), np.int8)
        list_successors(homes.boards, homes._places, results, homes.successors)
        return homes

    @classmethod
    def by_quickest_play(cls, side: Array, quickest: Array) -> "Homes":
        reached, newest = np.zeros(HOMES, bool), _indexes(side[None])
        while len(newest):
            reached[newest] = True
            results = quickest[newest]
            newest = np.unique(results[~reached[results]])
        homes = cls(all_homes()[reached], most_plays=2)
        homes.successors[..., 0], homes.successors[..., 1] = homes._places[quickest[reached]], -1
        return homes

    def places(self, sides: Array) -> Array:
        return np.asarray(self._places[_indexes(sides)])


class Solution:
    """For `seat` on roll with one of `own`. The same `Homes` twice needs stakes alike for both."""

    def __init__(self, stakes: Record, seat: int, own: Homes, other: Homes) -> None:
        self._stakes, self._seat, self._own, self._other = stakes, seat, own, other
        first = np.zeros((len(own.boards), len(other.boards), VERDICT), np.float32)
        self._replies = first
        if own is not other:
            self._replies = np.zeros((len(other.boards), len(own.boards), VERDICT), np.float32)
        homes, successors = (own.boards, other.boards), (own.successors, other.successors)
        solve(stakes, seat, homes, successors, (first, self._replies), own is other)

    def verdicts(self, movers: Array, opponents: Array) -> Array:
        """For the side on roll if it does not double now. The efficiencies mean nothing."""
        places = np.broadcast_arrays(self._own.places(movers), self._other.places(opponents))
        pairs, own = np.column_stack(places).astype(np.int64), self._own
        found = np.empty((len(pairs), VERDICT), np.float32)
        read_solution(
            self._stakes, self._seat, own.boards, own.successors, self._replies, pairs, found
        )
        return found


def is_bear_off(boards: Array) -> bool:
    """Whether every checker on all these boards is home."""
    return not boards.reshape(-1, SIDE)[:, HOME + 1 :].any()


def solved_verdicts(stakes: Record, seat: int, boards: Array) -> Array | None:
    """For bear-offs. None unless they are small enough together."""
    sides = boards.reshape(-1, 2, SIDE)
    bounds = _at_or_above(sides).max(axis=0).tolist()
    own, other = map(_count_homes, bounds)
    if own * other > MOST_POSITIONS or max(own, other) > _MOST_HOMES:
        return None
    return Solution(stakes, seat, *map(Homes.by_any_play, bounds)).verdicts(
        sides[:, 0], sides[:, 1]
    )


def quickest_verdicts(stakes: Record, board: Array, quickest: Array) -> Array | None:
    """For seat 0, with a perfect cube, if each side just bears off as quickly as it can.

    That is within a hair of perfect play, and reaches far fewer positions.
    """
    sides = board.reshape(2, 1, SIDE)
    own, other = (Homes.by_quickest_play(side[0], quickest) for side in sides)
    if len(own.boards) * len(other.boards) > _MOST_QUICKEST_POSITIONS:
        return None
    return Solution(stakes, 0, own, other).verdicts(*sides)
