"""A game's score, cube and rules as the kernels need them, and their answers as values."""

import functools
from dataclasses import dataclass

import numpy as np

from barpoint.engine.match_equity import MOST_AWAY, match_stakes, multipliers
from barpoint.engine.stakes import new_stakes
from barpoint.evaluation import Chances, EngineError, Equity, Evaluation, MatchChance
from barpoint.kernels.compiler import Array, Record
from barpoint.kernels.cube import LEVELS, OPPOSING
from barpoint.kernels.outlook import CHANCES, OUTLOOK
from barpoint.rules import Color, Crawford, Game, Rules

# The lane of the equities in which the side on roll has doubled and the other has taken.
TAKEN = OPPOSING + 1


@dataclass(frozen=True, slots=True)
class Situation:
    """Seat 0 is `color`, the player on roll."""

    color: Color
    stakes: Record
    lane: int
    """The cube's present state, as seat 0 sees it."""
    match_scale: tuple[float, float] | None

    @staticmethod
    def of(game: Game, *, cubeful: bool = True) -> "Situation":
        away = None
        if game.length is not None:
            away = game.length - game.score[game.turn], game.length - game.score[game.turn.opponent]
            if max(away) > MOST_AWAY:
                raise EngineError(
                    f"The engine knows scores up to {MOST_AWAY} points from the end of a match, "
                    f"not {max(away)}."
                )
        live = cubeful and game.rules.cube and game.crawford is not Crawford.DURING
        cube = game.cube.value if away else 1
        stakes, scale = _stakes(game.rules, away, cube, game.cube.owner is None, live)
        lane = OPPOSING if game.cube.owner is game.turn.opponent else 0
        return Situation(game.turn, stakes, lane, scale)

    @property
    def replying_lane(self) -> int:
        """The cube's present state, as seat 1 sees it."""
        return self.lane ^ OPPOSING

    @property
    def may_double(self) -> bool:
        return self.lane == 0 and bool(self.stakes["may_double"][0, 0])

    def evaluation(self, chances: list[float], equity: float) -> Evaluation:
        chance = None
        if self.match_scale:
            even, per_point = self.match_scale
            chance = MatchChance(min(max(even + per_point * equity, 0.0), 1.0))
        within_range = [min(max(share, 0.0), 1.0) for share in chances[:CHANCES]]
        return Evaluation(self.color, Chances(*within_range), Equity(equity), chance)

    def seen_by_mover(self, replier_verdicts: Array) -> tuple[Array, Array]:
        """Seat 0's chances and equities, from seat 1's verdicts."""
        chances = replier_verdicts[:, [0, 3, 4, 1, 2]]
        chances[:, 0] = 1 - chances[:, 0]
        return chances, 0 - replier_verdicts[:, OUTLOOK + self.replying_lane]


@functools.lru_cache(maxsize=4096)
def _stakes(
    rules: Rules, away: tuple[int, int] | None, cube: int, centred: bool, live: bool
) -> tuple[Record, tuple[float, float] | None]:
    if away:
        match = match_stakes(rules, away, cube, centred=centred, live=live)
        return match.stakes, (float(match.even_chance), float(match.chance_per_point))
    prizes = np.outer(multipliers(rules), 2 ** np.arange(LEVELS))
    # With the cube ignored, the Jacoby rule would leave no way to win a gammon.
    if rules.jacoby and centred and live:
        prizes[:, 0] = 1
    return new_stakes(np.array([prizes, prizes]), np.full((2, LEVELS), live), centred=centred), None
