"""A match as its log has left it. Applying an entry checks it against the rules."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import assert_never

from barpoint import dice, rules
from barpoint.formats import read_id
from barpoint.rules import Action, ByColor, Color, Game, Match, Phase, Play, Roll, WinKind
from barpoint.server.protocol.game import GameResult, GameView, LegalSteps
from barpoint.server.protocol.match import (
    CubeEvent,
    DiceView,
    GameEvent,
    MatchResult,
    OpeningEvent,
    PlayEvent,
    ResignEvent,
    RollEvent,
    Share,
    Status,
)
from barpoint.server.views import (
    board_view,
    game_view,
    kind_name,
    legal_steps,
    result_view,
    step_views,
)
from barpoint.services.matches import log
from barpoint.services.matches.clock import Clock
from barpoint.storage.matches import LogRow

CALLS: dict[str, Action] = {
    "double": rules.Double(),
    "take": rules.Take(),
    "drop": rules.Drop(),
    "beaver": rules.Beaver(),
    "raccoon": rules.Raccoon(),
    "accept": rules.Accept(),
    "refuse": rules.Refuse(),
}


@dataclass(frozen=True)
class MatchState:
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
    events: tuple[str, ...] = ()
    """Those of the current game, as JSON: a tenth of the memory that their models take."""
    event: GameEvent | None = None
    """That of the last entry."""
    results: tuple[GameResult, ...] = ()
    result: MatchResult | None = None
    tied: bool = False
    """The last throw for the start was a tie."""
    resignation_refused: bool = False
    """In the current game."""
    helped: tuple[Color, ...] = ()
    tickets: tuple[log.Ticketed, ...] = ()
    rematch_offers: tuple[Color, ...] = ()
    rematch: str | None = None

    @staticmethod
    def new(match_id: str, setup: log.Setup) -> "MatchState":
        match = Match(setup.length, setup.rules)
        game = read_id(setup.position) if setup.position else match.new_game()
        return MatchState(
            id=match_id,
            setup=setup,
            seats=setup.seats,
            shares=(Share(pledge=None, entropy=None),) * (2 if setup.mode == "online" else 1),
            game=game,
            match=Match.of(game),
            clock=Clock.wound(setup.clock, setup.length or 1) if setup.clock else None,
        )

    def next_match(self, match_id: str) -> "MatchState":
        """The same terms and players, with a seed of its own."""
        terms = dict(self.setup) | {"seats": self.seats}
        del terms["seed"]
        return MatchState.new(match_id, log.Setup.model_validate(terms))

    @cached_property
    def status(self) -> Status:
        if self.result:
            return "finished"
        if len(self.seats) < 2:
            return "inviting"
        return "playing" if all(share.entropy for share in self.shares) else "seeding"

    @property
    def is_online(self) -> bool:
        return self.setup.mode == "online"

    @property
    def score(self) -> ByColor[int]:
        return self.match.score

    @property
    def actor(self) -> Color | None:
        return self.game.actor if self.status == "playing" else None

    def colors_of(self, browser: str) -> list[Color]:
        return [c for c in Color if c in self.seats and self.seats[c].browser == browser]

    def is_open_to(self, browser: str) -> bool:
        return self.is_online or bool(self.colors_of(browser))

    @property
    def proof(self) -> dice.Proof:
        entropy = tuple(share.entropy for share in self.shares if share.entropy)
        seed = self.setup.seed
        return dice.Proof(dice.digest(seed), entropy, seed if self.result else None)

    def next_throw(self) -> log.Thrown:
        thrown = dice.throw(self.setup.seed, self.proof.entropy, self.throws)
        return log.Thrown(dice=thrown, opening=not self.game.opened)

    @cached_property
    def game_view(self) -> GameView:
        return game_view(self.game)

    @cached_property
    def dice_view(self) -> DiceView:
        proof = self.proof
        return DiceView(commitment=proof.commitment, shares=list(self.shares), seed=proof.seed)

    @property
    def legal(self) -> LegalSteps | None:
        return legal_steps(self.game.position, self.game.dice) if self.game.dice else None

    def replayed(self, rows: Iterable[LogRow]) -> "MatchState":
        state = self
        for row in rows:
            state = state.apply(log.read_entry(row.entry), row.uptime)
        return state

    def apply(self, entry: log.Entry, uptime: int) -> "MatchState":
        changes = self._changes(entry, uptime)
        return replace(self, **{"head": self.head + 1, "event": None, **changes})  # type: ignore[arg-type]

    def action(self, entry: log.Move) -> Action:
        """What `entry` means in the current game."""
        game = self.game
        match entry:
            case log.Thrown():
                return rules.Open(*entry.dice) if entry.opening else Roll(*entry.dice)
            case log.Played():
                if game.dice is None:
                    raise rules.IllegalActionError(rules.Refusal.ROLL_FIRST)
                return Play.from_steps(entry.steps, game.position, game.dice)
            case log.Resigned():
                return rules.Resign(WinKind[entry.kind.upper()])
            case log.Called():
                return CALLS[entry.type]

    def _changes(self, entry: log.Entry, uptime: int) -> dict[str, object]:
        moves_on: dict[str, object] = {"seq": self.head + 1}
        match entry:
            case log.Thrown() | log.Played() | log.Called() | log.Resigned():
                return moves_on | self._after_move(entry, uptime)
            case log.NextGame():
                game = self.match.new_game()
                return moves_on | {"game": game, "events": (), "resignation_refused": False}
            case log.Ended():
                clock = self.clock and self.clock.passed_to(None, uptime)
                return moves_on | {"result": entry.result, "clock": clock}
            case log.Seated():
                seats = self.seats | {entry.color: entry.seat}
                return {"seats": seats, "tickets": self._tickets_but(entry.color)}
            case log.Ticketed():
                return {"tickets": (*self._tickets_but(entry.color), entry)}
            case log.Pledged():
                return {"shares": self._shares_with(entry.share, pledge=entry.digest)}
            case log.Contributed():
                return {"shares": self._shares_with(entry.share, entropy=entry.entropy)}
            case log.Helped():
                return {"helped": (*self.helped, entry.color)}
            case log.RematchOffered():
                return {"rematch_offers": (*self.rematch_offers, entry.color)}
            case log.Rematched():
                return {"rematch": entry.match_id}
            case _:
                assert_never(entry)

    def _after_move(self, entry: log.Move, uptime: int) -> dict[str, object]:
        action = self.action(entry)
        game = self.game.apply(action)
        event = self._event(entry, action)
        refused = isinstance(action, rules.Refuse)
        changes: dict[str, object] = {
            "game": game,
            "event": event,
            "events": (*self.events, event.model_dump_json()),
            "throws": self.throws + isinstance(entry, log.Thrown),
            "tied": game.phase is Phase.OPENING,
            "resignation_refused": self.resignation_refused or refused,
            # Offering to resign must not be a way to earn the delay again.
            "clock": self.clock and self.clock.passed_to(game.actor, uptime, delay=not refused),
        }
        if game.result:
            match = changes["match"] = self.match.record(game)
            changes["results"] = (*self.results, result_view(game.result))
            if match.winner:
                changes["result"] = MatchResult(winner=match.winner, ending="played")
        return changes

    def _event(self, entry: log.Move, action: Action) -> GameEvent:
        game = self.game
        if isinstance(action, rules.Open):
            return OpeningEvent(number=self.throws, white=action.white, black=action.black)
        color = game.actor
        assert color
        if isinstance(action, Play):
            return PlayEvent(
                color=color,
                dice=(action.roll.high, action.roll.low),
                steps=step_views(action),
                notation=str(action),
                before=board_view(game),
            )
        if isinstance(entry, log.Thrown):
            return RollEvent(color=color, number=self.throws, dice=entry.dice)
        if isinstance(entry, log.Resigned):
            return ResignEvent(type="resign", color=color, kind=entry.kind)
        assert isinstance(entry, log.Called)
        if entry.type == "accept" or entry.type == "refuse":
            assert game.resignation
            return ResignEvent(type=entry.type, color=color, kind=kind_name(game.resignation.kind))
        factor = 4 if entry.type in ("beaver", "raccoon") else 2
        return CubeEvent(type=entry.type, color=color, value=factor * game.cube.value)

    def _tickets_but(self, color: Color) -> tuple[log.Ticketed, ...]:
        return tuple(ticket for ticket in self.tickets if ticket.color is not color)

    def _shares_with(self, index: int, **fields: str) -> tuple[Share, ...]:
        shares = list(self.shares)
        shares[index] = shares[index].model_copy(update=fields)
        return tuple(shares)
