"""Signing up, in and out, and what a signed-in player can do to their account.

Each way in gives the browser a new cookie, so one that was known beforehand opens nothing.
"""

import contextlib
import secrets
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import sqlalchemy as sa

from barpoint.match import log, referee
from barpoint.match.state import MatchState
from barpoint.services.accounts import holdings
from barpoint.services.accounts.attempts import Attempt
from barpoint.services.accounts.passwords import (
    Passwords,
    check_strength,
    code_fingerprint,
    new_code,
)
from barpoint.services.accounts.registry import free_name
from barpoint.services.accounts.watch import Watch
from barpoint.services.allowances import Allowances
from barpoint.services.errors import Refusal, StorageError
from barpoint.services.limits import Limits
from barpoint.services.matches.lobby import Lobby
from barpoint.services.names import name_key
from barpoint.services.players import Account, account_named, fingerprint
from barpoint.services.times import wall_time
from barpoint.storage import accounts, door, players, seat_changes, sessions
from barpoint.storage.accounts import Secrets
from barpoint.storage.database import Database
from barpoint.storage.sessions import Session

__all__ = ["LINK_SECONDS", "Accounts", "Arrival", "Session", "session_id"]

T = TypeVar("T")

LINK_SECONDS = 180
_SEEN_TO_WITHIN = 60 * 60_000


class Arrival(NamedTuple):
    """A browser that is signing in."""

    browser: str
    new_browser: str
    """The fingerprint of the cookie that it gets if it succeeds."""
    device: str
    address: str


def session_id(browser: str) -> str:
    return fingerprint(browser)[:16]


