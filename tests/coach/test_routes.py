from dataclasses import replace

import pytest

from barpoint import Game
from barpoint.evaluation import Judge, Limit
from tests.fixtures.evaluator import FakeEvaluator, ScriptedEvaluator
from tests.fixtures.seats import local_match

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{dice}:0:0:0:0:10"
THREE_ONE = OPENING.format(dice="31")
BEFORE_ROLL = OPENING.format(dice="00")
CLOSED_OUT = "XGID=cBBBBCD-----------cdcb----:1:1:1:00:0:0:0:0:10"
GOOD, BAD = [[8, 3], [6, 1]], [[24, 1], [13, 3]]


@pytest.fixture
def evaluator():
    return ScriptedEvaluator({"8/5 6/5": 0.2, "24/23 13/10": 0, "13/9": -0.02})


@pytest.fixture
def load_engine(evaluator):
    return lambda on_compiling: evaluator


def explain(api, language="en", **question):
    return api.post("/api/coach/explain", json=question, headers={"Accept-Language": language})


def ask(page, route, **question):
    page.sync()
    body = {"seq": page.view["seq"], **question}
    return page.client.post(f"/api/coach/{page.id}/{route}", json=body)


def helped(page):
    return page.client.get(f"/api/matches/{page.id}").json()["helped"]


def test_a_play_is_explained_against_the_one_given(api):
    answer = explain(api, position=THREE_ONE, played="24/23 13/10").json()
    assert answer["best"]["name"] == "8/5 6/5"
    assert answer["played"] == answer["rival"]
    assert [each for each in answer["candidates"] if each["made"]] == [answer["played"]]
    assert [each["loss"] for each in answer["candidates"][:3]] == pytest.approx([0, 0.2, 0.22])
    assert answer["reasons"][0]["text"].startswith(
        "8/5 6/5 makes your 5-point; your play does not."
    )
    assert answer["reasons"][0]["points"] == [5]


def test_a_candidate_keeps_the_fields_that_programs_read(api):
    best = explain(api, position=THREE_ONE).json()["best"]
    assert best["notation"] == best["name"]
    assert {name: best[name] for name in ("win", "win_gammon", "lose_gammon")} == best["chances"]
    assert best["win_gammon"] > best["lose_gammon"]


@pytest.mark.parametrize("position", [THREE_ONE, BEFORE_ROLL])
@pytest.mark.parametrize(("plies", "judge"), [(2, Judge.DEFAULT), (3, Judge.LARGE)])
def test_a_deeper_search_goes_to_the_large_judge(api, evaluator, position, plies, judge):
    explain(api, position=position, plies=plies)
    assert evaluator.asked[0][1] == Limit(plies, judge=judge)


def test_reasons_come_in_the_language_asked_for(api):
    answer = explain(api, "tr", position=THREE_ONE).json()
    assert answer["reasons"][0]["text"].startswith("8/5 6/5, 5 numaralı hanede kapı alır")


def test_the_cube_is_explained_to_either_player(api):
    doubler = explain(api, position=BEFORE_ROLL).json()
    taker = explain(api, position=BEFORE_ROLL, answering=True).json()
    assert (doubler["choice"], doubler["best"], taker["choice"]) == ("no_double", "roll", "take")
    assert taker["double_take"] == -doubler["double_take"]
    assert taker["chances"]["win"] == pytest.approx(1 - doubler["chances"]["win"])


@pytest.mark.parametrize(
    "question",
    [
        {"position": "nonsense"},
        {"position": THREE_ONE, "played": "24/13"},
        {"position": THREE_ONE, "plies": 9},
        {"position": "XGID=-------------------n------:1:1:1:00:0:0:0:0:10"},
    ],
)
def test_a_bad_question_gets_a_message(api, question):
    reply = explain(api, **question)
    assert reply.status_code in (400, 409, 422)
    assert reply.json()["message"]


def test_teaching_records_that_help_was_used(api):
    with local_match(api, position=THREE_ONE) as page:
        assert helped(page) == []
        answer = ask(page, "teach", steps=[[13, 3]]).json()
        assert answer["best"]["name"] == "8/5 6/5"
        assert answer["played"]["name"] == "24/23 13/10"
        assert helped(page) == [page.view["game"]["turn"]]


def objected_loss(page, **intention):
    reply = ask(page, "check", **intention)
    assert reply.status_code == 200, reply.text
    return reply.json() and round(reply.json()["loss"], 3)


def test_the_tutor_objects_only_to_a_blunder_and_sends_no_play(api, evaluator):
    with local_match(api, position=THREE_ONE) as page:
        assert objected_loss(page, action="play", steps=GOOD) is None
        for loss, said in (0.079, None), (0.08, 0.08):
            evaluator.equities["24/23 13/10"] = 0.2 - loss
            assert objected_loss(page, action="play", steps=BAD) == said
        fault = ask(page, "check", action="play", steps=BAD).json()["advice"]["fault"]
        assert fault["text"].startswith("A better play makes your 5-point")
        page.sync()
        assert page.view["game"]["xgid"].startswith(THREE_ONE[:40])


