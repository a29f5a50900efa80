"""What an evaluator answers."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NewType

from barpoint.evaluation.limit import Judge
from barpoint.rules import Color, Play

Equity = NewType("Equity", float)
"""Expected points per unit of the cube; in a match, scaled so that a plain win is 1."""
MatchChance = NewType("MatchChance", float)
"""The chance of winning the whole match."""


@dataclass(frozen=True, slots=True)
class Chances:
    """If the game is played to the end. Wins include gammons, and gammons backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def lose(self) -> float:
        return 1 - self.win

    def flipped(self) -> "Chances":
        """As the opponent sees them."""
        return Chances(
            self.lose, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon
        )


@dataclass(frozen=True, slots=True)
class Evaluation:
    """How a game stands for `color`."""

    color: Color
    chances: Chances
    equity: Equity
    match_chance: MatchChance | None
    """None in an unlimited session."""

    def pov(self, color: Color) -> "Evaluation":
        if color == self.color:
            return self
        match_chance = None if self.match_chance is None else MatchChance(1 - self.match_chance)
        return Evaluation(color, self.chances.flipped(), Equity(-self.equity), match_chance)


@dataclass(frozen=True, slots=True)
class RankedPlay:
    play: Play
    evaluation: Evaluation
    """For the player who makes the play."""
    plies: int
    """How deep this play was searched: clearly worse ones are dropped early."""
    judge: Judge = Judge.DEFAULT
    """Likewise, the large judge sees only the contenders."""


class CubeAction(StrEnum):
    NO_DOUBLE = auto()
    DOUBLE_TAKE = auto()
    DOUBLE_PASS = auto()
    TOO_GOOD = auto()
    """The opponent would pass, but playing on for a gammon is worth more."""


@dataclass(frozen=True, slots=True)
class CubeDecision:
    """Equities are those of the player on roll, per unit of the cube before the double."""

    no_double: Equity
    double_take: Equity
    """If the double is accepted in the best way: by a beaver, where that is right."""
    double_pass: Equity
    available: bool
    """Whether the player on roll may double, and could gain by it."""
    beaver: bool
    """Whether the rules allow a beaver and it is right."""
    evaluation: Evaluation
    """For the player on roll, if both sides do the right thing."""
    take_point: float
    """The winning chance that the opponent needs to take, given gammons and redoubles."""
    score_take_point: float
    """The same from the score alone, with no gammons or redoubles: 0.25 in unlimited play."""
    plies: int
    plain_take: Equity | None = None
    """Where `double_take` is the equity after a beaver, this is the equity after a mere take."""

    @property
    def double(self) -> bool:
        return self.available and should_double(self.no_double, self.double_take, self.double_pass)

    @property
    def take(self) -> bool:
        """The opponent's right answer if doubled."""
        return self.double_take <= self.double_pass

    @property
    def action(self) -> CubeAction:
        if self.double:
            return CubeAction.DOUBLE_TAKE if self.take else CubeAction.DOUBLE_PASS
        too_good = self.available and not self.take
        return CubeAction.TOO_GOOD if too_good else CubeAction.NO_DOUBLE


def should_double(no_double: float, double_take: float, double_pass: float) -> bool:
    """Where it costs nothing, double: it ends a won game, and the opponent may go wrong."""
    doubled = min(double_take, double_pass)
    return doubled >= no_double - 1e-5 and doubled > -double_pass + 1e-5
