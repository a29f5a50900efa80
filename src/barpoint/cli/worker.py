"""`barpoint worker`."""

import asyncio
import contextlib
import logging
import signal
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.errors import BarpointError

if TYPE_CHECKING:
    from barpoint.storage.database import Database


def command(
    database: Annotated[
        str,
        typer.Option(
            envvar="BARPOINT_DATABASE",
            metavar="URL",
            help="The server's postgresql://USER@HOST/NAME.",
            show_default=False,
        ),
    ] = "",
) -> None:
    """Help the servers of a PostgreSQL database with their uploads, reviews and rollouts."""
    if not database or database.startswith("sqlite"):
        raise BarpointError(
            "a worker needs --database postgresql://...; on SQLite the server runs every job itself"
        )
    from barpoint.storage.database import Database

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with contextlib.closing(Database(database)) as store, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_work(store))


async def _work(database: "Database") -> None:
    from barpoint.services.jobs.runner import Runner
    from barpoint.services.jobs.workshop import ChildProcess
    from barpoint.services.lanes import load_engine
    from barpoint.services.tasks import Tasks

    tasks, stopping = Tasks(), asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    runner = Runner(database, tasks, ChildProcess(load_engine))
    runner.start()
    print(f"Running the jobs of {database}. Press Ctrl+C to stop.", flush=True)
    try:
        await stopping.wait()
    finally:
        await tasks.cancel()
        await runner.stop()
