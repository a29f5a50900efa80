"""Exact bear-offs: one-sided for 15 checkers, and two-sided with the cube for up to 6 each."""

import math

import numpy as np

from barpoint.kernels.board import (
    CHECKERS,
    ROLL_CHANCES,
    ROLL_COUNT,
    ROLLS,
    SIDE,
    read_board,
)
from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.cube import EQUITIES, OPPOSING, fit_efficiencies
from barpoint.kernels.outlook import CHANCES, LOSE_GAMMON, OUTLOOK, WIN, WIN_GAMMON
from barpoint.kernels.plays import generate
from barpoint.kernels.vectors import Vector, load, shuffler, store, total, where, with_lane, zeros

SHORT_CHECKERS = 6
HOMES = math.comb(CHECKERS + 6, 6)
SHORT_HOMES = math.comb(SHORT_CHECKERS + 6, 6)
MOST_SHORT_PLAYS = 128

_MOST_ROLLS = 32
_MOST_ROLLS_TO_SAVE = 8

BEAROFFS = np.dtype(
    [
        # The chance that a home board is not cleared after n rolls; then, that none is off yet.
        ("unfinished", np.float32, (HOMES, _MOST_ROLLS + 1)),
        ("none_off", np.float32, (HOMES, _MOST_ROLLS_TO_SAVE + 1)),
        # The chance to win, and the three efficiencies that give the exact equities for money.
        ("short", np.float32, (SHORT_HOMES, SHORT_HOMES, 4)),
    ]
)

_BINOMIALS = np.array([[math.comb(n + k, k + 1) for n in range(CHECKERS + 1)] for k in range(6)])
# The efficiencies in the one-sided table, fitted to rollouts: a constant, and the gain for each
# unit of winning chance and for each roll still to come.
_EFFICIENCIES = np.pad(
    np.array([[0.29, 0.79, 0.31], [0.4, -0.6, 0.35], [0.022] * 3], np.float32),
    ((0, 0), (CHANCES, 0)),
)
_MAY_DOUBLE = np.array([0, 1, 0, 1], np.int32)

_widen = shuffler(0, 4, 4, 4, 4, 1, 2, 3)
_narrow = shuffler(0, 5, 6, 7)
_swap_owner = shuffler(0, 2, 1, 3)
_opposing = shuffler(2, 2, 2, 2)


@inline
def home_index(side: Vector) -> int:
    """Fewer checkers come first, and every play leads to a lower index."""
    index = checkers = 0
    for k in range(6):
        checkers += side[6 - k]
        index += _BINOMIALS[k, checkers]
    return index


@inline
def is_short(mover: Vector, opponent: Vector) -> bool:
    return bool(min(mover[0], opponent[0]) >= CHECKERS - SHORT_CHECKERS)


@kernel
def bearoff_outlook(tables: Record, mover: Vector, opponent: Vector) -> Vector:
    """The outlook when both sides are home."""
    own, other = home_index(mover), home_index(opponent)
    if is_short(mover, opponent):
        return _widen(load(tables.short, (own, other), 4), zeros(np.float32, 4))
    left, none_off = tables.unfinished, tables.none_off
    finishing = load(left, own, _MOST_ROLLS) - load(left, (own, 1), _MOST_ROLLS)
    win = min(total(finishing * load(left, other, _MOST_ROLLS)), np.float32(1))
    rolls = total(min(load(left, own, _MOST_ROLLS), load(left, other, _MOST_ROLLS)))
    outlook = load(_EFFICIENCIES, 0, OUTLOOK) + load(_EFFICIENCIES, 1, OUTLOOK) * win
    outlook = with_lane(outlook + load(_EFFICIENCIES, 2, OUTLOOK) * rolls, WIN, win)
    few = _MOST_ROLLS_TO_SAVE
    winning = load(left, own, few) - load(left, (own, 1), few)
    losing = load(left, other, few) - load(left, (other, 1), few)
    outlook = with_lane(outlook, WIN_GAMMON, min(total(winning * load(none_off, other, few)), win))
    lose_gammon = min(total(losing * load(none_off, (own, 1), few)), np.float32(1) - win)
    return with_lane(outlook, LOSE_GAMMON, lose_gammon)


@entry
def fill_one_sided(
    tables: Record, homes: Array, results: Array, means: Array, successors: Array
) -> None:
    """Each side plays to need the fewest rolls on average. `homes` are boards in index order.

    Also lists the results of each roll from each short home, ending with -1.
    """
    left, none_off = tables.unfinished, tables.none_off
    for home in range(1, HOMES):
        mover, absent = read_board(homes, home)
        unfinished = zeros(np.float32, _MOST_ROLLS)
        unsaved = zeros(np.float32, _MOST_ROLLS_TO_SAVE)
        for roll in range(ROLL_COUNT):
            count = generate(mover, absent, ROLLS[roll, 0], ROLLS[roll, 1], results)
            quickest = safest = home_index(load(results, (0, SIDE), SIDE))
            for play in range(count):
                result = home_index(load(results, (play, SIDE), SIDE))
                if means[result, 0] < means[quickest, 0]:
                    quickest = result
                if means[result, 1] < means[safest, 1]:
                    safest = result
                if home < SHORT_HOMES:
                    successors[home, roll, play] = result
            unfinished += load(left, quickest, _MOST_ROLLS) * ROLL_CHANCES[roll]
            unsaved += load(none_off, safest, _MOST_ROLLS_TO_SAVE) * ROLL_CHANCES[roll]
        left[home, 0] = 1
        store(left, (home, 1), min(unfinished, 1))
        means[home, 0] = 1 + total(unfinished)
        if mover[0] == 0:
            none_off[home, 0] = 1
            store(none_off, (home, 1), min(unsaved, 1))
            means[home, 1] = 1 + total(unsaved)


@entry
def fill_two_sided(tables: Record, money: Record, successors: Array, values: Array) -> None:
    """`values` holds equities before the cube action: cubeless, owned, opposing and centred."""
    may_double = load(_MAY_DOUBLE, 0, 4) > 0
    for home in range(SHORT_HOMES):
        store(values, (0, home), zeros(np.float32, 4) - 1)
    for both in range(2, 2 * SHORT_HOMES - 1):
        for own in range(max(1, both - SHORT_HOMES + 1), min(both, SHORT_HOMES)):
            other = both - own
            mean = zeros(np.float32, 4)
            for roll in range(ROLL_COUNT):
                worst, play = zeros(np.float32, 4) + 1, 0
                while successors[own, roll, play] >= 0:
                    worst = min(worst, load(values, (successors[own, roll, play], other), 4))
                    play += 1
                mean -= _swap_owner(worst, worst) * ROLL_CHANCES[roll]
            doubled = min(_opposing(mean, mean) * 2, 1)
            # Indexed by the waiting side first.
            store(values, (other, own), where(may_double, max(mean, doubled), mean))
            win = min(max((mean[0] + 1) / 2, 0), 1)
            equities = with_lane(zeros(np.float32, EQUITIES), 0, mean[3])
            equities = with_lane(with_lane(equities, 1, 2 * mean[1]), OPPOSING + 1, 2 * mean[2])
            plain = with_lane(zeros(np.float32, OUTLOOK), WIN, win)
            outlook = fit_efficiencies(money, plain, equities)[0]
            store(tables.short, (own, other), _narrow(outlook, outlook))
