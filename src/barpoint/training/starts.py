"""Where games of self-play begin. Most start as usual; the rest cover what those seldom reach."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.random import Generator

from barpoint.kernels.board import BAR, BOARD, CHECKERS, SIDE
from barpoint.kernels.compiler import Array

Checkers = list[int]

_OPENING = [24] * 2 + [13] * 5 + [8] * 3 + [6] * 5
_NACKGAMMON = [24] * 2 + [23] * 2 + [13] * 4 + [8] * 3 + [6] * 4


def _scatter(random: Generator, count: int, points: Iterable[int], other: Checkers) -> Checkers:
    free = [point for point in points if point == BAR or BAR - point not in other] or [BAR]
    return [int(point) for point in random.choice(free, max(count, 0))]


def _fill(random: Generator, side: Checkers, points: Iterable[int], other: Checkers) -> Checkers:
    return side + _scatter(random, CHECKERS - len(side), points, other)


def _opening(random: Generator) -> tuple[Checkers, Checkers]:
    return _OPENING, _OPENING


def _nackgammon(random: Generator) -> tuple[Checkers, Checkers]:
    return _NACKGAMMON, _NACKGAMMON


def _extra_back_checkers(random: Generator) -> tuple[Checkers, Checkers]:
    """As after an exchange of hits."""

    def side() -> Checkers:
        sent_back = int(random.integers(0, 4))
        kept = random.permutation(_OPENING[2:])[sent_back:].tolist()
        return [24, 24, *kept, *random.choice([25, 24, 23, 22, 21, 20], sent_back).tolist()]

    return side(), side()


def _back_game(random: Generator) -> tuple[Checkers, Checkers]:
    anchors = random.choice(range(20, 25), random.choice([1, 2, 2, 2, 3]), replace=False).tolist()
    back = 2 * anchors + _scatter(random, int(random.integers(0, 3)), [*anchors, BAR], [])
    front = _fill(random, [6, 6, 8, 8], [4, 5, 5, 6, 7, 7, 8, 9, 10, 13, 13], back)
    return _fill(random, back, [3, 4, 5, 6, 6, 7, 8, 8, 9, 11, 13, 13], front), front


def _deep_back_game(random: Generator) -> tuple[Checkers, Checkers]:
    """Up to five anchors, against a side that is nearly home."""
    anchors = random.choice(range(19, 25), random.integers(2, 6), replace=False).tolist()
    back = 2 * anchors + _scatter(random, int(random.integers(0, 5)), [*anchors, BAR, 18, 17], [])
    front = _fill(random, [], range(1, int(random.integers(7, 15))), back)
    return _fill(random, back, range(int(random.integers(3, 12)), 19), front), front


def _prime(random: Generator, lowest: int, longest: int) -> Checkers:
    first = int(random.integers(lowest, lowest + 3))
    return 2 * list(range(first, first + int(random.integers(3, longest + 1))))


def _prime_against_prime(random: Generator) -> tuple[Checkers, Checkers]:
    first, second = _prime(random, 3, 6), _prime(random, 3, 6)
    first += _scatter(random, int(random.integers(1, 4)), range(21, 26), second)
    second += _scatter(random, int(random.integers(1, 4)), range(21, 26), first)
    first = _fill(random, first, range(4, 17), second)
    return first, _fill(random, second, range(4, 17), first)


def _containment(random: Generator) -> tuple[Checkers, Checkers]:
    """A last checker or two, hit while bearing off."""
    hit = [BAR] * int(random.choice([1, 1, 1, 2]))
    hit += _scatter(random, int(random.integers(1, 14)), range(1, int(random.integers(3, 7))), [])
    return hit, _fill(random, _prime(random, int(random.integers(1, 6)), 5), range(3, 25), hit)


def _rolling_prime(random: Generator) -> tuple[Checkers, Checkers]:
    """A prime anywhere on the board, to be rolled home against a straggler or two."""
    hit = [BAR] * int(random.choice([1, 1, 2]))
    hit += _scatter(random, int(random.integers(3, 14)), range(1, int(random.integers(3, 5))), [])
    first = int(random.integers(2, 16))
    prime = 2 * list(range(first, first + int(random.integers(4, 7))))
    return hit, _fill(random, prime, range(first, BAR), hit)


def _saving_the_gammon(random: Generator) -> tuple[Checkers, Checkers]:
    late = _scatter(random, int(random.integers(1, 5)), range(int(random.integers(7, 25)), 26), [])
    leader = _scatter(random, int(random.integers(3, 16)), range(1, 7), late)
    return _fill(random, late, range(1, 9), leader), leader


def _race(random: Generator) -> tuple[Checkers, Checkers]:
    points = [*range(1, 7), 4, 5, 6, *range(6, int(random.integers(8, 13)))]
    return _fill(random, [], points, []), _fill(random, [], points, [])


def _anywhere(random: Generator) -> tuple[Checkers, Checkers]:
    first = _fill(random, [], random.integers(1, BAR + 1, random.integers(3, 9)).tolist(), [])
    return first, _fill(random, [], random.integers(1, BAR + 1, 9).tolist(), first)


_SHARES: dict[Callable[[Generator], tuple[Checkers, Checkers]], float] = {
    _opening: 0.76,
    _nackgammon: 0.03,
    _extra_back_checkers: 0.03,
    _back_game: 0.025,
    _deep_back_game: 0.025,
    _prime_against_prime: 0.02,
    _containment: 0.02,
    _rolling_prime: 0.02,
    _saving_the_gammon: 0.025,
    _race: 0.03,
    _anywhere: 0.015,
}


def starting_board(random: Generator) -> Array:
    kind = list(_SHARES)[random.choice(len(_SHARES), p=list(_SHARES.values()))]
    board = np.zeros((1, BOARD), np.int8)
    for offset, side in zip(random.permutation([0, SIDE]), kind(random), strict=True):
        board[0, offset : offset + SIDE] = np.bincount(side, minlength=SIDE)
        board[0, offset] = CHECKERS - len(side)
    return board
