"""Which player a browser belongs to."""

import hashlib

from barpoint.services.batching import BatchedRead
from barpoint.services.tasks import Tasks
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

    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database = database
        self._known = BatchedRead(database, tasks, players.of_browsers)

    async def identify(self, browser: str) -> PlayerId:
        """Stores nothing: a newcomer gets the id that `enrol` would give them."""
        return await self._known.get(browser) or PlayerId(browser)

    async def enrol(self, browser: str) -> PlayerId:
        """The player, with a row that what they come to own can point at."""
        return await self._known.get(browser) or await self._database.write(
            lambda connection: players.enrol(connection, browser, wall_time())
        )
