"""Writes to match logs. Entries that arrive during one commit share the next."""

import asyncio
import secrets
import time
from typing import Annotated, Literal, NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel, Field, TypeAdapter

from barpoint.match import log
from barpoint.match.state import MatchState
from barpoint.rules import Color
from barpoint.services import metrics
from barpoint.services.matches import keeping
from barpoint.services.matches.news import Said
from barpoint.services.times import wall_time
from barpoint.storage import matches, notifications
from barpoint.storage.database import Database
from barpoint.storage.matches import LogRow

# A commit costs as much as four actions, so the more that one held, the longer the next one waits
# for company. In seconds.
_PACE_PER_ENTRY = 0.005
_SLOWEST_PACE = 0.04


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


Message = Appended | Attending | Relayed | Alive
_read_message = TypeAdapter[Message](Annotated[Message, Field(discriminator="type")]).validate_json


def read_message(message: str) -> tuple[str, Message]:
    """The sending process, and what it says."""
    process, _, news = message.partition(" ")
    return process, _read_message(news)


class _Append(NamedTuple):
    row: LogRow
    before: MatchState
    entry: log.Entry
    after: MatchState
    done: asyncio.Future[bool]


class Journal:
    def __init__(self, database: Database) -> None:
        self.process = secrets.token_hex(4)
        self._database = database
        self._appends: list[_Append] = []
        self._news: list[Message] = []
        self._wanted = asyncio.Event()
        self._gathered = asyncio.Event()
        self._gathered.set()

    async def gather(self) -> None:
        """Wait, before deciding on an entry, for as long as its commit would wait for company.

        Entries made back to back find the processor's caches warm, and cost less.
        """
        await self._gathered.wait()

    async def append(
        self, before: MatchState, entry: log.Entry, after: MatchState, uptime: int
    ) -> bool:
        """Return once committed: False if another process took the entry's number first."""
        deadline = after.clock.deadline if after.clock else None
        text = entry.model_dump_json()
        row = LogRow(after.id, after.head, wall_time(), uptime, text, after.actor, deadline)
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._appends.append(_Append(row, before, entry, after, done))
        self._wanted.set()
        return await done

    def announce(self, news: Message) -> None:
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
            if len(appends) > 1 or self._wanted.is_set():
                pace = min(_PACE_PER_ENTRY * (len(appends) + len(news)), _SLOWEST_PACE)
                await self._wait_for_company(began + pace - time.monotonic())

    async def _wait_for_company(self, seconds: float) -> None:
        self._gathered.clear()
        try:
            await asyncio.sleep(seconds)
        finally:
            self._gathered.set()
        await asyncio.sleep(0)  # those who gathered append their entries

    async def _commit(self, appends: list[_Append], news: list[Message]) -> None:
        def write(connection: sa.Connection) -> set[str]:
            stored = matches.append(connection, [a.row for a in appends]) if appends else set()
            for row, before, entry, after, _ in appends:
                if row.match_id in stored:
                    keeping.store_consequences(connection, before, entry, after)
            if self._database.is_postgresql:
                told = [*(Appended(row=a.row) for a in appends if a.row.match_id in stored), *news]
                messages = [f"{self.process} {item.model_dump_json()}" for item in told]
                notifications.notify(connection, messages)
            return stored

        try:
            with metrics.COMMIT_SECONDS.time():
                stored = await self._database.write(write, urgent=True)
        except Exception as error:
            for append in appends:
                if not append.done.cancelled():
                    append.done.set_exception(error)
            return
        metrics.ENTRIES.inc(len(stored))
        for append in appends:
            if not append.done.cancelled():
                append.done.set_result(append.row.match_id in stored)
