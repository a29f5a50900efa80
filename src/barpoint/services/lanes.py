"""The engine, on threads of its own so that it never blocks the event loop."""

import asyncio
import concurrent.futures
import contextlib
import logging
import queue
import threading
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeVar

from barpoint.cores import usable_cores
from barpoint.errors import BarpointError
from barpoint.evaluation import Evaluator
from barpoint.services import metrics
from barpoint.services.errors import Refusal
from barpoint.services.tasks import Tasks

T = TypeVar("T")

EngineState = Literal["loading", "compiling", "ready", "failed"]
LoadEngine = Callable[[Callable[[], None]], Evaluator]
"""It calls its argument if it has to compile, which takes a while."""

logger = logging.getLogger(__name__)


class EngineStatus(NamedTuple):
    state: EngineState
    message: str | None = None


class _Lane:
    """A bounded queue and its threads, which unlike an executor's do not hold up the exit."""

    def __init__(self, name: str, threads: int, capacity: int) -> None:
        self._jobs = queue.SimpleQueue[Callable[[], None] | None]()
        self._free = capacity
        self._gauge = metrics.ENGINE_JOBS.labels(name)
        self._threads = threads
        for _ in range(threads):
            threading.Thread(target=self._work, name=name, daemon=True).start()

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

    def _work(self) -> None:
        while job := self._jobs.get():
            job()


class Lanes:
    """Each has its own threads, so hints never hold up the computer. Jobs run elsewhere."""

    def __init__(self, capacity: int, tasks: Tasks, load_engine: LoadEngine) -> None:
        self.status = EngineStatus("loading")
        self.on_status: Callable[[EngineStatus], None] = lambda _: None
        self._tasks, self._load_engine = tasks, load_engine
        threads = max(1, usable_cores() // 2)
        self._moves = _Lane("moves", threads, capacity)
        self._requests = _Lane("requests", threads, capacity)
        self._engine: Evaluator | None = None
        self._settled = asyncio.Event()
        self._started = False

    def start(self) -> None:
        """Load the engine now, rather than for the first job."""
        if not self._started:
            self._started = True
            self._tasks.spawn(self._load())

    async def move(self, work: Callable[[Evaluator], T]) -> T:
        """For a decision in a live match."""
        return await self._run(self._moves, work)

    async def hint(self, work: Callable[[Evaluator], T]) -> T:
        """For a short answer that a player is waiting for."""
        return await self._run(self._requests, work)

    async def network_id(self) -> str:
        return (await self._loaded()).network_id

    def close(self) -> None:
        for lane in self._moves, self._requests:
            lane.close()

    async def _run(self, lane: _Lane, work: Callable[[Evaluator], T]) -> T:
        with lane.place():
            engine = await self._loaded()
            return await lane.run(lambda: work(engine))

    async def _loaded(self) -> Evaluator:
        self.start()
        await self._settled.wait()
        if self._engine is None:
            raise Refusal("engine_failed", f"The engine cannot start: {self.status.message}")
        return self._engine

    async def _load(self) -> None:
        loop = asyncio.get_running_loop()

        def on_compiling() -> None:
            with contextlib.suppress(RuntimeError):  # the server has stopped meanwhile
                loop.call_soon_threadsafe(self._announce, "compiling")

        try:
            self._engine = await self._moves.run(lambda: self._load_engine(on_compiling))
        except Exception as error:
            # People can still play each other.
            is_expected = isinstance(error, BarpointError)
            logger.error("The engine cannot start: %s", error, exc_info=not is_expected)
            self._announce("failed", str(error))
        else:
            self._announce("ready")
        self._settled.set()

    def _announce(self, state: EngineState, message: str | None = None) -> None:
        self.status = EngineStatus(state, message)
        self.on_status(self.status)


def load_engine(on_compiling: Callable[[], None]) -> Evaluator:
    from barpoint.engine import Engine
    from barpoint.engine.warm_up import warm_up

    # One thread a job: the other cores belong to other players.
    engine = Engine.load(threads=1)
    warm_up(engine, on_compiling)
    return engine
