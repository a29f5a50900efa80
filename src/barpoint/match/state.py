"""A match as its log has left it. Applying an entry checks it against the rules."""

from typing import Literal, NamedTuple, assert_never

from barpoint import dice, rules
from barpoint.formats import read_id
from barpoint.match import ending, log
from barpoint.match.clock import Clock
from barpoint.rules import Action, ByColor, Color, Game, GameResult, Match, Play, Position, Roll

# "inviting": a seat is empty. "seeding": the browsers are adding their randomness to the dice.
Status = Literal["inviting", "seeding", "playing", "finished"]

CALLS: dict[log.Call, Action] = {
    "double": rules.Double(),
    "take": rules.Take(),
    "drop": rules.Drop(),
    "beaver": rules.Beaver(),
    "raccoon": rules.Raccoon(),
    "accept": rules.Accept(),
    "refuse": rules.Refuse(),
}
CALL_NAMES = {action: name for name, action in CALLS.items()}

# For one seat at a time. A further one cancels the oldest.
_MOST_TICKETS = 5


class Share(NamedTuple):
    """One browser's part in the dice."""

    pledge: str | None = None
    entropy: str | None = None


class Event(NamedTuple):
    """Something thrown, played or offered."""

    before: Game
    action: Action
    throws: int
    """How many the match had seen before it."""
    dice: tuple[int, int] | None
    """Of a throw, in the order thrown."""


class Ready(NamedTuple):
    """A player who waits for the other before a clocked game begins."""

    color: Color
    until: int
    """In uptime."""
    asked_at: int
    """The `seq` that it answered, which the other may be answering too."""


