"""Trained floats as the 16-bit integers that `network.py` and `large.py` evaluate."""

from collections.abc import Mapping

import numpy as np

from barpoint.kernels.basis import spread
from barpoint.kernels.board import BAR, CHECKERS, SIDE
from barpoint.kernels.compiler import Array, Record, new_record
from barpoint.kernels.features import BIAS_ROW, FIRST_ROW, SIZES
from barpoint.kernels.large import LARGE_WEIGHTS, NARROW_SLICE, PANEL, SLICE
from barpoint.kernels.network import GAIN_BITS, STRIP, WEIGHTS

_LARGEST = 32767
_HEADROOM = 1.5


def _table(matrix: Array) -> tuple[Array, Array]:
    """Each unit gets the finest scale at which no position can overflow its sum."""
    table = spread(matrix)
    sizes = np.abs(table)
    bound = sizes[BIAS_ROW] + 1e-6
    counts = np.arange(1, CHECKERS + 1, dtype=np.float32)[:, None]
    for side in (0, SIDE):
        points = sizes[FIRST_ROW[side] + 1 : FIRST_ROW[side + BAR + 1] + 1]
        bound += CHECKERS * (points.reshape(BAR + 1, CHECKERS, -1) / counts).max(axis=(0, 1))
        for lane in range(side + BAR + 1, side + SIDE):
            bound += sizes[FIRST_ROW[lane] + 1 : FIRST_ROW[lane] + SIZES[lane]].max(axis=0)
    scales = (_LARGEST - 2 * SIDE) / bound
    return np.rint(table * scales), scales


def _layer(matrix: Array, input_scales: Array, peaks: Array) -> tuple[Array, Array, Array]:
    """Each unit's sum and each row fill 16 bits; a row's gain makes up for its scale."""
    scales = _LARGEST / (_HEADROOM * np.maximum(peaks, np.abs(matrix[-1])) + 1e-6)
    scaled = matrix * scales
    row_sizes = np.abs(scaled[:-1]).max(axis=1) + 1e-9
    exact = row_sizes / _LARGEST * 2**16 / input_scales * 2**GAIN_BITS
    gains = np.ceil(exact)
    scaled[:-1] *= (_LARGEST / row_sizes * exact / gains)[:, None]
    return np.rint(scaled), gains, scales


def _fill(room: Array, values: Array) -> None:
    room[tuple(map(slice, values.shape))] = values


def _in_strips(matrix: Array, width: int = STRIP) -> Array:
    """Indexed by strip, row and column, with zeros to fill the last strip."""
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % width)))
    return padded.reshape(len(matrix), -1, width).swapaxes(0, 1)


def quantise(arrays: Mapping[str, Array]) -> Record:
    weights = new_record(WEIGHTS)
    table, scales = _table(arrays["first"])
    _fill(weights["table"], _in_strips(table))
    for name in "second", "third":
        matrix, gains, scales = _layer(arrays[name], scales, arrays[f"{name}_peaks"])
        strips = _in_strips(matrix)
        _fill(weights[name], strips[:, :-1])
        biases = np.full(len(strips) * STRIP, -_LARGEST)  # Units that fill a strip are never on.
        _fill(biases, matrix[-1])
        _fill(weights[name][:, -1], biases.reshape(-1, STRIP))
        _fill(weights[f"{name}_gains"], gains)
    _fill(weights["output"], arrays["output"][:-1] / scales[:, None])
    weights["output"][-1] = arrays["output"][-1]
    weights["strips"] = [
        -(-arrays[name].shape[1] // STRIP) for name in ("first", "second", "third")
    ]
    table, scales = _table(arrays["scout_first"])
    _fill(weights["scout_table"], table)
    _fill(weights["scout_output"], arrays["scout_output"][0] / scales)
    return weights


def _by_unit(matrix: Array, sizes: Array) -> tuple[Array, Array]:
    """A matrix with a row for each unit, as integers and what one of them is worth in each row."""
    steps = (sizes + 1e-9) / _LARGEST
    return np.rint(matrix / steps[:, None]).astype(np.int16), steps


def quantise_large(arrays: Mapping[str, Array]) -> Record:
    weights = new_record(LARGE_WEIGHTS)
    blocks, units, stream = arrays["down"].shape
    weights["blocks"], weights["width"] = blocks, stream
    weights["unit_slices"], weights["slices"] = -(-units // SLICE), -(-stream // SLICE)
    _fill(weights["table"], _in_strips(spread(arrays["first"]), SLICE))
    _fill(weights["output"], arrays["output"][:-1])
    weights["output"][-1] = arrays["output"][-1]
    for block in range(blocks):
        for name in "up", "gate":
            # A row as long as the stream is, both being 16 bits, cannot overflow their product.
            rows, bias = arrays[name][block, :-1].T, arrays[name][block, -1]
            rows, steps = _by_unit(rows, np.linalg.norm(rows, axis=1))
            _fill(weights[f"{name}_steps"][block], steps)
            _fill(weights[f"{name}_bias"][block], bias)
            rows = np.pad(rows, ((0, 0), (0, -stream % SLICE)))
            _fill(weights[name][block], _in_panels(rows) if name == "up" else rows.ravel())
        rows = arrays["down"][block]
        rows, steps = _by_unit(rows, np.abs(rows).max(axis=1))
        _fill(weights["down_steps"][block], steps)
        _fill(weights["down"][block], _in_strips(rows, NARROW_SLICE))
    return weights


def _in_panels(rows: Array) -> Array:
    """Indexed by panel of units and pair of inputs, with each unit's two weights side by side."""
    pairs = _in_strips(rows, 2).reshape(-1, 2 * len(rows))
    return _in_strips(pairs, 2 * PANEL)