@pytest.mark.parametrize(
    ("wrong", "right", "level", "direction"),
    [
        ("double", "roll", FakeEvaluator().evaluate(Game()).equity, -1),
        ("roll", "double", FakeEvaluator().evaluate(Game()).equity, 1),
        ("drop", "take", 1, -1),
        ("take", "drop", 1, 1),
    ],
)
def test_the_tutor_objects_only_to_a_bad_cube(api, evaluator, wrong, right, level, direction):
    with local_match(api, position=BEFORE_ROLL) as page:
        if right in ("take", "drop"):
            page.act("double")
        for loss, said in (0.039, None), (0.04, 0.04):
            evaluator.equities["double_take"] = level + direction * loss
            assert objected_loss(page, action=wrong) == said
            assert objected_loss(page, action=right) is None
        assert ask(page, "check", action=wrong).json()["advice"]["best"] == right


def test_the_tutor_judges_a_beaver_as_a_review_does(api, evaluator):
    with local_match(api, position=BEFORE_ROLL.replace(":0:0:10", ":2:0:10")) as page:
        page.act("double")
        evaluator.equities["double_take"] = 0.3
        assert objected_loss(page, action="beaver") == 0.3
        evaluator.equities["double_take"] = -0.2
        assert objected_loss(page, action="beaver") is None
        assert objected_loss(page, action="take") == 0.2
        assert ask(page, "teach").json()["choice"] == "beaver"


@pytest.mark.parametrize(
    ("route", "question", "code"),
    [
        ("teach", {"seq": 999}, "stale"),
        ("teach", {"steps": [[7, 3]]}, "illegal"),
        ("check", {"action": "play", "steps": [[8, 3]]}, "illegal"),
        ("check", {"action": "take"}, "illegal"),
    ],
)
def test_a_refused_question_is_not_recorded_as_help(api, route, question, code):
    with local_match(api, position=THREE_ONE) as page:
        assert ask(page, route, **question).json()["code"] == code
        assert helped(page) == []


def test_no_advice_on_another_players_match(api, another_browser):
    with local_match(api, position=THREE_ONE) as page:
        question = {"seq": page.view["seq"]}
        path = f"/api/coach/{page.id}/teach"
        assert another_browser().post(path, json=question).status_code == 404
        assert api.post(path, json=question).status_code == 200


def test_the_pages_are_sent_the_presets_and_thresholds(api):
    standards = api.get("/api/standards").json()
    assert standards["thresholds"] == {"error": 0.02, "blunder": 0.08, "bad_cube": 0.04}
    lengths = {preset["name"]: preset["length"] for preset in standards["presets"]}
    assert lengths == {
        "single": 1,
        "match": 5,
        "no_crawford": 5,
        "tavla": 5,
        "unlimited": None,
        "nackgammon": 5,
    }
    for preset in standards["presets"]:
        terms = {"length": preset["length"], "rules": preset["rules"]}
        assert api.post("/api/matches", json={"mode": "device", **terms}).is_success
    for extra, is_accepted in (0, True), (1, False):
        setup = {"mode": "device", "length": standards["longest_match"] + extra}
        assert api.post("/api/matches", json=setup).is_success == is_accepted


@pytest.mark.parametrize(
    ("calls", "doublers", "best", "losses"),
    [
        (["beaver"], 0.1, "raccoon", {"take": 0.2, "drop": 1.4}),
        (["beaver"], -0.2, "take", {"raccoon": 0.4, "drop": 0.6}),
        (["beaver"], -0.7, "pass", {"take": 0.4, "raccoon": 1.8}),
        (["beaver", "raccoon"], 0.3, "take", {"drop": 0.4}),
        (["beaver", "raccoon"], 0.6, "pass", {"take": 0.2}),
    ],
)
def test_the_answer_to_a_beaver_or_a_raccoon_is_taught_and_watched(
    api, evaluator, monkeypatch, script_dice, calls, doublers, best, losses
):
    """`doublers` is the first doubler's equity, per unit of a cube that the other player owns."""
    judge = evaluator.judge_cube
    monkeypatch.setattr(
        evaluator, "judge_cube", lambda *asked: replace(judge(*asked), no_double=doublers)
    )
    rules = {"beavers": True, "raccoons": True}
    script_dice([(3, 1)])
    with local_match(api, length=None, rules=rules) as page:
        page.act("roll")
        page.act("play", steps=GOOD)
        for call in "double", *calls:
            page.act(call)
        advice = ask(page, "teach").json()
        assert advice["choice"] == best
        assert (advice["double_take"] < advice["double_pass"]) == (best == "pass")
        assert objected_loss(page, action=best.replace("pass", "drop")) is None
        assert {action: objected_loss(page, action=action) for action in losses} == losses
