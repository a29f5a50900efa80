"""Cubeful equities, for every state of the cube at once.

Level k is the cube after k more doubles. Lane k of the equities has the side on roll owning it at
level k, and lane 4 + k the other side. While it is centred, lanes 0 and 4 both hold that state.
Seat 0 is the player on roll at the root of a search.

A position's equity lies between its value with a dead cube and with a perfectly live one, as
Janowski proposed; the outlook's efficiencies say where.
"""

import numpy as np

from barpoint.kernels.compiler import Array, Record, entry, inline, kernel
from barpoint.kernels.outlook import (
    CENTRED_EFFICIENCY,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    OPPOSING_EFFICIENCY,
    OUTLOOK,
    OWN_EFFICIENCY,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    flip_chances,
)
from barpoint.kernels.vectors import Vector, load, shuffler, store, total, where, with_lane, zeros

EQUITIES = 8
OPPOSING = 4
LEVELS = 8
# A verdict is an outlook followed by equities.
VERDICT = OUTLOOK + EQUITIES

STAKES = np.dtype(
    [
        # By seat: what a single win, a gammon and a backgammon are worth at each level.
        ("prizes", np.float32, (2, 3, LEVELS)),
        ("may_double", np.int32, (2, LEVELS)),
        # Whether a loss costs the match anyway, so that the seat will double at once.
        ("doubles_freely", np.int32, (2, LEVELS)),
        # Whether the seat's double may be beavered.
        ("beavers", np.int32, (2, LEVELS)),
        # By seat: what each chance adds to the game's worth if the cube is never turned again.
        ("chance_prices", np.float32, (2, OUTLOOK)),
        # Whether each level is worth twice the last, without end, as the short bear-offs assume.
        ("unlimited", np.int64),
        # The level at which nobody doubles any more or, in unlimited play, all levels are alike.
        ("top_level", np.int64),
        ("centred", np.int64),
        # Tells cached results for these stakes from all others.
        ("key", np.int64),
    ]
)

_TINY = np.float32(1e-9)
_ZERO, _HALF, _ONE = np.float32(0), np.float32(0.5), np.float32(1)

_swap_owners = shuffler(4, 5, 6, 7, 0, 1, 2, 3)
_by_owner = shuffler(0, 1, 2, 3, 8, 9, 10, 11)
_next_level = shuffler(1, 2, 3, 4, 5, 6, 7, 7)
_once_taken = shuffler(5, 6, 7, 15, 4, 5, 6, 7)


@inline
def flip_equities(equities: Vector) -> Vector:
    return 0 - _swap_owners(equities, equities)


@inline
def read_verdict(verdicts: Array, index: int | np.uint64) -> tuple[Vector, Vector]:
    return load(verdicts, index, OUTLOOK), load(verdicts, (index, OUTLOOK), EQUITIES)


@inline
def write_verdict(
    verdicts: Array, index: int | np.uint64, outlook: Vector, equities: Vector
) -> None:
    store(verdicts, index, outlook)
    store(verdicts, (index, OUTLOOK), equities)


@inline
def _mean_prize(stakes: Record, seat: int, win: float, gammon: float, backgammon: float) -> Vector:
    single = load(stakes.prizes, (seat, 0), LEVELS)
    double = load(stakes.prizes, (seat, 1), LEVELS)
    triple = load(stakes.prizes, (seat, 2), LEVELS)
    extra = (double - single) * gammon + (triple - double) * backgammon
    return single + extra * (_ONE / (win + _TINY))


@inline
def _line(win: float, left: Vector, at_left: Vector, right: Vector, at_right: Vector) -> Vector:
    return at_left + (at_right - at_left) * (win - left) / max(right - left, _TINY)


@kernel
def dead_and_live(stakes: Record, seat: int, outlook: Vector) -> tuple[Vector, ...]:
    """By level: the equity with a dead cube, and with a live one owned, opposing and centred."""
    win = outlook[WIN]
    won = _mean_prize(stakes, seat, win, outlook[WIN_GAMMON], outlook[WIN_BACKGAMMON])
    lost = 0 - _mean_prize(
        stakes, 1 - seat, _ONE - win, outlook[LOSE_GAMMON], outlook[LOSE_BACKGAMMON]
    )
    # A live game ends at the take point or at the cash point; each level's follow from the next's.
    nothing = zeros(np.float32, LEVELS)
    take_points, cash_points, passed, cashed = nothing, nothing + 1, lost, won
    top = stakes.top_level
    low, at_low, high, at_high = _ZERO, lost[top], _ONE, won[top]
    if stakes.may_double[seat, top]:
        at_high = stakes.prizes[seat, 0, top]
        at_low, span = -at_high, won[top] - lost[top] + at_high * _HALF
        low, high = (-lost[top] - at_high * _HALF) / span, (at_high - lost[top]) / span
    for level in range(top - 1, -1, -1):
        cash, concede = stakes.prizes[seat, 0, level], -stakes.prizes[1 - seat, 0, level]
        cash_point = low + (_ONE - low) * (cash - at_low) / (won[level + 1] - at_low + _TINY)
        take_point = high * (concede - lost[level + 1]) / (at_high - lost[level + 1] + _TINY)
        low, at_low, high, at_high = _ZERO, lost[level], _ONE, won[level]
        if stakes.may_double[seat, level]:
            high, at_high = min(cash_point, _ONE), cash
        if stakes.may_double[1 - seat, level]:
            low, at_low = max(take_point, _ZERO), concede
        take_points, passed = with_lane(take_points, level, low), with_lane(passed, level, at_low)
        cash_points, cashed = with_lane(cash_points, level, high), with_lane(cashed, level, at_high)

    dead = lost + (won - lost) * win
    below, above = take_points > win, win > cash_points
    too_bad = _line(win, nothing, lost, take_points, passed)
    too_good = _line(win, cash_points, cashed, nothing + 1, won)
    own = max(where(above, too_good, _line(win, nothing, lost, cash_points, cashed)), dead)
    opposing = min(where(below, too_bad, _line(win, take_points, passed, nothing + 1, won)), dead)
    between = _line(win, take_points, passed, cash_points, cashed)
    centred = where(below, opposing, where(above, own, min(max(between, opposing), own)))
    return dead, own, opposing, centred


