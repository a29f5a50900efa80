"""Where slices are computed. Most of their work is Python, so a server keeps them out of its own
process, whose interpreter the moves need.
"""

import asyncio
import concurrent.futures
import contextlib
import functools
import gc
import itertools
import os
import pickle
import subprocess
import sys
import threading
import traceback
import types
from typing import IO, Any, Protocol

from barpoint.errors import BarpointError
from barpoint.evaluation import Evaluator
from barpoint.services.errors import Refusal
from barpoint.services.jobs.kinds import GetEvaluator, Work
from barpoint.services.lanes import LoadEngine
from barpoint.storage.jobs import Failure

# Any nicer, and jobs would starve on a machine that is busy with something else.
_NICENESS = 5

BUG = Failure("engine_failed", "This ran into a fault in barpoint. The server's log has more.")


class WorkshopLostError(Exception):
    """The process ended before it answered."""


class Workshop(Protocol):
    def open(self) -> None:
        """Get ready now, rather than for the first slice."""

    async def run(self, work: Work[Any]) -> Any:
        """The work's result, or a `Failure`. Several may run at once."""

    def close(self) -> None: ...


def failure_of(error: BarpointError) -> Failure:
    return Failure(error.code if isinstance(error, Refusal) else "malformed", str(error))


class Threads:
    """In this process: for an evaluator that cannot be handed to another."""

    def __init__(self, load: LoadEngine) -> None:
        self._evaluator = _loaded_once(load)

    def open(self) -> None:
        pass

    async def run(self, work: Work[Any]) -> Any:
        return await asyncio.to_thread(_attempt, work, self._evaluator)

    def close(self) -> None:
        pass


class ChildProcess:
    """At low priority, with an engine of its own. It ends when its parent does, however that is."""

    def __init__(self, load: LoadEngine) -> None:
        self._load = load
        self._child: _Child | None = None

    def open(self) -> None:
        with contextlib.suppress(OSError):  # `run` tries again, and fails its job
            self._living()

    async def run(self, work: Work[Any]) -> Any:
        return await asyncio.wrap_future(await asyncio.to_thread(self._living().send, work))

    def close(self) -> None:
        if self._child:
            self._child.kill()

    def _living(self) -> "_Child":
        if self._child is None or self._child.is_lost:
            self._child = _Child(self._load)
        return self._child


class _Child:
    """Its standard input takes pickles: how to load the engine, and then numbered slices."""

    def __init__(self, load: LoadEngine) -> None:
        # In a group of its own, Ctrl-C is left to the parent.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
            apart = {"creationflags": flags}
        # Collecting while it imports would add a quarter to the first file's wait.
        program = f"import gc; gc.disable(); import {__name__}; {__name__}.serve()"
        command = [sys.executable, "-P", "-c", program]
        pipe, same_modules = subprocess.PIPE, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, env=same_modules, **apart
        )
        assert self._process.stdin
        with contextlib.suppress(OSError):
            _send(self._process.stdin, load)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, self._process.pid, own + _NICENESS)
        self.is_lost = False
        self._numbers = itertools.count()
        self._awaited: dict[int, concurrent.futures.Future[Any]] = {}
        self._sending = threading.Lock()
        threading.Thread(target=self._listen, name="workshop", daemon=True).start()

    def send(self, work: Work[Any]) -> concurrent.futures.Future[Any]:
        assert self._process.stdin
        number, answer = next(self._numbers), concurrent.futures.Future[Any]()
        answer.set_running_or_notify_cancel()
        with self._sending:
            if self.is_lost:
                raise WorkshopLostError
            self._awaited[number] = answer
            with contextlib.suppress(OSError):  # `_listen` is about to find it gone
                _send(self._process.stdin, (number, work))
        return answer

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _listen(self) -> None:
        assert self._process.stdin and self._process.stdout
        with self._process.stdout, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                number, result = pickle.load(self._process.stdout)
                self._awaited.pop(number).set_result(result)
        self.kill()
        with self._sending, contextlib.suppress(OSError):
            self.is_lost = True
            self._process.stdin.close()
        for answer in self._awaited.values():
            answer.set_exception(WorkshopLostError())


def serve() -> None:
    """The child's whole life: a thread for each slice, since the engine lets others run."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # A search needs the interpreter briefly but often, and may share it with a long parse.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()
    evaluator, sending = _loaded_once(pickle.load(sys.stdin.buffer)), threading.Lock()

    def answer(number: int, work: Work[Any]) -> None:
        result = _attempt(work, evaluator)
        with sending, contextlib.suppress(OSError):
            _send(answers, (number, result))

    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            threading.Thread(target=answer, args=pickle.load(sys.stdin.buffer), daemon=True).start()
    os._exit(0)


def _send(pipe: IO[bytes], message: object) -> None:
    # In parts, since joining those of a large file would hold the interpreter, which moves need.
    parts: list[bytes] = []
    pickle.dump(message, types.SimpleNamespace(write=parts.append))
    pipe.writelines(parts)
    pipe.flush()


def _attempt(work: Work[Any], evaluator: GetEvaluator) -> Any:
    try:
        return work(evaluator)
    except BarpointError as error:
        return failure_of(error)
    except Exception:
        traceback.print_exc()
        return BUG


def _loaded_once(load: LoadEngine) -> GetEvaluator:
    loaded, loading = functools.cache(lambda: load(lambda: None)), threading.Lock()

    def evaluator() -> Evaluator:
        try:
            with loading:
                return loaded()
        except BarpointError as error:
            raise Refusal("engine_failed", f"The engine cannot start: {error}") from error

    return evaluator
