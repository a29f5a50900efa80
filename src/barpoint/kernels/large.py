"""The large judge: a stream of sums, to which each block adds `relu(up) * gate @ down`.

Its weights are too many for a core's cache, so it takes a batch of positions through one part of a
matrix at a time, and three of them in each pass over a row. Products are 16-bit integers. `gate`
and `down` skip the units that are off in all three: about half, as a batch's boards are alike.
"""

import math

import numpy as np

from barpoint.kernels.board import BOARD, ROLL_COUNT
from barpoint.kernels.compiler import Array, Record, inline, kernel
from barpoint.kernels.features import BIAS_ROW, ROWS, rows_of
from barpoint.kernels.network import list_bits, outlook_from
from barpoint.kernels.outlook import OUTLOOK
from barpoint.kernels.vectors import (
    Vector,
    add_high_product,
    bits,
    convert,
    count_bits,
    load,
    lowest_bit,
    pair_products,
    reinterpret,
    rounded,
    store,
    total,
    zeros,
)

MOST_LARGE_WIDTHS = _STREAM, _UNITS, _BLOCKS = 1024, 1536, 8
BATCH = 2 * ROLL_COUNT
# As many floats as the registers hold, and as many 32-bit and 16-bit sums for three positions.
SLICE, PANEL, NARROW_SLICE = 64, 16, 32
_PAIRED = 2 * PANEL

# The lengths of the normed stream, and of a block's products, as vectors of 16-bit integers.
_STREAM_LENGTH, _PRODUCTS_LENGTH = 32000, 16000
_EPSILON = 1e-5
_BY_UNIT = "up_steps", "up_bias", "gate_steps", "gate_bias", "down_steps"

