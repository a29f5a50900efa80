"""The bear-off tables: one-sided for 15 checkers, and two-sided with the cube for up to 6 each."""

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
from barpoint.kernels.cube import EQUITIES, STAKES, fit_efficiencies
from barpoint.kernels.outlook import CHANCES, LOSE_GAMMON, OUTLOOK, WIN, WIN_GAMMON
from barpoint.kernels.plays import generate
from barpoint.kernels.vectors import Vector, load, shuffler, store, total, with_lane, zeros

SHORT_CHECKERS = 6
HOMES = math.comb(CHECKERS + 6, 6)
SHORT_HOMES = math.comb(SHORT_CHECKERS + 6, 6)

_MOST_ROLLS = 32
_MOST_ROLLS_TO_SAVE = 8

BEAROFFS = np.dtype(
    [
        # The chance that a home board is not cleared after n rolls; then, that none is off yet.
        ("unfinished", np.float32, (HOMES, _MOST_ROLLS + 1)),
        ("none_off", np.float32, (HOMES, _MOST_ROLLS_TO_SAVE + 1)),
        # The chance to win, and the equities for money if the side on roll does not double: with
        # the cube centred, owned and opposing.
        ("short", np.float32, (SHORT_HOMES, SHORT_HOMES, 4)),
        ("money", STAKES),
        # The home to which each roll is best played.
        ("quickest", np.uint16, (HOMES, ROLL_COUNT)),
    ]
)

_BINOMIALS = np.array([[math.comb(n + k, k + 1) for n in range(CHECKERS + 1)] for k in range(6)])
# The efficiencies in the one-sided table, fitted to rollouts: a constant, and the gain for each
# unit of winning chance and for each roll still to come.
_EFFICIENCIES = np.pad(
    np.array([[0.29, 0.79, 0.31], [0.4, -0.6, 0.35], [0.022] * 3], np.float32),
    ((0, 0), (CHANCES, 0)),
)
_CUBE_VALUES = np.array([1, 2, 4, 8] * 2, np.float32)

_turned = shuffler(2, 2, 2, 2, 3, 3, 3, 3)
_centred = shuffler(1, 2, 2, 2, 1, 3, 3, 3)


def home_indexes(at_or_above: Array) -> Array:
    """As `home_index`, from the checkers at or above each point from 6 down to 1."""
    return np.asarray(_BINOMIALS[np.arange(6), at_or_above].sum(axis=-1))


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


@inline
def short_equities(tables: Record, mover: Vector, opponent: Vector, centred: bool) -> Vector:
    """In unlimited play."""
    known = load(tables.short, (home_index(mover), home_index(opponent)), 4)
    by_lane = _centred(known, known) if centred else _turned(known, known)
    return by_lane * load(_CUBE_VALUES, 0, EQUITIES)


@kernel
def bearoff_outlook(tables: Record, mover: Vector, opponent: Vector) -> Vector:
    """The outlook when both sides are home."""
    own, other = home_index(mover), home_index(opponent)
    if is_short(mover, opponent):
        chances = with_lane(zeros(np.float32, OUTLOOK), WIN, tables.short[own, other, 0])
        equities = short_equities(tables, mover, opponent, True)
        return fit_efficiencies(tables.money, chances, equities)[0]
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
def fill_one_sided(tables: Record, homes: Array, results: Array, means: Array) -> None:
    """Each side plays to need the fewest rolls on average. `homes` are boards in index order."""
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
            tables.quickest[home, roll] = quickest
            unfinished += load(left, quickest, _MOST_ROLLS) * ROLL_CHANCES[roll]
            unsaved += load(none_off, safest, _MOST_ROLLS_TO_SAVE) * ROLL_CHANCES[roll]
        left[home, 0] = 1
        store(left, (home, 1), min(unfinished, 1))
        means[home, 0] = 1 + total(unfinished)
        if mover[0] == 0:
            none_off[home, 0] = 1
            store(none_off, (home, 1), min(unsaved, 1))
            means[home, 1] = 1 + total(unsaved)
