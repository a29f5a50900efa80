"""What the lessons advise, held against the engine."""

from barpoint.engine import Limit
from tests.course.steps import steps

TOLERANCE = 0.02


@steps(lambda step: step.task == "play" and step.advice)
def test_each_advised_play_is_as_good_as_the_engines_best(engine, step):
    ranked = engine.rank_plays(step.game, Limit(plies=2), include=step.right_plays)
    equity = {each.play: each.evaluation.equity for each in ranked}
    for play in step.right_plays:
        assert equity[ranked[0].play] - equity[play] <= TOLERANCE, f"{ranked[0].play} beats {play}"
    for play in equity:
        assert not (step.answer_to(play) and play == ranked[0].play)


@steps(lambda step: step.task == "cube")
def test_each_cube_answer_is_as_good_as_the_engines_best(engine, step):
    cube = engine.judge_cube(step.game, Limit(plies=2))
    if step.is_doubled:
        equity = {"take": -cube.double_take, "pass": -cube.double_pass}
    else:
        equity = {"roll": cube.no_double, "double": min(cube.double_take, cube.double_pass)}
    assert max(equity.values()) - equity[step.answer] <= TOLERANCE
