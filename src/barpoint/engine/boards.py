"""Positions as the kernels' boards, and back."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from barpoint.evaluation import EngineError
from barpoint.kernels.board import BAR, BOARD, CHECKERS, SIDE
from barpoint.kernels.compiler import Array
from barpoint.rules import Position

_COUNTS = BAR + 1
_PADDING = bytes(SIDE - _COUNTS)


def boards_of(positions: Iterable[Position]) -> Array:
    sides = (bytes(side) + _PADDING for p in positions for side in (p.mover, p.opponent))
    return np.frombuffer(bytearray().join(sides), np.int8).reshape(-1, BOARD)


def counts_of(boards: Array) -> Array:
    """Indexed by board, side (the one on roll first) and point."""
    return boards.reshape(-1, 2, SIDE)[:, :, :_COUNTS]


def checked_boards(batch: ArrayLike) -> Array:
    """Kernels trust their input, so an array from outside is checked as a `Position` would be."""
    counts = np.asarray(batch)
    if counts.ndim != 3 or counts.shape[1:] != (2, _COUNTS) or counts.dtype.kind not in "iu":
        raise EngineError(
            f"A batch is integers of shape (n, 2, {_COUNTS}), "
            f"not {counts.dtype} of shape {counts.shape}."
        )
    out_of_range = ((counts < 0) | (counts > CHECKERS)).any(axis=2)
    faults = {
        "a side must have 15 checkers, counting those borne off at index 0": (
            out_of_range | (counts.sum(axis=2) != CHECKERS)
        ),
        "both sides have checkers on one point": (
            (counts[:, 0, 1:BAR] > 0) & (counts[:, 1, BAR - 1 : 0 : -1] > 0)
        ),
        "the side on roll has no checker left": counts[:, 0, :1] == CHECKERS,
    }
    for fault, found in faults.items():
        if found.any():
            raise EngineError(f"In position {found.any(axis=1).argmax()} of the batch, {fault}.")
    boards = np.zeros((len(counts), BOARD), np.int8)
    counts_of(boards)[:] = counts
    return boards
