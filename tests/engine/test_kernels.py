import functools
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from llvmlite.binding import get_host_cpu_features

from barpoint import Roll
from barpoint.engine import Judge
from barpoint.engine.boards import boards_of
from barpoint.engine.judges import Judges
from barpoint.engine.searcher import Question, Searcher, Stage
from barpoint.engine.stakes import MONEY
from barpoint.kernels.board import BOARD
from barpoint.kernels.compiler import KERNEL_FOLDER
from barpoint.kernels.plays import MOST_PLAYS, list_results
from tests.engine.games import MIDDLE_GAME, played_positions
from tests.rules.samples import positions


@settings(max_examples=300)
@given(positions)
def test_the_fast_generator_finds_each_legal_result_once(position):
    results = np.empty((MOST_PLAYS, BOARD), np.int8)
    for roll in Roll.ALL:
        count = list_results(boards_of([position]), roll.high, roll.low, results)
        expected = boards_of(play.result for play in position.plays(roll))
        assert sorted(map(bytes, results[:count])) == sorted(map(bytes, expected))


def test_an_evaluation_does_not_depend_on_its_neighbours(engine):
    boards = boards_of(played_positions(engine, 200, 2))
    order, searcher = np.random.default_rng(2).permutation(len(boards)), Searcher(Judges(), 1)
    for judge in Judge:
        in_turn, shuffled = (
            searcher.verdicts(Question(MONEY, 0, 0, each), Stage(0, judge))
            for each in (boards, boards[order])
        )
        assert np.array_equal(in_turn[order], shuffled)


@settings(max_examples=300)
@given(positions)
def test_chances_never_contradict_the_board(engine, position):
    (chances,) = engine.evaluate_batch([(position.mover, position.opponent)])
    win, gammon, backgammon, lost_gammon, lost_backgammon = chances
    assert backgammon <= gammon <= win <= 1
    assert lost_backgammon <= lost_gammon <= 1 - win + 1e-6
    assert not (position.opponent[0] and gammon)
    assert not (position.mover[0] and lost_gammon)
    assert not (position.is_race and not any(position.mover[19:]) and lost_backgammon)


def _answers(program="barpoint", **environment):
    questions = [f"XGID={MIDDLE_GAME}:0:0:1:{dice}:2:1:0:7:10" for dice in ("00", "63", "22")]
    questions.append("XGID=-ABCBBA------------abbcba-:0:0:1:00:0:0:0:0:10")
    questions.append("XGID=--BA-A--------------a-bb--:0:0:1:00:0:0:0:0:10")
    run = subprocess.run(
        [sys.executable, "-m", program, "hint", "--batch", "--top=0", "--judge=large"],
        input="\n".join(questions),
        env=os.environ | environment,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


_own_answers = functools.cache(_answers)
_TARGETS = [("generic", "")]
if get_host_cpu_features().get("avx512f"):
    _TARGETS.append(("haswell", "+avx2,+fma,+bmi,+bmi2,+lzcnt,+popcnt"))


@pytest.mark.parametrize(("name", "features"), _TARGETS)
def test_every_processor_gives_the_same_answers(name, features, tmp_path):
    own = _own_answers()
    theirs = _answers(
        "tests.engine.retargeting",
        NUMBA_CPU_NAME=name,
        NUMBA_CPU_FEATURES=features,
        # A cache of its own makes this process compute the bear-off tables too.
        BARPOINT_CACHE=str(tmp_path),
        HOST_KERNELS=str(KERNEL_FOLDER),
    )
    assert all("error" not in answer for answer in theirs)
    assert theirs == own
