"""The two networks in 16-bit integers: the judge, and the small scout that shortlists for it.

Integer sums are exact, so updating the first layer from the last position seen gives the same
answer as starting afresh, on any processor and in any order.
"""

import numpy as np

from barpoint.kernels.board import BOARD, SIDE
from barpoint.kernels.compiler import Array, Record, inline, kernel
from barpoint.kernels.features import BIAS_ROW, CONTACT, FIRST_ROW, REARMOST, ROWS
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
    load_like,
    lowest_bit,
    store,
    total,
    where,
    with_lane,
)

WIDTHS = FIRST, SECOND, THIRD = 512, 256, 128
SCOUT = 64
GAIN_BITS = 12

_CHUNK = 64
_REGISTERS = 128  # As many sums as AVX2 can keep in registers.
_SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(
    np.uint16
)

# The last row of each matrix is its bias. A gain turns an activation into its row's factor.
WEIGHTS = np.dtype(
    [
        ("table", np.int16, (ROWS, FIRST)),
        ("second", np.int16, (FIRST + 1, SECOND)),
        ("third", np.int16, (SECOND + 1, THIRD)),
        ("scout_table", np.int16, (ROWS, SCOUT)),
        ("scout_output", np.float32, (SCOUT,)),
        ("second_gains", np.int32, (FIRST,)),
        ("third_gains", np.int32, (SECOND,)),
        ("output", np.float32, (THIRD + 1, OUTLOOK)),
    ]
)

ACTIVATIONS = np.dtype(
    [
        ("first", np.int16, (FIRST,)),
        ("second", np.int16, (SECOND,)),
        ("third", np.int16, (THIRD,)),
        ("scout", np.int16, (SCOUT,)),
        ("rows", np.int16, (2, BOARD)),
        ("scout_rows", np.int16, (2, BOARD)),
        ("active", np.uint16, (FIRST + 32,)),
        ("factors", np.int16, (FIRST,)),
    ]
)


def reset(activations: Record, weights: Record) -> None:
    """Make the first layers' sums those of an empty code."""
    activations["rows"] = activations["scout_rows"] = 0
    activations["first"] = weights["table"][BIAS_ROW]
    activations["scout"] = weights["scout_table"][BIAS_ROW]


@inline
def _changed_lanes(rows: Array, code: Vector) -> int:
    """Keep the last code's rows in `rows[0]`, put this one's in `rows[1]`, and say which differ."""
    values = convert(code, np.int16)
    old, new = load(rows, 1, BOARD), where(values > 0, values + load(FIRST_ROW, 0, BOARD), 0)
    store(rows, 0, old)
    store(rows, 1, new)
    changed: int = bits(old != new)
    return changed


@inline
def _exchange_rows(table: Array, at: int, sums: Vector, rows: Array, changed: int) -> Vector:
    while changed:
        lane = np.uint64(lowest_bit(changed))
        changed &= changed - 1
        gone, come = rows[0, lane], rows[1, lane]
        sums += load_like(table, (come, at), sums) - load_like(table, (gone, at), sums)
    return sums


@inline
def _find_active(sums: Array, active: Array) -> int:
    """Eight units at a time from a table: a loop over the bits would mispredict its end."""
    count = 0
    for chunk in range(len(sums) // _CHUNK):
        positive = bits(load(sums, chunk * _CHUNK, _CHUNK) > 0)
        for byte in range(_CHUNK // 8):
            pattern = positive >> 8 * byte & 255
            store(active, count, load(_SET_BITS, pattern, 8) + (chunk * _CHUNK + 8 * byte))
            count += count_bits(pattern)
    return count


@inline
def _sparse_layer(inputs: Array, matrix: Array, gains: Array, sums: Array, memory: Record) -> None:
    """Most inputs are zero after the ReLU: add only the rows of the others."""
    active, factors = memory.active, memory.factors
    count = _find_active(inputs, active)
    for index in range(count):
        unit = active[index]
        factors[index] = min(inputs[unit] * gains[unit] + (1 << GAIN_BITS - 1) >> GAIN_BITS, 32767)
    for chunk in range(len(sums) // _REGISTERS):
        at = chunk * _REGISTERS
        # Each product is rounded down, by a half on average.
        part = load(matrix, (len(inputs), at), _REGISTERS) + count // 2
        for index in range(count):
            row = load(matrix, (active[index], at), _REGISTERS)
            part = add_high_product(part, row, factors[index])
        store(sums, at, part)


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


@kernel
def judge(weights: Record, memory: Record, code: Vector) -> Vector:
    """The outlook for the side on roll."""
    changed = _changed_lanes(memory.rows, code)
    for chunk in range(FIRST // _REGISTERS):
        at = chunk * _REGISTERS
        sums = load(memory.first, at, _REGISTERS)
        store(memory.first, at, _exchange_rows(weights.table, at, sums, memory.rows, changed))
    _sparse_layer(memory.first, weights.second, weights.second_gains, memory.second, memory)
    _sparse_layer(memory.second, weights.third, weights.third_gains, memory.third, memory)
    outputs = load(weights.output, THIRD, OUTLOOK)
    for index in range(_find_active(memory.third, memory.active)):
        unit = memory.active[index]
        outputs += load(weights.output, unit, OUTLOOK) * memory.third[unit]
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


@inline
def scout(weights: Record, memory: Record, code: Vector) -> float:
    """How much the side that has just moved likes this result, as a logit among its others."""
    changed, sums = _changed_lanes(memory.scout_rows, code), load(memory.scout, 0, SCOUT)
    sums = _exchange_rows(weights.scout_table, 0, sums, memory.scout_rows, changed)
    store(memory.scout, 0, sums)
    hidden = convert(max(sums, 0), np.float32)
    liking: float = total(hidden * load(weights.scout_output, 0, SCOUT))
    return liking
