"""The bear-off tables, computed on first use and then kept in the cache folder."""

import functools
import threading

import numpy as np

from barpoint.engine.solving import Homes, Solution, all_homes
from barpoint.engine.stakes import MONEY
from barpoint.kernels import bearoff
from barpoint.kernels.board import BOARD
from barpoint.kernels.compiler import KERNEL_FOLDER, Record, new_record
from barpoint.kernels.cube import OPPOSING
from barpoint.kernels.outlook import OUTLOOK, WIN
from barpoint.kernels.plays import MOST_PLAYS
from barpoint.kernels.sealed import read_sealed, write_sealed

_FILE = KERNEL_FOLDER / "bearoffs.bin"
_LOCK = threading.Lock()
# The chance to win, and the equities with the cube centred, owned at 2 and opposing at 2.
_SHORT_LANES = [WIN, OUTLOOK, OUTLOOK + 1, OUTLOOK + OPPOSING + 1]


def bearoff_tables() -> Record:
    with _LOCK:
        return _load_or_compute()


@functools.cache
def _load_or_compute() -> Record:
    if (content := read_sealed(_FILE)) is not None:
        return np.frombuffer(content, bearoff.BEAROFFS)[0]
    tables = _compute()
    write_sealed(_FILE, tables.tobytes())
    return tables


def _compute() -> Record:
    tables = new_record(bearoff.BEAROFFS)
    tables["money"] = MONEY
    results = np.zeros((MOST_PLAYS, BOARD), np.int8)
    means = np.zeros((bearoff.HOMES, 2), np.float32)
    bearoff.fill_one_sided(tables, all_homes(), results, means)
    short = Homes.by_any_play([bearoff.SHORT_CHECKERS] * 6)
    solution = Solution(MONEY, 0, short, short)
    for row, home in zip(tables["short"], short.boards, strict=True):
        row[:] = solution.verdicts(home, short.boards)[:, _SHORT_LANES] / [1, 1, 2, 2]
    return tables
