import contextlib
import os
import queue

import pytest
import sqlalchemy as sa

from barpoint.storage import notifications
from barpoint.storage.database import Database


@pytest.fixture
def database(postgresql):
    with contextlib.closing(Database(postgresql.new_database(), upgrading=False)) as opened:
        yield opened


@contextlib.contextmanager
def listening(database):
    heard = queue.Queue()

    def hear(messages):
        if messages == ["unwelcome"]:
            raise RuntimeError
        heard.put(messages)

    listener = notifications.Listener(database, hear, lambda: heard.put("listening"))
    listener.start()
    try:
        yield lambda: heard.get(timeout=30)
    finally:
        listener.stop()


def send(database, message):
    with database.transaction() as connection:
        notifications.notify(connection, [message])


def test_it_hears_with_more_files_open_than_select_can_watch(database):
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        for _ in range(1024):
            stack.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        heard = stack.enter_context(listening(database))
        assert heard() == "listening"
        send(database, "a move")
        assert heard() == ["a move"]


def test_it_listens_again_after_any_failure_and_says_so(database, monkeypatch):
    monkeypatch.setattr(notifications, "_RETRY_SECONDS", 0)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    with listening(database) as heard:
        assert heard() == "listening"
        send(database, "unwelcome")
        assert heard() == "listening"
        with database.transaction() as connection:
            connection.execute(sa.text(f"SELECT pg_terminate_backend(pid) {others}"))
        assert heard() == "listening"
        send(database, "a move")
        assert heard() == ["a move"]
