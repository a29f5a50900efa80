"""A match as it was played, wherever that was. White is a file's left or first player."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

from barpoint.dice import Proof
from barpoint.rules import (
    Action,
    ByColor,
    Color,
    Double,
    Ending,
    Game,
    IllegalPlayError,
    Open,
    Phase,
    Position,
    Raccoon,
    Refusal,
    Roll,
    Rules,
    WinKind,
)
from barpoint.rules.scoring import leader


@dataclass(frozen=True, slots=True)
class IllegalPlay:
    """A play against the rules that stood, as happens over a real board."""

    result: Position
    """With the opponent on roll."""
    notation: str

    def __str__(self) -> str:
        return self.notation


@dataclass(frozen=True, slots=True)
class SetUp:
    """The game goes on from here, not from where its actions had led."""

    game: Game


Event = Action | IllegalPlay | SetUp


def advance(game: Game, event: Event) -> Game:
    """Like `Game.apply`, but what was against the rules and stood at the table stands here."""
    match event:
        case SetUp():
            return event.game
        case IllegalPlay():
            if game.phase is not Phase.MOVE:
                raise IllegalPlayError(Refusal.ROLL_FIRST)
            return replace(game, position=event.result, turn=game.turn.opponent, dice=None)
        case Double() if game.phase is Phase.ROLL:
            return replace(game, cube_offers=1)
        case Raccoon() if game.phase is Phase.RACCOONED:
            # An otter, which GNU Backgammon allows. It leaves the same question as a beaver.
            return replace(game.take(), cube_offers=2)
        case _:
            return game.apply(event)


class OddityKind(StrEnum):
    ILLEGAL_PLAY = auto()
    ILLEGAL_DOUBLE = auto()
    SET_UP = auto()
    ODD_RESULT = auto()
    """The stated winner or points are not what the board and the cube give."""
    ODD_SCORE = auto()
    """A game does not start at the score that the one before left."""
    UNFINISHED = auto()
    UNLIMITED_PLAY = auto()
    """Headed as a match, but played and judged as an unlimited game."""
    SKIPPED = auto()
    """The rest of the game's moves could not be read. Its result is kept."""
    GUESSED_PLAY = auto()
    """The file left a play of the bear-off blank, and the likeliest was taken."""
    CORRECTED_RESULT = auto()
    """The board or the next game's score overruled the result as written."""


@dataclass(frozen=True, slots=True)
class Repair:
    """An oddity that only the reader could see, since it changed what the file said."""

    kind: OddityKind
    event: int | None = None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Comment:
    event: int | None
    """An index into the game's events, or None for the game as a whole."""
    text: str


@dataclass(frozen=True)
class GameRecord:
    """`GameRecord(start, events)` takes its result from the board; a file may state its own."""

    start: Game
    events: tuple[Event, ...] = ()
    stated: tuple[Color, int] | None = None
    """The winner and points as written down: a resignation, or a last game's capped score."""
    repairs: tuple[Repair, ...] = ()
    comments: tuple[Comment, ...] = field(default=(), compare=False)

    @cached_property
    def states(self) -> tuple[Game, ...]:
        """The game before each event, and after the last."""
        states = [self.start]
        for event in self.events:
            states.append(advance(states[-1], event))
        return tuple(states)

    def moments(self) -> Iterator[tuple[Game, Event]]:
        """Each event with the game just before it."""
        return zip(self.states, self.events, strict=False)

    @property
    def final(self) -> Game:
        return self.states[-1]

    @property
    def winner(self) -> Color | None:
        if self.stated:
            return self.stated[0]
        return self.final.result.winner if self.final.result else None

    @property
    def points(self) -> int | None:
        if self.stated:
            return self.stated[1]
        return self.final.result.points if self.final.result else None

    @property
    def ending(self) -> Ending | None:
        if self.final.result:
            return self.final.result.ending
        return Ending.RESIGNED if self.stated else None

    @property
    def score_after(self) -> ByColor[int]:
        score = self.start.score
        if self.winner is None or self.points is None:
            return score
        return score.replace(self.winner, score[self.winner] + self.points)


