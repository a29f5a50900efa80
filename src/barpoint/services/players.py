"""Which player a browser belongs to."""

import hashlib

from barpoint.services.times import wall_time
from barpoint.storage import players
from barpoint.storage.database import Database
from barpoint.storage.players import PlayerId

__all__ = ["PlayerId", "Players", "fingerprint"]


def fingerprint(secret: str) -> str:
    """What is stored in place of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Players:
    """A `browser` is the fingerprint of a cookie."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def identify(self, browser: str) -> PlayerId:
        """Stores nothing: a newcomer gets the id that `enrol` would give them."""
        return await self._known(browser) or PlayerId(browser)

    async def enrol(self, browser: str) -> PlayerId:
        """The player, with a row that what they come to own can point at."""
        return await self._known(browser) or await self._database.write(
            lambda connection: players.enrol(connection, browser, wall_time())
        )

    async def _known(self, browser: str) -> PlayerId | None:
        return await self._database.read(lambda connection: players.of_browser(connection, browser))
