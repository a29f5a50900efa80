"""The most recent experience, to draw batches from."""

from typing import Any

import numpy as np

from barpoint.kernels.compiler import Array


class Replay:
    def __init__(self, dtype: np.dtype[Any], capacity: int) -> None:
        self._dtype = dtype
        # NumPy copies plain bytes much faster than records.
        self._rows = np.zeros((capacity, dtype.itemsize), np.uint8)
        self.added = 0

    def add(self, records: Array) -> None:
        slots = (self.added + np.arange(len(records))) % len(self._rows)
        self._rows[slots] = records.view(np.uint8).reshape(-1, self._dtype.itemsize)
        self.added += len(records)

    def draw(self, random: np.random.Generator, count: int, window: int) -> Array:
        """`count` records from among the last `window`, or none if none were added."""
        kept = min(window, self.added, len(self._rows))
        ages = random.integers(kept, size=count if kept else 0)
        rows = self._rows.take((self.added - 1 - ages) % len(self._rows), axis=0)
        return rows.view(self._dtype)[:, 0]
