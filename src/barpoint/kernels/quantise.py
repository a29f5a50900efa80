"""Trained floats as the 16-bit integers that `network.py` evaluates."""

from collections.abc import Mapping

import numpy as np

from barpoint.kernels.basis import INPUTS, spread
from barpoint.kernels.board import BAR, CHECKERS, SIDE
from barpoint.kernels.compiler import Array, Record, new_record
from barpoint.kernels.features import BIAS_ROW, FIRST_ROW, SIZES
from barpoint.kernels.network import FIRST, GAIN_BITS, SCOUT, SECOND, THIRD, WEIGHTS
from barpoint.kernels.outlook import OUTLOOK

# The last row of a layer is its bias. `peaks` are the largest sums seen in the second and third.
SHAPES = {
    "first": (INPUTS, FIRST),
    "second": (FIRST + 1, SECOND),
    "third": (SECOND + 1, THIRD),
    "output": (THIRD + 1, OUTLOOK),
    "scout_first": (INPUTS, SCOUT),
    "scout_output": (1, SCOUT),
    "peaks": (2,),
}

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


def _layer(matrix: Array, input_scales: Array | float, peak: float) -> tuple[Array, Array, float]:
    """Each row fills 16 bits, and its gain makes up for that."""
    scale = _LARGEST / (_HEADROOM * max(peak, float(np.abs(matrix[-1]).max())))
    row_sizes = np.abs(matrix[:-1]).max(axis=1) + 1e-9
    exact = row_sizes / _LARGEST * 2**16 * scale / input_scales * 2**GAIN_BITS
    gains = np.ceil(exact)
    rows = matrix[:-1] * (_LARGEST / row_sizes * exact / gains)[:, None]
    return np.rint(np.vstack([rows, matrix[-1] * scale])), gains, scale


def quantise(arrays: Mapping[str, Array]) -> Record:
    weights = new_record(WEIGHTS)
    second_peak, third_peak = arrays["peaks"].tolist()
    weights["table"], first = _table(arrays["first"])
    weights["second"], weights["second_gains"], second = _layer(
        arrays["second"], first, second_peak
    )
    weights["third"], weights["third_gains"], third = _layer(arrays["third"], second, third_peak)
    weights["output"] = np.vstack([arrays["output"][:-1] / third, arrays["output"][-1]])
    weights["scout_table"], scout = _table(arrays["scout_first"])
    weights["scout_output"] = arrays["scout_output"][0] / scout
    return weights
