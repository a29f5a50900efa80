"""A match's one owner in this process: it takes commands in order, and tells the pages."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from barpoint.errors import BarpointError
from barpoint.evaluation import Evaluator
from barpoint.rules import Action, Color, Game
from barpoint.server.problems import problem_of
from barpoint.server.protocol import Model
from barpoint.server.protocol.commands import Act, Phrase
from barpoint.server.protocol.match import EngineNotice, MatchView, Presence, Refused, Said, Update
from barpoint.services.errors import Refusal
from barpoint.services.lanes import Lanes
from barpoint.services.limits import Limits
from barpoint.services.matches import log, referee
from barpoint.services.matches.attendance import Attendance, Member
from barpoint.services.matches.journal import Attending, Journal, Relayed
from barpoint.services.matches.presenting import match_view, snapshot_json
from barpoint.services.matches.state import MatchState
from barpoint.services.matches.uptime import Uptime
from barpoint.services.tasks import Tasks
from barpoint.storage import matches
from barpoint.storage.database import Database, StorageError
from barpoint.storage.matches import LogRow

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Services:
    database: Database
    journal: Journal
    uptime: Uptime
    lanes: Lanes
    tasks: Tasks
    limits: Limits


class Room:
    def __init__(self, state: MatchState, services: Services) -> None:
        self.state = state
        self.members: set[Member] = set()
        self.used = time.monotonic()
        self._services = services
        self._attendance = Attendance(services.uptime.now())
        self._claimants: list[Color] = []
        self._lock = asyncio.Lock()
        self._driver: asyncio.Task[None] | None = None

    def view(self, browser: str) -> MatchView:
        return self._view(self.state.colors_of(browser))

    def send_snapshot(self, member: Member) -> None:
        member.send(snapshot_json(self.state, self.view(member.browser)))

    def broadcast(self, message: Model) -> None:
        text = message.model_dump_json()
        for member in self.members:
            member.send(text)

    def enter(self, member: Member) -> None:
        self.send_snapshot(member)
        if self.state.setup.mode == "computer":
            self._services.lanes.start()
            member.send(EngineNotice.of(self._services.lanes.status).model_dump_json())
        self.members.add(member)
        self.take_attendance(asking=len(self.members) == 1)
        self._drive()

    def leave(self, member: Member) -> None:
        self.members.discard(member)
        self.used = time.monotonic()
        self.take_attendance()

    async def commit(self, decide: Callable[[MatchState], log.Entry | None]) -> None:
        """Append the entry that `decide` makes of the latest state, if it makes one."""
        async with self._lock:
            while entry := decide(before := self.state):
                now = self._services.uptime.now()
                after = before.apply(entry, now)
                try:
                    is_first = await self._services.journal.append(before, entry, after, now)
                except StorageError:
                    self._services.uptime.pause()
                    raise
                if is_first:
                    if after.status != before.status:
                        # The whole id would be an invitation to whoever reads the log.
                        label = after.id[:4], after.setup.mode
                        logger.info("Match %s... (%s) is %s", *label, after.status)
                    self._advance(after)
                    return
                await self._catch_up()

    async def act(self, browser: str, command: Act) -> None:
        def check(state: MatchState) -> list[Color]:
            colors = state.colors_of(browser)
            may_claim = self._claim_in(colors) == 0
            referee.check(state, colors, command.seq, command.action.type, may_claim=may_claim)
            return colors

        def decide(state: MatchState) -> log.Entry:
            colors = check(state)
            return self._timeout(state) or referee.entry_for(state, colors, command.action)

        if command.action.type != "auto_play":
            await self.commit(decide)
            return
        check(self.state)
        game = self.state.game
        play = await self._services.lanes.move(lambda engine: _best_play(engine, game))
        await self.commit(lambda state: referee.engine_entry(state, play) if check(state) else None)

    def say(self, browser: str, phrase: Phrase) -> None:
        colors = self.state.colors_of(browser)
        if not (colors and self.state.is_online):
            raise Refusal("forbidden", "Only the players of an online match can say something.")
        said = Said(color=colors[0], phrase=phrase)
        self.broadcast(said)
        self._services.journal.announce(Relayed(match_id=self.state.id, said=said))

    async def catch_up(self, row: LogRow | None = None) -> None:
        """Take in what other processes have appended. `row` spares a query if it is the next."""
        async with self._lock:
            if row is None or row.seq > self.state.head + 1:
                await self._catch_up()
            elif row.seq > self.state.head:
                self._advance(self.state.replayed([row]))

    def tick(self) -> None:
        """Act on the passing of time."""
        if self._timeout(self.state):
            self._drive()
        self._offer_claims()

    def take_attendance(self, *, asking: bool = False) -> None:
        if self.state.is_online:
            self._services.journal.announce(self._here(asking))
            self._show_attendance()

    def hear(self, process: str, report: Attending | None) -> None:
        """Another process reports who is connected through it; None when it has gone silent."""
        if report:
            self._attendance.elsewhere[process] = report
            if report.asking and self.members:
                self._services.journal.announce(self._here(asking=False))
        elif not self._attendance.elsewhere.pop(process, None):
            return
        self._show_attendance()

    def _view(self, colors: list[Color]) -> MatchView:
        now = self._services.uptime.now()
        return match_view(self.state, colors, now, may_claim=self._claim_in(colors) == 0)

    async def _catch_up(self) -> None:
        match_id, head = self.state.id, self.state.head
        for row in await self._services.database.read(lambda c: matches.entries(c, match_id, head)):
            self._advance(self.state.replayed([row]))

    def _advance(self, state: MatchState) -> None:
        before, self.state = self.state, state
        self._send_each(lambda colors: Update(view=self._view(colors), event=state.event))
        if state.seats is not before.seats or state.status != before.status:
            self.take_attendance()
        self._drive()

    def _send_each(self, message_for: Callable[[list[Color]], Model]) -> None:
        texts: dict[tuple[Color, ...], str] = {}
        for member in self.members:
            colors = self.state.colors_of(member.browser)
            if (key := tuple(colors)) not in texts:
                texts[key] = message_for(colors).model_dump_json()
            member.send(texts[key])

    def _here(self, asking: bool) -> Attending:
        seats = [self.state.colors_of(browser) for browser in {m.browser for m in self.members}]
        return Attending(
            match_id=self.state.id,
            colors=[color for colors in seats for color in colors],
            watchers=seats.count([]),
            asking=asking,
        )

    def _show_attendance(self) -> None:
        attendance = self._attendance
        attendance.recount(self._here(asking=False), self._services.uptime.now())
        self._send_each(
            lambda colors: Presence(
                connected=attendance.connected,
                watchers=attendance.watchers,
                claim_in=self._claim_in(colors),
            )
        )
        self._offer_claims()

    def _claim_in(self, colors: list[Color]) -> int | None:
        state = self.state
        if not (colors and state.is_online and state.status == "playing") or state.clock:
            return None
        absence = self._attendance.absence(colors[0].opponent, self._services.uptime.now())
        wait = 1000 * self._services.limits.claim_after_seconds
        return None if absence is None else max(0, wait - absence)

    def _offer_claims(self) -> None:
        """`MatchView.can` gains and loses "claim" without any entry in the log."""
        claimants = [color for color in Color if self._claim_in([color]) == 0]
        if claimants != self._claimants:
            self._claimants = claimants
            self._send_each(lambda colors: Update(view=self._view(colors), event=None))

    def _timeout(self, state: MatchState) -> log.Entry | None:
        return referee.timeout(state, self._services.uptime.now())

    def _computer_level(self) -> int | None:
        return self.state.seats[self.state.actor].level if self.state.actor else None

    def _is_own_turn(self) -> bool:
        state = self.state
        return not state.result and bool(
            state.tied or self._computer_level() or self._timeout(state)
        )

    def _drive(self) -> None:
        if self._is_own_turn() and (self._driver is None or self._driver.done()):
            self._driver = self._services.tasks.spawn(self._take_own_turns())

    async def _take_own_turns(self) -> None:
        """Make the entries that no person asks for: the computer's, re-throws and timeouts."""
        reported = None
        while self._is_own_turn():
            try:
                await self._take_own_turn()
            except (Refusal, StorageError) as error:
                if str(error) != reported:
                    reported = str(error)
                    self.broadcast(refused(error))
                if not self.members:
                    return
                await asyncio.sleep(1)

    async def _take_own_turn(self) -> None:
        state, action = self.state, None
        if level := self._computer_level():
            action = await self._services.lanes.move(lambda e: _decision(e, level, state))
        elif not state.tied:
            await self.commit(self._timeout)
            return
        # An answer to a position that has moved on is dropped.
        await self.commit(lambda s: referee.engine_entry(s, action) if s.seq == state.seq else None)


def refused(error: BarpointError | ValueError) -> Refused:
    problem = problem_of(error)
    return Refused(code=problem.code, message=problem.message)


def _decision(engine: Evaluator, level: int, state: MatchState) -> Action | None:
    from barpoint.engine import Computer, Level

    return Computer(engine, Level(level)).act(state.game, may_resign=not state.resignation_refused)


def _best_play(engine: Evaluator, game: Game) -> Action:
    from barpoint.engine import Limit

    return engine.rank_plays(game, Limit(plies=2))[0].play
