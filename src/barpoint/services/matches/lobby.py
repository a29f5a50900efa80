"""All the matches that this process holds, and the chores that keep them true."""

import asyncio
import contextlib
import functools
import re
import time
from collections.abc import Awaitable

import sqlalchemy as sa
from pydantic import ValidationError

from barpoint.rules import Game, Position
from barpoint.server.protocol.match import EngineNotice
from barpoint.services import metrics
from barpoint.services.allowances import Allowances
from barpoint.services.errors import Refusal
from barpoint.services.lanes import EngineStatus, Lanes
from barpoint.services.limits import Limits
from barpoint.services.matches import journal, log, referee
from barpoint.services.matches.journal import Alive, Appended, Attending, Journal, Relayed
from barpoint.services.matches.room import Room, Services
from barpoint.services.matches.state import MatchState
from barpoint.services.matches.uptime import BEAT_SECONDS, Uptime
from barpoint.services.tasks import Tasks
from barpoint.services.times import wall_time
from barpoint.storage import matches, uptime
from barpoint.storage.database import Database, StorageError
from barpoint.storage.notifications import Listener

# Seconds.
_IDLE_ROOM = 60
_SILENT_PROCESS = 6
_BETWEEN_SWEEPS = 60

# Entries to replay before giving way to live matches: about two milliseconds' work.
_REPLAY_STRIDE = 16

_MATCH_ID = re.compile(r"[a-z0-9]{1,32}")


def no_such_match() -> Refusal:
    return Refusal("not_found", "There is no such match.")


def no_hints() -> Refusal:
    return Refusal("no_hints", "There are no hints during an online match.")


