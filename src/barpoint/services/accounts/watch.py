"""Makes this process's open pages and matches follow a change to an account, wherever it was made.

A page is identified once, when it connects, so that no move has to ask who is playing.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from barpoint.services.errors import StorageError
from barpoint.services.matches.lobby import Lobby
from barpoint.services.players import PlayerId, Players
from barpoint.storage import door
from barpoint.storage.database import Database

LOOK_SECONDS = 1.0


class Visit(NamedTuple):
    browser: str
    player: PlayerId
    changes: int | None
    """The latest that had been noticed before the player was looked up."""


class _Watched(NamedTuple):
    visit: Visit
    may_stay: Callable[[], bool]
    dismiss: Callable[[], None]


class Watch:
    def __init__(self, database: Database, players: Players, lobby: Lobby) -> None:
        self._database, self._players, self._lobby = database, players, lobby
        self._pages: set[_Watched] = set()
        self._noticed: int | None = None
        self._is_due = False
        self._looking = asyncio.Lock()

    async def identify(self, browser: str) -> Visit:
        noticed = self._noticed
        return Visit(browser, await self._players.identify(browser), noticed)

    @contextlib.contextmanager
    def over(
        self, visit: Visit, may_stay: Callable[[], bool], dismiss: Callable[[], None]
    ) -> Iterator[None]:
        """Dismiss a page once its browser is another player's, or a change ends its `may_stay`."""
        self._pages.add(page := _Watched(visit, may_stay, dismiss))
        self._is_due |= visit.changes != self._noticed
        try:
            yield
        finally:
            self._pages.discard(page)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if self._lobby.has_rooms:
                await self.look()

    async def look(self) -> None:
        async with self._looking:
            try:
                changes = await self._database.read(door.changes)
                if self._is_due or changes != self._noticed:
                    self._noticed, self._is_due = changes, False
                    await self._lobby.catch_up()
                    await asyncio.gather(*map(self._check, self._pages))
            except StorageError:
                self._is_due = True

    async def _check(self, page: _Watched) -> None:
        browser, player, _ = page.visit
        if await self._players.identify(browser) != player or not page.may_stay():
            page.dismiss()
