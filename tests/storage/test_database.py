import asyncio
import contextlib
import importlib
import pkgutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from barpoint import storage
from barpoint.storage import lessons, matches, players, queue, uptime
from barpoint.storage.database import Database, LockedError, StorageError, metadata
from barpoint.storage.matches import LogRow, MatchRow
from tests.fixtures.postgresql import free_port


def test_the_migrations_build_the_tables_that_the_code_uses(database, database_url):
    for module in pkgutil.iter_modules(storage.__path__):
        importlib.import_module(f"barpoint.storage.{module.name}")
    with database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_only_one_writer_gets_each_number_of_a_log(database, database_url):
    with database.transaction() as connection:
        for match_id in "ab":
            matches.create(connection, MatchRow(match_id, 1, "{}", 0, "device", "playing", "{}"))

    def append(writer):
        rows = [
            LogRow(match_id, 1, 0, 0, str(writer), None) for match_id in ("ab", "ba")[writer % 2]
        ]
        with database.transaction() as connection:
            return matches.append(connection, rows)

    with ThreadPoolExecutor(4) as pool:
        stored = list(pool.map(append, range(8)))
    with database.transaction() as connection:
        for match_id in "ab":
            (row,) = matches.entries(connection, match_id)
            assert [w for w, own in enumerate(stored) if match_id in own] == [int(row.entry)]


def test_more_entries_are_appended_at_once_than_one_statement_holds(database, database_url):
    ids = {str(number) for number in range(5000)}
    with database.transaction() as connection:
        rows = [MatchRow(each, 1, "{}", 0, "device", "playing", "{}")._asdict() for each in ids]
        connection.execute(matches.matches.insert(), rows)
        entries = [LogRow(each, 1, 2**40, 0, "it's 100%s ?", None) for each in ids]
        assert matches.append(connection, entries) == ids
        assert matches.entries(connection, entries[0].match_id) == entries[:1]
        assert matches.heads(connection, ids) == dict.fromkeys(ids, 1)


def test_a_failed_transaction_leaves_nothing(database, database_url):
    with contextlib.suppress(ZeroDivisionError), database.transaction() as connection:
        matches.create(connection, MatchRow("a", 1, "{}", 0, "device", "playing", "{}"))
        raise ZeroDivisionError
    with database.transaction() as connection:
        assert matches.find(connection, ["a"]) == []


def test_uptime_leaves_out_long_gaps(database, database_url):
    start = 1_800_000_000_000
    with database.transaction() as connection:
        totals = [uptime.beat(connection, start + t, 3000) for t in (0, 1000, 2500, 60_000, 61_000)]
    assert totals == [0, 1000, 2500, 2500, 3500]


def test_the_queue_offers_by_length_and_skips_the_silent(database, database_url):
    later = queue.PATIENCE + 1
    with database.transaction() as connection:
        for browser, length, now in ("gone", 3, 0), ("ann", 3, later), ("bora", 5, later):
            players.enrol(connection, browser, now)
            queue.add(connection, queue.Place(browser, length, "", now, now, rated=False))
        assert [place.player for place in queue.waiting(connection, 3, later)] == ["ann"]
        assert queue.lengths_wanted(connection, "bora", later) == [3]
        queue.send(connection, "ann", "match")
        assert queue.waiting(connection, 3, later) == []
        assert queue.collect(connection, "ann").match_id == "match"
        assert queue.collect(connection, "ann") is None


def test_a_database_from_a_newer_version_is_left_alone(database, database_url):
    with database.transaction() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999_later'"))
    with pytest.raises(StorageError, match="newer version"):
        Database(database_url)


@pytest.mark.parametrize("url", ["", "matches.db", "mysql://localhost/x", "sqlite://"])
def test_a_bad_url_is_told_the_good_forms(url):
    with pytest.raises(StorageError, match="sqlite:///PATH or postgresql://"):
        Database(url)


def test_a_file_of_another_kind_is_not_overwritten(tmp_path):
    (file := tmp_path / "notes.txt").write_text("Dear diary, " * 100)
    with pytest.raises(StorageError, match=r"notes\.txt: file is not a database"):
        Database(f"sqlite:///{file}")
    assert file.read_text() == "Dear diary, " * 100


def test_a_checkpoint_moves_the_log_into_the_file_while_another_writes(database):
    with database.transaction() as connection:
        players.enrol(connection, "a browser to look for", 0)
    assert b"a browser to look for" not in database.place.read_bytes()
    with database.transaction():
        asyncio.run(database.checkpoint())
    assert b"a browser to look for" in database.place.read_bytes()


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    with pytest.raises(StorageError, match=r"has SQLite 3\.34\.1, and barpoint needs 3\.35 or"):
        Database(f"sqlite:///{tmp_path / 'new.sqlite3'}")


def test_an_unreachable_database_is_named_without_its_password(postgresql):
    with pytest.raises(StorageError, match="cannot open the database postgresql://ann") as error:
        Database(f"postgresql://ann:hunter2@127.0.0.1:{free_port()}/tavla")
    assert "hunter2" not in str(error.value)


def test_a_move_waits_for_one_write_at_most_and_a_read_for_none(database):
    order, begun, go_on = [], threading.Event(), threading.Event()

    def write(name, **options):
        def work(_):
            begun.set()
            assert go_on.wait(60)
            order.append(name)

        return asyncio.create_task(database.write(work, **options))

    async def scenario():
        writes = [write(number) for number in range(50)]
        await asyncio.to_thread(begun.wait, 60)
        writes.append(write("move", urgent=True))
        assert await database.read(uptime.last_beat) == (0, 0)
        go_on.set()
        await asyncio.gather(*writes)

    asyncio.run(scenario())
    assert order[:3] == [0, "move", 1]


def test_writes_that_queue_behind_a_locked_one_fail_with_it(database, monkeypatch):
    tries, transaction = [], database.transaction
    monkeypatch.setattr(database, "transaction", lambda: tries.append(1) or transaction())

    async def scenario():
        writes = [database.write(uptime.last_beat) for _ in range(3)]
        return await asyncio.gather(*writes, return_exceptions=True)

    with contextlib.closing(sqlite3.connect(database.place)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert [type(error) for error in asyncio.run(scenario())] == [LockedError] * 3
        Database(str(database)).close()  # opening only reads
    assert len(tries) == 1
    assert asyncio.run(scenario()) == [(0, 0)] * 3


def test_what_is_owned_must_point_at_a_player(database, database_url):
    with (
        pytest.raises(StorageError, match=r"(?i)foreign key"),
        database.transaction() as connection,
    ):
        lessons.advance(connection, "nobody", "board", 1)