class Accounts:
    def __init__(self, database: Database, lobby: Lobby, watch: Watch, limits: Limits) -> None:
        self._database, self._lobby, self._watch = database, lobby, watch
        self._passwords = Passwords()
        per_hour = limits.new_accounts_per_hour
        self._creations = Allowances(per_hour / 3600, per_hour)

    def close(self) -> None:
        self._passwords.close()

    async def is_by_invitation(self) -> bool:
        return await self._database.read(door.is_by_invitation)

    async def sign_up(
        self, arrival: Arrival, name: str, password: str, invitation: str
    ) -> tuple[Account, str]:
        """Returns the recovery code too."""
        invited, code = code_fingerprint(invitation), new_code()

        def check(connection: sa.Connection) -> str:
            if _account_of(connection, arrival.browser):
                raise Refusal("forbidden", "You have an account already. Sign out first.")
            is_open = not door.is_by_invitation(connection)
            if not (is_open or door.is_invited(connection, invited, wall_time())):
                raise Refusal("not_invited", "A new account needs a valid invitation.")
            return free_name(connection, name)

        def create(connection: sa.Connection) -> Account:
            kept, free = Secrets(hashed, code_fingerprint(code)), check(connection)
            door.use_invitation(connection, invited)
            return accounts.create(connection, free, name_key(free), kept, wall_time())

        await self._database.read(check)
        check_strength(password, name)
        if not self._creations.take(arrival.address):
            raise Refusal("too_fast", "Too many new accounts from your address. Wait a while.")
        hashed = await self._passwords.hash(password)
        return await self._change(lambda c: _let_in(c, arrival, create(c))), code

    async def sign_in(self, arrival: Arrival, name: str, password: str) -> Account:
        return await self._arrive(arrival, await self._prove(name, password, arrival.address))

    async def recover(
        self, arrival: Arrival, name: str, code: str, password: str
    ) -> tuple[Account, str]:
        """Set a new password, end all other sessions, and return the next recovery code."""
        next_code = new_code()

        def owner(connection: sa.Connection) -> Account:
            account = account_named(connection, name)
            kept = accounts.secrets_of(connection, account.id).recovery if account else None
            if account and kept and secrets.compare_digest(kept, code_fingerprint(code)):
                return account
            raise Refusal("wrong_code", "That is not the recovery code of that name.")

        def renew(connection: sa.Connection, account: Account) -> None:
            kept = Secrets(hashed, code_fingerprint(next_code))
            accounts.change(connection, account.id, **kept._asdict())
            sessions.end_all(connection, account.id)

        await self._database.read(owner)
        check_strength(password, name)
        hashed = await self._passwords.hash(password)
        return await self._arrive(arrival, owner, renew), next_code

    async def offer_link(self, browser: str) -> str:
        """A code that signs in one more device."""
        code, expires = secrets.token_urlsafe(18), wall_time() + 1000 * LINK_SECONDS
        await self._database.write(
            lambda connection: sessions.offer_link(connection, browser, fingerprint(code), expires)
        )
        return code

    async def linked(self, code: str) -> Account:
        return await self._database.read(lambda connection: _linked(connection, code))

    async def use_link(self, arrival: Arrival, code: str) -> Account:
        return await self._arrive(
            arrival,
            lambda connection: _linked(connection, code),
            lambda connection, _: sessions.spend_link(connection, fingerprint(code)),
        )

    async def note_seen(self, account: Account, browser: str) -> None:
        since = wall_time() - _SEEN_TO_WITHIN
        with contextlib.suppress(StorageError):
            if any(s.browser == browser and s.seen < since for s in await self.sessions(account)):
                await self._database.write(lambda c: sessions.note_seen(c, browser, wall_time()))

    async def sessions(self, account: Account) -> list[Session]:
        return await self._database.read(lambda c: sessions.of_player(c, account.id))

    async def end_session(self, account: Account, wanted: str) -> None:
        found = [s.browser for s in await self.sessions(account) if session_id(s.browser) == wanted]
        if not found:
            raise Refusal("not_found", "There is no such session.")
        await self._change(lambda connection: sessions.end(connection, found[0]))

    async def end_other_sessions(self, account: Account, browser: str) -> None:
        await self._change(lambda connection: sessions.end_all(connection, account.id, but=browser))

    async def change_password(self, account: Account, browser: str, old: str, new: str) -> None:
        """The other sessions end."""

        def write(connection: sa.Connection) -> None:
            accounts.change(connection, proven(connection).id, password=hashed)
            sessions.end_all(connection, account.id, but=browser)

        check_strength(new, account.name)
        proven = await self._prove(account.name, old, browser)
        hashed = await self._passwords.hash(new)
        await self._change(write)

    async def renew_recovery_code(self, account: Account, browser: str, password: str) -> str:
        proven, code = await self._prove(account.name, password, browser), new_code()
        await self._change(
            lambda c: accounts.change(c, proven(c).id, recovery=code_fingerprint(code))
        )
        return code

    async def delete(self, account: Account, browser: str, password: str) -> None:
        """Its unfinished online matches are conceded first."""

        def concede(state: MatchState) -> log.Entry | None:
            # An event would only make the match again. It is called off once the entrant has gone.
            if state.result or (state.setup.event and state.status != "playing"):
                return None
            return referee.entry_for(state, state.colors_of(account.id), "concede")

        def write(connection: sa.Connection) -> None:
            holdings.erase(connection, proven(connection).id)
            accounts.set_name(connection, account.id, None)

        proven = await self._prove(account.name, password, browser)
        unfinished = await self._database.read(
            lambda connection: seat_changes.ids(connection, account.id, unfinished=True)
        )
        for match_id in unfinished:
            await (await self._lobby.room(match_id, None)).commit(concede)
        while await self._database.write(lambda c: holdings.erase_some(c, proven(c).id)):
            pass
        await self._change(write)

    async def _prove(
        self, name: str, password: str, source: str
    ) -> Callable[[sa.Connection], Account]:
        """Check a password. The result gives the account, for as long as that is its password."""
        attempt = Attempt.at(name, source)
        wrong = Refusal("wrong_password", "The name or the password is wrong.")

        def stored(connection: sa.Connection) -> tuple[Account | None, str | None]:
            account = account_named(connection, name)
            return account, account and accounts.secrets_of(connection, account.id).password

        def proven(connection: sa.Connection) -> Account:
            account, now = stored(connection)
            if account is None or now != hashed:
                raise wrong
            return account

        self._passwords.check_room()
        await self._database.write(lambda connection: attempt.note(connection, wall_time()))
        _, hashed = await self._database.read(stored)
        if not await self._passwords.is_right(password, hashed):
            raise wrong
        await self._database.write(attempt.forgive)
        return proven

    async def _arrive(
        self,
        arrival: Arrival,
        proven: Callable[[sa.Connection], Account],
        spend: Callable[[sa.Connection, Account], None] = lambda *_: None,
    ) -> Account:
        def against_oneself(connection: sa.Connection) -> list[str]:
            account = _unsuspended(proven(connection))
            return seat_changes.unfinished_between(connection, arrival.browser, account.id)

        def write(connection: sa.Connection) -> Account:
            spend(connection, account := _unsuspended(proven(connection)))
            return _let_in(connection, arrival, account)

        for match_id in await self._database.read(against_oneself):
            room = await self._lobby.room(match_id, None)
            await room.commit(lambda state: None if state.result else referee.called_off(None))
        return await self._change(write)

    async def _change(self, work: Callable[[sa.Connection], T]) -> T:
        def write(connection: sa.Connection) -> T:
            door.begin_change(connection)
            return work(connection)

        result = await self._database.write(write)
        await self._watch.look()
        return result


def _let_in(connection: sa.Connection, arrival: Arrival, account: Account) -> Account:
    # Only a guest has their browser's fingerprint for an id, so no account is ever merged.
    holdings.merge(connection, arrival.browser, account.id)
    sessions.end(connection, arrival.browser)
    sessions.begin(connection, account.id, arrival.new_browser, arrival.device, wall_time())
    return account


def _account_of(connection: sa.Connection, browser: str) -> Account | None:
    return accounts.of_player(
        connection, players.of_browsers(connection, [browser]).get(browser, "")
    )


def _linked(connection: sa.Connection, code: str) -> Account:
    player = sessions.linked_player(connection, fingerprint(code), wall_time())
    if account := player and accounts.of_player(connection, player):
        return account
    raise Refusal("wrong_code", "This link has been used, or has expired.")


def _unsuspended(account: Account) -> Account:
    if account.suspended:
        raise Refusal("suspended", "This account is suspended. Ask the server's host.")
    return account
