"""Exact verdicts on bear-offs that can reach few enough positions."""

import itertools

import numpy as np

from barpoint.kernels.bearoff import HOMES, home_indexes
from barpoint.kernels.board import BOARD, CHECKERS, ROLL_COUNT, SIDE
from barpoint.kernels.compiler import Array, Record
from barpoint.kernels.cube import VERDICT
from barpoint.kernels.plays import MOST_PLAYS
from barpoint.kernels.solver import MOST_HOME_PLAYS, list_successors, read_solution, solve

# About a twentieth of a second's work, in 13 MB.
MOST_POSITIONS = 100_000
_MOST_HOMES = 1000
_HOME_POINTS = 6


def _at_or_above(sides: Array) -> Array:
    """For the points from 6 down to 1. No play raises any of these counts."""
    return np.asarray(sides[..., _HOME_POINTS:0:-1].cumsum(axis=-1))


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
    boards[:, : _HOME_POINTS + 1] = -np.diff(counts, prepend=CHECKERS, append=0)
    boards[:, SIDE] = CHECKERS
    return boards


class Homes:
    """All that one side can come to, and how."""

    def __init__(self, bounds: list[int]) -> None:
        self.boards = homes_within(bounds)
        self._places = np.empty(HOMES, np.int16)
        self._places[home_indexes(_at_or_above(self.boards))] = np.arange(len(self.boards))
        self.successors = np.empty((len(self.boards), ROLL_COUNT, MOST_HOME_PLAYS), np.int16)
        results = np.empty((MOST_PLAYS, BOARD), np.int8)
        list_successors(self.boards, self._places, results, self.successors)

    def places(self, sides: Array) -> Array:
        return np.asarray(self._places[home_indexes(_at_or_above(sides))])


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
    return not boards.reshape(-1, SIDE)[:, _HOME_POINTS + 1 :].any()


def solved_verdicts(stakes: Record, seat: int, boards: Array) -> Array | None:
    """For bear-offs. None unless they are small enough together."""
    sides = boards.reshape(-1, 2, SIDE)
    bounds = _at_or_above(sides).max(axis=0).tolist()
    own, other = map(_count_homes, bounds)
    if own * other > MOST_POSITIONS or max(own, other) > _MOST_HOMES:
        return None
    return Solution(stakes, seat, *map(Homes, bounds)).verdicts(sides[:, 0], sides[:, 1])
