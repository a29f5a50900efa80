"""Messages between the server processes that share a PostgreSQL database."""

import collections
import logging
import selectors
import threading
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from barpoint.storage.database import Database
from barpoint.storage.postgresql_url import Target

_CHANNEL = "barpoint"
# A notification that arrives with a query's answer is already buffered, and wakes nobody.
_LONGEST_SLEEP = 0.05
_RETRY_SECONDS = 1.0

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
        assert isinstance(database.place, Target)
        self._target = database.place
        self._on_messages = on_messages
        self._on_listening = on_listening
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen()
            except Exception as error:  # whatever it is, a deaf process would miss others' moves
                logger.warning("Not hearing from other server processes: %s", error)
                self._stopping.wait(_RETRY_SECONDS)

    def _listen(self) -> None:
        from barpoint.storage.postgresql import connect

        with connect(self._target) as connection, selectors.DefaultSelector() as selector:
            selector.register(connection, selectors.EVENT_READ)
            connection.notifications = heard = collections.deque[tuple[int, str, str]]()
            connection.execute_simple(f"LISTEN {_CHANNEL}")
            self._on_listening()
            while not self._stopping.is_set():
                selector.select(_LONGEST_SLEEP)
                connection.execute_simple("SELECT")
                if heard:
                    self._on_messages([message for _, _, message in heard])
                    heard.clear()
