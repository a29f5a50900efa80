"""A throw of two dice."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar

from barpoint.rules.refusal import SetupError


def random_die(rng: Random) -> int:
    # Not `randint(1, 6)`: NumPy's leaves out its upper end, and would never throw a 6.
    return int(rng.choice((1, 2, 3, 4, 5, 6)))


@dataclass(frozen=True, slots=True, init=False)
class Roll:
    """Two dice in either order: `Roll(1, 3) == Roll(3, 1)`."""

    high: int
    low: int

    ALL: ClassVar[tuple["Roll", ...]]
    """The 21 different rolls."""

    def __init__(self, first: int, second: int) -> None:
        for die in first, second:
            if die not in (1, 2, 3, 4, 5, 6):
                raise SetupError(f"A die shows 1 to 6, not {die!r}.")
        object.__setattr__(self, "high", int(max(first, second)))
        object.__setattr__(self, "low", int(min(first, second)))

    @staticmethod
    def random(rng: Random) -> "Roll":
        return Roll(random_die(rng), random_die(rng))

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def ways(self) -> int:
        """How many of the 36 throws give this roll."""
        return 1 if self.is_double else 2

    @property
    def dice(self) -> tuple[int, ...]:
        """The numbers to play, the higher first: four of them for a double."""
        return (self.high,) * 4 if self.is_double else (self.high, self.low)

    def __str__(self) -> str:
        return f"{self.high}{self.low}"

    def __repr__(self) -> str:
        return f"Roll({self.high}, {self.low})"


Roll.ALL = tuple(Roll(high, low) for high in range(1, 7) for low in range(1, high + 1))
