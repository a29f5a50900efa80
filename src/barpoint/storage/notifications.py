"""Messages between the server processes that share a PostgreSQL database."""

import collections
import contextlib
import logging
import select
import socket
import threading
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from barpoint.storage.database import Database, postgresql_arguments

_CHANNEL = "barpoint"
# A notification that arrives with a query's answer is already buffered, and wakes nobody.
_LONGEST_SLEEP = 0.05

logger = logging.getLogger(__name__)


def notify(connection: sa.Connection, messages: Sequence[str]) -> None:
    """Send `messages`, of under 8 kB each, if and when this transaction commits."""
    connection.execute(
        sa.text("SELECT pg_notify(:channel, m) FROM unnest(CAST(:messages AS text[])) AS m"),
        {"channel": _CHANNEL, "messages": list(messages)},
    )


class Listener(threading.Thread):
    """Hears every process's messages. Both callbacks are called on this thread.

    `on_listening` is called at each (re)connection: whatever was sent before it is lost.
    """

    def __init__(
        self,
        database: Database,
        on_messages: Callable[[list[str]], object],
        on_listening: Callable[[], object],
    ) -> None:
        super().__init__(name="listener", daemon=True)
        self._arguments = postgresql_arguments(database.url)
        self._on_messages = on_messages
        self._on_listening = on_listening
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        import pg8000.native

        while not self._stopping.is_set():
            try:
                self._listen()
            except (pg8000.native.Error, OSError) as error:
                logger.warning("Not hearing from other server processes: %s", error)
                self._stopping.wait(1)

    def _listen(self) -> None:
        import pg8000.native

        arguments = dict(self._arguments)
        with contextlib.ExitStack() as stack:
            # pg8000 cannot wait for a notification, so it is lent a socket that we can watch.
            if path := arguments.pop("unix_sock", None):
                line = stack.enter_context(socket.socket(socket.AF_UNIX))
                line.settimeout(arguments["timeout"])
                line.connect(path)
            else:
                address = arguments["host"], arguments["port"]
                line = stack.enter_context(socket.create_connection(address, arguments["timeout"]))
            lent = stack.enter_context(line.dup())
            connection = stack.enter_context(pg8000.native.Connection(sock=lent, **arguments))
            connection.notifications = heard = collections.deque[tuple[int, str, str]]()
            connection.run(f"LISTEN {_CHANNEL}")
            self._on_listening()
            while not self._stopping.is_set():
                select.select([line], [], [], _LONGEST_SLEEP)
                connection.run("SELECT")
                if heard:
                    self._on_messages([message for _, _, message in heard])
                    heard.clear()
