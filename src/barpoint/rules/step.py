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


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point) or str(point)
