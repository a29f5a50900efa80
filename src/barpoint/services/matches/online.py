"""Meeting an opponent: invitations, the quick-match queue, and moving a seat."""

import secrets

import sqlalchemy as sa

from barpoint.competition.matchmaking import Seeker, opponent_for
from barpoint.match import log, referee, seating
from barpoint.match.state import MatchState
from barpoint.rules import Color, Preset
from barpoint.services import ratings
from barpoint.services.matches import challenges, keeping
from barpoint.services.matches.lobby import Lobby
from barpoint.services.matches.news import Standing
from barpoint.services.players import PlayerId, fingerprint, seat_for
from barpoint.services.times import wall_time
from barpoint.storage import queue
from barpoint.storage.database import Database
from barpoint.storage.queue import Place
from barpoint.storage.ratings import of_players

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
            await self._database.read(lambda c: challenges.check_may_accept(c, match_id, player))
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

    async def wait(
        self, player: PlayerId, name: str, length: int, address: str, *, rated: bool = False
    ) -> str | None:
        """Take or keep a place in the queue. Return the match, once an opponent is found."""

        def pair(connection: sa.Connection) -> str | None:
            now, held = wall_time(), queue.collect(connection, player)
            if held and held.match_id:
                return held.match_id
            self._admission.check_room_for_more(connection, player)
            if rated:
                ratings.check_may_be_rated(connection, player)
            since = held.since if held and now - held.seen <= queue.PATIENCE else now
            own = Place(player, length, name, now, since, rated)
            if not (other := _opponent(connection, own)):
                queue.add(connection, own)
                return None
            setup = log.Setup(
                mode="online",
                length=length,
                rules=Preset.MATCH.rules,
                seats={
                    Color.WHITE: seat_for(connection, other.player, other.name),
                    Color.BLACK: seat_for(connection, player, name),
                },
                clock=QUICK_CLOCK,
                quick=True,
                public=True,
                # Two queues would leave a small club's players waiting side by side.
                rated=own.rated and other.rated,
            )
            state = MatchState.new(referee.new_match_id(), setup)
            self._admission.admit(address)
            keeping.store_new(connection, state)
            queue.send(connection, other.player, state.id)
            return state.id

        return await self._database.write(pair)

    async def stop_waiting(self, player: PlayerId) -> str | None:
        """Return the match, if an opponent was found just before."""
        held = await self._database.write(lambda connection: queue.collect(connection, player))
        return held.match_id if held else None

    async def lengths_wanted(self, player: PlayerId) -> list[int]:
        return await self._database.read(lambda c: queue.lengths_wanted(c, player, wall_time()))


def _opponent(connection: sa.Connection, own: Place) -> Place | None:
    """A guest counts as a new account does."""
    others = {place.player: place for place in queue.waiting(connection, own.length, own.seen)}
    rating = of_players(connection, [own.player, *others])

    def seeker(place: Place) -> Seeker:
        return Seeker(place.player, rating[place.player].points, (own.seen - place.since) / 1000)

    chosen = opponent_for(seeker(own), map(seeker, others.values()))
    return others[chosen.player] if chosen else None
