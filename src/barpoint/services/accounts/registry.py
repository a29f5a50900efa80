"""What a host can do to accounts. Its calls block, and running servers notice within a second."""

import contextlib
from collections.abc import Iterator

import sqlalchemy as sa

from barpoint.services.accounts import holdings
from barpoint.services.accounts.passwords import code_fingerprint, new_code
from barpoint.services.errors import Refusal
from barpoint.services.names import account_name, name_key
from barpoint.services.players import Account, account_named
from barpoint.services.ratings import lock_results
from barpoint.services.times import wall_time
from barpoint.storage import accounts, door, events, sessions
from barpoint.storage.database import Database

_DAY = 24 * 60 * 60_000


def free_name(connection: sa.Connection, typed: str, own: Account | None = None) -> str:
    name = account_name(typed)
    if (holder := account_named(connection, name)) and holder != own:
        raise Refusal("name_taken", f"The name {holder.name} is taken.")
    return name


class Registry:
    def __init__(self, database: Database) -> None:
        self._database = database

    def accounts(self) -> list[tuple[Account, int | None]]:
        """Each with when it was last seen, if it has a session."""
        with self._database.transaction(writing=False) as connection:
            seen = sessions.last_seen(connection)
            return [(account, seen.get(account.id)) for account in accounts.every(connection)]

    def rename(self, name: str, new_name: str) -> str:
        with self._changing(name) as (connection, account):
            new_name = free_name(connection, new_name, account)
            accounts.change(connection, account.id, name_key=name_key(new_name))
            accounts.set_name(connection, account.id, new_name)
            holdings.rename(connection, account.id, new_name)
        return new_name

    def reset(self, name: str) -> str:
        """The password and the sessions end. Returns the recovery code, now the only way in."""
        code = new_code()
        with self._changing(name) as (connection, account):
            accounts.change(connection, account.id, password=None, recovery=code_fingerprint(code))
            sessions.end_all(connection, account.id)
        return code

    def suspend(self, name: str, suspended: bool) -> None:
        with self._changing(name) as (connection, account):
            accounts.change(connection, account.id, suspended=suspended)
            if suspended:
                sessions.end_all(connection, account.id)
            # An organiser's open page asks again only when its event has a new revision.
            lock_results(connection)
            for event in events.of_player(connection, account.id, None):
                if event.status in events.UNFINISHED:
                    events.revise(connection, event.id)

    def appoint(self, name: str, organiser: bool) -> None:
        with self._changing(name) as (connection, account):
            accounts.change(connection, account.id, organiser=organiser)

    def is_by_invitation(self) -> bool:
        with self._database.transaction(writing=False) as connection:
            return door.is_by_invitation(connection)

    def set_by_invitation(self, wanted: bool) -> None:
        with self._database.transaction() as connection:
            door.set_by_invitation(connection, wanted)

    def invite(self, uses: int, days: int) -> str:
        code = new_code()
        with self._database.transaction() as connection:
            door.invite(connection, code_fingerprint(code), uses, wall_time() + days * _DAY)
        return code

    def withdraw_invitations(self) -> None:
        with self._database.transaction() as connection:
            door.withdraw_invitations(connection)

    @contextlib.contextmanager
    def _changing(self, name: str) -> Iterator[tuple[sa.Connection, Account]]:
        with self._database.transaction() as connection:
            door.begin_change(connection)
            if (account := account_named(connection, name)) is None:
                raise Refusal("not_found", f"there is no account named {name!r}")
            yield connection, account
