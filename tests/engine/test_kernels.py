import json
import os
import platform
import random
import subprocess
import sys

import numpy as np
import pytest

from barpoint import Roll
from barpoint.engine.boards import boards_of
from barpoint.kernels.board import BOARD
from barpoint.kernels.plays import MOST_PLAYS, list_results
from tests.engine.games import MIDDLE_GAME, played_positions
from tests.rules.samples import random_position


def test_the_fast_generator_finds_each_legal_result_once():
    rng, results = random.Random(1), np.empty((MOST_PLAYS, BOARD), np.int8)
    for _ in range(400):
        position = random_position(rng)
        for roll in Roll.ALL:
            count = list_results(boards_of([position]), roll.high, roll.low, results)
            expected = boards_of(play.result for play in position.plays(roll))
            assert sorted(map(bytes, results[:count])) == sorted(map(bytes, expected))


def test_an_evaluation_does_not_depend_on_the_one_before(engine):
    rng = random.Random(2)
    positions = [random_position(rng) for _ in range(300)] + played_positions(engine, 300, 2)
    batch = np.array([(p.mover, p.opponent) for p in positions])
    order = np.random.default_rng(2).permutation(len(batch))
    assert np.array_equal(engine.evaluate_batch(batch)[order], engine.evaluate_batch(batch[order]))


def test_chances_never_contradict_the_board(engine):
    rng = random.Random(3)
    positions = [random_position(rng) for _ in range(2000)]
    chances = engine.evaluate_batch([(p.mover, p.opponent) for p in positions])
    for position, (win, gammon, backgammon, lost_gammon, lost_backgammon) in zip(
        positions, chances, strict=True
    ):
        assert backgammon <= gammon <= win <= 1
        assert lost_backgammon <= lost_gammon <= 1 - win + 1e-6
        assert not (position.opponent[0] and gammon)
        assert not (position.mover[0] and lost_gammon)
        assert not (position.is_race and not any(position.mover[19:]) and lost_backgammon)


def _answers(**environment):
    questions = [f"XGID={MIDDLE_GAME}:0:0:1:{dice}:2:1:0:7:10" for dice in ("00", "63", "22")]
    questions.append("XGID=-ABCBBA------------abbcba-:0:0:1:00:0:0:0:0:10")
    questions.append("XGID=--BA-A--------------a-bb--:0:0:1:00:0:0:0:0:10")
    run = subprocess.run(
        [sys.executable, "-m", "barpoint", "hint", "--batch", "--top", "0"],
        input="\n".join(questions),
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in run.stdout.splitlines()]


_TARGETS = [("generic", "")]
if platform.machine().lower() in ("x86_64", "amd64"):
    _TARGETS.append(("haswell", "+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt"))


@pytest.mark.parametrize(("name", "features"), _TARGETS)
def test_every_processor_gives_the_same_answers(name, features, tmp_path):
    # A cache of its own makes this process compute the bear-off tables too.
    theirs = _answers(
        NUMBA_CPU_NAME=name, NUMBA_CPU_FEATURES=features, BARPOINT_CACHE=str(tmp_path)
    )
    assert all("error" not in answer for answer in theirs)
    assert theirs == _answers()
