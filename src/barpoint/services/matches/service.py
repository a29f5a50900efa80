"""What a player, or another service, can ask about matches."""

import asyncio
import collections
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, cast

from barpoint.formats import MatchFormat, MatchRecord, write_match
from barpoint.match import log, seating
from barpoint.match.records import record_of
from barpoint.match.state import MatchState, Status
from barpoint.rules import Color, Game, Roll
from barpoint.services.matches.keeping import Summary
from barpoint.services.matches.lobby import Lobby
from barpoint.services.matches.news import Member, Standing
from barpoint.services.matches.room import Room
from barpoint.services.players import PlayerId, seat_for
from barpoint.services.times import moment
from barpoint.storage import matches
from barpoint.storage.database import Database
from barpoint.storage.matches import Listing


@dataclass(frozen=True)
class SeenMatch:
    """A match as it stood when a player asked for it."""

    id: str
    game: Game
    seq: int
    mode: log.Mode
    you: list[Color]
    """The seats that the player holds."""
    finished: bool


class ListedMatch(NamedTuple):
    id: str
    mode: log.Mode
    status: Status
    summary: Summary
    result: log.Result | None
    waiting_for: Color | None
    updated: datetime


class Matches:
    def __init__(self, database: Database, lobby: Lobby) -> None:
        self._database = database
        self._lobby = lobby

    async def start(self, player: PlayerId, terms: seating.Terms, address: str) -> Standing:
        setup = seating.setup_for(terms, player)
        if terms.mode == "online":
            seat = await self._database.read(lambda c: seat_for(c, player, terms.name))
            setup = setup.model_copy(update={"seats": {terms.color: seat}})
        self._lobby.admission.admit(address)
        return (await self._lobby.create(setup, player, terms.challenged)).standing()

    async def show(self, player: PlayerId, match_id: str) -> Standing:
        return (await self._lobby.room(match_id, player)).standing()

    async def enter(self, member: Member, match_id: str) -> Room:
        """`member` is told all that happens in the room, until it leaves."""
        room = await self._lobby.room(match_id, member.player)
        room.enter(member)
        return room

    async def listed(
        self, player: PlayerId, finished: bool | None, limit: int, offset: int
    ) -> list[ListedMatch]:
        found = await self._database.read(
            lambda connection: matches.listed(connection, player, finished, limit, offset)
        )
        return [_listed(listing) for listing in found]

    async def remove(self, player: PlayerId, match_id: str) -> None:
        room = await self._lobby.room(match_id, player)
        await room.commit(lambda state: seating.leaving(state, player))
        await self._database.write(lambda connection: matches.unlist(connection, match_id, player))

    async def seen_by(self, player: PlayerId, match_id: str) -> SeenMatch:
        state = (await self._lobby.room(match_id, player)).state
        you, finished = state.colors_of(player), state.result is not None
        return SeenMatch(state.id, state.game, state.seq, state.setup.mode, you, finished)

    async def record(self, match: SeenMatch) -> MatchRecord:
        """The whole match so far. Its proof of the dice holds the seed only once it has ended."""
        state = (await self._lobby.room(match.id, None)).state
        rows = await self._database.read(lambda connection: matches.entries(connection, state.id))
        date = moment(rows[0].at).date().isoformat() if rows else ""
        entries = (log.read_entry(row.entry) for row in rows[: state.head])
        return await asyncio.to_thread(record_of, state, entries, date)

    async def export(self, match: SeenMatch, format: MatchFormat) -> tuple[str, str]:
        """A name for the file, and its text."""
        record = await self.record(match)
        name = "-".join(filter(None, ["barpoint", record.info.date, match.id[:4]]))
        return f"{name}.{format}", await asyncio.to_thread(write_match, record, format)

    async def note_help(self, match: SeenMatch, color: Color) -> None:
        """Keep in an unfinished match that `color` has had help."""

        def note(state: MatchState) -> log.Entry | None:
            return None if state.result or color in state.helped else log.Helped(color=color)

        await (await self._lobby.room(match.id, None)).commit(note)

    async def throws(
        self, player: PlayerId, match_id: str
    ) -> tuple[MatchState, list[tuple[int, int]]]:
        """A match, and each throw that led to it."""
        state = (await self._lobby.room(match_id, player)).state
        rows = await self._database.read(lambda connection: matches.entries(connection, match_id))
        texts = [row.entry for row in rows[: state.head] if row.entry.startswith(log.THROWN)]
        return state, [log.Thrown.model_validate_json(text).dice for text in texts]

    async def roll_counts(self, player: PlayerId) -> collections.Counter[tuple[Roll, bool]]:
        """By roll, and whether it was the player's own. Throws for the start are left out."""
        counts = collections.Counter[tuple[Roll, bool]]()
        found = await self._database.read(lambda c: matches.count_entries(c, player, log.THROWN))
        for text, is_own, count in found:
            if not (thrown := log.Thrown.model_validate_json(text)).opening:
                counts[Roll(*thrown.dice), is_own] += count
        return counts


def _listed(row: Listing) -> ListedMatch:
    result = {"winner": row.winner, "ending": row.ending}
    return ListedMatch(
        id=row.id,
        mode=cast(log.Mode, row.mode),
        status=cast(Status, row.status),
        summary=Summary.model_validate_json(row.summary),
        result=log.Result.model_validate(result) if row.ending else None,
        waiting_for=Color(row.waiting_for) if row.waiting_for else None,
        updated=moment(row.updated),
    )
