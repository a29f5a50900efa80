"""A match as somebody writes it down, turn by turn, and what the rules make of that.

No turn is refused. One that does not fit is marked, and the game goes on as well as it can, so a
correction costs no later turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import lru_cache
from typing import Literal, NamedTuple

from barpoint.formats.limits import MatchFileError
from barpoint.formats.record import Event, GameRecord, IllegalPlay, SetUp, advance
from barpoint.formats.replay.plays import read_play
from barpoint.formats.replay.table import is_closed_out
from barpoint.rules import (
    BAR,
    Accept,
    AmbiguousPlayError,
    Beaver,
    Color,
    Double,
    Drop,
    Game,
    IllegalActionError,
    Match,
    NotationError,
    Open,
    Phase,
    Play,
    Position,
    Raccoon,
    Resign,
    Roll,
    Take,
    WinKind,
)

MOST_GAMES = 100
MOST_TURNS = 3_000

Deed = Literal["roll", "double", "take", "pass", "beaver", "resign"]


@dataclass(frozen=True, slots=True)
class Turn:
    """It names its player, so that a missing turn does not hand the later ones to the other."""

    by: Color
    deed: Deed
    """A beaver in answer to a beaver is a raccoon."""
    dice: tuple[int, int] | None = None
    """A player who is closed out need not roll."""
    play: str = ""
    resigns: WinKind = WinKind.SINGLE
    stands: bool = False
    """It was against the rules, and nobody at the table objected."""


class Fault(StrEnum):
    ILLEGAL = auto()
    """A play or a double that is against the rules, but could have stood."""
    IMPOSSIBLE = auto()
    """The play takes a checker from an empty point, or lands on the opponent's."""
    UNREADABLE = auto()
    AMBIGUOUS = auto()
    NO_HIT = auto()
    NO_DICE = auto()
    OUT_OF_TURN = auto()
    NOT_AN_OPENING = auto()
    UNANSWERED = auto()
    NOT_OFFERED = auto()
    GAME_OVER = auto()
    MATCH_OVER = auto()
    UNFINISHED = auto()
    """Marks the place after the last turn of a game that has a next one, but no result."""


class Place(NamedTuple):
    game: int
    turn: int


@dataclass(frozen=True)
class Reading:
    games: tuple[GameRecord, ...]
    """Sound only while there is no fault."""
    boards: tuple[tuple[Game, ...], ...]
    """Of each game: before each turn, and after the last."""
    faults: dict[Place, Fault]
    match: Match
    """After the last game that has a result."""

    def at(self, place: Place) -> tuple[Place, Game]:
        """The nearest place that there is. After a finished last game, that is the next one."""
        if place.game < len(self.boards):
            boards = self.boards[place.game]
            if place.turn < len(boards) - 1:
                return place, boards[place.turn]
            if place.game < len(self.boards) - 1:
                return Place(place.game, len(boards) - 1), boards[-1]
        if self.boards and (self.match.is_over or not self.boards[-1][-1].result):
            return Place(len(self.boards) - 1, len(self.boards[-1]) - 1), self.boards[-1][-1]
        return Place(len(self.boards), 0), self.match.new_game()


class _Made(NamedTuple):
    after: Game
    events: tuple[Event, ...] = ()
    fault: Fault | None = None


def read_turns(match: Match, games: Sequence[Sequence[Turn]]) -> Reading:
    records: list[GameRecord] = []
    boards: list[tuple[Game, ...]] = []
    faults: dict[Place, Fault] = {}
    for number, turns in enumerate(games):
        if match.is_over:
            boards.append((boards[-1][-1],) * (len(turns) + 1))
            faults |= {Place(number, index): Fault.MATCH_OVER for index in range(len(turns))}
            continue
        states, events = [match.new_game()], list[Event]()
        for index, turn in enumerate(turns):
            made = _make(states[-1], turn)
            states.append(made.after)
            events += made.events
            if made.fault:
                faults[Place(number, index)] = made.fault
        records.append(GameRecord(states[0], tuple(events)))
        boards.append(tuple(states))
        if states[-1].result:
            match = match.record(states[-1])
        elif number < len(games) - 1:
            faults[Place(number, len(turns))] = Fault.UNFINISHED
    return Reading(tuple(records), tuple(boards), faults, match)


