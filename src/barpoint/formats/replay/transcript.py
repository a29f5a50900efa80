"""What a reader makes of a file: its games' entries as written, not yet held against the rules."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto

from barpoint.errors import BarpointError
from barpoint.formats.limits import (
    MAX_COMMENTED_CHARACTERS,
    MAX_GAMES,
    MatchFileError,
    TooLargeError,
    check_count,
)
from barpoint.formats.record import Event, MatchInfo
from barpoint.rules import ByColor, Color, Position


class Unwritten(Enum):
    """A play that the file does not give."""

    BLANK = auto()
    """Blocked, or so obvious that a program made it and wrote nothing."""
    HIDDEN = auto()
    """Unknown, or never made because somebody resigned."""


@dataclass
class BoardEdit:
    """Points to empty and then checkers to add, in each side's own numbering."""

    emptied: ByColor[set[int]] = field(default_factory=lambda: ByColor(set(), set()))
    added: ByColor[Counter[int]] = field(default_factory=lambda: ByColor(Counter(), Counter()))


@dataclass(frozen=True, slots=True)
class Layout:
    """A set-up in a file. The entry's player, if it has one, is on roll."""

    board: Position | BoardEdit | None = None
    """Seen by White."""
    cube_value: int | None = None
    cube_owner: Color | None = None
    moves_cube: bool = False


Content = Event | Layout | str | Position | Unwritten
"""A play is its notation, or the position that it left with the opponent on roll."""


@dataclass(slots=True)
class Entry:
    where: str
    player: Color | None
    content: Content


@dataclass
class GameTranscript:
    where: str
    score: ByColor[int]
    crawford: bool | None = None
    entries: list[Entry] = field(default_factory=list)
    winner: Color | None = None
    points: int | None = None
    winner_is_unsure: bool = False
    """The result only took the free half of a row."""
    fault: str | None = None
    """Why the entries stop short."""
    comments: list[tuple[int, str]] = field(default_factory=list)
    """Each with the number of entries before it."""

    def has(self, kind: type) -> bool:
        return any(isinstance(entry.content, kind) for entry in self.entries)

    @property
    def score_after(self) -> ByColor[int]:
        if self.winner is None:
            return self.score
        return self.score.replace(self.winner, self.score[self.winner] + (self.points or 0))


class Transcript:
    """It counts as it is filled, so that a file beyond the limits is not read to its end."""

    def __init__(self, most_actions: int) -> None:
        self.players = ByColor("", "")
        self.length: int | None = None
        self.switches: dict[str, bool] = {}
        """The fields of `Rules` that the file states."""
        self.info = MatchInfo()
        self.games: list[GameTranscript] = []
        self._most_actions = most_actions
        self._actions = self._commented = 0

    @property
    def game(self) -> GameTranscript:
        if not self.games:
            raise MatchFileError("A move comes before any game.")
        return self.games[-1]

    def begin_game(self, where: str, score: ByColor[int], crawford: bool | None = None) -> None:
        self.games.append(GameTranscript(where, score, crawford))
        check_count(len(self.games), MAX_GAMES, "games")

    def add(self, where: str, player: Color | None, content: Content) -> None:
        self._actions += 1
        self.expect(self._actions)
        if not (game := self.game).fault:
            game.entries.append(Entry(where, player, content))

    def expect(self, actions: int) -> None:
        """For a reader that can tell early that there are at least so many."""
        check_count(actions, self._most_actions, "actions")

    def comment(self, text: str, *, ahead: bool = False) -> None:
        """On the last entry, or before the first on the game. `ahead`: on the next entry."""
        if text:
            self._commented += len(text) + len("\n")
            check_count(self._commented, MAX_COMMENTED_CHARACTERS, "characters of comments")
            self.game.comments.append((len(self.game.entries) + ahead, text))

    @contextmanager
    def reading(self, where: str) -> Iterator[None]:
        """An error inside costs the rest of the present game, not of the match."""
        try:
            yield
        except TooLargeError as error:
            raise TooLargeError(f"{where}: {error}") from None
        except BarpointError as error:
            if not self.games:
                raise MatchFileError(f"{where}: {error}") from None
            self.game.fault = self.game.fault or f"{where}: {error}"
