"""A share of self-play: one task for an executor, here or on another machine."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from barpoint.engine.bearoffs import bearoff_tables
from barpoint.engine.stakes import MONEY
from barpoint.kernels.board import THROWS
from barpoint.kernels.compiler import Array, new_record
from barpoint.kernels.quantise import quantise
from barpoint.kernels.search import new_mind
from barpoint.kernels.selfplay import CHOICE, LESSON, LONGEST_GAME, NOTES, play_game
from barpoint.training.starts import starting_board

# Added to the price of gammons won and lost: for money, at double match point, and with one seat
# going for a gammon that the other must save.
_GAMMON_BIASES = np.array(
    [[(0, 0), (0, 0)], [(-1, -1), (-1, -1)], [(1, -1), (-1, 1)], [(-1, 1), (1, -1)]], float
)
_BIAS_SHARES = [0.8, 0.1, 0.05, 0.05]


@dataclass(frozen=True)
class Experience:
    lessons: Array
    choices: Array
    seconds: float


def play(
    arrays: Mapping[str, Array], positions: int, hindsight: float, seed: tuple[int, ...]
) -> Experience:
    """Play whole games until there are at least `positions` lessons."""
    began = time.thread_time()
    random = np.random.default_rng(seed)
    mind, notes = new_mind(quantise(arrays), bearoff_tables()), new_record(NOTES)
    lessons = np.zeros(positions + LONGEST_GAME, LESSON)
    choices = np.zeros(positions + LONGEST_GAME, CHOICE)
    done = 0
    while lessons["count"].sum() < positions:
        done += play_game(
            mind,
            MONEY,
            notes,
            starting_board(random),
            _GAMMON_BIASES[random.choice(len(_BIAS_SHARES), p=_BIAS_SHARES)],
            THROWS[random.integers(len(THROWS), size=LONGEST_GAME)],
            random.random((LONGEST_GAME, 3)),
            lessons[done:],
            choices[done:],
            hindsight,
        )
    real_choices = choices[choices["count"] > 1]
    return Experience(lessons[:done], real_choices, time.thread_time() - began)