class MatchState(NamedTuple):
    """A field that outlives a game also belongs in `checkpoint.Checkpoint`."""

    id: str
    setup: log.Setup
    seats: dict[Color, log.Seat]
    shares: tuple[Share, ...]
    game: Game
    match: Match
    """With the current game counted, once it is over."""
    clock: Clock | None
    head: int = 0
    """The number of the last entry."""
    seq: int = 0
    """The number of the last entry that moved play on."""
    throws: int = 0
    events: tuple[Event, ...] = ()
    """Those of the current game."""
    results: tuple[GameResult, ...] = ()
    result: log.Result | None = None
    helped: tuple[Color, ...] = ()
    tickets: tuple[log.Ticketed, ...] = ()
    rematch_offers: tuple[Color, ...] = ()
    rematch: str | None = None
    ready: Ready | None = None

    @staticmethod
    def new(match_id: str, setup: log.Setup) -> "MatchState":
        match = Match(setup.length, setup.rules)
        game = read_id(setup.position) if setup.position else match.new_game()
        return MatchState(
            id=match_id,
            setup=setup,
            seats=setup.seats,
            shares=(Share(),) * (2 if setup.mode == "online" else 1),
            game=game,
            match=Match.of(game),
            clock=Clock.wound(setup.clock, setup.length or 1) if setup.clock else None,
        )

    def next_match(self, match_id: str) -> "MatchState":
        """The same terms and players, with a seed of its own."""
        changes = {"seats": self.seats, "seed": log.new_seed(), "quick": False}
        return MatchState.new(match_id, self.setup.model_copy(update=changes))

    @property
    def status(self) -> Status:
        if self.result:
            return "finished"
        if len(self.seats) < 2:
            return "inviting"
        return "playing" if self.shares[0].entropy and self.shares[-1].entropy else "seeding"

    @property
    def is_online(self) -> bool:
        return self.setup.mode == "online"

    @property
    def score(self) -> ByColor[int]:
        return self.match.score

    @property
    def actor(self) -> Color | None:
        return self.game.actor if self.status == "playing" else None

    @property
    def tied(self) -> bool:
        """The last throw for the start was a tie."""
        return bool(self.events) and not self.game.opened

    @property
    def resignation_refused(self) -> bool:
        """In the current game."""
        return any(isinstance(event.action, rules.Refuse) for event in self.events)

    @property
    def proof(self) -> dice.Proof:
        seed = self.setup.seed
        return dice.Proof(
            dice.digest(seed), self._entropy, seed if self.result else None, self.throws
        )

    @property
    def _entropy(self) -> tuple[str, ...]:
        return tuple(share.entropy for share in self.shares if share.entropy)

    def colors_of(self, player: str) -> list[Color]:
        return log.colors_of(self.seats, player)

    def is_open_to(self, player: str) -> bool:
        return self.is_online or bool(self.colors_of(player))

    def forfeit(self, leaver: Color) -> rules.WinKind | None:
        """How `leaver` would lose a session's game in hand by leaving now, if there is one."""
        if self.match.length or self.actor is None:
            return None
        # Either player can begin a game, so it binds only those who have taken part in it.
        if self.is_online and all(event.before.actor is not leaver for event in self.events):
            return None
        return ending.forfeit_kind(self.game, leaver)

    def next_throw(self) -> log.Thrown:
        thrown = dice.throw(self.setup.seed, self._entropy, self.throws)
        return log.Thrown(dice=thrown, opening=not self.game.opened)

    def apply(self, entry: log.Entry, uptime: int) -> "MatchState":
        head = self.head + 1
        match entry:
            case log.Thrown() | log.Played() | log.Called() | log.Resigned():
                return self._after_move(entry, uptime)
            case log.Readied():
                ready = Ready(entry.color, uptime + entry.wait, self.seq)
                return self._replace(head=head, seq=head, ready=ready)
            case log.NextGame():
                game = self.match.new_game()
                return self._replace(head=head, seq=head, game=game, events=(), ready=None)
            case log.Ended():
                return self._after_end(entry, uptime)
            case log.Seated():
                seats = self.seats | {entry.color: entry.seat}
                return self._replace(head=head, seats=seats, tickets=self._tickets_but(entry.color))
            case log.Ticketed():
                own = [*(each for each in self.tickets if each.color is entry.color), entry]
                tickets = (*self._tickets_but(entry.color), *own[-_MOST_TICKETS:])
                return self._replace(head=head, tickets=tickets)
            case log.Pledged():
                share = self.shares[entry.share]._replace(pledge=entry.digest)
                return self._replace(head=head, shares=self._shares_with(entry.share, share))
            case log.Unpledged():
                return self._replace(head=head, shares=self._shares_with(entry.share, Share()))
            case log.Contributed():
                share = self.shares[entry.share]._replace(entropy=entry.entropy)
                return self._replace(head=head, shares=self._shares_with(entry.share, share))
            case log.Helped():
                return self._replace(head=head, helped=(*self.helped, entry.color))
            case log.RematchOffered():
                return self._replace(head=head, rematch_offers=(*self.rematch_offers, entry.color))
            case log.RematchCancelled():
                return self._replace(head=head, rematch_offers=())
            case log.Rematched():
                return self._replace(head=head, rematch=entry.match_id)
            case _:
                assert_never(entry)

    def _after_move(self, entry: log.Move, uptime: int) -> "MatchState":
        action = action_of(entry, self.game.position, self.game.dice)
        game = self.game.apply(action)
        thrown = entry.dice if isinstance(entry, log.Thrown) else None
        # Offering to resign must not be a way to earn the delay again.
        delay = entry.type != "refuse"
        after = self._replace(
            head=self.head + 1,
            seq=self.head + 1,
            game=game,
            events=(*self.events, Event(self.game, action, self.throws, thrown)),
            throws=self.throws + bool(thrown),
            clock=self.clock and self.clock.passed_to(game.actor, uptime, delay=delay),
            ready=None,
        )
        return after._scored(game) if game.result else after

    def _after_end(self, entry: log.Ended, uptime: int) -> "MatchState":
        state, leaver = self, entry.result.by
        if leaver and entry.forfeit:
            kind = rules.WinKind[entry.forfeit.upper()]
            state = self._scored(ending.forfeited(self.game, leaver, kind))
        return state._replace(
            head=self.head + 1,
            seq=self.head + 1,
            result=ending.as_of_today(entry.result, state.match),
            clock=self.clock and self.clock.passed_to(None, uptime),
            ready=None,
        )

    def _scored(self, game: Game) -> "MatchState":
        assert game.result
        match, results = self.match.record(game), (*self.results, game.result)
        result = log.Result(winner=match.winner, ending="played") if match.winner else None
        return self._replace(game=game, match=match, results=results, result=result)

    def _tickets_but(self, color: Color) -> tuple[log.Ticketed, ...]:
        return tuple(ticket for ticket in self.tickets if ticket.color is not color)

    def _shares_with(self, index: int, share: Share) -> tuple[Share, ...]:
        return (*self.shares[:index], share, *self.shares[index + 1 :])


def action_of(entry: log.Move, position: Position, roll: Roll | None) -> Action:
    """What `entry` means to the player on roll."""
    if isinstance(entry, log.Thrown):
        return rules.Open(*entry.dice) if entry.opening else Roll(*entry.dice)
    if isinstance(entry, log.Played):
        if roll is None:
            raise rules.IllegalActionError(rules.Refusal.ROLL_FIRST)
        return Play.from_steps(entry.steps, position, roll)
    if isinstance(entry, log.Resigned):
        return rules.Resign(rules.WinKind[entry.kind.upper()])
    return CALLS[entry.type]
