"""The reasons for a review's verdict agree with the figures that the review kept."""

import re
import subprocess
import sys
from dataclasses import replace

import pytest

from barpoint import Game, Play, Roll, Rules, Take
from barpoint.analysis import judge
from barpoint.coach import Kind
from barpoint.coach.reviewed import explain_decision
from barpoint.evaluation import Limit
from tests.fixtures.evaluator import FakeEvaluator, ScriptedEvaluator


def first_reason(decision):
    plan, first, *_ = explain_decision(FakeEvaluator(), decision, "en")
    assert plan.kind is Kind.PLAN
    return first.text


def explained(game, action, **equities):
    """Judged by one evaluator, and explained by another that disagrees."""
    decision = judge(ScriptedEvaluator(equities), game, action, Limit())
    return first_reason(decision)


def test_a_play_is_explained_as_the_review_ranked_it():
    game = Game(dice=Roll(3, 1))
    point = Play.parse("8/5 6/5", game.position, game.dice)
    assert "your play" in explained(game, point, **{"24/23 13/10": 0.1, "8/5 6/5": 0.05})


@pytest.mark.parametrize(("taken", "win"), [(0.9, 0.2), (0.9, 0.3), (1.1, 0.2), (1.1, 0.3)])
def test_the_take_point_lies_on_the_side_of_the_verdict(taken, win):
    decision = judge(ScriptedEvaluator({"double_take": taken}), Game().double(), Take(), Limit())
    options = tuple(replace(each, chances=(win, 0, 0, 0, 0)) for each in decision.options)
    text = first_reason(replace(decision, options=options))
    chance, needed = map(float, re.findall(r"([\d.]+)%", text)[:2])
    assert chance == 100 * win
    assert (chance > needed) == text.startswith("Take") == (taken < 1)


@pytest.mark.parametrize("taken", [-0.2, 0.2])
def test_a_beaver_is_advised_where_the_review_found_one(taken):
    game = Game(rules=Rules(beavers=True)).double()
    assert ("Beaver" in explained(game, Take(), double_take=taken)) == (taken < 0)


def test_analysis_the_coach_and_the_course_need_no_engine():
    program = """
import sys
import barpoint.analysis, barpoint.coach.reviewed, barpoint.course.coaching
assert "numpy" not in sys.modules
from barpoint.coach import explain_cube, explain_play
assert not {"numba", "barpoint.engine"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
