"""What the lessons advise, held against the engine."""

from barpoint.analysis import judge
from barpoint.evaluation import ERROR, Limit
from tests.course.steps import steps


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
