"""What a rollout is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass

from barpoint.evaluation.limit import EngineError
from barpoint.evaluation.values import CubeDecision, Evaluation
from barpoint.rules import Play

MOST_GAMES = 1_000_000

OnProgress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class RolloutSettings:
    games: int = 1296
    """For each candidate, at most."""
    seed: int = 0
    stop_early: bool = True
    """Drop a play once it is clearly worse, and stop once the answer is clear."""

    def __post_init__(self) -> None:
        if not 2 <= self.games <= MOST_GAMES:
            raise EngineError(f"A rollout is 2 to {MOST_GAMES:,} games, not {self.games:,}.")
        if self.seed < 0:
            raise EngineError(f"A seed is 0 or more, not {self.seed}.")


@dataclass(frozen=True, slots=True)
class RolledOutPlay:
    play: Play
    evaluation: Evaluation
    standard_error: float
    """Of the equity."""
    games: int


@dataclass(frozen=True, slots=True)
class RolledOutCube:
    decision: CubeDecision
    no_double_error: float
    """The standard error of that equity."""
    double_take_error: float
    games: int
