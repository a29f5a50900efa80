"""Reads by key that share a query: after a restart, every page comes back in the same second."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

import sqlalchemy as sa

from barpoint.services.tasks import Tasks
from barpoint.storage.database import Database

T = TypeVar("T")

_MOST_KEYS = 200


class BatchedRead(Generic[T]):
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        read: Callable[[sa.Connection, Collection[str]], Mapping[str, T]],
    ) -> None:
        self._database, self._tasks, self._read = database, tasks, read
        self._waiting: list[tuple[str, asyncio.Future[T | None]]] = []
        self._reading: asyncio.Task[None] | None = None

    async def get(self, key: str) -> T | None:
        """Nothing is cached: the answer is from a query that began after this call."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        if self._reading is None or self._reading.done():
            self._reading = self._tasks.spawn(self._answer_all())
        return await answer

    async def _answer_all(self) -> None:
        while self._waiting:
            await self._let_others_join()
            batch = self._waiting[:_MOST_KEYS]
            del self._waiting[:_MOST_KEYS]
            try:
                found = await self._query({key for key, _ in batch})
            except Exception as error:
                for _, answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for key, answer in batch:
                    if not answer.cancelled():
                        answer.set_result(found.get(key))

    async def _let_others_join(self) -> None:
        """The event loop accepts one connection in each of its rounds."""
        count = 0
        while count < len(self._waiting) < _MOST_KEYS:
            count = len(self._waiting)
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    async def _query(self, keys: Collection[str]) -> Mapping[str, T]:
        return await self._database.read(lambda connection: self._read(connection, keys))
