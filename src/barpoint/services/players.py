"""Which player a browser belongs to, and what that player is called."""

import hashlib
import itertools

import sqlalchemy as sa

from barpoint.match.log import Seat
from barpoint.services.batching import BatchedRead
from barpoint.services.names import name_key
from barpoint.services.tasks import Tasks
from barpoint.services.times import wall_time
from barpoint.storage import accounts, players
from barpoint.storage.accounts import Account
from barpoint.storage.database import Database
from barpoint.storage.players import PlayerId

__all__ = ["Account", "PlayerId", "Players", "account_named", "fingerprint", "seat_for"]


def fingerprint(secret: str) -> str:
    """What is stored in place of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def account_named(connection: sa.Connection, name: str) -> Account | None:
    """However the name is typed."""
    return accounts.with_key(connection, name_key(name))


def seat_for(connection: sa.Connection, player: str, typed_name: str) -> Seat:
    """A seat in an online match. An account plays under its own name, and a guest under none's."""
    if account := accounts.of_player(connection, player):
        return Seat(name=account.name, player=player, account=True)
    numbered = (f"{typed_name} ({number})" for number in itertools.count(2))
    names = itertools.chain([typed_name], numbered)
    return Seat(name=next(n for n in names if not account_named(connection, n)), player=player)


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

    async def account(self, player: PlayerId) -> Account | None:
        """None for a guest."""
        return await self._database.read(lambda connection: accounts.of_player(connection, player))
