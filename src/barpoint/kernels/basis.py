"""The inputs behind the first layer's table.

A row of the table is a mix of a few trained rows, so that neighbouring values share what they
learn. Training fits the few; evaluation reads the table.
"""

import numpy as np

from barpoint.kernels.board import BAR, BOARD, SIDE
from barpoint.kernels.compiler import Array
from barpoint.kernels.features import (
    BIAS_ROW,
    CONTACT,
    CONTAINMENT,
    ESCAPES,
    FIRST_ROW,
    ON_BAR,
    PIPS_AT_RISK,
    RACE,
    REARMOST,
    ROWS,
    SHOTS,
    SIZES,
)

_KNOTS = {
    0: (0, 1, 3, 5, 8, 11, 13, 15),
    REARMOST: (0, 5, 6, 7, 9, 12, 13, 16, 18, 19, 20, 21, 22, 23, 24),
    SHOTS: (0, 4, 11, 17, 24, 36),
    PIPS_AT_RISK: (0, 2, 6, 12, 22, 48),
    ESCAPES: (0, 12, 20, 26, 31, 34, 36),
    CONTAINMENT: (0, 16, 22, 27, 31, 34, 36),
}
_SHARED_KNOTS = {
    RACE: (0, 20, 34, 46, 56, 64, 72, 82, 94, 108, 127),
    CONTACT: (0, 1, 4, 8, 13, 19, 31),
}


def _inputs(lane: int) -> Array:
    """One row for each value from 1 up, and one column for each input."""
    values = np.arange(1, SIZES[lane])[:, None]
    if 0 < lane % SIDE <= BAR:
        columns = [
            values == 1,
            values >= 2,
            values >= 3,
            values >= 4,
            np.maximum(values - 4, 0) / 3,
        ]
        return np.hstack(columns).astype(np.float32)
    knots = np.array(_SHARED_KNOTS.get(lane) or _KNOTS[lane % SIDE])
    ramps = np.clip((values - knots[:-1]) / np.diff(knots), 0, 1) / 2
    if lane % SIDE == ESCAPES:
        closed, several = (values - ON_BAR) % 7, values >= ON_BAR + 7
        entering = np.hstack([closed >= np.arange(2, 7), several * closed / 6]) / 2
        ramps = np.hstack([ramps * (values < ON_BAR), entering * (values >= ON_BAR)])
    return np.asarray(ramps, np.float32)


def _blocks() -> list[tuple[slice, slice, Array]]:
    blocks, first_input = [], 0
    for lane in range(BOARD):
        mix = _inputs(lane)
        rows = slice(FIRST_ROW[lane] + 1, FIRST_ROW[lane] + SIZES[lane])
        blocks.append((rows, slice(first_input, first_input + mix.shape[1]), mix))
        first_input += mix.shape[1]
    bias = slice(BIAS_ROW, ROWS), slice(first_input, first_input + 1), np.ones((1, 1), np.float32)
    return [*blocks, bias]


_BLOCKS = _blocks()
INPUTS = int(_BLOCKS[-1][1].stop)


def spread(matrix: Array) -> Array:
    """The table for a matrix with one row for each input."""
    table = np.zeros((ROWS, matrix.shape[1]), np.float32)
    for rows, inputs, mix in _BLOCKS:
        # Not through BLAS, whose sums vary with its threads.
        np.einsum("vi,iu->vu", mix, matrix[inputs], out=table[rows])
    return table


def gather(table_gradient: Array) -> Array:
    """The gradient of the matrix, from that of its table."""
    return np.vstack([mix.T @ table_gradient[rows] for rows, _, mix in _BLOCKS])
