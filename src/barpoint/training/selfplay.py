"""A share of self-play: one task for an executor, here or on another machine."""

import functools
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from barpoint.engine.bearoffs import bearoff_tables
from barpoint.engine.network import Network
from barpoint.engine.stakes import MONEY
from barpoint.kernels import selfplay
from barpoint.kernels.board import BOARD, ROLL_COUNT, THROWS
from barpoint.kernels.compiler import Array, Record, new_record
from barpoint.kernels.cube import EQUITIES, VERDICT, fill_equities
from barpoint.kernels.mind import Mind, new_mind
from barpoint.kernels.outlook import OUTLOOK
from barpoint.kernels.quantise import quantise, quantise_large
from barpoint.kernels.search import search
from barpoint.kernels.selfplay import CHOICE, LESSON, LONGEST_GAME, MOST_REPLIES, NOTES, TURN
from barpoint.training.starts import starting_board

# Added to the price of gammons won and lost: for money, at double match point, and with one seat
# going for a gammon that the other must save.
_GAMMON_BIASES = np.array(
    [[(0, 0), (0, 0)], [(-1, -1), (-1, -1)], [(1, -1), (-1, 1)], [(-1, 1), (1, -1)]], float
)
_BIAS_SHARES = [0.8, 0.1, 0.05, 0.05]


@dataclass(frozen=True)
class Tutor:
    player: Network
    """The default judge that plays the games, and whose scout shortlists in a look-ahead."""
    outlooks: Callable[[Mind, Array], Array]
    """Judges boards for the targets. It is given the player's mind."""
    hindsight: float | None
    """The λ of TD(λ). With none, targets are the outlooks themselves and not look-aheads."""


@dataclass(frozen=True)
class Experience:
    lessons: Array
    choices: Array
    seconds: float


def own_outlooks(mind: Mind, boards: Array, large: bool = False) -> Array:
    verdicts = np.empty((len(boards), VERDICT), np.float32)
    search(mind, MONEY, 0, 0, boards, 0, large, 0, len(boards), verdicts)
    return verdicts[:, :OUTLOOK].copy()


def teachers_outlooks(teacher: Network, mind: Mind, boards: Array) -> Array:
    """By a large judge, as the engine evaluates it."""
    return own_outlooks(mind._replace(large_weights=_large_weights(teacher)), boards, large=True)


def fitted_outlooks(outputs_for: Callable[[Array], Array], mind: Mind, boards: Array) -> Array:
    """By a judge that turns codes into outputs."""
    codes, outlooks = np.zeros_like(boards), np.empty((len(boards), OUTLOOK), np.float32)
    selfplay.encode_unsettled(mind, boards, codes, outlooks)
    selfplay.fill_outlooks_from(outputs_for(codes), codes, outlooks)
    return outlooks


@functools.lru_cache(1)
def _weights(player: Network) -> Record:
    return quantise(player.arrays)


@functools.lru_cache(1)
def _large_weights(teacher: Network) -> Record:
    return quantise_large(teacher.arrays)


def play(tutor: Tutor, positions: int, seed: tuple[int, ...]) -> Experience:
    """Play whole games until their lessons hold at least this many positions."""
    began = time.thread_time()
    mind, notes = new_mind(_weights(tutor.player), bearoff_tables()), new_record(NOTES)
    turns, choices = _play_games(mind, notes, positions, np.random.default_rng(seed))
    boards = turns["boards"][np.arange(2) < turns["count"][:, None]]
    expected = tutor.outlooks(mind, boards)
    verdicts = np.empty((2, len(boards), EQUITIES), np.float32)
    if tutor.hindsight is None:
        fill_equities(MONEY, 0, expected, verdicts)
        verdicts = np.stack([expected, verdicts[0]])
    else:
        replies = np.empty((len(boards) * MOST_REPLIES, BOARD), np.int8)
        counts = np.empty((len(boards), ROLL_COUNT), np.int32)
        listed = selfplay.list_replies(mind, notes, boards, replies, counts)
        outlooks = tutor.outlooks(mind, replies[:listed])
        selfplay.average_best_replies(MONEY, outlooks, counts, verdicts)
    lessons = np.zeros(len(turns), LESSON)
    selfplay.fill_lessons(MONEY, turns, expected, verdicts, tutor.hindsight or 0.0, lessons)
    return Experience(lessons, choices[choices["count"] > 1], time.thread_time() - began)


def _play_games(
    mind: Mind, notes: Record, positions: int, random: np.random.Generator
) -> tuple[Array, Array]:
    turns = np.zeros(positions + LONGEST_GAME, TURN)
    choices = np.zeros(len(turns), CHOICE)
    done = 0
    while turns["count"].sum() < positions:
        done += selfplay.play_game(
            mind,
            notes,
            starting_board(random),
            _GAMMON_BIASES[random.choice(len(_BIAS_SHARES), p=_BIAS_SHARES)],
            THROWS[random.integers(len(THROWS), size=LONGEST_GAME)],
            random.random((LONGEST_GAME, 3)),
            turns[done:],
            choices[done:],
        )
    return turns[:done], choices[:done]
