"""Opening and upgrading the database, and running transactions off the event loop."""

import asyncio
import contextlib
import functools
import importlib.util
import sqlite3
import ssl
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import platformdirs
import sqlalchemy as sa

from barpoint.errors import BarpointError

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

metadata = sa.MetaData()

# One line of revisions, each named as its file: the last in alphabetical order is the head.
MIGRATIONS = Path(__file__).with_name("migrations")
# What the first release wrote in place of the first revision.
_FIRST_RELEASE_BRANCHES = {"lessons_1", "matches_1", "practice_1", "reviews_1"}
_PATIENCE = 10  # seconds to wait for a connection or an answer
_LOCK_PATIENCE = 2  # and for SQLite's write lock


class StorageError(BarpointError):
    """The database cannot be reached, read or written."""


class LockedError(StorageError):
    """Another program holds SQLite's write lock. Reads go on, and a write may be tried again."""


class DiskFullError(StorageError):
    """There is no room to write."""


def default_url() -> str:
    return f"sqlite:///{platformdirs.user_data_path('barpoint', False) / 'barpoint.sqlite3'}"


class Database:
    def __init__(self, url: str) -> None:
        """Open the database that `url` names, creating or upgrading its tables."""
        self.url = _parsed(url)
        self.is_postgresql = self.url.get_backend_name() == "postgresql"
        self._engine = _postgresql(self.url) if self.is_postgresql else _sqlite(self.url)
        # Threads of its own, so that no read waits for a write, and neither for other work. SQLite
        # has one writer at a time: ordinary writes pass a gate, and a move only ever waits for one.
        at_once = 4 if self.is_postgresql else 1
        self._readers = ThreadPoolExecutor(4, "reader")
        self._gate = ThreadPoolExecutor(at_once, "gate")
        self._writers = ThreadPoolExecutor(at_once + self.is_postgresql, "writer")
        self._found_locked = 0.0
        try:
            self._upgrade()
        except StorageError as error:
            self.close()
            raise StorageError(f"cannot open the database {self}: {error}") from error

    def __str__(self) -> str:
        """Without the password."""
        return self.url.set(drivername=self.url.get_backend_name(), query={}).render_as_string()

    def close(self) -> None:
        for threads in self._readers, self._gate, self._writers:
            threads.shutdown(cancel_futures=True)
        self._engine.dispose()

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
        except sa.exc.IntegrityError:
            raise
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
        known = {path.stem for path in MIGRATIONS.glob("versions/*.py")}
        with self.transaction(writing=False) as connection:
            if _revisions(connection) == {max(known)}:
                return
        # Importing Alembic is a good part of start-up, so it waits until it is needed.
        from alembic import command, config

        with self._connection() as connection:
            if not self.is_postgresql:
                # SQLite alters a table by replacing it, which would delete the dependent rows.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            lock(connection, "migrations")
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            current = _revisions(connection)
            if current == _FIRST_RELEASE_BRANCHES:
                command.stamp(settings, min(known), purge=True)
            elif current - known:
                raise StorageError("it was written by a newer version of barpoint")
            command.upgrade(settings, "head")
        self._engine.dispose()  # the next connection checks foreign keys again


def lock(connection: sa.Connection, name: str) -> None:
    """Keep out other processes that ask for `name`, until this writing transaction ends."""
    # SQLite has only one writer at a time anyway.
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def insert(connection: sa.Connection, table: sa.Table) -> "postgresql.Insert | sqlite.Insert":
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return insert_for(connection.dialect.name, table)


def insert_for(dialect: str, table: sa.Table) -> "postgresql.Insert | sqlite.Insert":
    # Only the dialect in use is imported, which shortens start-up.
    module = importlib.import_module(f"sqlalchemy.dialects.{dialect}")
    statement: postgresql.Insert | sqlite.Insert = module.insert(table)
    return statement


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
    return str(detail.get("M") if isinstance(detail, dict) else error)


def _parsed(text: str) -> sa.URL:
    wanted = "a database is named by sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise StorageError(wanted) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+pg8000")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise StorageError(wanted)
    return url


def _sqlite(url: sa.URL) -> sa.Engine:
    path = Path(url.database or "").expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the seeds of live matches
    except OSError as error:
        raise StorageError(f"cannot create the database {path}: {error.strerror}") from error

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(
            path, timeout=_LOCK_PATIENCE, isolation_level=None, check_same_thread=False
        )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    return sa.create_engine(url, creator=connect, hide_parameters=True, pool_timeout=_PATIENCE)


def _postgresql(url: sa.URL) -> sa.Engine:
    if importlib.util.find_spec("pg8000") is None:
        raise StorageError("PostgreSQL needs pg8000: install barpoint with its 'postgres' extra")
    return sa.create_engine(
        "postgresql+pg8000://",
        connect_args=postgresql_arguments(url),
        hide_parameters=True,
        pool_pre_ping=True,
        pool_timeout=_PATIENCE,
    )


def postgresql_arguments(url: sa.URL) -> dict[str, Any]:
    """What pg8000 takes in place of a URL in libpq's style."""
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    host, port = options.pop("host", url.host or "localhost"), url.port or 5432
    tls = _tls(options.pop("sslmode", "prefer"), options.pop("sslrootcert", None))
    if options:
        raise StorageError(f"the database option {min(options)!r} is not supported")
    if not url.username:
        raise StorageError("the database URL names no user: postgresql://USER:PASSWORD@HOST/NAME")
    place: dict[str, Any] = {"host": host, "port": port}
    if host.startswith("/"):
        place = {"unix_sock": f"{host}/.s.PGSQL.{port}"}
    return place | {
        "user": url.username,
        "password": url.password,
        "database": url.database,
        "ssl_context": tls,
        "timeout": _PATIENCE,
        "application_name": "barpoint",
    }


def _tls(mode: str, authority: str | None) -> ssl.SSLContext | bool | None:
    unverified = {"disable": False, "prefer": None, "require": True}
    if mode in unverified:
        return unverified[mode]
    if mode != "verify-full":
        raise StorageError("sslmode must be disable, prefer, require or verify-full")
    try:
        return ssl.create_default_context(cafile=authority)
    except OSError as error:
        raise StorageError(f"cannot read the certificate {authority}: {error.strerror}") from error
