"""The sentences after a match, held against the review's own figures."""

import re
from dataclasses import replace

import pytest

from barpoint import Color, Play
from barpoint.analysis import analyze
from barpoint.coach import debrief
from barpoint.course import debriefing, load_course
from barpoint.evaluation import Limit
from barpoint.formats import Stop, StopReason, read_match
from tests.analysis.examples import BLUNDERS, MIDWAY
from tests.fixtures.evaluator import FakeEvaluator, load_fake
from tests.fixtures.jobs import finished, upload

WHITE, BLACK = Color
LEVEL = (0.5, 0.5, 0.5, 0.5)
NONE = (0, 0, 0, 0)


@pytest.fixture
def load_engine():
    return load_fake


def reviewed(chart=LEVEL, luck=NONE, losses=NONE, text=MIDWAY, cube_losses=()):
    """White plays 4-2, Black 6-5, White 3-1 and Black 6-1, with these figures for each."""
    analysis = analyze(FakeEvaluator(), read_match(text), Limit())
    plays, lucks, cubes = iter(zip(chart, losses, strict=True)), iter(luck), iter(cube_losses)
    moments = []
    for moment in analysis.moments:
        if moment.luck is not None:
            moment = replace(moment, luck=next(lucks), decision=None)
        elif decision := moment.decision:
            white, loss = next(plays) if isinstance(moment.event, Play) else (0, next(cubes))
            chance = white if moment.color is WHITE else 1 - white
            made = replace(decision.made, equity=0, match_chance=chance)
            options = replace(made, equity=loss), made
            decision = replace(decision, options=options, made=made, counted=True)
            moment = replace(moment, decision=decision)
        moments.append(moment)
    return replace(analysis, moments=tuple(moments))


def turning_point(analysis, color=WHITE):
    return debriefing.of_turning_point(debrief.turning_point(analysis), analysis, color).render()


def test_the_turning_point_is_told_from_each_side():
    analysis = reviewed((0.6, 0.3, 0.3, 0.25), luck=(0, 0.6, 0, 0.1))
    assert turning_point(analysis) == (
        "The turning point came when your opponent rolled 6-5: your chances went from 60% to 30%."
    )
    assert "you rolled 6-5: your chances went from 40% to 70%" in turning_point(analysis, BLACK)


def test_a_swing_that_was_given_back_is_not_the_turning_point():
    analysis = reviewed((0.4, 0.95, 0.45, 0.7), luck=(0, -1, -1, -0.5))
    assert "rolled 6-1: your chances went from 45% to 70%" in turning_point(analysis)


@pytest.mark.parametrize(("loss", "cause"), [(0.2, "you rolled 3-1"), (0.4, "you misplayed a 3-1")])
def test_the_larger_of_the_roll_and_the_mistake_is_the_cause(loss, cause):
    analysis = reviewed((0.5, 0.5, 0.2, 0.2), luck=(0, 0, -0.3, 0), losses=(0, 0, loss, 0))
    assert cause in turning_point(analysis)


def test_a_lead_that_only_grew_did_not_turn():
    assert turning_point(reviewed((0.7, 0.998, 1, 1), luck=(0, -0.6, 0, 0))) == (
        "The key moment came when your opponent rolled 6-5: your chances went from 70% to 99.8%."
    )


def test_a_session_has_no_chances_to_quote():
    session = reviewed(luck=(0, 0.6, 0, 0), text=MIDWAY.replace(b"7 point", b"0 point"))
    second = [moment for moment in session.moments if isinstance(moment.event, Play)][1]
    found = debrief.TurningPoint(second, is_mistake=False, before=0.2, after=-0.4)
    said = [debriefing.of_turning_point(found, session, color).render() for color in Color]
    assert said[0].endswith("your opponent rolled 6-5, which swung the game against you.")
    assert said[1].endswith("you rolled 6-5, which swung the game your way.")


def test_small_steps_have_no_turning_point():
    analysis = reviewed((0.5, 0.54, 0.58, 0.62), luck=(0.2, -0.2, 0.2, -0.2))
    assert turning_point(analysis) == "There was no single turning point."


