"""One play or cube decision, judged: what was done, what was best, and the difference."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from barpoint.evaluation import CubeChoice, Judge, Label, Option
from barpoint.rules import Color, Game


class DecisionKind(StrEnum):
    PLAY = auto()
    DOUBLE = auto()
    """Whether to double."""
    TAKE = auto()
    """How to answer a double."""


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
    judge: Judge = Judge.DEFAULT
    """Whose figures these are."""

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
    def is_too_good(self) -> bool:
        """It is best not to double, although the opponent would pass."""
        if not self.cube or self.best.name != CubeChoice.NO_DOUBLE or self.game.cube_is_dead:
            return False
        return self.cube.double_take > self.cube.double_pass

    @property
    def loss(self) -> float:
        return self.made.loss_against(self.best)

    @property
    def label(self) -> Label:
        return Label.of(self.loss)
