"""Match-winning chances by score, worked out from the same cube model as every other decision.

A game at a score is valued as an even position with the usual gammon rates, given the scores that
it can lead to.
"""

import functools
from dataclasses import dataclass

import numpy as np

from barpoint.engine.stakes import CUBE_VALUES, multipliers, new_stakes
from barpoint.evaluation import EngineError
from barpoint.kernels.compiler import Record
from barpoint.kernels.cube import EQUITIES, LEVELS, fill_equities
from barpoint.rules import Rules
from barpoint.rules.scoring import MAX_CUBE

MOST_AWAY = 64

# Shares of the games won from the opening position. Gammons move the table most at the scores
# where one side plays for them, so this is a little above the 27% of unlimited play.
_GAMMONS, _BACKGAMMONS = 0.29, 0.013
# About what the network finds for a side that is close to doubling.
_EFFICIENCY = 0.76
# How far from even a game is when the first double may come. A free drop gets its worth from this.
_EARLY_SWING = 0.024

_EARLY_OUTLOOKS = np.array(
    [
        [win, win * _GAMMONS, win * _BACKGAMMONS, lose * _GAMMONS, lose * _BACKGAMMONS]
        + [_EFFICIENCY] * 3
        for win, lose in 0.5 + _EARLY_SWING * np.array([(1, -1), (-1, 1)])
    ],
    np.float32,
)


@dataclass(frozen=True, slots=True)
class MatchStakes:
    """Stakes in normalised equity, and the line that turns that into match-winning chance."""

    stakes: Record
    even_chance: float
    chance_per_point: float


def check_away(*away: int) -> None:
    if max(away) > MOST_AWAY:
        raise EngineError(
            f"The engine knows scores up to {MOST_AWAY} points from the end of a match, "
            f"not {max(away)}."
        )


def match_stakes(
    rules: Rules, away: tuple[int, int], cube: int, headroom: int, *, centred: bool
) -> MatchStakes:
    """For a game in which the two seats need `away` points. The rest is as for money."""
    return _table(rules).stakes(away, cube, headroom, centred=centred)


def match_chance(
    rules: Rules, away: int, other_away: int, *, after_crawford: bool = False
) -> float:
    """At the start of a game, for the player who needs `away` points."""
    return _table(rules).chance(away, other_away, after_crawford)


@functools.cache
def _table(rules: Rules) -> "_Table":
    return _Table(rules)


class _Table:
    """Filled as scores are asked for."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._points = np.outer(multipliers(rules), CUBE_VALUES)
        self._chances: dict[tuple[int, int, bool], float] = {}

    def chance(self, away: int, other_away: int, after_crawford: bool) -> float:
        if away <= 0 or other_away <= 0 or away == other_away:
            return 0.5 if away == other_away else float(away < other_away)
        if away < other_away:
            return 1 - self.chance(other_away, away, after_crawford)
        crawford_game = other_away == 1 and self._rules.crawford and not after_crawford
        key = away, other_away, crawford_game
        if key not in self._chances:
            headroom = MAX_CUBE if self._rules.cube and not crawford_game else 1
            stakes = self.stakes((away, other_away), 1, headroom, centred=True)
            self._chances[key] = _even_game(stakes)
        return self._chances[key]

    def stakes(
        self, away: tuple[int, int], cube: int, headroom: int, *, centred: bool
    ) -> MatchStakes:
        own, other = away
        after_crawford = 1 in away
        points = (self._points * cube).ravel().tolist()
        won = np.array([self.chance(own - n, other, after_crawford) for n in points])
        lost = np.array([self.chance(own, other - n, after_crawford) for n in points])
        even, per_point = (won[0] + lost[0]) / 2, (won[0] - lost[0]) / 2
        prizes = np.array([won - even, even - lost]).reshape(2, 3, LEVELS) / per_point
        may_double = (headroom >= 2 * CUBE_VALUES) & (np.array(away)[:, None] > cube * CUBE_VALUES)
        return MatchStakes(new_stakes(prizes, may_double, centred=centred), even, per_point)


def _even_game(match: MatchStakes) -> float:
    equities = np.zeros((2, 2, len(_EARLY_OUTLOOKS), EQUITIES), np.float32)
    for seat in (0, 1):
        fill_equities(match.stakes, seat, _EARLY_OUTLOOKS, equities[seat])
    own, other = equities[:, 1, :, 0].mean(axis=1).tolist()
    return float(match.even_chance + match.chance_per_point * (own - other) / 2)