# A step is what 1 stands for in a unit's row of integers.
LARGE_WEIGHTS = np.dtype(
    [
        ("table", np.float32, (_STREAM // SLICE, ROWS, SLICE)),
        ("up", np.int16, (_BLOCKS, _UNITS // PANEL, _STREAM // 2, _PAIRED)),
        ("gate", np.int16, (_BLOCKS, _UNITS * _STREAM)),
        ("down", np.int16, (_BLOCKS, _STREAM // NARROW_SLICE, _UNITS, NARROW_SLICE)),
        *[(name, np.float32, (_BLOCKS, _UNITS)) for name in _BY_UNIT],
        ("output", np.float32, (_STREAM + 1, OUTLOOK)),
        *[(name, np.int64) for name in ("blocks", "unit_slices", "slices", "width")],
    ]
)

# Rows are a little longer than they need be, so that they do not share the cache's sets.
LARGE_ACTIVATIONS = np.dtype(
    [
        ("codes", np.int8, (BATCH, BOARD)),
        ("stream", np.float32, (BATCH, _STREAM + 16)),
        ("normed", np.int32, (BATCH, _STREAM // 2 + 16)),
        ("units", np.float32, (BATCH, _UNITS + 16)),
        ("factors", np.int16, (BATCH, _UNITS + 32)),
        ("active", np.uint16, (BATCH // 3, _UNITS + 32)),
        ("gates", np.float32, (3, _UNITS + 16)),
        ("rows", np.int16, (BOARD,)),
        ("counts", np.int64, (BATCH // 3,)),
        ("steps", np.float32, (BATCH,)),
        ("rounding", np.int16, (BATCH,)),
    ]
)


@inline
def _start_stream(weights: Record, memory: Record, count: int) -> None:
    for position in range(count):
        rows = rows_of(load(memory.codes, position, BOARD))
        store(memory.rows, 0, rows)
        for part in range(weights.slices):
            sums, lanes = load(weights.table, (part, BIAS_ROW), SLICE), bits(rows > 0)
            while lanes:
                sums += load(weights.table, (part, memory.rows[lowest_bit(lanes)]), SLICE)
                lanes &= lanes - 1
            store(memory.stream, (position, part * SLICE), sums)


@inline
def _squares(numbers: Array, slices: int) -> float:
    squares = zeros(np.float32, SLICE)
    for part in range(slices):
        values = load(numbers, part * SLICE, SLICE)
        squares += values * values
    result: float = total(squares)
    return result


@inline
def _stream_length(weights: Record, memory: Record, position: int) -> float:
    return math.sqrt(_squares(memory.stream[position], weights.slices) + _EPSILON * weights.width)


@inline
def _norm(weights: Record, memory: Record, count: int) -> None:
    for position in range(count):
        scale = _STREAM_LENGTH / _stream_length(weights, memory, position)
        for part in range(weights.slices):
            normed = rounded(load(memory.stream, (position, part * SLICE), SLICE) * scale)
            store(memory.normed, (position, part * SLICE // 2), reinterpret(normed, np.int32))


@inline
def _times_pair(row: Vector, pairs: Array, index: int) -> Vector:
    return pair_products(row, reinterpret(zeros(np.int32, PANEL) + pairs[index], np.int16))


@kernel
def _up(weights: Record, memory: Record, block: int, count: int, step: np.float32) -> None:
    normed, units = memory.normed, memory.units
    for panel in range(weights.unit_slices * (SLICE // PANEL)):
        at = panel * PANEL
        steps = load(weights.up_steps, (block, at), PANEL) * step
        bias = load(weights.up_bias, (block, at), PANEL)
        for position in range(0, count, 3):
            ones, twos, threes = normed[position], normed[position + 1], normed[position + 2]
            first = second = third = zeros(np.int32, PANEL)
            for pair in range(weights.slices * (SLICE // 2)):
                row = load(weights.up, (block, panel, pair), _PAIRED)
                first += _times_pair(row, ones, pair)
                second += _times_pair(row, twos, pair)
                third += _times_pair(row, threes, pair)
            for offset, sums in enumerate((first, second, third)):
                active = max(convert(sums, np.float32) * steps + bias, 0)
                store(units, (position + offset, at), active)


@inline
def _list_active(weights: Record, memory: Record, position: int) -> int:
    """The units that are on in any of three positions."""
    units, count = memory.units, 0
    for at in range(0, weights.unit_slices * SLICE, SLICE):
        either = max(load(units, (position, at), SLICE), load(units, (position + 1, at), SLICE))
        on = bits(max(either, load(units, (position + 2, at), SLICE)) > 0)
        count = list_bits(on, at, memory.active[position // 3], count)
    memory.counts[position // 3] = count
    return count


@inline
def _times_stream(row: Vector, memory: Record, position: int, at: int) -> Vector:
    return pair_products(row, reinterpret(load(memory.normed, (position, at), 8), np.int16))


@kernel
def _gate(weights: Record, memory: Record, block: int, position: int) -> None:
    """The gates of three positions, for two units at a time."""
    active, gates, width = memory.active[position // 3], memory.gates, weights.slices * SLICE
    count = _list_active(weights, memory, position)
    active[count] = 0
    for index in range(0, count, 2):
        unit, other = active[index], active[index + 1]
        a = b = c = d = e = f = zeros(np.int32, 8)
        for part in range(width // 16):
            row = load(weights.gate, (block, unit * width + 16 * part), 16)
            other_row = load(weights.gate, (block, other * width + 16 * part), 16)
            a += _times_stream(row, memory, position, 8 * part)
            b += _times_stream(row, memory, position + 1, 8 * part)
            c += _times_stream(row, memory, position + 2, 8 * part)
            d += _times_stream(other_row, memory, position, 8 * part)
            e += _times_stream(other_row, memory, position + 1, 8 * part)
            f += _times_stream(other_row, memory, position + 2, 8 * part)
        gates[0, unit], gates[1, unit], gates[2, unit] = total(a), total(b), total(c)
        gates[0, other], gates[1, other], gates[2, other] = total(d), total(e), total(f)


@kernel
def _set_factors(
    weights: Record, memory: Record, block: int, position: int, step: np.float32
) -> None:
    """Each unit times its gate, as the factor of its row in `down`."""
    units, gates, used = memory.units[position], memory.gates[position % 3], 0
    for at in range(0, weights.unit_slices * SLICE, SLICE):
        gate = load(gates, at, SLICE) * load(weights.gate_steps, (block, at), SLICE)
        gate = gate * step + load(weights.gate_bias, (block, at), SLICE)
        products = load(units, at, SLICE) * gate
        store(units, at, products * load(weights.down_steps, (block, at), SLICE))
    scale = _PRODUCTS_LENGTH / math.sqrt(_squares(units, weights.unit_slices) + 1e-30)
    for at in range(0, weights.unit_slices * SLICE, SLICE):
        factors = rounded(load(units, at, SLICE) * scale)
        store(memory.factors, (position, at), factors)
        used += count_bits(bits(factors != 0))
    # Each product will be rounded down, by a half on average.
    memory.steps[position], memory.rounding[position] = (1 << 16) / scale, used // 2


@kernel
def _down(weights: Record, memory: Record, block: int, count: int) -> None:
    factors = memory.factors
    for part in range(weights.slices * (SLICE // NARROW_SLICE)):
        for position in range(0, count, 3):
            ones, twos, threes = factors[position], factors[position + 1], factors[position + 2]
            active = memory.active[position // 3]
            first = second = third = zeros(np.int16, NARROW_SLICE)
            for index in range(memory.counts[position // 3]):
                unit = active[index]
                row = load(weights.down, (block, part, unit), NARROW_SLICE)
                first = add_high_product(first, row, ones[unit])
                second = add_high_product(second, row, twos[unit])
                third = add_high_product(third, row, threes[unit])
            for offset, sums in enumerate((first, second, third)):
                added = convert(sums, np.float32) + memory.rounding[position + offset]
                at = position + offset, part * NARROW_SLICE
                before = load(memory.stream, at, NARROW_SLICE)
                store(memory.stream, at, before + added * memory.steps[position + offset])


@kernel
def run_large(weights: Record, memory: Record, count: int) -> None:
    """Take the first `count` of `memory.codes` through the blocks, ready for `large_outlook`."""
    step = np.float32(math.sqrt(weights.width) / _STREAM_LENGTH)
    while count % 3:
        store(memory.codes, count, load(memory.codes, count - 1, BOARD))
        count += 1
    _start_stream(weights, memory, count)
    for block in range(weights.blocks):
        _norm(weights, memory, count)
        _up(weights, memory, block, count, step)
        for position in range(count):
            if position % 3 == 0:
                _gate(weights, memory, block, position)
            _set_factors(weights, memory, block, position, step)
        _down(weights, memory, block, count)


@kernel
def large_outlook(weights: Record, memory: Record, position: int) -> Vector:
    even = odd = zeros(np.float32, OUTLOOK)
    for pair in range(weights.slices * (SLICE // 2)):
        even += load(weights.output, 2 * pair, OUTLOOK) * memory.stream[position, 2 * pair]
        odd += load(weights.output, 2 * pair + 1, OUTLOOK) * memory.stream[position, 2 * pair + 1]
    scale = math.sqrt(weights.width) / _stream_length(weights, memory, position)
    outputs = (even + odd) * scale + load(weights.output, _STREAM, OUTLOOK)
    return outlook_from(outputs, load(memory.codes, position, BOARD))
