"""How hard an evaluator is asked to think."""

from dataclasses import dataclass
from enum import StrEnum, auto

from barpoint.errors import BarpointError

MOST_PLIES = 4


class EngineError(BarpointError):
    """The engine cannot answer this question."""


class Judge(StrEnum):
    """Which network has the last word."""

    DEFAULT = auto()
    LARGE = auto()
    """Stronger, and much slower."""


def checked_judge(name: str) -> Judge:
    if name not in list(Judge):
        raise EngineError(f"The judge is {' or '.join(Judge)}, not {name}.")
    return Judge(name)


@dataclass(frozen=True, slots=True)
class Limit:
    """How hard to think."""

    plies: int | None = None
    """Rolls to look ahead, 0 to 4. Left out, it is 2, or as deep as `seconds` allows."""
    seconds: float | None = None
    """Answer from the deepest search that finished in this time."""
    cubeful: bool = True
    judge: Judge = Judge.DEFAULT

    def __post_init__(self) -> None:
        object.__setattr__(self, "judge", checked_judge(self.judge))
        if self.plies is not None and self.plies not in range(MOST_PLIES + 1):
            raise EngineError(f"A search is 0 to {MOST_PLIES} plies deep, not {self.plies}.")
        if self.seconds is not None and not self.seconds > 0:
            raise EngineError(f"A time limit is more than 0 seconds, not {self.seconds}.")

    @property
    def depth(self) -> int:
        """The deepest search that this limit allows."""
        if self.plies is not None:
            return int(self.plies)
        return 2 if self.seconds is None else MOST_PLIES
