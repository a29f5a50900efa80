"""What a visitor, a player or an organiser can ask of an event."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.competition import pairings
from barpoint.competition.values import Slot
from barpoint.formats import MatchFormat
from barpoint.match import referee
from barpoint.services import rounds
from barpoint.services.errors import Refusal, StorageError
from barpoint.services.events import entries, files, rulings
from barpoint.services.events.overview import Overview
from barpoint.services.matches import keeping
from barpoint.services.matches.lobby import Lobby
from barpoint.services.matches.service import Matches
from barpoint.services.players import Account, PlayerId
from barpoint.services.ratings import lock_results
from barpoint.services.rounds import Event, EventTerms
from barpoint.services.tasks import Tasks
from barpoint.services.times import wall_time
from barpoint.storage import accounts, events
from barpoint.storage.database import Database
from barpoint.storage.events import EventRow, PairingRow, Status, Summons

__all__ = ["Calls", "EventRow", "Events", "PairingRow", "SeenEvent", "Status", "Summons"]

MOST_UNFINISHED = 100
"""Of one organiser."""
MOST_LISTED = 200
MOST_ZIPPED = 1000
_OVERVIEWS_KEPT = 16
_BETWEEN_SWEEPS = 60  # seconds

Change = Callable[[sa.Connection, Event], PairingRow | None]
"""It may return a result, which is then stored with all that follows from it."""


class SeenEvent(NamedTuple):
    overview: Overview
    you: int | None
    organising: bool
    suspended: set[str]
    """The players who can no longer sign in. Only the organiser is told."""


class Calls(NamedTuple):
    summonses: list[Summons]
    entered: set[Status]


class Events:
    def __init__(self, database: Database, lobby: Lobby, matches: Matches, tasks: Tasks) -> None:
        self._database, self._lobby, self._matches, self._tasks = database, lobby, matches, tasks
        # A whole room of phones asks for each revision.
        self._overviews: dict[str, Overview] = {}
        self._loading, self._zipping = asyncio.Lock(), asyncio.Lock()

    def start(self) -> None:
        self._tasks.spawn(self._sweep())

    async def listed(self, player: PlayerId) -> list[tuple[EventRow, EventTerms]]:
        rows = await self._database.read(lambda c: events.of_player(c, player, MOST_LISTED))
        return [(row, EventTerms.model_validate_json(row.terms)) for row in rows]

    async def calls(self, player: PlayerId) -> Calls:
        return await self._database.read(
            lambda c: Calls(events.summonses(c, player), events.statuses_entered(c, player))
        )

    async def has_changed(self, event_id: str, seen: int) -> bool:
        return (await self._database.read(lambda c: rounds.find(c, event_id))).revision != seen

    async def seen_by(self, player: PlayerId, event_id: str) -> SeenEvent:
        overview = await self._overview(event_id)
        entrant = overview.event.entrant_of(player)

        def read(connection: sa.Connection) -> SeenEvent:
            organising = _runs(connection, player, overview.event.row)
            suspended = accounts.suspended(connection) if organising else set()
            return SeenEvent(overview, entrant.number if entrant else None, organising, suspended)

        return await self._database.read(read)

    async def standings_csv(self, event_id: str) -> bytes:
        return files.standings_csv(await self._overview(event_id))

    async def results_csv(self, event_id: str) -> bytes:
        return await asyncio.to_thread(files.results_csv, (await self._overview(event_id)).event)

    async def matches_zip(
        self, player: PlayerId, event_id: str, format: MatchFormat, round_: int | None
    ) -> bytes:
        event = (await self._overview(event_id)).event
        played = {
            match_id: f"{files.match_name(event, row)}.{format}"
            for match_id, row in event.played.items()
            if round_ in (None, row.round)
        }
        if not played:
            raise Refusal("not_found", "No match has yet been played out on this server.")
        if len(played) > MOST_ZIPPED:
            raise Refusal("too_large", f"A zip holds {MOST_ZIPPED} matches. Ask for one round.")
        async with self._zipping:
            texts = {}
            for match_id, name in played.items():
                match = await self._matches.seen_by(player, match_id)
                _, texts[name] = await self._matches.export(match, format)
            return await asyncio.to_thread(files.zipped, texts)

    async def join(self, player: PlayerId, event_id: str, name: str) -> None:
        await self._change(event_id, None, lambda c, event: entries.join(c, event, player, name))

    async def leave(self, player: PlayerId, event_id: str) -> None:
        await self._change(event_id, None, lambda c, event: entries.leave(c, event, player))

    async def create(self, by: Account, name: str, terms: EventTerms) -> str:
        row = EventRow(referee.new_match_id(), by.id, name, terms.model_dump_json(), wall_time())

        def store(connection: sa.Connection) -> None:
            if events.count_unfinished(connection, by.id) >= MOST_UNFINISHED:
                raise Refusal("too_large", f"You have {MOST_UNFINISHED} unfinished events already.")
            events.create(connection, row)

        await self._database.write(store)
        return row.id

    async def amend(self, by: Account, event_id: str, name: str, terms: EventTerms) -> None:
        def store(connection: sa.Connection, event: Event) -> None:
            if terms != event.terms:
                event.expect_open("Only its name can still be changed.")
            events.revise(connection, event_id, name=name, terms=terms.model_dump_json())

        await self._change(event_id, by, store)

    async def begin(self, by: Account, event_id: str) -> None:
        """Or take it up again, if it was stopped."""

        def store(connection: sa.Connection, event: Event) -> None:
            pairings.check_field(len(event.entrants))
            events.revise(connection, event_id, status="running")

        await self._change(event_id, by, store)

    async def stop(self, by: Account, event_id: str) -> None:
        def store(connection: sa.Connection, event: Event) -> None:
            if event.row.status not in ("running", "stopped"):
                raise Refusal("illegal", "This event is not under way.")
            events.revise(connection, event_id, status="stopped")

        await self._change(event_id, by, store)

    async def delete(self, by: Account, event_id: str) -> None:
        """Its matches stay with their players, and so do their ratings."""

        def store(connection: sa.Connection) -> None:
            if _locked(connection, event_id, by).row.status == "running":
                raise Refusal("illegal", "This event is under way. Stop it first.")
            events.delete(connection, event_id)

        await self._database.write(store)

    async def add_entrant(self, by: Account, event_id: str, name: str) -> None:
        await self._change(event_id, by, lambda c, event: entries.add(c, event, name))

    async def change_entrant(
        self, by: Account, event_id: str, number: int, name: str | None, withdrawn: bool | None
    ) -> None:
        await self._change(event_id, by, lambda c, e: entries.change(c, e, number, name, withdrawn))

    async def remove_entrant(self, by: Account, event_id: str, number: int) -> None:
        await self._change(event_id, by, lambda c, event: entries.remove(c, event, number))

    async def rule(self, by: Account, event_id: str, slot: Slot, ruling: rulings.Ruling) -> None:
        await self._change(event_id, by, lambda c, event: rulings.rule(c, event, slot, ruling))

    async def reopen(self, by: Account, event_id: str, slot: Slot) -> None:
        await self._change(event_id, by, lambda _, event: rulings.reopen(event, slot))

    async def _overview(self, event_id: str) -> Overview:
        row = await self._database.read(lambda connection: rounds.find(connection, event_id))
        async with self._loading:
            overview = self._overviews.pop(event_id, None)
            if not overview or overview.event.row.revision < row.revision:
                overview = await self._database.read(lambda c: Overview.of(rounds.load(c, row.id)))
            self._overviews[event_id] = overview
            if len(self._overviews) > _OVERVIEWS_KEPT:
                del self._overviews[next(iter(self._overviews))]
        return overview

    async def _change(self, event_id: str, by: Account | None, change: Change) -> None:
        """`by` is None for what any player may do."""

        def store(connection: sa.Connection) -> list[str]:
            result = change(connection, _locked(connection, event_id, by))
            rounds.move_on(connection, event_id, result, keeping.store_new)
            return events.unwanted_matches(connection)

        await self._call_off(await self._database.write(store))

    async def _sweep(self) -> None:
        """Call off the matches that a crash left standing after the organiser's word."""
        while True:
            with contextlib.suppress(StorageError):
                await self._call_off(await self._database.read(events.unwanted_matches))
            await asyncio.sleep(_BETWEEN_SWEEPS)

    async def _call_off(self, match_ids: list[str]) -> None:
        for match_id in match_ids:
            with contextlib.suppress(StorageError):  # the next sweep tries again
                room = await self._lobby.room(match_id, None)
                await room.commit(lambda state: None if state.result else referee.called_off(None))


def _locked(connection: sa.Connection, event_id: str, by: Account | None) -> Event:
    lock_results(connection)
    event = rounds.load(connection, event_id)
    if by and not _runs(connection, by.id, event.row):
        raise Refusal("forbidden", "Only the organiser of this event can do that.")
    return event


def _runs(connection: sa.Connection, player: str, event: EventRow) -> bool:
    """Any organiser may take over from one who no longer is one."""
    found = accounts.of_players(connection, [player, event.organiser]).values()
    able = {account.id for account in found if account.organiser and not account.suspended}
    return able == {player}