def replayed(
    states: list[Game],
    events: list[Event],
    stated: tuple[Color, int] | None,
    repairs: tuple[Repair, ...],
    comments: tuple[Comment, ...],
) -> GameRecord:
    """The record of a game whose states are already known."""
    if (result := states[-1].result) and stated == (result.winner, result.points):
        stated = None
    record = GameRecord(states[0], tuple(events), stated, repairs, comments)
    vars(record)["states"] = tuple(states)
    return record


@dataclass(frozen=True, slots=True)
class Oddity:
    kind: OddityKind
    game: int
    """An index into the record's games."""
    event: int | None = None
    """An index into that game's events."""
    detail: str = ""
    """In English: where in the file, and why."""


@dataclass(frozen=True, slots=True)
class MatchInfo:
    event: str = ""
    round: str = ""
    site: str = ""
    date: str = ""
    """YYYY-MM-DD where it is known."""


class StopReason(StrEnum):
    CONCEDED = auto()
    TIMEOUT = auto()
    CLAIMED = auto()
    """A player stayed away."""
    STOPPED = auto()
    """A session was ended between games."""


@dataclass(frozen=True, slots=True)
class Stop:
    """Why play ended without a match's length being reached."""

    reason: StopReason
    by: Color | None
    """Who left. A session goes by its score, so they may have won it."""


_NO_INFO = MatchInfo()
_NO_HELP = ByColor(False, False)


@dataclass(frozen=True)
class MatchRecord:
    players: ByColor[str]
    length: int | None
    rules: Rules
    games: tuple[GameRecord, ...]
    info: MatchInfo = _NO_INFO
    conceded_by: Color | None = None
    """Who gave up the whole match, or lost it on time."""
    help_used: ByColor[bool] = _NO_HELP
    dice_proof: Proof | None = None
    stop: Stop | None = None

    @property
    def score(self) -> ByColor[int]:
        """At the end, capped at the match length."""
        if not self.games:
            return ByColor(0, 0)
        score = self.games[-1].score_after
        return ByColor(*(min(points, self.length or points) for points in score))

    @property
    def winner(self) -> Color | None:
        """None while the match is unfinished. A session has one only if it is known to be over."""
        if self.length is None and (self.stop or self.conceded_by) and leader(self.score):
            return leader(self.score)
        if self.conceded_by:
            return self.conceded_by.opponent
        return next((color for color in Color if self.score[color] == self.length), None)

    def throws(self) -> Iterator[Open | Roll]:
        """Every throw of the match in order, tied opening throws included."""
        for game in self.games:
            yield from (event for event in game.events if isinstance(event, Open | Roll))

    def oddities(self) -> Iterator[Oddity]:
        for number, game in enumerate(self.games):
            if game.start.length != self.length:
                yield Oddity(OddityKind.UNLIMITED_PLAY, number)
            if number and game.start.score != self.games[number - 1].score_after:
                yield Oddity(OddityKind.ODD_SCORE, number)
            for index, (before, event) in enumerate(game.moments()):
                if isinstance(event, IllegalPlay):
                    yield Oddity(OddityKind.ILLEGAL_PLAY, number, index)
                elif isinstance(event, SetUp):
                    yield Oddity(OddityKind.SET_UP, number, index)
                elif isinstance(event, Double) and not before.may_double:
                    yield Oddity(OddityKind.ILLEGAL_DOUBLE, number, index)
            for repair in game.repairs:
                yield Oddity(repair.kind, number, repair.event, repair.detail)
            if game.winner is None:
                yield Oddity(OddityKind.UNFINISHED, number)
            elif _has_odd_result(game):
                yield Oddity(OddityKind.ODD_RESULT, number)


def _has_odd_result(game: GameRecord) -> bool:
    final = game.final
    if final.result:
        return (game.winner, game.points) != (final.result.winner, final.result.points)
    if any(repair.kind is OddityKind.SKIPPED for repair in game.repairs):
        return False
    return game.points not in [final.cube.value * final.multiplier(kind) for kind in WinKind]
