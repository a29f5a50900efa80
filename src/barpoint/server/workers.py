"""The engine, on threads of its own so that it never blocks the event loop."""

import asyncio
import concurrent.futures
import contextlib
import logging
import os
import queue
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from barpoint.errors import BarpointError
from barpoint.server import metrics
from barpoint.server.problems import Refusal
from barpoint.server.protocol.match import EngineNotice, EngineState

if TYPE_CHECKING:
    from barpoint.engine import Engine

T = TypeVar("T")

logger = logging.getLogger(__name__)


class _Lane:
    """A bounded queue and its threads, which unlike an executor's do not hold up the exit."""

    def __init__(self, name: str, threads: int, capacity: int, niceness: int = 0) -> None:
        self._jobs = queue.SimpleQueue[Callable[[], None] | None]()
        self._free = capacity
        self._gauge = metrics.ENGINE_JOBS.labels(name)
        self._threads = threads
        for _ in range(threads):
            threading.Thread(target=self._work, args=[niceness], name=name, daemon=True).start()

    @contextlib.contextmanager
    def place(self) -> Iterator[None]:
        if not self._free:
            raise Refusal("busy", "The engine has too much to do. Try again in a moment.")
        self._free -= 1
        try:
            with self._gauge.track_inprogress():
                yield
        finally:
            self._free += 1

    async def run(self, job: Callable[[], T]) -> T:
        future = concurrent.futures.Future[T]()

        def settle() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

        self._jobs.put(settle)
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        for _ in range(self._threads):
            self._jobs.put(None)

    def _work(self, niceness: int) -> None:
        if niceness and sys.platform == "linux":  # elsewhere it would slow the whole process
            with contextlib.suppress(OSError):
                os.nice(niceness)
        while job := self._jobs.get():
            job()


class EngineWorkers:
    """Three lanes, so that hints never hold up the computer's moves, nor reviews either of them."""

    def __init__(self, capacity: int) -> None:
        self.notice = EngineNotice(state="loading", message=None)
        self.on_notice: Callable[[EngineNotice], None] = lambda _: None
        threads = max(1, (os.cpu_count() or 1) // 2)
        self._moves = _Lane("moves", threads, capacity)
        self._requests = _Lane("requests", threads, capacity)
        # Any nicer, and on a busy machine it would starve while holding the interpreter's lock.
        self._background = _Lane("background", 1, capacity, niceness=5)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._engine: Engine | None = None
        self._settled = asyncio.Event()
        self._started = False

    def start(self) -> None:
        """Load the engine now, rather than for the first job."""
        if not self._started:
            self._started = True
            self.spawn(self._load())

    async def run(self, job: Callable[["Engine"], T], *, background: bool = False) -> T:
        return await self._run(self._background if background else self._requests, job)

    async def move(self, job: Callable[["Engine"], T]) -> T:
        """For a decision in a live match."""
        return await self._run(self._moves, job)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run `work` until it is done or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for lane in self._moves, self._requests, self._background:
            lane.close()

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("A background task failed", exc_info=error)

    async def _run(self, lane: _Lane, job: Callable[["Engine"], T]) -> T:
        with lane.place():
            self.start()
            await self._settled.wait()
            if (engine := self._engine) is None:
                raise Refusal("engine_failed", f"The engine cannot start: {self.notice.message}")
            return await lane.run(lambda: job(engine))

    async def _load(self) -> None:
        loop = asyncio.get_running_loop()

        def on_compiling() -> None:
            with contextlib.suppress(RuntimeError):  # the server has stopped meanwhile
                loop.call_soon_threadsafe(self._announce, "compiling")

        try:
            self._engine = await self._moves.run(lambda: _ready_engine(on_compiling))
        except Exception as error:
            # People can still play each other.
            is_expected = isinstance(error, BarpointError)
            logger.error("The engine cannot start: %s", error, exc_info=not is_expected)
            self._announce("failed", str(error))
        else:
            self._announce("ready")
        self._settled.set()

    def _announce(self, state: EngineState, message: str | None = None) -> None:
        self.notice = EngineNotice(state=state, message=message)
        self.on_notice(self.notice)


def _ready_engine(on_compiling: Callable[[], None]) -> "Engine":
    from barpoint.engine import Engine
    from barpoint.engine.warm_up import warm_up

    # One thread a job: the other cores belong to other players.
    engine = Engine.load(threads=1)
    warm_up(engine, on_compiling)
    return engine
