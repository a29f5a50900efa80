"""Opening and upgrading the database, and running transactions off the event loop."""

import asyncio
import contextlib
import functools
import importlib.util
import re
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import platformdirs
import sqlalchemy as sa

from barpoint.errors import BarpointError
from barpoint.storage import sqlite
from barpoint.storage.postgresql_url import Target, target_of

if TYPE_CHECKING:
    from sqlalchemy.dialects.postgresql import Insert as PostgreSQLInsert
    from sqlalchemy.dialects.sqlite import Insert as SQLiteInsert

T = TypeVar("T")

metadata = sa.MetaData()

# One line of revisions, each named as its file: the last in alphabetical order is the head.
MIGRATIONS = Path(__file__).with_name("migrations")
# What the first release wrote in place of the first revision.
_FIRST_RELEASE_BRANCHES = {"lessons_1", "matches_1", "practice_1", "reviews_1"}
_PATIENCE = 10  # seconds to wait for one of the pool's connections


class StorageError(BarpointError):
    """The database cannot be reached, read or written."""


class LockedError(StorageError):
    """Another program holds SQLite's write lock. Reads go on, and a write may be tried again."""


class DiskFullError(StorageError):
    """There is no room to write."""


def default_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('barpoint', False) / 'barpoint.sqlite3'}"


class Database:
    def __init__(self, url: str, *, serving: bool = False, upgrading: bool = True) -> None:
        """Open the database that `url` names, creating or upgrading its tables.

        Only one process may be `serving` a SQLite file: two would miss each other's moves.
        """
        file = sqlite_file(url)
        self.place = file or _target(url)
        self.is_postgresql = file is None
        self._held = contextlib.ExitStack()
        if file and serving:
            self._held.callback(claim(file).close)
        self._engine = (
            _sqlite(self.place) if isinstance(self.place, Path) else _postgresql(self.place)
        )
        # Threads of its own, so that no read waits for a write, and neither for other work. SQLite
        # has one writer at a time: ordinary writes pass a gate, and a move only ever waits for one.
        at_once = 4 if self.is_postgresql else 1
        self._readers = ThreadPoolExecutor(4, "reader")
        self._gate = ThreadPoolExecutor(at_once, "gate")
        self._writers = ThreadPoolExecutor(at_once + self.is_postgresql, "writer")
        self._found_locked = 0.0
        try:
            self._upgrade() if upgrading else self._read(revision_of)
        except StorageError as error:
            self.close()
            raise StorageError(f"cannot open the database {self}: {error}") from error

    def __str__(self) -> str:
        """Without the password."""
        return str(self.place) if self.is_postgresql else f"sqlite:///{self.place}"

    def close(self) -> None:
        for threads in self._readers, self._gate, self._writers:
            threads.shutdown(cancel_futures=True)
        self._engine.dispose()
        self._held.close()

    @contextlib.contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[sa.Connection]:
        """Block until done, so not for the event loop. Commits unless the body raises."""
        with self._connection() as connection:
            if not self.is_postgresql:
                # Taking the write lock late would fail at once if another writer got in first.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            elif not writing:
                # A read sees one moment, as on SQLite, and never half of another's transaction.
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextlib.contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection, connection.begin():
                yield connection
        except sa.exc.DBAPIError as error:
            raise _kind_of(error.orig)(_cause(error.orig)) from error
        except (sa.exc.TimeoutError, OSError) as error:
            raise StorageError(_cause(error)) from error

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        return await asyncio.wrap_future(self._readers.submit(self._read, work))

    async def write(self, work: Callable[[sa.Connection], T], *, urgent: bool = False) -> T:
        """An `urgent` one, which is for moves, goes ahead of those that are waiting."""
        submit = functools.partial(self._writers.submit, self._write, work, time.monotonic())
        done = submit() if urgent else self._gate.submit(lambda: submit().result())
        return await asyncio.wrap_future(done)

    async def checkpoint(self) -> None:
        """Move SQLite's log into its file, while others go on writing."""

        def work() -> None:
            with self._connection() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()

        if not self.is_postgresql:
            await asyncio.wrap_future(self._readers.submit(work))

    def _read(self, work: Callable[[sa.Connection], T]) -> T:
        with self.transaction(writing=False) as connection:
            return work(connection)

    def _write(self, work: Callable[[sa.Connection], T], asked: float) -> T:
        if asked < self._found_locked:
            # Otherwise each write in the queue would wait for the lock in its turn.
            raise LockedError("database is locked")
        try:
            with self.transaction() as connection:
                return work(connection)
        except LockedError:
            self._found_locked = time.monotonic()
            raise

    def _upgrade(self) -> None:
        head = max(_known_revisions())
        if self._read(revision_of) == head:
            return
        with self._connection() as connection:
            if not self.is_postgresql:
                # SQLite alters a table by replacing it, which would delete the dependent rows.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrate(connection, head)
        self._engine.dispose()  # the next connection checks foreign keys again


