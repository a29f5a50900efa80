import pytest

from tests.fixtures.seats import MATCH_RULES, local_match, online_match

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{dice}:0:0:0:0:10"
THREE_ONE = OPENING.format(dice="31")
BEFORE_ROLL = OPENING.format(dice="00")
GOOD, BAD = [[8, 3], [6, 1]], [[24, 1], [13, 3]]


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
    assert answer["best"]["notation"] == "8/5 6/5"
    assert answer["played"] == answer["rival"]
    assert answer["played"] in answer["candidates"]
    assert answer["reasons"][0]["text"].startswith("Makes your 5-point; your play makes no point.")
    assert answer["reasons"][0]["points"] == [5]


def test_reasons_come_in_the_language_asked_for(api):
    answer = explain(api, "tr", position=THREE_ONE).json()
    assert answer["reasons"][0]["text"].startswith("5 numaralı hanede kapı alır;")


def test_the_cube_is_explained_to_either_player(api):
    doubler = explain(api, position=BEFORE_ROLL).json()
    taker = explain(api, position=BEFORE_ROLL, answering=True).json()
    assert (doubler["best"], taker["best"]) == ("roll", "take")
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
        assert answer["best"]["notation"] == "8/5 6/5"
        assert answer["played"]["loss"] > 0.08
        assert helped(page) == [page.view["game"]["turn"]]


def test_the_tutor_objects_only_to_bad_actions_and_sends_none(api):
    with local_match(api, position=THREE_ONE) as page:
        assert ask(page, "check", action="play", steps=GOOD).json() is None
        objection = ask(page, "check", action="play", steps=BAD).json()
        assert objection["advice"]["fault"]["text"].startswith("A better play makes your 5-point")
        page.act("play", steps=BAD)
    with local_match(api, position=BEFORE_ROLL, rules=MATCH_RULES, length=None) as page:
        assert ask(page, "check", action="roll").json() is None
        assert ask(page, "check", action="double").json()["advice"]["best"] == "roll"
        page.act("double")
        assert ask(page, "check", action="take").json() is None
        assert ask(page, "check", action="drop").json()["advice"]["best"] == "take"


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


def test_no_advice_on_a_live_online_match_or_another_browsers(api, another_browser):
    with online_match(api, another_browser()) as (white, black):
        codes = {ask(page, "teach").json()["code"] for page in (white, black)}
        assert codes == {"no_hints"}
        for _ in range(2):
            assert white.move_on() or black.move_on()
        white.sync()
        position = white.view["game"]["xgid"]
        assert explain(api, position=position).json()["code"] == "no_hints"
    with local_match(api, position=THREE_ONE) as page:
        reply = another_browser().post(f"/api/coach/{page.id}/teach", json={"seq": 0})
        assert reply.status_code == 404
