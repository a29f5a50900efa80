"""A match or an unlimited session between its games, and the usual ways to set one up."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from barpoint.rules.color import ByColor, Color
from barpoint.rules.game import Game
from barpoint.rules.options import STANDARD_RULES, Rules
from barpoint.rules.refusal import IllegalActionError, Refusal, SetupError
from barpoint.rules.scoring import NO_POINTS, Crawford, checked_crawford

MAX_PRESET_LENGTH = 25


@dataclass(frozen=True, slots=True)
class Match:
    """With no length it is an unlimited session."""

    length: int | None
    rules: Rules = STANDARD_RULES
    score: ByColor[int] = NO_POINTS
    """Not capped: the last game may overshoot the length."""
    crawford: Crawford = Crawford.BEFORE
    """Of the next game."""
    conceded_by: Color | None = None

    def __post_init__(self) -> None:
        crawford = checked_crawford(self.length, self.score, self.rules, self.crawford)
        object.__setattr__(self, "crawford", crawford)

    @staticmethod
    def of(game: Game) -> "Match":
        """The match as it stood when `game` began."""
        return Match(game.length, game.rules, game.score, game.crawford)

    @property
    def winner(self) -> Color | None:
        if self.conceded_by:
            return self.conceded_by.opponent
        if self.length is not None and max(self.score) >= self.length:
            return max(Color, key=self.score.__getitem__)
        return None

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    def new_game(self) -> Game:
        """The next game, waiting for its opening throw."""
        self._expect_under_way()
        return Game(
            self.rules.opening_position,
            score=self.score,
            length=self.length,
            crawford=self.crawford,
            rules=self.rules,
            opened=False,
        )

    def record(self, game: Game) -> "Match":
        """Add a finished game's points."""
        self._expect_under_way()
        if game.result is None:
            raise IllegalActionError(Refusal.GAME_UNFINISHED)
        if Match.of(game) != self:
            raise IllegalActionError(Refusal.OTHER_MATCH)
        winner = game.result.winner
        score = self.score.replace(winner, self.score[winner] + game.result.points)
        first_within_a_point = self.crawford is Crawford.BEFORE and score[winner] + 1 == self.length
        crawford = Crawford.DURING if first_within_a_point else Crawford.BEFORE
        return replace(self, score=score, crawford=crawford)

    def concede(self, color: Color) -> "Match":
        """`color` gives up the whole match, which needs no consent."""
        self._expect_under_way()
        return replace(self, conceded_by=color)

    def _expect_under_way(self) -> None:
        if self.is_over:
            raise IllegalActionError(Refusal.MATCH_OVER)


class Preset(StrEnum):
    """The usual ways to play. `SINGLE` is the default."""

    SINGLE = auto()
    MATCH = auto()
    NO_CRAWFORD = auto()
    TAVLA = auto()
    UNLIMITED = auto()
    NACKGAMMON = auto()

    @property
    def rules(self) -> Rules:
        return _PRESETS[self][0]

    @property
    def lengths(self) -> tuple[int, ...]:
        """The lengths to offer first; none for an unlimited session."""
        return _PRESETS[self][1]

    def match(self, length: int | None = None) -> Match:
        """A new match, by default of the longest length offered."""
        if length is None:
            return Match(max(self.lengths, default=None), self.rules)
        if self in (Preset.SINGLE, Preset.UNLIMITED) and length not in self.lengths:
            raise SetupError(f"The {self} preset has no length to choose.")
        if not 1 <= length <= MAX_PRESET_LENGTH:
            raise SetupError(f"A match is played to between 1 and {MAX_PRESET_LENGTH} points.")
        return Match(length, self.rules)


_PRESETS: dict[Preset, tuple[Rules, tuple[int, ...]]] = {
    Preset.SINGLE: (Rules(cube=False, gammons=False, crawford=False), (1,)),
    Preset.MATCH: (Rules(), (1, 3, 5)),
    Preset.NO_CRAWFORD: (Rules(crawford=False), (3, 5)),
    Preset.TAVLA: (Rules(cube=False, crawford=False), (5,)),
    Preset.UNLIMITED: (Rules(crawford=False), ()),
    Preset.NACKGAMMON: (Rules(nackgammon=True), (1, 3, 5)),
}
