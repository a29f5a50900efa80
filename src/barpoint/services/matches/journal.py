"""Writes to match logs. Entries that arrive during one commit share the next."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field, TypeAdapter

from barpoint.rules import Color
from barpoint.server.protocol.match import Said
from barpoint.services import metrics
from barpoint.services.matches import log
from barpoint.services.matches.presenting import Summary, summary_differs
from barpoint.services.matches.state import MatchState
from barpoint.services.times import wall_time
from barpoint.storage import matches, notifications
from barpoint.storage.database import Database, StorageError
from barpoint.storage.matches import LogRow, MatchRow

# Seconds between commits while more entries are waiting. A commit costs as much as two actions.
_BUSY_PACE = 0.01


class Appended(BaseModel):
    type: Literal["appended"] = "appended"
    row: LogRow


class Attending(BaseModel):
    """Who is connected to a match through the sending process."""

    type: Literal["attending"] = "attending"
    match_id: str
    colors: list[Color]
    watchers: int
    asking: bool
    """The sender wants to be told the same."""


class Relayed(BaseModel):
    type: Literal["relayed"] = "relayed"
    match_id: str
    said: Said


class Alive(BaseModel):
    type: Literal["alive"] = "alive"


News = Appended | Attending | Relayed | Alive
_read_news = TypeAdapter[News](Annotated[News, Field(discriminator="type")]).validate_json


def read_news(message: str) -> tuple[str, News]:
    """The sending process, and what it says."""
    process, _, news = message.partition(" ")
    return process, _read_news(news)


def store_new(connection: sa.Connection, state: MatchState) -> None:
    setup, summary = state.setup.model_dump_json(), Summary.of(state).model_dump_json()
    matches.create(
        connection, MatchRow(state.id, log.VERSION, setup, wall_time(), state.status, summary)
    )
    _store_seats(connection, state.id, state.seats)
    metrics.MATCHES.labels(state.setup.mode).inc()


def load(connection: sa.Connection, match_id: str) -> tuple[MatchState, list[LogRow]] | None:
    """The match as it was set up, and its log."""
    row = matches.find(connection, match_id)
    if row is None:
        return None
    if row.version > log.VERSION:
        raise StorageError("a match was stored by a newer version of barpoint")
    start = MatchState.new(row.id, log.Setup.model_validate_json(row.setup))
    return start, matches.entries(connection, match_id)


def _store_seats(connection: sa.Connection, match_id: str, seats: dict[Color, log.Seat]) -> None:
    browsers = {color.value: seat.browser for color, seat in seats.items() if seat.browser}
    matches.seat(connection, match_id, browsers)


@dataclass(frozen=True, slots=True)
class _Append:
    row: LogRow
    consequences: Callable[[sa.Connection], None]
    done: asyncio.Future[bool]


class Journal:
    def __init__(self, database: Database) -> None:
        self.process = secrets.token_hex(4)
        self._database = database
        self._appends: list[_Append] = []
        self._news: list[News] = []
        self._wanted = asyncio.Event()

    async def append(
        self, before: MatchState, entry: log.Entry, after: MatchState, uptime: int
    ) -> bool:
        """Return once committed: False if another process took the entry's number first."""

        def consequences(connection: sa.Connection) -> None:
            if summary_differs(before, after):
                summary = Summary.of(after).model_dump_json()
                matches.summarise(connection, after.id, after.status, summary)
            if isinstance(entry, log.Seated):
                _store_seats(connection, after.id, {entry.color: entry.seat})
            elif isinstance(entry, log.Rematched):
                store_new(connection, after.next_match(entry.match_id))

        actor = after.actor and after.actor.value
        row = LogRow(after.id, after.head, wall_time(), uptime, entry.model_dump_json(), actor)
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._appends.append(_Append(row, consequences, done))
        self._wanted.set()
        return await done

    def announce(self, news: News) -> None:
        """Tell the other processes, if there can be any. Lost while the database is away."""
        if self._database.is_postgresql:
            self._news.append(news)
            self._wanted.set()

    async def run(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            began = time.monotonic()
            appends, news = self._appends, self._news
            self._appends, self._news = [], []
            await self._commit(appends, news)
            if self._wanted.is_set():
                await asyncio.sleep(began + _BUSY_PACE - time.monotonic())

    async def _commit(self, appends: list[_Append], news: list[News]) -> None:
        def write(connection: sa.Connection) -> set[str]:
            stored = matches.append(connection, [a.row for a in appends]) if appends else set()
            for append in appends:
                if append.row.match_id in stored:
                    append.consequences(connection)
            if self._database.is_postgresql:
                told = [*(Appended(row=a.row) for a in appends if a.row.match_id in stored), *news]
                messages = [f"{self.process} {item.model_dump_json()}" for item in told]
                notifications.notify(connection, messages)
            return stored

        try:
            with metrics.COMMIT_SECONDS.time():
                stored = await self._database.write(write)
        except Exception as error:
            for append in appends:
                if not append.done.cancelled():
                    append.done.set_exception(error)
            return
        metrics.ENTRIES.inc(len(stored))
        for append in appends:
            if not append.done.cancelled():
                append.done.set_result(append.row.match_id in stored)
