"""A SQLite database's file: connections to it, and the claim that keeps out a second server."""

import contextlib
import sqlite3
from pathlib import Path

OLDEST = (3, 35)
"""The first with RETURNING and DROP COLUMN."""
_LOCK_PATIENCE = 2  # seconds to wait for the write lock


def create(path: Path) -> None:
    """Unless it exists."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)  # it holds the seeds of live matches


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=_LOCK_PATIENCE, isolation_level=None, check_same_thread=False
    )
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    # A search passes through far more pages than the connection's own cache holds.
    connection.execute(f"PRAGMA mmap_size = {1 << 30}")
    return connection


def claim(path: Path) -> sqlite3.Connection:
    """Held until it is closed or its process ends, however that is. SQLITE_BUSY if another has it.

    The lock is SQLite's own, on an empty file beside the database, so it works wherever that does.
    """
    create(beside := Path(f"{path.resolve()}-lock"))
    with contextlib.ExitStack() as on_failure:
        holder = sqlite3.connect(beside, timeout=0, isolation_level=None, check_same_thread=False)
        on_failure.callback(holder.close)
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
        on_failure.pop_all()
    return holder
