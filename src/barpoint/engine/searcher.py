"""Running the search kernel on several threads.

Work is always split into the same tasks and summed in the same order, so the number of threads
never changes an answer.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from barpoint.engine.bearoffs import bearoff_tables
from barpoint.engine.network import Network
from barpoint.kernels.board import ROLL_CHANCES, ROLL_COUNT
from barpoint.kernels.cache import CACHE
from barpoint.kernels.compiler import Array, Record, new_record
from barpoint.kernels.quantise import quantise
from barpoint.kernels.search import VERDICT, Mind, new_mind, search

# By depth: tasks enough to be worth waking a thread for.
_TASKS_PER_CALL = (2048, 84, 7, 1, 1)


class OutOfTimeError(Exception):
    """A search was abandoned at its deadline."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Searcher:
    def __init__(self, network: Network, threads: int) -> None:
        self._weights = quantise(network.arrays)
        self._cache = new_record(CACHE)
        self._local = threading.local()
        self._threads = threads
        self._pool = ThreadPoolExecutor(max(threads - 1, 1), "search")

    def mind(self) -> Mind:
        """The calling thread's own."""
        if not hasattr(self._local, "mind"):
            self._local.mind = new_mind(self._weights, bearoff_tables())
        mind: Mind = self._local.mind
        return mind

    def verdicts(
        self,
        stakes: Record,
        seat: int,
        lane: int,
        boards: Array,
        plies: int,
        deadline: float | None = None,
    ) -> Array:
        """One for each board, for the side on roll if it does not double."""
        found = self.tasks(stakes, seat, lane, boards, plies, deadline)
        if plies == 0:
            return found
        weighted = found.reshape(-1, ROLL_COUNT, VERDICT) * ROLL_CHANCES[:, None]
        return np.asarray(weighted.sum(axis=1))

    def tasks(
        self,
        stakes: Record,
        seat: int,
        lane: int,
        boards: Array,
        plies: int,
        deadline: float | None = None,
    ) -> Array:
        """The kernel's verdicts: beyond 0 plies, one for each roll of each board."""
        found = np.empty((len(boards) * (ROLL_COUNT if plies else 1), VERDICT), np.float32)
        size = _TASKS_PER_CALL[plies]

        def run(first: int) -> None:
            if deadline is not None and time.monotonic() > deadline:
                raise OutOfTimeError
            last = min(first + size, len(found))
            search(self.mind(), self._cache, stakes, seat, lane, boards, plies, first, last, found)

        self._share_out(run, deque(range(0, len(found), size)))
        return found

    def _share_out(self, run: Callable[[int], None], waiting: deque[int]) -> None:
        """The caller works too, and each thread helps itself: handing tasks out costs more."""

        def work() -> None:
            while True:
                try:
                    first = waiting.popleft()
                except IndexError:
                    return
                run(first)

        helpers = [self._pool.submit(work) for _ in range(min(self._threads, len(waiting)) - 1)]
        try:
            work()
        finally:
            waiting.clear()
            for helper in helpers:
                if not helper.cancel():
                    helper.result()
