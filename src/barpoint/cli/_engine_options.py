"""What the commands that use the engine have in common."""

import contextlib
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cores import usable_cores
from barpoint.errors import BarpointError
from barpoint.evaluation import Judge

if TYPE_CHECKING:
    from barpoint.engine import Engine

POSITION_HELP = (
    "An XGID, GNU ID, OGID, FIBS board or Snowie line, or text with one, in quotes. "
    "Or a file with such text or a saved position (.xgp, .sgf), or - for standard input."
)

NetworkOption = Annotated[
    Path | None,
    typer.Option(help="A network from `barpoint train`.", show_default="the shipped one"),
]
JudgeOption = Annotated[
    Judge, typer.Option(help="The large judge is stronger, and several times slower.")
]
ThreadsOption = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Threads to use.", show_default="every core")
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run the games on this Dask scheduler's workers."),
]

_COMPILING = "Compiling the engine for this processor. This happens once, and takes a little while."
_CONNECT_SECONDS = 10


def ready_engine(network: Path | None, threads: int | None) -> "Engine":
    """An engine whose kernels are compiled, with a notice if that takes a while."""
    from barpoint.engine import Engine
    from barpoint.engine.warm_up import warm_up

    engine = Engine.load(network, threads=threads)
    warm_up(engine, lambda: print(_COMPILING, file=sys.stderr))
    return engine


@contextlib.contextmanager
def workers(threads: int | None, scheduler: str | None) -> Iterator[Executor]:
    if scheduler is None:
        with ThreadPoolExecutor(threads or usable_cores()) as local:
            yield local
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise BarpointError(
            "--scheduler needs Dask: install barpoint with its 'dask' extra."
        ) from error
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise BarpointError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from error
    with client:
        try:
            yield client.get_executor(pure=False)
        except Exception as error:
            # Dask reports a lost scheduler by several errors, depending on what it was doing.
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise BarpointError(f"The Dask scheduler at {scheduler} has gone away.") from error
