"""Equity lost as a rate over many decisions, and what that rate is called."""

from dataclasses import dataclass
from enum import StrEnum, auto

# Over fewer decisions, one slip would decide everything.
_FEWEST_FOR_A_RATING = 3
_FEWEST_FOR_A_LEVEL = 10


class SkillLevel(StrEnum):
    WORLD_CHAMPION = auto()
    WORLD_CLASS = auto()
    EXPERT = auto()
    ADVANCED = auto()
    INTERMEDIATE = auto()
    CASUAL = auto()
    BEGINNER = auto()
    NOVICE = auto()

    @staticmethod
    def of(pr: float) -> "SkillLevel":
        bounds = zip(SkillLevel, (2.5, 5, 7.5, 12.5, 17.5, 22.5, 30), strict=False)
        return next((level for level, bound in bounds if pr < bound), SkillLevel.NOVICE)

    @property
    def english(self) -> str:
        return self.replace("_", " ").capitalize()


@dataclass(frozen=True, slots=True)
class Performance:
    """Equity lost over counted decisions. Add these to pool matches; never average their PRs."""

    equity_lost: float = 0.0
    decisions: int = 0

    @property
    def pr(self) -> float | None:
        """The performance rating: 500 times the mean loss. None under three decisions."""
        if self.decisions < _FEWEST_FOR_A_RATING:
            return None
        return 500 * self.equity_lost / self.decisions

    @property
    def level(self) -> SkillLevel | None:
        """None under ten decisions."""
        if self.pr is None or self.decisions < _FEWEST_FOR_A_LEVEL:
            return None
        # A rating is shown to one place, and its level must agree with that.
        return SkillLevel.of(round(self.pr, 1))

    def __add__(self, other: "Performance") -> "Performance":
        return Performance(self.equity_lost + other.equity_lost, self.decisions + other.decisions)
