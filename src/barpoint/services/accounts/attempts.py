"""The limit on guessing passwords. It is kept in the database, so all processes share it."""

from typing import NamedTuple

import sqlalchemy as sa

from barpoint.services.errors import Refusal
from barpoint.services.names import name_key
from barpoint.services.players import fingerprint
from barpoint.storage import door

WINDOW_MINUTES = 15
AT_ONE_NAME = 10
AT_ALL_NAMES = 200
# From all sources together. Past it each source has one try, so the owner is never shut out.
UNDER_SIEGE = 50


class Attempt(NamedTuple):
    name: str
    source: str

    @staticmethod
    def at(name: str, source: str) -> "Attempt":
        """`source` is an address, or the browser of a player who is signed in already."""
        # A password is sometimes typed in the name's field.
        return Attempt(fingerprint(name_key(name)), fingerprint(source))

    def note(self, connection: sa.Connection, now: int) -> None:
        """Before the password is checked, so that guesses made all at once count too."""
        since = now - WINDOW_MINUTES * 60_000
        door.hold_attempts(connection, since)
        made = door.count_attempts(connection, self.name, self.source)
        allowed = 1 if made.at_name >= UNDER_SIEGE else AT_ONE_NAME
        if made.both >= allowed or made.from_source >= AT_ALL_NAMES:
            advice = f"Wait {WINDOW_MINUTES} minutes, or use your recovery code."
            raise Refusal("too_many_attempts", f"Too many wrong passwords. {advice}")
        door.add_attempt(connection, self.name, self.source, now)

    def forgive(self, connection: sa.Connection) -> None:
        door.forgive_attempts(connection, self.name, self.source)