def test_a_pass_that_ends_the_match_can_be_the_turning_point():
    last_game = BLUNDERS.replace(b"<b> : 0", b"<b> : 6").replace(b"[red] : 0", b"[red] : 6")
    analysis = reviewed(text=last_game, cube_losses=(0, 1))
    assert "you [passed](take) a double" in turning_point(analysis, BLACK)
    assert "from 50% to 0%" in turning_point(analysis, BLACK)


@pytest.mark.parametrize(
    ("luck", "losses", "said"),
    [
        ((0.1, 0), (0.5, 0.45), "were about even, and both sides' mistakes cost about the same."),
        ((1, 0), (0, 0.5), "favoured you, and your mistakes cost less than your opponent's."),
        ((1, 0), (0.5, 0), "favoured you, but your mistakes cost more .*: luck counted for more."),
        ((0, 1), (0, 2), "your opponent, but your mistakes cost less .*: skill counted for more."),
        ((0, 1), (0, 1.05), "your opponent, but your mistakes cost less than your opponent's.$"),
    ],
)
def test_luck_is_set_against_skill(luck, losses, said):
    found = debrief.balance(reviewed(luck=(*luck, 0, 0), losses=(*losses, 0, 0)), WHITE)
    assert re.search(said, debriefing.of_balance(found).render())


def test_a_result_against_both_luck_and_skill_is_owned_up_to():
    last_game = BLUNDERS.replace(b"<b> : 0", b"<b> : 6").replace(b"[red] : 0", b"[red] : 6")
    analysis = reviewed(luck=(0, 1, 0, 0), text=last_game, cube_losses=(0, 0))
    for color in Color:
        assert "most at stake" in debriefing.of_balance(debrief.balance(analysis, color)).render()


@pytest.mark.parametrize("reason", [StopReason.STOPPED, StopReason.CONCEDED, StopReason.CLAIMED])
def test_a_session_that_somebody_left_was_not_decided_on_the_board(reason):
    session = BLUNDERS.replace(b"7 point", b"0 point")
    analysis = reviewed(luck=(0, 1, 0, 0), text=session, cube_losses=(0, 0))
    left = replace(analysis, record=replace(analysis.record, stop=Stop(reason, BLACK)))
    assert debrief.balance(left, WHITE).upset == (reason is StopReason.STOPPED)


def test_the_habit_is_the_one_that_cost_most_in_all():
    large, middling, small, unexplained = reviewed(losses=(0.3, 0.2, 0.15, 0.9)).decisions()
    causes = [(None, unexplained), ("anchors", large), ("shots", middling), ("shots", small)]
    habit = debrief.costliest_habit(causes)
    assert habit == ("shots", (middling, small))

    def said(habit, mistakes):
        return debriefing.of_habit(habit, mistakes, load_course(), "en").render()

    assert "count the rolls that would hit" in said(habit, 4)
    assert "2 of your 4 mistakes" in said(habit, 4)
    assert "2 of your 12 worst mistakes" in said(habit, 40)
    assert "no errors" in said(None, 0)
    assert "No one habit" in said(debrief.costliest_habit(causes[:1]), 1)


def test_the_habit_leads_to_its_lesson_and_to_its_puzzles_alone(api):
    path = upload(api)
    summary = finished(api, path)["listing"]["players"][0]["summary"]
    told = api.get(f"{path}/debrief?color=white").json()
    assert f"of your {summary['errors'] + summary['blunders']} mistakes" in told["habit"]
    assert api.get(f"/api/course/lessons/{told['lesson']['id']}").is_success

    api.post(f"{path.replace('/api', '/api/practice')}/puzzles", json={"color": "white"})
    assert api.get("/api/practice").json()["due"] > len(told["puzzles"]) > 0
    for left, wanted in zip(range(len(told["puzzles"]), 0, -1), told["puzzles"], strict=True):
        puzzle = api.get("/api/practice/puzzles/next", params={"only": told["puzzles"]}).json()
        assert (puzzle["id"], puzzle["due"]) == (wanted, left)
        api.post(f"/api/practice/puzzles/{wanted}/answer", json={"action": "give_up"})
    assert api.get("/api/practice/puzzles/next", params={"only": told["puzzles"]}).json() is None

    turkish = api.get(f"{path}/debrief?color=white", headers={"Accept-Language": "tr"}).json()
    assert all(turkish[part] != told[part] for part in ("turning_point", "balance", "habit"))
