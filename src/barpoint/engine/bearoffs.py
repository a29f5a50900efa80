"""The bear-off tables, computed on first use and then mapped from the cache folder."""

import contextlib
import functools
import itertools
import threading

import numpy as np

from barpoint.engine.stakes import MONEY
from barpoint.files import write_atomically
from barpoint.kernels import bearoff
from barpoint.kernels.board import BOARD, CHECKERS, ROLL_COUNT, SIDE
from barpoint.kernels.compiler import KERNEL_FOLDER, Array, Record, new_record
from barpoint.kernels.plays import MOST_PLAYS

_FILE = KERNEL_FOLDER / "bearoffs.bin"
_LOCK = threading.Lock()


def bearoff_tables() -> Record:
    with _LOCK:
        return _load_or_compute()


def _are_cached() -> bool:
    return _FILE.is_file() and _FILE.stat().st_size == bearoff.BEAROFFS.itemsize


@functools.cache
def _load_or_compute() -> Record:
    with contextlib.suppress(OSError):
        if _are_cached():
            return np.memmap(_FILE, bearoff.BEAROFFS, mode="c")[0]
    tables = _compute()
    # Without a writable cache the tables still serve this process.
    with contextlib.suppress(OSError):
        _FILE.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_FILE, tables.tobytes())
    return tables


def _homes() -> Array:
    """Every home board against an absent opponent, in the order of `home_index`."""
    totals = itertools.combinations_with_replacement(range(CHECKERS, -1, -1), 6)
    at_or_above = np.array(list(totals))[::-1]
    boards = np.zeros((len(at_or_above), BOARD), np.int8)
    boards[:, :7] = -np.diff(at_or_above, prepend=CHECKERS, append=0)
    boards[:, SIDE] = CHECKERS
    return boards


def _compute() -> Record:
    tables, short = new_record(bearoff.BEAROFFS), bearoff.SHORT_HOMES
    successors = np.full((short, ROLL_COUNT, bearoff.MOST_SHORT_PLAYS), -1, np.int16)
    results = np.zeros((MOST_PLAYS, BOARD), np.int8)
    means = np.zeros((bearoff.HOMES, 2), np.float32)
    bearoff.fill_one_sided(tables, _homes(), results, means, successors)
    bearoff.fill_two_sided(tables, MONEY, successors, np.zeros((short, short, 4), np.float32))
    return tables
