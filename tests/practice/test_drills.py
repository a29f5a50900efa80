"""Drills: what is asked, what counts as right, and when it comes back."""

import pytest

from barpoint import Color
from barpoint.coach.drills import Drill, exercise, take_point
from barpoint.formats import read_id
from barpoint.services import drills
from tests.fixtures.accounts import sign_up
from tests.fixtures.evaluator import FakeEvaluator, load_fake
from tests.fixtures.seats import online_match

MINUTE = 60_000
ENGINE = FakeEvaluator()


@pytest.fixture
def load_engine():
    return load_fake


def ask(api, drill):
    return api.get(f"/api/drills/{drill}/next").json()


def answer(api, drill, number, **attempt):
    return api.post(f"/api/drills/{drill}/{number}/answer", json=attempt).json()


def test_every_pair_of_opening_rolls_comes_once():
    asked = [exercise(ENGINE, Drill.OPENINGS, n) for n in range(Drill.OPENINGS.size)]
    assert len({(each.opening[0], each.game.dice) for each in asked}) == len(asked) == 15 * 21
    assert {each.game.actor for each in asked} == {Color.WHITE}


def test_races_are_races_and_ask_both_questions():
    games = [exercise(ENGINE, Drill.RACES, number).game for number in range(100)]
    assert all(game.position.is_race and game.actor is Color.WHITE for game in games)
    assert {game.cube_offers for game in games} == {0, 1}
    assert len({game.position for game in games}) == 100


def test_the_sum_that_explains_each_take_point_gives_it():
    for number in range(Drill.TAKE_POINTS.size):
        point = take_point(ENGINE, exercise(ENGINE, Drill.TAKE_POINTS, number).game)
        assert (point.passed - point.lost) / (point.won - point.lost) == pytest.approx(point.dead)


def test_a_take_point_may_be_missed_by_two_points(api):
    point = round(100 * answer(api, "take_points", 3)["take_point"]["dead"], 1)
    for miss, right in (-2.1, False), (-2, True), (2, True), (2.1, False):
        assert answer(api, "take_points", 3, percent=point + miss)["right"] is right


def test_pips_must_be_exact_and_in_order(api):
    board = ask(api, "pips")["game"]["board"]
    white, black = (sum(p * n for p, n in enumerate(board[side])) for side in ("white", "black"))
    assert answer(api, "pips", 0, pips=[white, black])["right"]
    assert not answer(api, "pips", 0, pips=[white, black + 1])["right"]
    assert not answer(api, "pips", 0, pips=[black, white])["right"]


def test_a_reply_is_right_within_the_error_threshold(api):
    ranked = ENGINE.rank_plays(exercise(ENGINE, Drill.OPENINGS, 0).game)
    for each in ranked[0], ranked[1], ranked[-1]:
        loss = ranked[0].evaluation.equity - each.evaluation.equity
        found = answer(api, "openings", 0, steps=[[s.source, s.die] for s in each.play.steps])
        assert (found["right"], found["loss"]) == (loss < 0.02, pytest.approx(loss))
        assert found["advice"]["reasons"]
    assert not found["right"]


def test_a_race_is_marked_by_the_engine_and_shown_with_the_formulas(api):
    game = read_id(ask(api, "races")["game"]["xgid"])
    choices = ("take", "pass") if game.cube_offers else ("double", "no_double")
    found = {cube: answer(api, "races", 0, cube=cube) for cube in choices}
    best = found[choices[0]]["advice"]["choice"]
    assert found[best]["right"] and found[best]["trice"]["other"] == game.position.pips[1]
    assert all(each["right"] == (each["loss"] < 0.02) for each in found.values())


def test_an_answer_of_the_wrong_kind_or_to_no_exercise_is_refused(api):
    for drill in Drill:
        assert answer(api, drill, 0, cube="beaver")["code"] == "illegal"
        assert (
            answer(api, drill, drill.size)["code"] == answer(api, drill, -1)["code"] == "not_found"
        )
    assert [each["seen"] for each in api.get("/api/drills").json()] == [0] * 4


def test_a_miss_returns_before_anything_new_and_follows_its_player(api, database_url, monkeypatch):
    assert answer(api, "pips", 0)["next_due"] == 10 * MINUTE
    second = ask(api, "pips")
    solved = answer(api, "pips", 1, pips=list(second["game"]["pips"].values()))
    assert second["number"] == 1 and solved["next_due"] >= 24 * 60 * MINUTE
    assert answer(api, "pips", 1)["next_due"] > 23 * 60 * MINUTE, "a repeat moves nothing"
    sign_up(api, "Ann")
    assert ask(api, "pips")["number"] == 2
    later = drills.wall_time() + 11 * MINUTE
    monkeypatch.setattr(drills, "wall_time", lambda: later)
    assert (ask(api, "pips")["number"], ask(api, "pips")["due"]) == (0, 1)
    answer(api, "pips", 0)
    assert ask(api, "pips")["number"] == 2


def test_the_reply_at_hand_in_an_online_match_is_withheld(api, another_browser, script_dice):
    first = exercise(ENGINE, Drill.OPENINGS, 0)
    opening, _ = first.opening
    script_dice([(opening.high, opening.low)])
    with online_match(api, another_browser()) as pages:
        pages[0].move_on()
        assert ask(api, "openings")["number"] > 0
        assert answer(api, "openings", 0)["code"] == "no_hints"
