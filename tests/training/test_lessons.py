from dataclasses import astuple
from functools import partial

import numpy as np
import pytest

from barpoint import Game, Position, Roll
from barpoint.engine import Limit
from barpoint.engine.boards import counts_of
from barpoint.engine.network import SHIPPED_LARGE, Network
from barpoint.evaluation import Judge
from barpoint.training.selfplay import Tutor, own_outlooks, play, teachers_outlooks
from barpoint.training.starts import starting_board
from tests.training.lessons import chances_of, experience, positions_of, shipped


def games_of(lessons):
    return [Game(Position(tuple(mover), tuple(other))) for mover, other in positions_of(lessons)]


def test_every_start_is_a_position():
    random = np.random.default_rng(1)
    boards = [counts_of(starting_board(random))[0] for _ in range(4000)]
    positions = {Position(tuple(mover), tuple(opponent)) for mover, opponent in boards}
    assert Position.START in positions and len(positions) > 600
    assert not any(position.is_over for position in positions)


def test_a_target_is_the_mean_of_each_rolls_best_play(engine):
    lessons = experience().lessons[::40]
    misses = []
    for game, target in zip(games_of(lessons), chances_of(lessons), strict=True):
        mean = np.zeros(5)
        for high, low in zip(*np.tril_indices(6), strict=True):
            best = engine.rank_plays(game.roll(Roll(high + 1, low + 1)), Limit(0, cubeful=False))[0]
            mean += np.array(astuple(best.evaluation.chances)) * (1 if high == low else 2) / 36
        misses.append(mean - target)
    assert np.median(np.abs(misses).max(axis=1)) < 1e-5
    # The scout's shortlist misses a best play now and then, which can only lose points.
    lost = np.array(misses) @ [2, 1, 1, -1, -1]
    assert lost.min() > -1e-4 and lost.mean() < 0.002


def test_a_teachers_targets_are_the_engines_large_judge(engine):
    tutor = Tutor(shipped(), partial(teachers_outlooks, Network.read(SHIPPED_LARGE)), None)
    lessons = play(tutor, 100, (3,)).lessons
    for game, target in zip(games_of(lessons), chances_of(lessons), strict=True):
        chances = engine.evaluate(game, Limit(0, cubeful=False, judge=Judge.LARGE)).chances
        assert astuple(chances) == pytest.approx(target, abs=1e-5)


def test_hindsight_changes_targets_but_never_to_impossible_ones():
    lessons = play(Tutor(shipped(), own_outlooks, 0.9), 2000, (1,)).lessons
    assert np.array_equal(lessons["codes"], experience().lessons["codes"])
    assert (
        0.001 < np.abs(chances_of(lessons) - chances_of(experience().lessons))[:, 0].mean() < 0.03
    )
    shares, weights = lessons["targets"][..., :5], lessons["weights"]
    assert ((shares >= 0) & (shares <= 1)).all()
    assert (weights >= 0).all() and weights[..., 1:].max() <= 1


def test_a_choice_holds_distinct_results_with_the_judges_best_first():
    for choice in experience().choices:
        count = choice["count"]
        assert len(np.unique(choice["codes"][:count], axis=0)) == count > 1
        assert choice["points"][0] == choice["points"][:count].max()