def rolled(game: Game, dice: tuple[int, int], by: Color | None = None) -> Game:
    """With these dice on the table. Of an opening throw that names nobody, the first is White's."""
    if game.result:
        return game
    if not game.opened:
        return game.apply(_opening(dice, by) if by else Open(*dice))
    game = game.take() if game.cube_offers else game
    return _handed_to(game, by or game.turn).roll(Roll(*dice))


def legal_play(game: Game, text: str) -> Play | None:
    """The play that is written, if the dice on the table allow it."""
    play = _play(game.position, game.dice, text) if game.dice else None
    return play if isinstance(play, Play) else None


def _make(game: Game, turn: Turn) -> _Made:
    if game.result:
        return _Made(game, fault=Fault.GAME_OVER)
    if not game.opened:
        return _open(game, turn)
    if turn.deed in ("take", "pass", "beaver"):
        return _answer(game, turn)
    if game.cube_offers:
        return _make(game.take(), turn)._replace(fault=Fault.UNANSWERED)
    if turn.deed == "resign":
        return _done(game, Resign(turn.resigns, turn.by), Accept())
    if turn.by is not game.turn:
        return _make(_handed_to(game, turn.by), turn)._replace(fault=Fault.OUT_OF_TURN)
    if turn.deed == "double":
        is_fit = game.may_double or turn.stands
        return _done(game, Double())._replace(fault=None if is_fit else Fault.ILLEGAL)
    if turn.dice:
        return _move(game, Roll(*turn.dice), turn)
    passed = _done(game, SetUp(_handed_to(game, turn.by.opponent)))
    return passed if is_closed_out(game.position) else passed._replace(fault=Fault.NO_DICE)


def _open(game: Game, turn: Turn) -> _Made:
    if turn.deed == "roll" and turn.dice:
        throw = _opening(turn.dice, turn.by)
        if throw.white != throw.black:
            return _move(game, throw, turn)
        if not turn.play:
            return _done(game, throw)
    begun = replace(game, opened=True, turn=turn.by)
    return _make(begun, turn)._replace(fault=Fault.NOT_AN_OPENING)


def _opening(dice: tuple[int, int], starter: Color) -> Open:
    return Open(*sorted(dice, reverse=starter is Color.WHITE))


def _answer(game: Game, turn: Turn) -> _Made:
    again = Beaver() if game.phase is Phase.DOUBLED else Raccoon()
    try:
        made = _done(
            game, Take() if turn.deed == "take" else Drop() if turn.deed == "pass" else again
        )
    except IllegalActionError:
        return _Made(game, fault=Fault.NOT_OFFERED)
    return made if turn.by is game.actor else made._replace(fault=Fault.OUT_OF_TURN)


def _move(game: Game, throw: Open | Roll, turn: Turn) -> _Made:
    game = game.apply(throw)
    assert game.dice
    play = _play(game.position, game.dice, turn.play)
    if isinstance(play, Fault):
        return _Made(_handed_to(replace(game, dice=None), turn.by.opponent), fault=play)
    fault = None
    if isinstance(play, IllegalPlay) and not turn.stands:
        fault = Fault.ILLEGAL
    elif "*" in turn.play and play.result.mover[BAR] == game.position.opponent[BAR]:
        fault = Fault.NO_HIT
    return _Made(advance(game, play), (throw, play), fault)


# A draft is read again after every turn that is typed.
@lru_cache(maxsize=2 * MOST_TURNS)
def _play(position: Position, roll: Roll, text: str) -> Play | IllegalPlay | Fault:
    try:
        return read_play(Game(position, dice=roll), text)
    except NotationError:
        return Fault.UNREADABLE
    except AmbiguousPlayError:
        return Fault.AMBIGUOUS
    except MatchFileError:
        return Fault.IMPOSSIBLE


def _done(game: Game, *events: Event) -> _Made:
    for event in events:
        game = advance(game, event)
    return _Made(game, events)


def _handed_to(game: Game, color: Color) -> Game:
    return replace(game, position=game.position_for(color), turn=color)
