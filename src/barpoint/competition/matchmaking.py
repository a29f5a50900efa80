"""Whom a quick match is against: a near rating if there is one, and before long anybody."""

from collections.abc import Iterable
from typing import NamedTuple

NEAR = 100
"""Ratings this close are paired at once."""
WIDENING = 40
"""Points for each second that either player has waited."""
LONGEST_WAIT = 10
"""Seconds, after which a player takes anybody, and comes before those who have waited less."""


class Seeker(NamedTuple):
    player: str
    rating: float
    waited: float
    """Seconds."""


def opponent_for(seeker: Seeker, others: Iterable[Seeker]) -> Seeker | None:
    def gap(other: Seeker) -> float:
        return abs(other.rating - seeker.rating)

    def will_do(other: Seeker) -> bool:
        waited = max(seeker.waited, other.waited)
        return waited >= LONGEST_WAIT or gap(other) <= NEAR + WIDENING * waited

    def preference(other: Seeker) -> tuple[float, float, float]:
        return min(0, LONGEST_WAIT - other.waited), gap(other), -other.waited

    return min(filter(will_do, others), key=preference, default=None)
