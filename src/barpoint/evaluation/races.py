"""The race formulas that players work out at the table. They are for unlimited play."""

from dataclasses import dataclass

from barpoint.rules import Position
from barpoint.rules.step import Side

PIPS_PER_ROLL = 49 / 6
_LONG_RACE = 62


@dataclass(frozen=True, slots=True)
class RaceVerdict:
    roller: int
    """The formula's count for the player on roll, to be held against `other`."""
    other: int
    double: bool
    redouble: bool
    take: bool


@dataclass(frozen=True, slots=True)
class EffectivePips:
    count: float
    """The mean number of rolls to bear off, times the mean roll. Less the pips, it is wastage."""
    exact: bool


def keith_wastage(side: Side) -> int:
    """The pips that the Keith count adds for stacks on the low points and gaps on the high ones."""
    stacked = 2 * max(side[1] - 1, 0) + max(side[2] - 1, 0) + max(side[3] - 3, 0)
    return stacked + side[4:7].count(0)


def keith(position: Position) -> RaceVerdict:
    """Tom Keith's count: pips and wastage, with a seventh more, rounded down, for the roller."""
    roller = position.pips[0] + keith_wastage(position.mover)
    other = position.pips[1] + keith_wastage(position.opponent)
    roller += roller // 7
    excess = roller - other
    return RaceVerdict(roller, other, double=excess <= 4, redouble=excess <= 3, take=excess >= 2)


def trice(position: Position) -> RaceVerdict:
    """Walter Trice's rule of 62, on plain pips, so for boards that waste about the same.

    The roller's count is the point of last take: the most pips with which the other can take.
    """
    pips, other = position.pips
    last_take = pips + (pips // 10 + 2 if pips >= _LONG_RACE else (pips - 5) // 7)
    room = last_take - other
    return RaceVerdict(last_take, other, double=room <= 3, redouble=room <= 2, take=room >= 0)
