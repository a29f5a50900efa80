"""A cube decision, from the equities of doubling and of not doubling."""

import numpy as np

from barpoint.engine.situation import TAKEN, Situation
from barpoint.evaluation import CubeDecision, Equity, should_double
from barpoint.kernels.compiler import Array
from barpoint.kernels.cube import EQUITIES, fill_equities
from barpoint.kernels.outlook import CHANCES, LOSE_GAMMON, WIN, WIN_GAMMON

_CASH = Equity(1.0)
_WINS = np.linspace(0, 1, 101)


def decide(
    situation: Situation, outlook: Array, no_double: float, taken: float, *, plies: int
) -> CubeDecision:
    # The doubler may pass a beaver, which limits what it can cost.
    beavered = max(2 * taken, -2 * _CASH)
    beaver = bool(situation.may_double and situation.stakes["beavers"][0, 0] and beavered < taken)
    double_take = beavered if beaver else taken
    doubles = situation.may_double and should_double(no_double, double_take, _CASH)
    equity = min(double_take, _CASH) if doubles else no_double
    gain, risk = situation.stakes["prizes"][::-1, 0, 1].tolist()
    return CubeDecision(
        no_double=Equity(no_double),
        double_take=Equity(double_take),
        double_pass=_CASH,
        available=situation.may_double,
        beaver=beaver,
        evaluation=situation.evaluation(outlook.tolist(), equity),
        take_point=_take_point(situation, outlook, taken),
        score_take_point=(risk - _CASH) / (risk + gain),
        plies=plies,
        plain_take=Equity(taken) if beaver else None,
    )


def _take_point(situation: Situation, outlook: Array, double_take: float) -> float:
    """Slide the winning chance, with gammons in proportion, until taking is as bad as passing."""
    win = float(np.clip(outlook[WIN], 1e-6, 1 - 1e-6))
    wins = np.append(_WINS, win)[:, None]
    outlooks = np.tile(outlook.astype(np.float32), (len(wins), 1))
    outlooks[:, :WIN_GAMMON] = wins
    outlooks[:, WIN_GAMMON:LOSE_GAMMON] *= wins / win
    outlooks[:, LOSE_GAMMON:CHANCES] *= (1 - wins) / (1 - win)
    equities = np.empty((2, len(wins), EQUITIES), np.float32)
    fill_equities(situation.stakes, 0, outlooks, equities)
    taken = equities[0, :, TAKEN]
    # The search's own figure anchors the line, so that the take point agrees with the decision.
    return float(1 - np.interp(_CASH - double_take + taken[-1], taken[:-1], _WINS))
