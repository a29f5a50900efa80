"""Meeting an opponent: invitations, the quick-match queue, and moving a seat."""

import secrets

import sqlalchemy as sa

from barpoint.match import log, referee, seating
from barpoint.match.state import MatchState
from barpoint.rules import Color, Preset
from barpoint.services import ratings
from barpoint.services.matches import keeping
from barpoint.services.matches.lobby import Lobby
from barpoint.services.matches.news import Standing
from barpoint.services.players import PlayerId, fingerprint, seat_for
from barpoint.services.times import wall_time
from barpoint.storage import queue
from barpoint.storage.database import Database

# Strangers play on a clock, so that neither can keep the other waiting for ever.
QUICK_CLOCK = log.TimeControl(reserve=120, delay=12)


class Online:
    def __init__(self, database: Database, lobby: Lobby) -> None:
        self._database = database
        self._lobby, self._admission = lobby, lobby.admission

    async def join(self, player: PlayerId, match_id: str, name: str) -> Standing:
        room = await self._lobby.room(match_id, player)
        if not room.state.colors_of(player):
            await self._database.read(lambda c: self._admission.check_room_for_more(c, player))
        if room.state.setup.rated:
            await self._database.read(lambda c: ratings.check_may_be_rated(c, player))
        seat = await self._database.read(lambda connection: seat_for(connection, player, name))
        await room.commit(lambda state: seating.joining(state, seat))
        return room.standing()

    async def issue_ticket(self, player: PlayerId, match_id: str) -> str:
        room, ticket = await self._lobby.room(match_id, player), secrets.token_urlsafe(18)
        await room.commit(lambda s: seating.ticketing(s, player, fingerprint(ticket), wall_time()))
        return ticket

    async def move_seat(self, player: PlayerId, match_id: str, ticket: str) -> Standing:
        room = await self._lobby.room(match_id, player)
        seat = await self._database.read(lambda connection: seat_for(connection, player, ""))
        await room.commit(lambda s: seating.moving(s, seat, fingerprint(ticket), wall_time()))
        return room.standing()

    async def wait(self, player: PlayerId, name: str, length: int, address: str) -> str | None:
        """Take or keep a place in the queue. Return the match, once an opponent is found."""

        def pair(connection: sa.Connection) -> str | None:
            def start_match(other_player: str, other_name: str) -> str:
                seats = {
                    Color.WHITE: seat_for(connection, other_player, other_name),
                    Color.BLACK: seat_for(connection, player, name),
                }
                setup = log.Setup(
                    mode="online",
                    length=length,
                    rules=Preset.MATCH.rules,
                    seats=seats,
                    clock=QUICK_CLOCK,
                    quick=True,
                )
                state = MatchState.new(referee.new_match_id(), setup)
                self._admission.admit(address)
                keeping.store_new(connection, state)
                return state.id

            if match_id := queue.collect(connection, player):
                return match_id
            self._admission.check_room_for_more(connection, player)
            return queue.wait(connection, player, length, name, wall_time(), start_match)

        return await self._database.write(pair)

    async def stop_waiting(self, player: PlayerId) -> str | None:
        """Return the match, if an opponent was found just before."""
        return await self._database.write(lambda connection: queue.collect(connection, player))

    async def lengths_wanted(self, player: PlayerId) -> list[int]:
        return await self._database.read(lambda c: queue.lengths_wanted(c, player, wall_time()))
