"""One checker moved by one die."""

from dataclasses import dataclass

BAR = 25
OFF = 0
HOME = 6
CHECKERS = 15

Side = tuple[int, ...]
"""26 checker counts in one side's own numbering, from `OFF` to `BAR`."""


@dataclass(frozen=True, slots=True)
class Step:
    """Points are in the mover's numbering, with 25 for the bar and 0 for off."""

    source: int
    target: int
    die: int
    hit: bool = False

    def __str__(self) -> str:
        return f"{point_name(self.source)}/{point_name(self.target)}{'*' * self.hit}"


STEPS = [
    [
        tuple(Step(source, max(source - die, OFF), die, hit) for hit in (False, True))
        for source in range(BAR + 1)
    ]
    for die in range(7)
]
"""Every step, made once: `STEPS[die][source][hit]`."""


def point_name(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


def rearmost(side: Side) -> int:
    """The highest point that a side holds, or `OFF` when it has none left."""
    return len(bytes(side).rstrip(b"\0")) - 1
