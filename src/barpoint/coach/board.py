"""Facts that can be read off the board without rolling."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from barpoint import Position

OFF = 0
BAR = 25
HOME = range(1, 7)
THEIR_HOME = range(19, 25)
# A point on the other side's bar point serves as an anchor too.
BACK = range(18, 25)
BEHIND = range(BACK.start, BAR + 1)
# From here forward an anchor is hard to wall in.
ADVANCED = 22
# A checker up to here can join an attack in the home board with one roll.
ZONE = range(1, 12)
# This many points in a row make a prime.
PRIME = 4


@dataclass(frozen=True)
class Board:
    """Both sides' checkers as one side sees them. Every fact is in that side's numbering."""

    mine: tuple[int, ...]
    theirs: tuple[int, ...]

    @classmethod
    def of(cls, position: Position) -> "Board":
        return cls(position.mover, position.opponent)

    @cached_property
    def other(self) -> "Board":
        """The same board from the other side."""
        return Board(self.theirs, self.mine)

    def theirs_on(self, point: int) -> int:
        """Their checkers on one of my points; 0 is their bar."""
        return self.theirs[BAR - point]

    def count(self, points: Iterable[int]) -> int:
        return sum(self.mine[point] for point in points)

    @cached_property
    def points(self) -> frozenset[int]:
        return frozenset(point for point in range(1, BAR) if self.mine[point] >= 2)

    @cached_property
    def blots(self) -> tuple[int, ...]:
        return tuple(point for point in range(1, BAR) if self.mine[point] == 1)

    @property
    def loose_blots(self) -> tuple[int, ...]:
        """Those outside their home board that a checker of theirs has still to pass."""
        return tuple(p for p in self.blots if self.their_rearmost < p < THEIR_HOME.start)

    @property
    def home_points(self) -> tuple[int, ...]:
        return tuple(point for point in HOME if point in self.points)

    @property
    def kept_points(self) -> frozenset[int]:
        """Those short of the mid-point. To close the board, though, any outside one may go."""
        limit = HOME.stop if len(self.home_points) >= 5 else 13
        return frozenset(point for point in self.points if point < limit)

    @property
    def has_closed_out(self) -> bool:
        return len(self.home_points) == len(HOME) and self.theirs[BAR] > 0

    @property
    def home_blots(self) -> tuple[int, ...]:
        return tuple(point for point in self.blots if point in HOME)

    @property
    def anchors(self) -> tuple[int, ...]:
        return tuple(point for point in BACK if point in self.points)

    @property
    def has_advanced_anchor(self) -> bool:
        return any(point <= ADVANCED for point in self.anchors)

    @property
    def back_points(self) -> tuple[int, ...]:
        """Where my checkers stand in their home board or on the bar."""
        return tuple(point for point in (*THEIR_HOME, BAR) if self.mine[point])

    @property
    def back_checkers(self) -> int:
        return self.count(self.back_points)

    @cached_property
    def rearmost(self) -> int:
        return max(point for point in range(BAR + 1) if self.mine[point])

    @property
    def their_rearmost(self) -> int:
        return BAR - self.other.rearmost

    @property
    def contact(self) -> bool:
        return self.rearmost > self.their_rearmost

    @cached_property
    def prime(self) -> tuple[int, ...]:
        """My longest row of points with one of their checkers behind it."""
        longest: list[int] = []
        row: list[int] = []
        for point in range(self.their_rearmost + 1, 13):
            row = [*row, point] if point in self.points else []
            longest = max(row, longest, key=len)
        return tuple(longest)

    @cached_property
    def blockade(self) -> tuple[int, ...]:
        """The most points that I hold out of five in a row, in front of their back checkers."""
        lows = range(max(self.their_rearmost + 1, 2), 7) if self.other.back_checkers else ()
        rows = [tuple(p for p in range(low, low + 5) if p in self.points) for low in lows]
        return max(reversed(rows), key=len, default=())

    @property
    def trapped(self) -> int:
        """Their checkers behind my prime."""
        return sum(self.theirs_on(point) for point in range(self.prime[0])) if self.prime else 0

    @property
    def spare_pips(self) -> int:
        """What can be played, short of my 2-point, by checkers that are out and hold no point."""
        return sum(
            (self.mine[point] - 2 * (point in self.points and point <= 9)) * (point - 2)
            for point in range(3, THEIR_HOME.start)
        )

    @cached_property
    def pips(self) -> int:
        return sum(point * count for point, count in enumerate(self.mine))

    @property
    def lead(self) -> int:
        return self.other.pips - self.pips

    @property
    def low_checkers(self) -> int:
        return self.mine[1] + self.mine[2]

    @property
    def has_crashed(self) -> bool:
        """More checkers on the three lowest points than a board of this size can use."""
        return self.count((1, 2, 3)) > (7 if len(self.home_points) >= 4 else 5)

    @property
    def pips_to_home(self) -> int:
        return sum((point - 6) * self.mine[point] for point in range(7, BAR + 1))

    @property
    def crossovers_to_home(self) -> int:
        return sum((point - 1) // 6 * self.mine[point] for point in range(7, BAR + 1))

    @property
    def misses_from_bar(self) -> int:
        """How many of their 36 throws enter no checker from the bar."""
        return len(self.home_points) ** 2

    def covered(self, point: int) -> "Board":
        """A what-if board with one more checker of mine on a point."""
        return Board(tuple(n + (p == point) for p, n in enumerate(self.mine)), self.theirs)

    def moved(self, source: int, target: int, checkers: int = 1) -> "Board":
        """A what-if board, whatever the dice would allow. Unchanged if they stand on the target."""
        if target != BAR and self.theirs_on(target):
            return self
        mine = list(self.mine)
        mine[source] -= checkers
        mine[target] += checkers
        return Board(tuple(mine), self.theirs)


def mirrored(points: Iterable[int]) -> tuple[int, ...]:
    """Points in the other side's numbering."""
    return tuple(BAR - point for point in points)
