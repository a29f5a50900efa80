"""The large judge: a stream of sums, to which each block adds `relu(up) * gate @ down`.

Its weights are too many for a core's cache, so it takes a batch of positions through one part of a
matrix at a time. Products are 16-bit integers, and `gate` and `down` skip the units that are off.
"""

import math

import numpy as np

from barpoint.kernels.board import BOARD, ROLL_COUNT
from barpoint.kernels.compiler import Array, Record, inline, kernel
from barpoint.kernels.features import BIAS_ROW, ROWS, rows_of
from barpoint.kernels.network import STRIP, list_bits, outlook_from
from barpoint.kernels.outlook import OUTLOOK
from barpoint.kernels.vectors import (
    Vector,
    add_high_product,
    bits,
    convert,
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
# As many floats as the registers hold, and as many 32-bit sums as they hold for three positions.
SLICE, PANEL = 64, 16
_SLICES_IN_CACHE = 4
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
        ("down", np.int16, (_BLOCKS, _STREAM // STRIP, _UNITS, STRIP)),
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
        ("active", np.uint16, (BATCH, _UNITS + 32)),
        ("rows", np.int16, (BOARD,)),
        ("counts", np.int64, (BATCH,)),
        ("steps", np.float32, (BATCH,)),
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
def _up(weights: Record, memory: Record, block: int, count: int, step: float) -> None:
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
def _times_stream(
    gate: Array, row: int, other_row: int, normed: Array, width: int
) -> tuple[int, int]:
    """Two rows at once, so that each part of the stream is read half as often."""
    first = second = zeros(np.int32, PANEL)
    for step in range(width // _PAIRED):
        stream = reinterpret(load(normed, step * PANEL, PANEL), np.int16)
        first += pair_products(load(gate, row * width + step * _PAIRED, _PAIRED), stream)
        second += pair_products(load(gate, other_row * width + step * _PAIRED, _PAIRED), stream)
    return total(first), total(second)


@kernel
def _gate(weights: Record, memory: Record, block: int, count: int, step: float) -> None:
    """Multiply each unit that is on by its gate, and by the step of its row in `down`."""
    matrix, width, active = weights.gate[block], weights.slices * SLICE, memory.active[0]
    steps, bias = weights.gate_steps[block], weights.gate_bias[block]
    for first in range(0, weights.unit_slices, _SLICES_IN_CACHE):
        for position in range(count):
            units, normed, listed = memory.units[position], memory.normed[position], 0
            for part in range(first, min(first + _SLICES_IN_CACHE, weights.unit_slices)):
                on = bits(load(units, part * SLICE, SLICE) > 0)
                listed = list_bits(on, part * SLICE, active, listed)
            for index in range(0, listed, 2):
                pair = active[index], active[min(index + 1, listed - 1)]
                products = _times_stream(matrix, pair[0], pair[1], normed, width)
                for which in range(min(2, listed - index)):
                    unit = pair[which]
                    gate = np.float32(products[which]) * step * steps[unit] + bias[unit]
                    units[unit] *= gate * weights.down_steps[block, unit]


@inline
def _list_factors(weights: Record, memory: Record, position: int) -> None:
    step = math.sqrt(_squares(memory.units[position], weights.unit_slices) + 1e-30)
    step /= _PRODUCTS_LENGTH
    listed = 0
    for at in range(0, weights.unit_slices * SLICE, SLICE):
        factors = rounded(load(memory.units, (position, at), SLICE) * (1 / step))
        store(memory.factors, (position, at), factors)
        listed = list_bits(bits(factors != 0), at, memory.active[position], listed)
    memory.steps[position], memory.counts[position] = step * (1 << 16), listed


@kernel
def _down(weights: Record, memory: Record, block: int, count: int) -> None:
    for position in range(count):
        _list_factors(weights, memory, position)
    for strip in range((weights.slices * SLICE + STRIP - 1) // STRIP):
        for position in range(count):
            active, factors = memory.active[position], memory.factors[position]
            # Each product is rounded down, by a half on average.
            sums = zeros(np.int16, STRIP) + memory.counts[position] // 2
            for index in range(memory.counts[position]):
                row = load(weights.down, (block, strip, active[index]), STRIP)
                sums = add_high_product(sums, row, factors[active[index]])
            at, added = (position, strip * STRIP), convert(sums, np.float32)
            store(
                memory.stream, at, load(memory.stream, at, STRIP) + added * memory.steps[position]
            )


@kernel
def run_large(weights: Record, memory: Record, count: int) -> None:
    """Take the first `count` of `memory.codes` through the blocks, ready for `large_outlook`."""
    step = np.float32(math.sqrt(weights.width) / _STREAM_LENGTH)
    _start_stream(weights, memory, count)
    for block in range(weights.blocks):
        _norm(weights, memory, count)
        _up(weights, memory, block, count, step)
        _gate(weights, memory, block, count, step)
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