class Lobby:
    def __init__(self, database: Database, lanes: Lanes, tasks: Tasks, limits: Limits) -> None:
        self._services = Services(
            database, Journal(database), Uptime(database), lanes, tasks, limits
        )
        self._database, self._tasks, self._limits = database, tasks, limits
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room | StorageError | None]] = {}
        self._heard: dict[str, float] = {}
        self._creations = Allowances(
            limits.new_matches_per_hour / 3600, limits.new_matches_per_hour
        )
        self._beat_lock = asyncio.Lock()
        self._listener: Listener | None = None

    def start(self) -> None:
        self._services.lanes.on_status = self._pass_on
        self._tasks.spawn(self._services.journal.run())
        self._tasks.spawn(self._keep_time())
        self._tasks.spawn(self._expire_invitations())
        if self._database.is_postgresql:
            soon = asyncio.get_running_loop().call_soon_threadsafe
            self._listener = Listener(
                self._database, lambda heard: soon(self._hear, heard), lambda: soon(self._resync)
            )
            self._listener.start()

    async def stop(self) -> None:
        if self._listener:
            await asyncio.to_thread(self._listener.stop)

    async def was_just_in_use(self) -> bool:
        """Whether any process has held an online match in the last minute."""
        return wall_time() - await self._database.read(uptime.last_beat) < 1000 * _IDLE_ROOM

    def admit(self, address: str) -> None:
        """Count a new match against its creator's address."""
        if not self._creations.take(address):
            raise Refusal("too_fast", "Too many new matches from your address. Wait a while.")

    def check_room_for_more(self, connection: sa.Connection, browser: str) -> None:
        if matches.count_open(connection, browser) >= (limit := self._limits.open_matches):
            message = f"You have {limit} unfinished matches. Finish or remove one first."
            raise Refusal("too_many_matches", message)

    async def create(self, setup: log.Setup, browser: str) -> Room:
        state = MatchState.new(referee.new_match_id(), setup)

        def store(connection: sa.Connection) -> None:
            self.check_room_for_more(connection, browser)
            journal.store_new(connection, state)

        await self._database.write(store)
        return await self._open(state)

    async def room(self, match_id: str, browser: str | None) -> Room:
        """The match, up to date, if `browser` may see it. None stands for the server itself."""
        room = self._rooms.get(match_id)
        if room is None and _MATCH_ID.fullmatch(match_id):
            if match_id not in self._loading:
                self._loading[match_id] = self._tasks.spawn(self._load(match_id))
            loaded = await asyncio.shield(self._loading[match_id])
            if isinstance(loaded, StorageError):
                raise loaded
            room = loaded
        if room is None or (browser and not room.state.is_open_to(browser)):
            raise no_such_match()
        room.used = time.monotonic()
        if self._database.is_postgresql:
            await room.catch_up()
        return room

    async def refuse_if_live(self, browser: str, game: Game) -> None:
        """Keep a player from asking about their own online match by its position's ID."""
        boards = {game.position, game.position.flipped()}
        if Position.START in boards:
            return
        for match_id in await self._database.read(lambda c: matches.against_others(c, browser)):
            if (await self.room(match_id, browser)).state.game.position in boards:
                raise no_hints()

    async def _load(self, match_id: str) -> Room | StorageError | None:
        try:
            found = await self._database.read(lambda c: journal.load(c, match_id))
            if found is None:
                return None
            state, rows = found
            for start in range(0, len(rows), _REPLAY_STRIDE):
                state = state.replayed(rows[start : start + _REPLAY_STRIDE])
                await asyncio.sleep(0)
            return await self._open(state)
        except StorageError as error:
            return error
        finally:
            del self._loading[match_id]

    async def _open(self, state: MatchState) -> Room:
        if state.is_online and not state.result and not self._services.uptime.is_beating:
            async with self._beat_lock:
                if not self._services.uptime.is_beating:
                    await self._services.uptime.beat()
        return self._rooms.setdefault(state.id, Room(state, self._services))

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            now = time.monotonic()
            for match_id, room in list(self._rooms.items()):
                is_ticking = room.state.clock and room.state.clock.running
                if not (room.members or is_ticking) and now - room.used > _IDLE_ROOM:
                    del self._rooms[match_id]
            metrics.ROOMS.set(len(self._rooms))
            online = [room for room in self._rooms.values() if room.state.is_online]
            if not online:
                continue  # an idle server leaves the disk alone
            self._services.journal.announce(Alive())
            for process in [p for p, heard in self._heard.items() if now - heard > _SILENT_PROCESS]:
                del self._heard[process]
                for room in online:
                    room.hear(process, None)
            with contextlib.suppress(StorageError):
                async with self._beat_lock:
                    await self._services.uptime.beat()
                for room in online:
                    room.tick()

    async def _expire_invitations(self) -> None:
        def expire(state: MatchState) -> log.Entry | None:
            return referee.ABANDONED if state.status in ("inviting", "seeding") else None

        lifetime = self._limits.invitation_seconds
        while True:
            await asyncio.sleep(min(lifetime, _BETWEEN_SWEEPS))
            find = functools.partial(matches.not_begun, before=wall_time() - 1000 * lifetime)
            with contextlib.suppress(StorageError):
                for match_id in await self._database.read(find):
                    await (await self.room(match_id, None)).commit(expire)

    def _pass_on(self, status: EngineStatus) -> None:
        for room in self._rooms.values():
            if room.state.setup.mode == "computer":
                room.broadcast(EngineNotice.of(status))

    def _hear(self, messages: list[str]) -> None:
        for message in messages:
            if message.startswith(self._services.journal.process):
                continue
            try:
                process, news = journal.read_news(message)
            except ValidationError:
                continue  # from a newer version, during an upgrade
            if process not in self._heard:
                # If it was only thought dead, what it had reported is forgotten.
                for each in self._rooms.values():
                    if each.members:
                        each.take_attendance(asking=True)
            self._heard[process] = time.monotonic()
            match news:
                case Appended(row=row) if room := self._rooms.get(row.match_id):
                    self._tasks.spawn(_persist(room.catch_up(row), room))
                case Attending() if room := self._rooms.get(news.match_id):
                    room.hear(process, news)
                case Relayed() if room := self._rooms.get(news.match_id):
                    room.broadcast(news.said)

    def _resync(self) -> None:
        for room in self._rooms.values():
            self._tasks.spawn(_persist(room.catch_up(), room))
            room.take_attendance(asking=True)


async def _persist(catching_up: Awaitable[None], room: Room) -> None:
    while True:
        try:
            return await catching_up
        except StorageError:
            await asyncio.sleep(1)
            catching_up = room.catch_up()