@kernel
def equities_of(stakes: Record, seat: int, outlook: Vector) -> Vector:
    """The equities of the side on roll if it does not double now."""
    dead, live_own, live_opposing, live_centred = dead_and_live(stakes, seat, outlook)
    # No cube is better than a perfectly live one, or a sure cash could seem too good to double.
    own = min(dead + (live_own - dead) * outlook[OWN_EFFICIENCY], live_own)
    opposing = max(dead + (live_opposing - dead) * outlook[OPPOSING_EFFICIENCY], live_opposing)
    doubled = max(_next_level(own, own), 0 - load(stakes.prizes, (1 - seat, 0), LEVELS))
    freely = load(stakes.doubles_freely, 1 - seat, LEVELS) > 0
    opposing = where(freely, min(opposing, doubled), opposing)
    equities = _by_owner(own, opposing)
    if stakes.centred:
        access = (live_centred - live_opposing) * outlook[CENTRED_EFFICIENCY]
        centred = min(opposing + access, live_own)[0]
        equities = with_lane(with_lane(equities, 0, centred), OPPOSING, centred)
    return equities


@inline
def once_accepted(stakes: Record, seat: int, equities: Vector) -> Vector:
    """The equities after a double that is taken or, where that is better, beavered."""
    # The last level has no lane after it, so there the stake is taken to double.
    taken = _once_taken(equities, equities * 2)
    beavered = max(taken * 2, load(stakes.prizes, (seat, 0), LEVELS) * -2)
    return where(load(stakes.beavers, seat, LEVELS) > 0, min(taken, beavered), taken)


@inline
def after_cube_action(stakes: Record, seat: int, equities: Vector) -> Vector:
    """The equities once the side on roll has doubled wherever that is right."""
    doubled = min(once_accepted(stakes, seat, equities), load(stakes.prizes, (seat, 0), LEVELS))
    allowed = load(stakes.may_double, seat, LEVELS) > 0
    best = where(allowed, max(equities, doubled), equities)
    return with_lane(best, OPPOSING, best[0]) if stakes.centred else best


@inline
def for_last_mover(
    stakes: Record, seat: int, outlook: Vector, equities: Vector
) -> tuple[Vector, Vector]:
    """A verdict for `seat`, who may now double, as the side that has just moved sees it."""
    return flip_chances(outlook), flip_equities(after_cube_action(stakes, seat, equities))


@inline
def cubeless_worth(stakes: Record, seat: int, outlook: Vector) -> float:
    worth: float = total(outlook * load(stakes.chance_prices, seat, OUTLOOK))
    return worth


@kernel
def fit_efficiencies(money: Record, outlook: Vector, equities: Vector) -> tuple[Vector, Vector]:
    """The outlook whose efficiencies give these equities, and the equity that rides on each.

    `money` holds the stakes of unlimited play with a centred cube.
    """
    dead, own, opposing, centred = dead_and_live(money, 0, outlook)
    gains = spans = zeros(np.float32, EQUITIES)
    gains = with_lane(gains, OWN_EFFICIENCY, _HALF * equities[1] - dead[0])
    spans = with_lane(spans, OWN_EFFICIENCY, own[0] - dead[0])
    gains = with_lane(gains, OPPOSING_EFFICIENCY, dead[0] - _HALF * equities[OPPOSING + 1])
    spans = with_lane(spans, OPPOSING_EFFICIENCY, dead[0] - opposing[0])
    gains = with_lane(gains, CENTRED_EFFICIENCY, equities[0] - _HALF * equities[OPPOSING + 1])
    spans = with_lane(spans, CENTRED_EFFICIENCY, centred[0] - opposing[0])
    return where(spans > 1e-5, min(max(gains / spans, -1), 2), outlook), spans


@entry
def fill_equities(stakes: Record, seat: int, outlooks: Array, equities: Array) -> None:
    """For each outlook: the equities before the cube action, and then after it."""
    for index in range(len(outlooks)):
        undoubled = equities_of(stakes, seat, load(outlooks, index, OUTLOOK))
        store(equities, (0, index), undoubled)
        store(equities, (1, index), after_cube_action(stakes, seat, undoubled))
