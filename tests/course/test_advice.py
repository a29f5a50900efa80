"""What the lessons advise, held against the engine."""

import re

import pytest

from barpoint import Roll
from barpoint.analysis import judge
from barpoint.course import load_course
from barpoint.course.steps import LEARNER
from barpoint.evaluation import ERROR, Limit
from tests.course.steps import quoted, steps

WINS = re.compile(r"win about (\d+)%")
NEEDS = re.compile(r"need about (\d+)%")
TRADE = re.compile(r"loses about (\d+) .* gains about (\d+) gammons")


@steps(lambda step: step.task == "play" and step.advice)
def test_each_advised_play_is_as_good_as_the_engines_best(engine, step):
    ranked = engine.rank_plays(step.game, Limit(plies=2), include=step.right_plays)
    equity = {each.play: each.evaluation.equity for each in ranked}
    for play in step.right_plays:
        assert equity[ranked[0].play] - equity[play] < ERROR, f"{ranked[0].play} beats {play}"
    for play in equity:
        assert not (step.answer_to(play) and play == ranked[0].play)


@steps(lambda step: step.task == "cube")
def test_each_cube_answer_is_as_good_as_the_engines_best(engine, step):
    assert judge(engine, step.game, step.answer.action, Limit(), thorough=True).loss < ERROR


@steps(lambda step: quoted(WINS, step))
def test_quoted_chances_and_take_points_are_the_engines(engine, step):
    decision = engine.judge_cube(step.game, Limit())
    wins = decision.evaluation.pov(LEARNER).chances.win
    assert quoted(WINS, step) == pytest.approx((100 * wins,), abs=1.5)
    if needs := quoted(NEEDS, step):
        assert needs == pytest.approx((100 * decision.take_point,), abs=1.5)


def test_the_back_game_prefers_the_small_roll(engine):
    after = engine.evaluate_rolls(load_course().lessons["back-game"].steps[1].game)
    assert after[Roll(2, 1)].equity > after[Roll(5, 5)].equity + ERROR


def test_the_price_of_a_gammon_is_the_engines(engine):
    def trade(step):
        """What taking two off loses in games and gains in gammons, in 100 games."""
        chances = {
            each.play: each.evaluation.chances
            for each in engine.rank_plays(step.game, Limit(plies=2))
        }
        fast, safe = chances[step.parse("4/off 3/off")], chances[step.parse("4/off 4/1")]
        return 100 * (safe.win - fast.win), 100 * (fast.win_gammon - safe.win_gammon)

    _, weak, strong = load_course().lessons["winning-the-gammon"].steps
    assert quoted(TRADE, weak) == pytest.approx(trade(weak), abs=1.5)
    games, gammons = trade(strong)
    assert games > gammons
