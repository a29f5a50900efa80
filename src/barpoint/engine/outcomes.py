"""Every legal result of every roll, judged at once."""

import itertools
from dataclasses import dataclass

import numpy as np

from barpoint.engine.boards import counts_of
from barpoint.engine.searcher import Searcher, Stage
from barpoint.engine.situation import Situation
from barpoint.engine.solving import is_bear_off
from barpoint.evaluation import Evaluation
from barpoint.kernels.board import BOARD, ROLLS
from barpoint.kernels.compiler import Array
from barpoint.kernels.outlook import OUTLOOK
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
    boards, by_roll = _results(board)
    question = situation.question(1, boards)
    if (verdicts := searcher.exact_verdicts(question)) is None:
        verdicts = searcher.verdicts(question, Stage(0))
    _, equities = situation.seen_by_mover(verdicts)
    counts = counts_of(boards)[:, ::-1]
    return {roll: Outcomes(counts[rows], equities[rows]) for roll, rows in by_roll.items()}


def best_outcomes(searcher: Searcher, situation: Situation, board: Array) -> dict[Roll, Evaluation]:
    """For the side on roll, after each roll's best play at 0 plies."""
    if is_bear_off(board):
        boards, by_roll = _results(board)
        if (solved := searcher.exact_verdicts(situation.question(1, boards))) is not None:
            chances, equities = situation.seen_by_mover(solved)
            return {
                roll: situation.evaluation(max(chances[rows].tolist()), float(equities[rows].max()))
                for roll, rows in by_roll.items()
            }
    verdicts = searcher.by_roll(situation.question(0, board), Stage(1)).tolist()
    return {
        Roll(*dice): situation.evaluation(verdict, verdict[OUTLOOK + situation.lane])
        for dice, verdict in zip(ROLLS.tolist(), verdicts, strict=True)
    }


def _results(board: Array) -> tuple[Array, dict[Roll, slice]]:
    """The results of all rolls, and where each roll's are."""
    results = np.empty((MOST_PLAYS, BOARD), np.int8)
    found = [
        results[: list_results(board, roll.high, roll.low, results)].copy() for roll in Roll.ALL
    ]
    ends = itertools.accumulate(map(len, found), initial=0)
    rows = itertools.starmap(slice, itertools.pairwise(ends))
    return np.vstack(found), dict(zip(Roll.ALL, rows, strict=True))
