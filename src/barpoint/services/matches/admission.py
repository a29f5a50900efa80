"""The limits on new matches, whichever way one comes about."""

import sqlalchemy as sa

from barpoint.match.state import MatchState
from barpoint.services.allowances import Allowances
from barpoint.services.errors import Refusal
from barpoint.services.limits import Limits
from barpoint.services.matches.news import Member
from barpoint.storage import matches
from barpoint.storage.database import Database


class Admission:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self._most_open = database, limits.open_matches
        hourly = limits.new_matches_per_hour
        self._creations = Allowances(hourly / 3600, hourly)

    def admit(self, address: str) -> None:
        """Count a new match against its creator's address."""
        if not self._creations.take(address):
            raise Refusal("too_fast", "Too many new matches from your address. Wait a while.")

    def check_room_for_more(self, connection: sa.Connection, player: str) -> None:
        if matches.count_open(connection, player) >= self._most_open:
            message = f"You have {self._most_open} unfinished matches. Finish or remove one first."
            raise Refusal("too_many_matches", message)

    async def admit_rematch(self, state: MatchState, member: Member) -> None:
        """An offer counts as a new match too, which also rations how often one can be made."""

        def check(connection: sa.Connection) -> None:
            self.check_room_for_more(connection, member.player)
            for color in state.rematch_offers:
                offerer = state.seats[color].player
                if offerer and matches.count_open(connection, offerer) >= self._most_open:
                    raise Refusal("illegal", "Your opponent has too many unfinished matches.")

        await self._database.read(check)
        self.admit(member.address)
