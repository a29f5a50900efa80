"""Where a player's equity goes, and how sure one can be of that.

Decisions in one match are not independent, so the match is the unit of every error here.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

from barpoint.storage.search import Sums

Trend = Literal["better", "worse", "unclear", "too_little"]

FEWEST_MISTAKES = 10
FEWEST_MATCHES = 5
"""For a margin. A trend needs twice as many mistakes, and twice as many matches in each half."""
_DOUBT = 0.05
_PR = 500


@dataclass(frozen=True)
class Leak:
    heading: str
    """The plan of plays, or the topic of cube decisions."""
    sums: Sums
    pr: float
    """The part of the whole PR that it accounts for."""
    margin: float | None
    """Of `pr`, at 95%. None where there is too little data to tell."""
    trend: Trend
    halves: tuple[float, float] | None
    """The PR of these decisions alone, earlier and later, unless the trend is `too_little`."""


def rank(halves: Mapping[tuple[str, bool], Sums]) -> list[Leak]:
    """Costliest first, and those with too little data after the rest."""
    pairs = {
        heading: (halves.get((heading, False), Sums()), halves.get((heading, True), Sums()))
        for heading, _ in halves
    }
    decisions = sum(sums.decisions for sums in halves.values())
    # Of twenty headings that have not changed, one would seem to have: they share the doubt.
    tested = sum(_may_show_a_trend(*pair) for pair in pairs.values())
    bar = NormalDist().inv_cdf(1 - _DOUBT / 2 / max(tested, 1))
    leaks = [_leak(heading, *pair, decisions, bar) for heading, pair in pairs.items()]
    return sorted(leaks, key=lambda leak: (leak.margin is None, -leak.pr, leak.heading))


def _leak(heading: str, earlier: Sums, later: Sums, decisions: int, bar: float) -> Leak:
    sums = Sums._make(a + b for a, b in zip(earlier, later, strict=True))
    rate, margin = sums.loss / sums.decisions, None
    if sums.mistakes >= FEWEST_MISTAKES and sums.matches >= FEWEST_MATCHES:
        variance = _scatter(sums, rate) * sums.matches / (sums.matches - 1)
        margin = _PR * _students_t(sums.matches - 1) * math.sqrt(variance) / decisions
    pr = _PR * sums.loss / decisions
    if not _may_show_a_trend(earlier, later):
        return Leak(heading, sums, pr, margin, "too_little", None)
    # A score test: measured from the common rate, one huge blunder widens the error as it moves
    # the figure.
    share, excess = later.decisions / sums.decisions, later.loss - rate * later.decisions
    variance = (1 - share) ** 2 * _scatter(later, rate) + share**2 * _scatter(earlier, rate)
    trend: Trend = "unclear"
    if abs(excess) > bar * math.sqrt(variance) + 1e-9:
        trend = "worse" if excess > 0 else "better"
    before, after = (_PR * half.loss / half.decisions for half in (earlier, later))
    return Leak(heading, sums, pr, margin, trend, (before, after))


def _may_show_a_trend(earlier: Sums, later: Sums) -> bool:
    matches, mistakes = min(earlier.matches, later.matches), earlier.mistakes + later.mistakes
    return matches >= 2 * FEWEST_MATCHES and mistakes >= 2 * FEWEST_MISTAKES


def _scatter(sums: Sums, rate: float) -> float:
    """The sum of squares of what each match lost beyond its decisions' share at `rate`."""
    linear, square = 2 * rate * sums.loss_by_decisions, rate**2 * sums.decisions_squared
    return max(sums.loss_squared - linear + square, 0.0)


def _students_t(freedom: int) -> float:
    """Its two-sided quantile, by Cornish and Fisher's series: within 1% from 4 degrees up."""
    z = NormalDist().inv_cdf(1 - _DOUBT / 2)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
