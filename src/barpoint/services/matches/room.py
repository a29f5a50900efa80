"""A match's one owner in this process: it takes commands in order, and tells the pages."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from barpoint.evaluation import Evaluator, Limit
from barpoint.match import correspondence, log, referee, seating
from barpoint.match.state import MatchState
from barpoint.rules import Action, Color, Game
from barpoint.services.errors import Refusal, StorageError
from barpoint.services.lanes import Lanes
from barpoint.services.limits import Limits
from barpoint.services.matches import keeping
from barpoint.services.matches.admission import Admission
from barpoint.services.matches.attendance import Attendance
from barpoint.services.matches.journal import Attending, Journal, Relayed
from barpoint.services.matches.news import Member, News, Presence, Said, Snapshot, Standing, Update
from barpoint.services.matches.uptime import Uptime
from barpoint.services.tasks import Tasks
from barpoint.storage import matches
from barpoint.storage.database import Database
from barpoint.storage.matches import LogRow

logger = logging.getLogger(__name__)

# Milliseconds for both players of a quick match to reach its page.
QUICK_ARRIVAL = 15_000


@dataclass(frozen=True)
class Surroundings:
    """What all the rooms of a process share."""

    database: Database
    journal: Journal
    uptime: Uptime
    lanes: Lanes
    tasks: Tasks
    limits: Limits
    admission: Admission


class Room:
    def __init__(self, state: MatchState, surroundings: Surroundings) -> None:
        self.state = state
        self.members: set[Member] = set()
        self.used = time.monotonic()
        self._shared = surroundings
        self._opened = surroundings.uptime.now()
        self._attendance = Attendance(self._opened)
        self._claimants: list[Color] = []
        self._lock = asyncio.Lock()
        self._driver: asyncio.Task[None] | None = None

    def standing(self) -> Standing:
        return Standing(self.state, self._shared.uptime.now(), self._may_claim())

    def broadcast(self, news: News) -> None:
        for member in self.members:
            member.tell(news)

    def enter(self, member: Member) -> None:
        member.tell(Snapshot(self.standing()))
        if self.state.setup.mode == "computer":
            self._shared.lanes.start()
            member.tell(self._shared.lanes.status)
        self.members.add(member)
        self.take_attendance(asking=len(self.members) == 1)
        self._drive()

    def leave(self, member: Member) -> None:
        self.members.discard(member)
        self.used = time.monotonic()
        self.take_attendance()
        if seating.unpledging(self.state, member.player):
            self._shared.tasks.spawn(self._unpledge(member.player))

    async def gather(self) -> None:
        """Call it before reading a command, so that a busy server takes many in one go."""
        await self._shared.journal.gather()

    async def commit(self, decide: Callable[[MatchState], log.Entry | None]) -> None:
        """Append the entry that `decide` makes of the latest state, if it makes one."""
        async with self._lock:
            while entry := decide(before := self.state):
                now = self._shared.uptime.now()
                after = before.apply(entry, now)
                try:
                    is_first = await self._shared.journal.append(before, entry, after, now)
                except StorageError:
                    self._shared.uptime.pause()
                    raise
                if is_first:
                    if after.status != before.status:
                        # The whole id would be an invitation to whoever reads the log.
                        label = after.id[:4], after.setup.mode
                        logger.info("Match %s... (%s) is %s", *label, after.status)
                    self._advance(after)
                    return
                await self._catch_up()

    async def act(
        self, member: Member, seq: int, request: referee.Request, color: Color | None = None
    ) -> None:
        """`color` names the seat that acts, for a player who holds both."""

        def check(state: MatchState) -> list[Color]:
            colors = [each for each in state.colors_of(member.player) if color in (None, each)]
            referee.check(state, colors, seq, request, may_claim=self._claim_in(colors) == 0)
            return colors

        def decide(state: MatchState) -> log.Entry:
            colors = check(state)
            is_alone = colors[0].opponent not in self._attendance.connected
            entry = referee.entry_for(state, colors, request, is_alone=is_alone)
            # A late move loses on time, but one who is late to be ready may still concede.
            return entry if state.actor is None else self._timeout(state) or entry

        if request == "rematch":
            check(self.state)
            await self._shared.admission.admit_rematch(self.state, member)
        if request != "auto_play":
            await self.commit(decide)
            return
        check(self.state)
        game = self.state.game
        play = await self._shared.lanes.move(lambda engine: _best_play(engine, game))
        await self.commit(lambda state: referee.engine_entry(state, play) if check(state) else None)

    async def pledge(self, player: str, digest: str) -> None:
        await self.commit(lambda state: seating.pledging(state, player, digest))

    async def contribute(self, player: str, entropy: str) -> None:
        await self.commit(lambda state: seating.contributing(state, player, entropy))

    def say(self, player: str, phrase: str) -> None:
        colors = self.state.colors_of(player)
        if not (colors and self.state.is_online):
            raise Refusal("forbidden", "Only the players of an online match can say something.")
        said = Said(color=colors[0], phrase=phrase)
        self.broadcast(said)
        self._shared.journal.announce(Relayed(match_id=self.state.id, said=said))

    async def catch_up(self, row: LogRow | None = None) -> None:
        """Take in what other processes have appended. `row` spares a query if it is the next."""
        async with self._lock:
            if row is None or row.seq > self.state.head + 1:
                await self._catch_up()
            elif row.seq > self.state.head:
                self._advance(keeping.replayed(self.state, row))

    def tick(self) -> None:
        """Act on the passing of time."""
        if self._timeout(self.state):
            self._drive()
        self._offer_claims()

    def show_time(self) -> None:
        """Pages count down by themselves, so they are told when time stalls and when it resumes."""
        if self.state.is_online and self.state.status == "playing":
            self.broadcast(Update(self.standing(), None))
            self._show_attendance()

    def take_attendance(self, *, asking: bool = False) -> None:
        if self.state.is_online:
            self._shared.journal.announce(self._here(asking))
            self._show_attendance()

    def hear(self, process: str, report: Attending | None) -> None:
        """Another process reports who is connected through it; None when it has gone silent."""
        if report:
            self._attendance.elsewhere[process] = report
            if report.asking and self.members:
                self._shared.journal.announce(self._here(asking=False))
        elif not self._attendance.elsewhere.pop(process, None):
            return
        self._show_attendance()

    async def _unpledge(self, player: str) -> None:
        with contextlib.suppress(StorageError):
            await self.commit(lambda state: seating.unpledging(state, player))

    async def _catch_up(self) -> None:
        match_id, head = self.state.id, self.state.head
        for row in await self._shared.database.read(lambda c: matches.entries(c, match_id, head)):
            self._advance(keeping.replayed(self.state, row))

    def _advance(self, state: MatchState) -> None:
        before, self.state = self.state, state
        is_event = len(state.events) > len(before.events)
        self.broadcast(Update(self.standing(), state.events[-1] if is_event else None))
        if state.seats is not before.seats or state.status != before.status:
            self.take_attendance()
        self._drive()

    def _here(self, asking: bool) -> Attending:
        seats = [self.state.colors_of(player) for player in {m.player for m in self.members}]
        return Attending(
            match_id=self.state.id,
            colors=[color for colors in seats for color in colors],
            watchers=seats.count([]),
            asking=asking,
        )

    def _show_attendance(self) -> None:
        attendance, uptime = self._attendance, self._shared.uptime
        attendance.recount(self._here(asking=False), uptime.now())
        is_stalled = uptime.is_stalled and self.state.status == "playing"
        for member in self.members:
            claim_in = self._claim_in(self.state.colors_of(member.player))
            member.tell(Presence(attendance.connected, attendance.watchers, claim_in, is_stalled))
        self._offer_claims()

    def _claim_in(self, colors: list[Color]) -> int | None:
        state = self.state
        is_timed = state.clock or state.setup.days
        if not (colors and state.is_online and state.status == "playing") or is_timed:
            return None
        absence = self._attendance.absence(colors[0].opponent, self._shared.uptime.now())
        wait = 1000 * self._shared.limits.claim_after_seconds
        return None if absence is None else max(0, wait - absence)

    def _may_claim(self) -> list[Color]:
        if self.state.clock or len(self._attendance.connected) == 2:
            return []
        return [color for color in Color if self._claim_in([color]) == 0]

    def _offer_claims(self) -> None:
        """The right to claim comes and goes without any entry in the log."""
        if (claimants := self._may_claim()) != self._claimants:
            self._claimants = claimants
            self.broadcast(Update(self.standing(), None))

    def _timeout(self, state: MatchState) -> log.Entry | None:
        now = self._shared.uptime.now()
        if state.setup.quick and state.status == "seeding" and now > self._opened + QUICK_ARRIVAL:
            return seating.expiring(state)
        return referee.timeout(state, now)

    def _computer_level(self) -> int | None:
        return self.state.seats[actor].level if (actor := self.state.actor) else None

    def _is_own_turn(self) -> bool:
        state = self.state
        return not state.result and bool(
            state.tied
            or self._computer_level()
            or self._timeout(state)
            or (state.setup.days and correspondence.forced(state))
        )

    def _drive(self) -> None:
        if self._is_own_turn() and (self._driver is None or self._driver.done()):
            self._driver = self._shared.tasks.spawn(self._take_own_turns())

    async def _take_own_turns(self) -> None:
        """Make the entries that no person asks for: the computer's, forced ones and timeouts."""
        reported = None
        while self._is_own_turn():
            try:
                await self._take_own_turn()
            except (Refusal, StorageError) as error:
                if str(error) != reported:
                    reported = str(error)
                    self.broadcast(error)
                if not self.members:
                    return
                await asyncio.sleep(1)

    async def _take_own_turn(self) -> None:
        state, action = self.state, None
        if level := self._computer_level():
            action = await self._shared.lanes.move(lambda e: _decision(e, level, state))
        elif not state.tied:
            await self.commit(correspondence.forced if state.setup.days else self._timeout)
            return
        # An answer to a position that has moved on is dropped.
        await self.commit(lambda s: referee.engine_entry(s, action) if s.seq == state.seq else None)


def _decision(engine: Evaluator, level: int, state: MatchState) -> Action | None:
    from barpoint.engine import Computer, Level

    return Computer(engine, Level(level)).act(state.game, may_resign=not state.resignation_refused)


def _best_play(engine: Evaluator, game: Game) -> Action:
    return engine.rank_plays(game, Limit(plies=2))[0].play
