"""Running the search kernel on several threads.

Work is always split into the same tasks and summed in the same order, so the number of threads
never changes an answer.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from barpoint.engine.bearoffs import bearoff_tables
from barpoint.engine.judges import Judges
from barpoint.engine.solving import is_bear_off, quickest_verdicts, solved_verdicts
from barpoint.evaluation import Judge, Limit
from barpoint.kernels.bearoff import SHORT_CHECKERS
from barpoint.kernels.board import CHECKERS, ROLL_CHANCES, ROLL_COUNT, SIDE
from barpoint.kernels.cache import CACHE
from barpoint.kernels.compiler import Array, Record, new_record
from barpoint.kernels.cube import VERDICT
from barpoint.kernels.large import BATCH
from barpoint.kernels.mind import Mind, new_mind
from barpoint.kernels.outlook import CHANCES, OUTLOOK
from barpoint.kernels.search import search

# By depth: tasks enough to be worth waking a thread for.
_TASKS_PER_CALL = {Judge.DEFAULT: (2048, 4, 7, 1, 1), Judge.LARGE: (BATCH, 1, 3)}
_MOST_LARGE_PLIES = 2


class OutOfTimeError(Exception):
    """A search was abandoned at its deadline."""


class Question(NamedTuple):
    stakes: Record
    seat: int
    """Who is on roll."""
    lanes: int
    """The states of the cube that matter, as bits."""
    boards: Array


class Stage(NamedTuple):
    plies: int
    judge: Judge = Judge.DEFAULT


def stages(limit: Limit) -> list[Stage]:
    """The ever harder looks that lead up to a limit."""
    if limit.judge is Judge.DEFAULT:
        return [Stage(plies) for plies in range(limit.depth + 1)]
    handover = min(limit.depth, _MOST_LARGE_PLIES)
    by_large = (Stage(plies, Judge.LARGE) for plies in range(handover, limit.depth + 1))
    return [*map(Stage, range(handover + 1)), *by_large]


class Searcher:
    """Its verdicts are for the side on roll, if it does not double now."""

    def __init__(self, judges: Judges, threads: int) -> None:
        self.judges = judges
        self._cache = new_record(CACHE)
        self._local = threading.local()
        self._threads = threads
        self._pool = ThreadPoolExecutor(max(threads - 1, 1), "search")

    def mind(self, judge: Judge = Judge.DEFAULT) -> Mind:
        """The calling thread's own."""
        if not hasattr(self._local, "mind"):
            self._local.mind = new_mind(self.judges.weights, bearoff_tables(), self._cache)
        mind: Mind = self._local.mind
        if judge is Judge.LARGE:
            return mind._replace(large_weights=self.judges.large_weights)
        return mind

    def exact_verdicts(self, question: Question) -> Array | None:
        """One for each board, if they are all bear-offs that can be solved."""
        stakes, seat, _, boards = question
        if not is_bear_off(boards):
            return None
        if stakes["unlimited"] and boards[:, ::SIDE].min() >= CHECKERS - SHORT_CHECKERS:
            return self.verdicts(question, Stage(0))
        if (solved := solved_verdicts(stakes, seat, boards)) is not None:
            solved[:, CHANCES:OUTLOOK] = self.verdicts(question, Stage(0))[:, CHANCES:OUTLOOK]
        return solved

    def solved_cube(self, question: Question) -> Array | None:
        """For one bear-off with seat 0 on roll, if it can be solved exactly or very nearly."""
        stakes, _, _, board = question
        exact = self.exact_verdicts(question)
        if exact is not None or not is_bear_off(board):
            return exact
        from_tables = self.verdicts(question, Stage(0))
        win, gammon, _, lost_gammon, _ = from_tables[0, :CHANCES]
        # Saving a gammon calls for other plays; and in a lopsided game the cube is plain.
        if gammon + lost_gammon > 1e-4 or not 0.1 < win < 0.9:
            return None
        if (solved := quickest_verdicts(stakes, board, bearoff_tables()["quickest"])) is not None:
            solved[:, :OUTLOOK] = from_tables[:, :OUTLOOK]
        return solved

    def verdicts(self, question: Question, stage: Stage, deadline: float | None = None) -> Array:
        """One for each board."""
        if stage.judge is Judge.LARGE and stage.plies > _MOST_LARGE_PLIES:
            return self._corrected(question, stage.plies, deadline)
        found = self.by_roll(question, stage, deadline)
        if stage.plies == 0:
            return found
        weighted = found.reshape(-1, ROLL_COUNT, VERDICT) * ROLL_CHANCES[:, None]
        return np.asarray(weighted.sum(axis=1))

    def _corrected(self, question: Question, plies: int, deadline: float | None) -> Array:
        """The default judge's deep search, moved by what the large one changes at less depth.

        Where depth and the large judge both move a number the same way, they have mostly found the
        same fault, so only the larger move counts. That also keeps every number within its bounds.
        """
        shallow, large, deep = (
            self.verdicts(question, stage, deadline)
            for stage in (
                Stage(_MOST_LARGE_PLIES),
                Stage(_MOST_LARGE_PLIES, Judge.LARGE),
                Stage(plies),
            )
        )
        moved = deep + (large - shallow)
        return np.asarray(np.clip(moved, np.minimum(deep, large), np.maximum(deep, large)))

    def by_roll(self, question: Question, stage: Stage, deadline: float | None = None) -> Array:
        """Beyond 0 plies, one for each roll of each board."""
        plies, judge = stage
        count = len(question.boards)
        found = np.empty((count * (ROLL_COUNT if plies else 1), VERDICT), np.float32)
        tasks, size = count if plies < 2 else len(found), _TASKS_PER_CALL[judge][plies]

        def run(first: int) -> None:
            if deadline is not None and time.monotonic() > deadline:
                raise OutOfTimeError
            last = min(first + size, tasks)
            search(self.mind(judge), *question, plies, judge is Judge.LARGE, first, last, found)

        self._share_out(run, deque(range(0, tasks, size)))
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
