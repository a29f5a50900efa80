"""What a player may ask next: to see one of a reason's rolls, and why not another play."""

from dataclasses import replace

import pytest

from barpoint import Game, Play, Roll
from barpoint.analysis import judge
from barpoint.coach import play_out
from barpoint.coach.second_guess import as_if_played
from barpoint.evaluation import Limit
from tests.fixtures.evaluator import FakeEvaluator, ScriptedEvaluator, load_fake
from tests.fixtures.jobs import finished, upload

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:{turn}:{dice}:0:0:0:0:10"
LAST_ROLL = "XGID=--AA--------------------b-:0:0:1:{dice}:0:0:0:0:10"


@pytest.fixture
def load_engine():
    return load_fake


def show(api, position, plays=(), roll=(6, 4), own_rolls=False):
    question = {"position": position, "plays": plays, "roll": roll, "own_rolls": own_rolls}
    return api.post("/api/coach/show", json=question | {"rules": {}})


@pytest.mark.parametrize(
    ("turn", "mover", "other"), [(1, "white", "black"), (-1, "black", "white")]
)
@pytest.mark.parametrize("own", [False, True])
def test_a_roll_is_played_after_each_play(api, turn, mover, other, own):
    plays = ["8/5 6/5", "13/10 6/5"]
    shown = show(api, OPENING.format(turn=turn, dice=31), plays, own_rolls=own).json()
    assert [each["after"] for each in shown] == plays
    assert [each["board"][mover][5] for each in shown] == [2, 1]
    for each in shown:
        assert each["roller"] == (mover if own else other)
        assert sorted(step["die"] for step in each["steps"]) == [4, 6]
        assert each["board"][each["roller"]][each["steps"][0]["source"]]


def test_a_reason_about_the_cube_carries_all_that_is_needed_to_show_its_rolls(api):
    answer = api.post("/api/coach/explain", json={"position": LAST_ROLL.format(dice="00")}).json()
    reason = next(each for each in answer["reasons"] if each["rolls"])
    (shown,) = api.post("/api/coach/show", json=reason["scene"] | {"roll": [6, 5]}).json()
    assert shown["after"] is None
    assert [step["target"] for step in shown["steps"]] == [0, 0]


def test_a_shot_is_shown_as_a_hit_even_if_another_play_is_better():
    game = Game(dice=Roll(3, 1))
    slot, engine = (
        Play.parse("13/10 6/5", game.position, game.dice),
        ScriptedEvaluator({"8/4 6/4": 1}),
    )
    assert str(play_out(engine, game, slot, Roll(4, 2), own=False)) == "8/4 6/4"
    assert "20*" in str(play_out(engine, game, slot, Roll(4, 2), own=False, hitting=True))


def test_no_roll_follows_the_last_play(api):
    assert show(api, LAST_ROLL.format(dice=65), ["3/off 2/off"]).json() == []


@pytest.mark.parametrize(
    ("dice", "plays", "roll"),
    [(31, [], (6, 4)), ("00", ["8/5 6/5"], (6, 4)), (31, ["13/2"], (6, 4)), (31, ["13/9"], (7, 1))],
)
def test_a_roll_that_cannot_be_shown_is_refused(api, dice, plays, roll):
    assert show(api, OPENING.format(turn=1, dice=dice), plays, roll).is_client_error


def test_a_play_that_the_review_did_not_keep_never_overturns_its_best():
    game = Game(dice=Roll(3, 1))
    best, kept, other = (
        Play.parse(p, game.position, game.dice) for p in ("8/5 6/5", "13/9", "6/2")
    )
    decision = judge(ScriptedEvaluator({"8/5 6/5": 0.5, "13/9": 0.4}), game, kept, Limit())
    decision = replace(decision, options=decision.options[:2])
    assert as_if_played(FakeEvaluator(), decision, kept) == decision
    for equity, loss in (-0.1, 0.3), (0.9, 0):
        tried = as_if_played(ScriptedEvaluator({"8/5 6/5": 0.2, "6/2": equity}), decision, other)
        assert (tried.best.action, tried.made.action) == (best, other)
        assert tried.loss == pytest.approx(loss)


def test_any_play_is_compared_with_a_reviews_best_and_changes_nothing(api):
    path = upload(api)
    review = finished(api, path)
    turn = next(turn for turn in review["findings"]["turns"] if turn["dice"] == [3, 1])
    cube = next(turn for turn in review["findings"]["turns"] if turn["kind"] == "take")

    def compare(turn, *steps):
        return api.post("{}/turns/{}/{}/compare".format(path, *turn["at"]), json={"steps": steps})

    as_played = compare(turn, (6, 3), (6, 1)).json()
    assert as_played["best"]["name"] == turn["best"]["name"]
    assert (as_played["played"]["loss"], as_played["played"]["label"]) == (turn["loss"], "blunder")
    assert compare(turn, (4, 3), (4, 1)).json()["played"]["name"] == "4/3 4/1*"
    for refused in compare(turn, (6, 3)), compare(turn, (7, 3), (6, 1)), compare(cube, (6, 1)):
        assert refused.is_client_error
    assert api.get(path).json()["findings"] == review["findings"]