def sqlite_file(url: str) -> Path | None:
    """None for PostgreSQL."""
    if re.match(r"\s*postgres(?:ql)?(?:\+\w+)?://", url):
        return None
    with contextlib.suppress(sa.exc.ArgumentError, ValueError):
        parts = sa.make_url(url)
        if parts.drivername == "sqlite" and parts.database and parts.database != ":memory:":
            return Path(parts.database).expanduser()
    raise StorageError(
        "a database is named by sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"
    )


def claim(file: Path) -> sqlite3.Connection:
    """Keep out servers of a SQLite file, until the result is closed."""
    try:
        return sqlite.claim(file)
    except (OSError, sqlite3.Error) as error:
        if _kind_of(error) is LockedError:
            raise StorageError(
                f"a barpoint server is already using {file}; stop it first"
            ) from None
        raise StorageError(f"cannot open the database {file}: {_cause(error)}") from None


def revision_of(connection: sa.Connection) -> str | None:
    """None for a database without our tables."""
    stated, known = _revisions(connection), _known_revisions()
    if stated == _FIRST_RELEASE_BRANCHES:
        return min(known)
    if stated - known:
        raise StorageError("it was written by a newer version of barpoint")
    return max(stated, default=None)


def migrate(connection: sa.Connection, revision: str) -> None:
    # Importing Alembic is a good part of start-up, so it waits until it is needed.
    from alembic import command, config

    lock(connection, "migrations")
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if (current := revision_of(connection)) and current not in _revisions(connection):
        command.stamp(settings, current, purge=True)
    command.upgrade(settings, revision)


def lock(connection: sa.Connection, name: str) -> None:
    """Keep out other processes that ask for `name`, until this writing transaction ends."""
    # SQLite has only one writer at a time anyway.
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def insert(connection: sa.Connection, table: sa.Table) -> "PostgreSQLInsert | SQLiteInsert":
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    # Only the dialect in use is imported, which shortens start-up.
    module = importlib.import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
    statement: PostgreSQLInsert | SQLiteInsert = module.insert(table)
    return statement


def _known_revisions() -> set[str]:
    return {path.stem for path in MIGRATIONS.glob("versions/*.py")}


def _revisions(connection: sa.Connection) -> set[str]:
    if not sa.inspect(connection).has_table("alembic_version"):
        return set()
    return set(connection.scalars(sa.text("SELECT version_num FROM alembic_version")))


def _kind_of(error: BaseException | None) -> type[StorageError]:
    detail = error.args[0] if error is not None and error.args else None
    code = detail.get("C") if isinstance(detail, dict) else getattr(error, "sqlite_errorname", "")
    if str(code).startswith("SQLITE_BUSY"):
        return LockedError
    # A quota or a limit on a file's size shows as a failed write. The last is PostgreSQL's.
    return DiskFullError if code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100") else StorageError


def _cause(error: BaseException | None) -> str:
    detail = error.args[0] if error is not None and error.args else None
    # pg8000 passes on the server's error as a dictionary of its fields.
    return str(
        detail.get("M") if isinstance(detail, dict) else getattr(error, "strerror", None) or error
    )


def _target(url: str) -> Target:
    try:
        return target_of(url)
    except ValueError as error:
        raise StorageError(str(error)) from None


def _sqlite(file: Path) -> sa.Engine:
    if sqlite3.sqlite_version_info < sqlite.OLDEST:
        oldest = ".".join(map(str, sqlite.OLDEST))
        raise StorageError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and barpoint needs {oldest} or later"
        )
    try:
        sqlite.create(file)
    except OSError as error:
        raise StorageError(f"cannot create the database {file}: {error.strerror}") from error
    return sa.create_engine(
        sa.URL.create("sqlite", database=str(file)),
        creator=lambda: sqlite.connect(file),
        hide_parameters=True,
        pool_timeout=_PATIENCE,
    )


def _postgresql(target: Target) -> sa.Engine:
    if importlib.util.find_spec("pg8000") is None:
        raise StorageError("PostgreSQL needs pg8000: install barpoint with its 'postgres' extra")
    from barpoint.storage.postgresql import connect

    return sa.create_engine(
        "postgresql+pg8000://",
        creator=lambda: connect(target),
        hide_parameters=True,
        pool_pre_ping=True,
        pool_timeout=_PATIENCE,
    )
