"""Two networks in 16-bit integers: the default judge, and the small scout that shortlists for it.

Integer sums are exact, so updating the first layer from the last position seen gives the same
answer as starting afresh, on any processor and in any order.
"""

import numpy as np

from barpoint.kernels.board import BOARD, SIDE
from barpoint.kernels.compiler import Array, Record, inline, kernel
from barpoint.kernels.features import BIAS_ROW, CONTACT, REARMOST, ROWS, rows_of
from barpoint.kernels.outlook import (
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    OPPONENTS_HOME,
    OUTLOOK,
    USUAL_EFFICIENCY,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
)
from barpoint.kernels.vectors import (
    Vector,
    add_high_product,
    bits,
    convert,
    count_bits,
    load,
    lowest_bit,
    store,
    total,
    with_lane,
)

MOST_WIDTHS = MOST_FIRST, MOST_SECOND, MOST_THIRD, SCOUT = 2048, 1024, 256, 64
GAIN_BITS = 12
# Layers are cut into strips of as many sums as AVX2 can keep in registers.
STRIP = 128

_MASK_BITS = 64
_LARGEST = 32767
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(
    np.uint16
)

# Matrices are indexed by strip, row and unit, with room for the widest network, so that one
# compilation serves all. The last row is the bias.
# A gain turns an activation into its row's factor.
WEIGHTS = np.dtype(
    [
        ("table", np.int16, (MOST_FIRST // STRIP, ROWS, STRIP)),
        ("second", np.int16, (MOST_SECOND // STRIP, MOST_FIRST + 1, STRIP)),
        ("third", np.int16, (MOST_THIRD // STRIP, MOST_SECOND + 1, STRIP)),
        ("scout_table", np.int16, (ROWS, SCOUT)),
        ("scout_output", np.float32, (SCOUT,)),
        ("second_gains", np.int32, (MOST_FIRST,)),
        ("third_gains", np.int32, (MOST_SECOND,)),
        ("output", np.float32, (MOST_THIRD + 1, OUTLOOK)),
        ("strips", np.int64, (3,)),
    ]
)

ACTIVATIONS = np.dtype(
    [
        ("first", np.int16, (MOST_FIRST,)),
        ("second", np.int16, (MOST_SECOND,)),
        ("third", np.int16, (MOST_THIRD,)),
        ("scout", np.int16, (SCOUT,)),
        ("rows", np.int16, (2, BOARD)),
        ("scout_rows", np.int16, (2, BOARD)),
        ("active", np.uint16, (MOST_FIRST + 32,)),
        ("factors", np.int16, (MOST_FIRST,)),
    ]
)


def reset(activations: Record, weights: Record) -> None:
    """Make the first layers' sums those of an empty code."""
    activations["rows"] = activations["scout_rows"] = 0
    activations["first"] = weights["table"][:, BIAS_ROW].ravel()
    activations["scout"] = weights["scout_table"][BIAS_ROW]


@inline
def _changed_lanes(rows: Array, code: Vector) -> int:
    """Keep the last code's rows in `rows[0]`, put this one's in `rows[1]`, and say which differ."""
    old, new = load(rows, 1, BOARD), rows_of(code)
    store(rows, 0, old)
    store(rows, 1, new)
    changed: int = bits(old != new)
    return changed


@inline
def _update_first_layer(weights: Record, memory: Record, code: Vector) -> None:
    table, rows = weights.table, memory.rows
    changed = _changed_lanes(rows, code)
    for strip in range(weights.strips[0]):
        sums, lanes = load(memory.first, strip * STRIP, STRIP), changed
        while lanes:
            lane = np.uint64(lowest_bit(lanes))
            lanes &= lanes - 1
            sums += load(table, (strip, rows[1, lane]), STRIP)
            sums -= load(table, (strip, rows[0, lane]), STRIP)
        store(memory.first, strip * STRIP, sums)


@inline
def list_bits(mask: int, first: int, listed: Array, count: int) -> int:
    """Add the numbers of the set bits, from `first` up, to the `count` already listed.

    Eight at a time from a table: a loop over the bits would mispredict its end.
    """
    for byte in range(_MASK_BITS // 8):
        pattern = mask >> 8 * byte & 255
        store(listed, count, load(_SET_BITS, pattern, 8) + (first + 8 * byte))
        count += count_bits(pattern)
    return count


@inline
def _find_active(sums: Array, strips: int, active: Array) -> int:
    count = 0
    for chunk in range(strips * (STRIP // _MASK_BITS)):
        at = chunk * _MASK_BITS
        count = list_bits(bits(load(sums, at, _MASK_BITS) > 0), at, active, count)
    return count


@inline
def _sparse_layer(
    inputs: Array, count: int, matrix: Array, gains: Array, sums: Array, strips: int, memory: Record
) -> None:
    """Most inputs are zero after the ReLU: add only the rows of the `count` others."""
    active, factors = memory.active, memory.factors
    for index in range(count):
        unit = active[index]
        factor = inputs[unit] * gains[unit] + (1 << GAIN_BITS - 1) >> GAIN_BITS
        while factor > _LARGEST and count < len(factors):  # Rare: the row is added again.
            active[count], factors[count] = unit, _LARGEST
            factor -= _LARGEST
            count += 1
        factors[index] = min(factor, _LARGEST)
    for strip in range(strips):
        # Each product is rounded down, by a half on average.
        part = load(matrix, (strip, len(inputs)), STRIP) + count // 2
        for index in range(count):
            row = load(matrix, (strip, active[index]), STRIP)
            part = add_high_product(part, row, factors[index])
        store(sums, strip * STRIP, part)


@inline
def sigmoid(logits: Vector) -> Vector:
    """By a Padé approximant of exp(x / 16), raised to the 16th power."""
    x = max(min(logits, 16), -16) * (1 / 16)
    even, odd = x * x + 12, x * 6
    power = (even - odd) / (even + odd)
    for _ in range(4):
        power *= power
    return 1 / (power + 1)


@inline
def possible_results(code: Vector) -> tuple[bool, bool, bool, bool]:
    """Whether a gammon and a backgammon can still be won, and then whether they can be lost."""
    contact = code[CONTACT] > 0
    return (
        code[SIDE] == 0,
        contact or code[SIDE + REARMOST] >= OPPONENTS_HOME,
        code[0] == 0,
        contact or code[REARMOST] >= OPPONENTS_HOME,
    )


@inline
def outlook_from(outputs: Vector, code: Vector) -> Vector:
    # Each chance is a share of the one before it, so they cannot contradict each other.
    shares = sigmoid(outputs)
    gammon, backgammon, lost_gammon, lost_backgammon = possible_results(code)
    win = shares[WIN]
    win_gammon = win * shares[WIN_GAMMON] * np.float32(gammon)
    lose_gammon = (np.float32(1) - win) * shares[LOSE_GAMMON] * np.float32(lost_gammon)
    outlook = with_lane(outputs + USUAL_EFFICIENCY, WIN, win)
    outlook = with_lane(outlook, WIN_GAMMON, win_gammon)
    outlook = with_lane(outlook, WIN_BACKGAMMON, win_gammon * shares[WIN_BACKGAMMON] * backgammon)
    outlook = with_lane(outlook, LOSE_GAMMON, lose_gammon)
    return with_lane(
        outlook, LOSE_BACKGAMMON, lose_gammon * shares[LOSE_BACKGAMMON] * lost_backgammon
    )


@kernel
def judge(weights: Record, memory: Record, code: Vector) -> Vector:
    """The outlook for the side on roll."""
    first, second, third, strips = memory.first, memory.second, memory.third, weights.strips
    _update_first_layer(weights, memory, code)
    count = _find_active(first, strips[0], memory.active)
    _sparse_layer(first, count, weights.second, weights.second_gains, second, strips[1], memory)
    count = _find_active(second, strips[1], memory.active)
    _sparse_layer(second, count, weights.third, weights.third_gains, third, strips[2], memory)
    outputs = load(weights.output, MOST_THIRD, OUTLOOK)
    for index in range(_find_active(third, strips[2], memory.active)):
        unit = memory.active[index]
        outputs += load(weights.output, unit, OUTLOOK) * third[unit]
    return outlook_from(outputs, code)


@inline
def scout(weights: Record, memory: Record, code: Vector) -> float:
    """How much the side that has just moved likes this result, as a logit among its others."""
    table, rows = weights.scout_table, memory.scout_rows
    lanes, sums = _changed_lanes(rows, code), load(memory.scout, 0, SCOUT)
    while lanes:
        lane = np.uint64(lowest_bit(lanes))
        lanes &= lanes - 1
        sums += load(table, rows[1, lane], SCOUT) - load(table, rows[0, lane], SCOUT)
    store(memory.scout, 0, sums)
    hidden = convert(max(sums, 0), np.float32)
    liking: float = total(hidden * load(weights.scout_output, 0, SCOUT))
    return liking
