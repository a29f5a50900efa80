"""Every legal result of every roll, judged at once."""

from dataclasses import dataclass

import numpy as np

from barpoint.engine.boards import counts_of
from barpoint.engine.searcher import Searcher, Stage
from barpoint.engine.situation import Situation
from barpoint.kernels.board import BOARD
from barpoint.kernels.compiler import Array
from barpoint.kernels.plays import MOST_PLAYS, list_results
from barpoint.rules import Roll


@dataclass(frozen=True, slots=True, eq=False)
class Outcomes:
    """The results of one roll. With no legal play there is one, the unchanged board."""

    boards: Array
    """Checker counts by result, side (the one that rolled first) and point, as in a `Position`."""
    equities: Array
    """For the side that rolled, at 0 plies."""


def all_outcomes(searcher: Searcher, situation: Situation, board: Array) -> dict[Roll, Outcomes]:
    results = np.empty((MOST_PLAYS, BOARD), np.int8)
    by_roll = [
        results[: list_results(board, roll.high, roll.low, results)].copy() for roll in Roll.ALL
    ]
    question = situation.question(1, np.vstack(by_roll))
    if (verdicts := searcher.exact_verdicts(question)) is None:
        verdicts = searcher.verdicts(question, Stage(0))
    _, equities = situation.seen_by_mover(verdicts)
    ends = np.cumsum([len(boards) for boards in by_roll])
    return {
        roll: Outcomes(counts_of(boards)[:, ::-1], equities[end - len(boards) : end])
        for roll, boards, end in zip(Roll.ALL, by_roll, ends, strict=True)
    }
