"""Ranking the plays of a roll: judge them all, then look ever deeper at ever fewer."""

import contextlib
from collections.abc import Collection, Sequence

import numpy as np

from barpoint.engine.boards import boards_of, counts_of
from barpoint.engine.searcher import OutOfTimeError, Searcher
from barpoint.engine.situation import Situation
from barpoint.evaluation import RankedPlay
from barpoint.kernels.compiler import Array
from barpoint.kernels.outlook import CHANCES
from barpoint.kernels.search import apply_cube_actions
from barpoint.rules import Play

# By depth: how many plays are searched at most, and how far below the best they may stand.
_FILTERS = {1: (12, 0.16), 2: (4, 0.06), 3: (4, 0.035), 4: (3, 0.02)}

_POINTS_FOR = np.array([2, 1, 1, -1, -1])
_PIPS_FROM_HOME = np.maximum(np.arange(26) - 6, 0)


def judge_results(
    searcher: Searcher,
    situation: Situation,
    boards: Array,
    plies: int,
    deadline: float | None = None,
) -> tuple[Array, Array]:
    """The chances and equities of the side whose plays gave these boards."""
    lane = situation.replying_lane
    verdicts = searcher.verdicts(situation.stakes, 1, lane, boards, plies, deadline)
    apply_cube_actions(situation.stakes, 1, verdicts)
    return situation.seen_by_mover(verdicts)


def _naturalness(boards: Array, is_race: bool) -> Array:
    """Among equal plays a person bears off, heads for home, and leaves no pointless blot."""
    moved = counts_of(boards)[:, 1]
    blots = 0 if is_race else (moved[:, 1:] == 1).sum(axis=1)
    return np.asarray(1e-4 * moved[:, 0] - 4e-6 * (moved @ _PIPS_FROM_HOME) - 3e-5 * blots)


def rank(
    searcher: Searcher,
    situation: Situation,
    plays: Sequence[Play],
    include: Collection[Play],
    depth: int,
    deadline: float | None,
) -> list[RankedPlay]:
    boards = boards_of(play.result for play in plays)
    naturalness = _naturalness(boards, plays[0].position.is_race)
    chances, equities = np.zeros((len(plays), CHANCES)), np.zeros(len(plays))
    merits, depths = np.zeros(len(plays)), np.zeros(len(plays), int)

    def deepen(chosen: Array, plies: int) -> None:
        chances[chosen], equities[chosen] = judge_results(
            searcher, situation, boards[chosen], plies, deadline if plies else None
        )
        # Where the score or the cube makes plays equal, still prefer to win, and to save gammons.
        points = chances[chosen] @ _POINTS_FOR
        merits[chosen] = equities[chosen] + 1e-3 * points + naturalness[chosen]
        depths[chosen] = plies

    deepen(np.arange(len(plays)), 0)
    included = np.array([plays.index(play) for play in include], int)
    with contextlib.suppress(OutOfTimeError):
        for plies in range(1, depth + 1):
            most, margin = _FILTERS[plies]
            leaders = np.argsort(-merits, kind="stable")[:most]
            leaders = leaders[merits[leaders] >= merits[leaders[0]] - margin]
            deepen(np.union1d(leaders, included), plies)
            # The leaders may have lost so much that a play left behind now looks best.
            while depths[best := merits.argmax()] < plies:
                deepen(np.array([best]), plies)

    order = np.argsort(-merits, kind="stable")
    # Naturalness can lift a play over one that is a hair better; report those as equal.
    falling = np.minimum.accumulate(equities[order])
    return [
        RankedPlay(plays[index], situation.evaluation(shares, equity), plies)
        for index, shares, equity, plies in zip(
            order.tolist(),
            chances[order].tolist(),
            falling.tolist(),
            depths[order].tolist(),
            strict=True,
        )
    ]
