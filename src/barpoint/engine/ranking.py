"""Ranking the plays of a roll: judge them all, then look ever harder at ever fewer."""

import contextlib
from collections.abc import Collection, Sequence

import numpy as np

from barpoint.engine.boards import boards_of, counts_of
from barpoint.engine.searcher import OutOfTimeError, Searcher, Stage, stages
from barpoint.engine.situation import Situation
from barpoint.evaluation import Judge, Limit, RankedPlay
from barpoint.kernels.compiler import Array
from barpoint.kernels.outlook import CHANCES
from barpoint.rules import Play

# How many plays go on to each stage at most, and how far below the best they may stand.
_FILTERS = {
    Stage(1, Judge.DEFAULT): (8, 0.1),
    Stage(2, Judge.DEFAULT): (4, 0.04),
    Stage(3, Judge.DEFAULT): (4, 0.03),
    Stage(4, Judge.DEFAULT): (3, 0.02),
    Stage(0, Judge.LARGE): (6, 0.08),
    Stage(1, Judge.LARGE): (5, 0.05),
    Stage(2, Judge.LARGE): (4, 0.04),
    Stage(3, Judge.LARGE): (4, 0.025),
    Stage(4, Judge.LARGE): (3, 0.02),
}
# On the way to a slower stage these cost little, and give the runners-up better figures.
_GENEROUS_FILTERS = _FILTERS | {Stage(1): (12, 0.16), Stage(2): (5, 0.1)}

_POINTS_FOR = np.array([2, 1, 1, -1, -1])
_PIPS_FROM_HOME = np.maximum(np.arange(26) - 6, 0)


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
    limit: Limit,
    deadline: float | None,
) -> list[RankedPlay]:
    boards = boards_of(play.result for play in plays)
    question, (first, *later) = situation.question(1, boards), stages(limit)
    naturalness = _naturalness(boards, plays[0].position.is_race)
    reached, tie_break = [first] * len(plays), 1.0
    if (verdicts := searcher.exact_verdicts(question)) is None:
        verdicts = searcher.verdicts(question, first)
    else:
        # Only what is equal to the last digit may change places.
        reached, later, tie_break = [Stage(limit.depth, limit.judge)] * len(plays), [], 0.01
    chances, equities = situation.seen_by_mover(verdicts)

    # Where the cube makes plays equal, the chances decide; where the score does, gammons do.
    prices = 0.02 * situation.stakes["chance_prices"][0, :CHANCES] + 1e-3 * _POINTS_FOR

    def merits() -> Array:
        return np.asarray(equities + tie_break * (chances @ prices + naturalness))

    def deepen(chosen: list[int], stage: Stage) -> None:
        found = searcher.verdicts(question._replace(boards=boards[chosen]), stage, deadline)
        chances[chosen], equities[chosen] = situation.seen_by_mover(found)
        for index in chosen:
            reached[index] = stage

    included = [plays.index(play) for play in include]
    earlier = merits()
    with contextlib.suppress(OutOfTimeError):
        for stage in later:
            most, margin = (_GENEROUS_FILTERS if len(later) > 2 else _FILTERS)[stage]
            # Odd and even depths err in different ways, so the last two foretell the next best.
            latest = merits()
            standing, earlier = (2 * latest + earlier) / 3, latest
            leaders = np.argsort(-standing, kind="stable")[:most]
            leaders = leaders[standing[leaders] >= standing[leaders[0]] - margin]
            deepen(sorted({*leaders.tolist(), *included}), stage)
            # The leaders may have lost so much that a play left behind now looks best.
            while reached[best := int(merits().argmax())] != stage:
                deepen([best], stage)

    order = np.argsort(-merits(), kind="stable")
    # The tie-break can lift a play over one that is a hair better; report those as equal.
    falling = np.minimum.accumulate(equities[order])
    return [
        RankedPlay(plays[index], situation.evaluation(shares, equity), *reached[index])
        for index, shares, equity in zip(
            order.tolist(), chances[order].tolist(), falling.tolist(), strict=True
        )
    ]
