"""A board as 26 signed counts, as most programs write it."""

from collections.abc import Sequence
from operator import sub

from barpoint.rules import BAR, Position


def from_counts(counts: Sequence[int]) -> Position:
    """The mover's checkers are positive, on the mover's points. 0 and 25 are the two bars."""
    points = list(enumerate(counts))[1:BAR]
    return Position.from_points(
        {point: count for point, count in points if count > 0} | {BAR: abs(counts[BAR])},
        {BAR - point: -count for point, count in points if count < 0} | {BAR: abs(counts[0])},
    )


def counts_of(position: Position) -> list[int]:
    mover, opponent = position.mover, position.opponent
    return [-opponent[BAR], *map(sub, mover[1:BAR], opponent[BAR - 1 : 0 : -1]), mover[BAR]]
