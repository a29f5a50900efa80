"""All the matches that this process holds, and the chores that keep them true."""

import asyncio
import contextlib
import re
import time
from collections.abc import Awaitable

import sqlalchemy as sa
from pydantic import ValidationError

from barpoint.match import log, referee, seating
from barpoint.match.state import MatchState
from barpoint.services import metrics, ratings
from barpoint.services.batching import BatchedRead
from barpoint.services.errors import Refusal, StorageError
from barpoint.services.lanes import EngineStatus, Lanes
from barpoint.services.limits import Limits
from barpoint.services.matches import challenges, journal, keeping
from barpoint.services.matches.admission import Admission
from barpoint.services.matches.journal import Alive, Appended, Attending, Journal, Relayed
from barpoint.services.matches.room import Room, Surroundings
from barpoint.services.matches.uptime import BEAT_SECONDS, Uptime
from barpoint.services.tasks import Tasks
from barpoint.services.times import wall_time
from barpoint.storage import deadlines, matches, postings, uptime
from barpoint.storage.database import Database
from barpoint.storage.notifications import Listener

# Seconds.
_IDLE_ROOM = 60
_SILENT_PROCESS = 6
_BETWEEN_SWEEPS = 60

_MATCH_ID = re.compile(r"[a-z0-9]{1,32}")


class Lobby:
    def __init__(self, database: Database, lanes: Lanes, tasks: Tasks, limits: Limits) -> None:
        self._journal, self._uptime, self._lanes = Journal(database), Uptime(database), lanes
        self.admission = Admission(database, limits)
        self._surroundings = Surroundings(
            database, self._journal, self._uptime, lanes, tasks, limits, self.admission
        )
        self._database, self._tasks, self._limits = database, tasks, limits
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room | StorageError | None]] = {}
        self._heard: dict[str, float] = {}
        self._stored = BatchedRead(database, tasks, keeping.load)
        self._heads = BatchedRead(database, tasks, matches.heads)
        self._resuming = asyncio.Lock()
        self._first_beat: asyncio.Task[None] | None = None
        self._listener: Listener | None = None

    def start(self) -> None:
        self._lanes.on_status = self._pass_on
        self._tasks.spawn(self._journal.run())
        self._tasks.spawn(self._keep_time())
        self._tasks.spawn(self._tell_of_stalls())
        self._tasks.spawn(self._sweep())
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
        seen, _ = await self._database.read(uptime.last_beat)
        return wall_time() - seen < 1000 * _IDLE_ROOM

    async def create(self, setup: log.Setup, player: str, challenged: str | None = None) -> Room:
        state = MatchState.new(referee.new_match_id(), setup)

        def store(connection: sa.Connection) -> None:
            self.admission.check_room_for_more(connection, player)
            if setup.rated:
                ratings.check_may_be_rated(connection, player)
            if setup.public:
                challenges.check_room_in_lobby(connection, player)
            addressee = challenged and challenges.addressee(connection, player, challenged)
            keeping.store_new(connection, state)
            if addressee:
                postings.add(connection, state.id, addressee, wall_time())

        await self._database.write(store)
        return await self._open(state)

    async def room(self, match_id: str, player: str | None) -> Room:
        """The match, up to date, if `player` may see it. None stands for the server itself."""
        room = self._rooms.get(match_id)
        if room is None and _MATCH_ID.fullmatch(match_id):
            if match_id not in self._loading:
                self._loading[match_id] = self._tasks.spawn(self._load(match_id))
            loaded = await asyncio.shield(self._loading[match_id])
            if isinstance(loaded, StorageError):
                raise loaded
            room = loaded
        if room and self._database.is_postgresql:
            await self._catch_up(room)
        if room is None or (player and not room.state.is_open_to(player)):
            raise Refusal("not_found", "There is no such match.")
        room.used = time.monotonic()
        return room

    @property
    def has_rooms(self) -> bool:
        return bool(self._rooms)

    async def catch_up(self) -> None:
        """Take in what was appended to any match outside its room, as a change of account does."""
        if self._loading:
            await asyncio.wait(self._loading.values())
        await asyncio.gather(*map(self._catch_up, self._rooms.values()))

    async def _catch_up(self, room: Room) -> None:
        if await self._heads.get(room.state.id) != room.state.head:
            await room.catch_up()

    async def _load(self, match_id: str) -> Room | StorageError | None:
        try:
            stored = await self._stored.get(match_id)
            if not isinstance(stored, keeping.Stored):
                return stored
            state, unsaved = await keeping.replay(stored)
            if unsaved:
                self._tasks.spawn(self._store_checkpoint(unsaved))
            return await self._open(state)
        except StorageError as error:
            return error
        finally:
            del self._loading[match_id]

    async def _store_checkpoint(self, state: MatchState) -> None:
        with contextlib.suppress(StorageError):
            await self._database.write(lambda c: keeping.store_checkpoint(c, state))

    async def _open(self, state: MatchState) -> Room:
        if state.is_online and not state.result and not self._uptime.is_beating:
            async with self._resuming:
                if self._first_beat is None or self._first_beat.done():
                    await self._uptime.recall()
                    self._first_beat = self._tasks.spawn(self._beat([]))
        return self._rooms.setdefault(state.id, Room(state, self._surroundings))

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
            self._journal.announce(Alive())
            for process in [p for p, heard in self._heard.items() if now - heard > _SILENT_PROCESS]:
                del self._heard[process]
                for room in online:
                    room.hear(process, None)
            await self._beat(online)

    async def _tell_of_stalls(self) -> None:
        """Apart from `_keep_time`, which waits for as long as the database does."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            is_in_use = any(room.state.is_online for room in self._rooms.values())
            if self._uptime.look(is_in_use=is_in_use):
                for room in self._rooms.values():
                    room.show_time()

    async def _beat(self, rooms: list[Room]) -> None:
        with contextlib.suppress(StorageError):
            await self._uptime.beat()
            for room in rooms:
                room.tick()

    async def _sweep(self) -> None:
        """End the matches whose time is up although nobody has them open."""
        lifetime = self._limits.invitation_seconds

        def overdue(connection: sa.Connection) -> list[str]:
            before = wall_time() - 1000 * lifetime
            invitations = matches.not_begun(connection, before, but=deadlines.MATCH_IDS)
            return invitations + matches.out_of_time(connection, self._uptime.now())

        while True:
            await asyncio.sleep(min(lifetime, _BETWEEN_SWEEPS))
            with contextlib.suppress(StorageError):
                for match_id in await self._database.read(overdue):
                    await self._end_if_due(match_id)

    async def _end_if_due(self, match_id: str) -> None:
        with contextlib.suppress(StorageError):  # one that cannot be read must not stop the rest
            room = await self.room(match_id, None)
            await room.commit(seating.expiring)
            room.tick()

    def _pass_on(self, status: EngineStatus) -> None:
        for room in self._rooms.values():
            if room.state.setup.mode == "computer":
                room.broadcast(status)

    def _hear(self, messages: list[str]) -> None:
        for message in messages:
            if message.startswith(self._journal.process):
                continue
            try:
                process, news = journal.read_message(message)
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
