"""The course over HTTP: languages, progress and answers to tries."""

import pytest

from tests.fixtures.evaluator import ScriptedEvaluator


@pytest.fixture
def evaluator():
    return ScriptedEvaluator()


@pytest.fixture
def load_engine(evaluator):
    return lambda on_compiling: evaluator


def steps_done(client):
    chapters = client.get("/api/course").json()["chapters"]
    lessons = [lesson for chapter in chapters for lesson in chapter["lessons"]]
    return {lesson["id"]: lesson["steps_done"] for lesson in lessons if lesson["steps_done"]}


def advance(client, lesson, done):
    return client.put(f"/api/course/lessons/{lesson}/progress", json={"steps_done": done})


def try_play(api, lesson, index, *steps):
    return api.post(f"/api/course/lessons/{lesson}/steps/{index}/try", json={"steps": steps})


def test_progress_only_grows_and_belongs_to_one_browser(api, another_browser, database_url):
    other = another_browser()
    advance(other, "board", 1)
    for done in 2, 3, 1:
        assert advance(api, "board", done).status_code == 204
    assert steps_done(api) == {"board": 3}
    assert api.get("/api/course/lessons/board").json()["steps_done"] == 3

    api.delete("/api/course/progress")
    assert steps_done(api) == {}
    assert steps_done(other) == {"board": 1}


@pytest.mark.parametrize(
    ("lesson", "done", "status"), [("nowhere", 1, 404), ("board", 99, 400), ("board", -1, 400)]
)
def test_impossible_progress_changes_nothing(api, lesson, done, status):
    assert advance(api, lesson, done).status_code == status
    assert steps_done(api) == {}


def test_the_course_speaks_the_browsers_language(api):
    turkish = {"Accept-Language": "tr"}
    assert api.get("/api/course/lessons/hitting").json()["title"] == "Hit!"
    assert api.get("/api/course/lessons/hitting", headers=turkish).json()["title"] == "Kırın!"
    glossary = api.get("/api/course/reference", headers=turkish).json()["glossary"]
    assert {term["id"]: term["title"] for term in glossary}["gammon"] == "Mars"


def test_a_right_play_is_right_in_either_order(api):
    assert try_play(api, "classic-openings", 0, (8, 3), (6, 1)).json()["right"]
    assert try_play(api, "classic-openings", 0, (6, 1), (8, 3)).json()["right"]


def test_a_foreseen_mistake_gets_the_lessons_own_answer(api):
    stacking = try_play(api, "mistakes", 0, (13, 5), (8, 2)).json()
    assert (stacking["right"], stacking["play"]) == (False, "13/6")
    assert "six checkers on one point" in stacking["say"]
    assert "breaks your anchor" in try_play(api, "mistakes", 1, (20, 6), (20, 4)).json()["say"]


def test_any_other_wrong_advice_is_left_to_the_coach(api):
    verdict = try_play(api, "classic-openings", 0, (13, 3), (24, 1)).json()
    assert verdict == {"right": False, "play": "24/23 13/10", "say": None, "coach_knows": True}
    assert not try_play(api, "moving", 0, (13, 4), (13, 2)).json()["coach_knows"]


def test_an_illegal_try_names_the_rule(api):
    assert "bar" in try_play(api, "entering", 1, (13, 4), (13, 2)).json()["message"]


@pytest.mark.parametrize(("lesson", "index"), [("board", 0), ("moving", 9), ("moving", -1)])
def test_only_a_play_step_can_be_tried(api, lesson, index):
    assert try_play(api, lesson, index, (8, 3), (6, 1)).status_code == 404


def test_the_coach_says_what_is_wrong_without_giving_the_answer(api, evaluator):
    def explain(loss):
        evaluator.equities = {"8/5 6/5": 0, "24/23 13/10": -loss, "13/9": 0.01}
        path = "/api/course/lessons/classic-openings/steps/0/explain"
        return api.post(path, json={"steps": [(13, 3), (24, 1)]}).json()

    poor = explain(0.021)
    assert not poor["about_equal"]
    assert "5-point" in poor["fault"]
    assert "8/5" not in poor["fault"]
    assert explain(0.019) == {"about_equal": True, "fault": ""}


def test_every_lesson_is_served_and_leads_to_the_next(api):
    chapters = api.get("/api/course").json()["chapters"]
    outline = [lesson for chapter in chapters for lesson in chapter["lessons"]]
    served = [api.get(f"/api/course/lessons/{lesson['id']}").json() for lesson in outline]
    assert [lesson["next"] for lesson in served] == [*outline[1:], None]
    tasks = [step["task"] for lesson in served for step in lesson["steps"]]
    cubes = {task["choice"]: task["answer"] for task in tasks if task["kind"] == "cube"}
    assert cubes == {"no_double": "roll", "double": "double", "take": "take", "pass": "pass"}
