"""Backups. One is a SQLite file, whichever database it is of, and neither way migrates anything."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import sqlalchemy as sa

from barpoint.files import replacing
from barpoint.storage import sqlite
from barpoint.storage.database import (
    Database,
    StorageError,
    claim,
    migrate,
    revision_of,
    sqlite_file,
)

_ROWS_AT_ONCE = 200


def back_up(url: str, file: Path) -> None:
    """The database as it was at one moment, while any server goes on."""
    if file.exists():
        raise StorageError(f"{file} exists; give the backup a new name")
    if source := sqlite_file(url):
        with _draft_of(file) as draft:
            _copy_file(source, draft)
        return
    with (
        contextlib.closing(Database(url, upgrading=False)) as database,
        database.transaction(writing=False) as reading,
        _draft_of(file) as draft,
    ):
        if not (revision := revision_of(reading)):
            raise StorageError(f"{database} is not a barpoint database")
        with _opened(draft) as writing:
            migrate(writing, revision)
            _copy_rows(reading, writing, _tables(writing))


def restore(file: Path, url: str, *, replace: bool = False) -> None:
    """Whole or not at all, and never under a server."""
    if target := sqlite_file(url):
        with contextlib.closing(claim(target)):
            if target.exists() and not replace:
                raise StorageError(f"{target} exists; add --replace to put the backup in its place")
            with _draft_of(target.resolve()) as draft:
                _copy_file(file, draft)
                # Or what a killed server left there would be applied to the restored file.
                for suffix in "-wal", "-shm":
                    Path(f"{target.resolve()}{suffix}").unlink(missing_ok=True)
        return
    with (
        _sound(file) as (reading, revision),
        contextlib.closing(Database(url, upgrading=False)) as database,
        database.transaction() as writing,
    ):
        if revision_of(writing):
            raise StorageError(f"{database} is not empty; restore into a new database")
        migrate(writing, revision)
        _copy_rows(reading, writing, _tables(reading))


@contextlib.contextmanager
def _draft_of(file: Path) -> Iterator[Path]:
    try:
        with replacing(file) as draft:
            sqlite.create(draft)
            yield draft
    except OSError as error:
        raise StorageError(f"cannot write {file}: {error.strerror}") from None
    except (sqlite3.Error, sa.exc.DBAPIError) as error:
        raise StorageError(f"cannot write {file}: {getattr(error, 'orig', error)}") from None


@contextlib.contextmanager
def _opened(file: Path) -> Iterator[sa.Connection]:
    """Not as a `Database`, which would change the file's kind of journal."""
    engine = sa.create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(file), hide_parameters=True
    )
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


@contextlib.contextmanager
def _sound(file: Path) -> Iterator[tuple[sa.Connection, str]]:
    """A reader of the file, and its revision."""
    if not file.is_file():
        raise StorageError(f"there is no file {file}")
    with contextlib.ExitStack() as stack:
        try:
            reading = stack.enter_context(_opened(file))
            if reading.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise StorageError("it is damaged")
            if not (revision := revision_of(reading)):
                raise StorageError("it is not a barpoint database")
        except (StorageError, sa.exc.DBAPIError) as error:
            raise StorageError(f"cannot read {file}: {getattr(error, 'orig', error)}") from None
        yield reading, revision


def _copy_file(source: Path, draft: Path) -> None:
    with _sound(source) as (reading, _), contextlib.closing(sqlite3.connect(draft)) as copy:
        cast(sqlite3.Connection, reading.connection.driver_connection).backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, readable where nothing can write


def _tables(of_a_backup: sa.Connection) -> list[sa.Table]:
    """Each after those that it points at. A PostgreSQL database may also hold other programs'."""
    (found := sa.MetaData()).reflect(of_a_backup)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _copy_rows(reading: sa.Connection, writing: sa.Connection, tables: list[sa.Table]) -> None:
    for table in reversed(tables):
        writing.execute(table.delete())  # a migration may have put some in
    for table in tables:
        rows = reading.execute(table.select(), execution_options={"yield_per": _ROWS_AT_ONCE})
        for some in rows.mappings().partitions():
            writing.execute(table.insert(), [dict(row) for row in some])
        if (
            writing.dialect.name == "postgresql"
            and (counted := table.autoincrement_column) is not None
        ):
            sequence = sa.func.pg_get_serial_sequence(table.name, counted.name)
            writing.execute(sa.select(sa.func.setval(sequence, sa.func.max(counted))))
