"""A game's score, cube and rules as the kernels need them, and their answers as values."""

import functools
from dataclasses import dataclass

from barpoint.engine.match_equity import check_away, match_stakes
from barpoint.engine.searcher import Question
from barpoint.engine.stakes import money_stakes
from barpoint.evaluation import Chances, Equity, Evaluation, MatchChance
from barpoint.kernels.compiler import Array, Record
from barpoint.kernels.cube import OPPOSING
from barpoint.kernels.outlook import CHANCES, OUTLOOK
from barpoint.kernels.search import apply_cube_actions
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
            check_away(*away)
        live = cubeful and game.rules.cube and game.crawford is not Crawford.DURING
        headroom = game.cube_limit // game.cube.value if live else 1
        stakes, scale = _stakes(
            game.rules, away, game.cube.value, headroom, game.cube.owner is None
        )
        lane = OPPOSING if game.cube.owner is game.turn.opponent else 0
        return Situation(game.turn, stakes, lane, scale)

    @property
    def replying_lane(self) -> int:
        """The cube's present state, as seat 1 sees it."""
        return self.lane ^ OPPOSING

    @property
    def may_double(self) -> bool:
        return self.lane == 0 and bool(self.stakes["may_double"][0, 0])

    def question(self, seat: int, boards: Array) -> Question:
        """About boards on which `seat` is on roll."""
        lane = self.replying_lane if seat else self.lane
        has_access = lane == 0 or self.stakes["centred"]
        doubled = bool(has_access and self.stakes["may_double"][seat, 0])
        return Question(self.stakes, seat, 1 << lane | doubled << TAKEN, boards)

    def evaluation(self, chances: list[float], equity: float) -> Evaluation:
        chance = None
        if self.match_scale:
            even, per_point = self.match_scale
            chance = MatchChance(min(max(even + per_point * equity, 0.0), 1.0))
        return Evaluation(self.color, _possible(*chances[:CHANCES]), Equity(equity), chance)

    def seen_by_mover(self, replier_verdicts: Array) -> tuple[Array, Array]:
        """Seat 0's chances and equities, from seat 1's verdicts, which get its cube action."""
        apply_cube_actions(self.stakes, 1, replier_verdicts)
        chances = replier_verdicts[:, [0, 3, 4, 1, 2]]
        chances[:, 0] = 1 - chances[:, 0]
        return chances, 0 - replier_verdicts[:, OUTLOOK + self.replying_lane].astype(float)


def _possible(
    win: float, gammon: float, backgammon: float, lost: float, lost_more: float
) -> Chances:
    """Rounding, rollouts and corrections can each stray a little beyond what is possible."""
    if not (0 <= backgammon <= gammon <= win <= 1 and 0 <= lost_more <= lost <= 1 - win):
        win = min(max(win, 0.0), 1.0)
        gammon, lost = min(max(gammon, 0.0), win), min(max(lost, 0.0), 1 - win)
        backgammon, lost_more = min(max(backgammon, 0.0), gammon), min(max(lost_more, 0.0), lost)
    return Chances(win, gammon, backgammon, lost, lost_more)


@functools.lru_cache(maxsize=4096)
def _stakes(
    rules: Rules, away: tuple[int, int] | None, cube: int, headroom: int, centred: bool
) -> tuple[Record, tuple[float, float] | None]:
    if away is None:
        return money_stakes(rules, headroom, centred=centred), None
    match = match_stakes(rules, away, cube, headroom, centred=centred)
    return match.stakes, (float(match.even_chance), float(match.chance_per_point))
