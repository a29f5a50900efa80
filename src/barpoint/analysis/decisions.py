"""One play or cube decision, judged: what was done, what was best, and the difference."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from barpoint.analysis.rating import Label
from barpoint.rules import Beaver, Color, Double, Drop, Game, Play, Take

Choice = Play | Double | Take | Drop | Beaver | None
"""None is to roll without doubling."""

CUBE_CHOICES: dict[str, Choice] = {
    "no_double": None,
    "double": Double(),
    "take": Take(),
    "pass": Drop(),
    "beaver": Beaver(),
}


class DecisionKind(StrEnum):
    PLAY = auto()
    DOUBLE = auto()
    """Whether to double."""
    TAKE = auto()
    """How to answer a double."""


@dataclass(frozen=True, slots=True)
class Option:
    """One thing that could be done. Its numbers are the decider's."""

    action: Choice
    equity: float
    """Per unit of the cube, and normalised in a match."""
    chances: tuple[float, ...]
    """To win, win a gammon, win a backgammon, lose a gammon and lose a backgammon."""
    plies: int
    standard_error: float | None = None
    """Of a rollout."""
    match_chance: float | None = None
    """After a play in a match."""

    @property
    def name(self) -> str:
        """A play's notation, or one of no_double, double, take, pass and beaver."""
        if isinstance(self.action, Play):
            return str(self.action)
        return next(name for name, action in CUBE_CHOICES.items() if action == self.action)


class CubeEquities(NamedTuple):
    """The doubler's."""

    no_double: float
    double_take: float
    double_pass: float


@dataclass(frozen=True, slots=True)
class Decision:
    game: Game
    """Just before the decision."""
    options: tuple[Option, ...]
    """The leading ones, best first. The one chosen is always among them."""
    made: Option
    counted: bool
    """Whether it counts towards the performance rating."""
    cube: CubeEquities | None = None
    rollout_games: int | None = None

    @property
    def kind(self) -> DecisionKind:
        if self.game.dice:
            return DecisionKind.PLAY
        return DecisionKind.TAKE if self.game.cube_offers else DecisionKind.DOUBLE

    @property
    def color(self) -> Color:
        return self.game.actor or self.game.turn

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def loss(self) -> float:
        return max(self.best.equity - self.made.equity, 0.0)

    @property
    def label(self) -> Label:
        return Label.of(self.loss)
