"""The lessons' answers and numbers, held against the plain rules."""

import re
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from barpoint import BAR, Roll, Rules
from barpoint.coach import Kind, Plan
from barpoint.course import CourseError, load_course
from barpoint.course.contents import DATA_FOLDER, Lesson
from barpoint.course.fields import Text
from barpoint.course.steps import LEARNER, CubeStep
from barpoint.i18n import LANGUAGES
from tests.course.steps import quoted, steps

COURSE = load_course()
THROWS = re.compile(r"(\d+) (?:throws in 36|of the 36 throws)")
PIPS = re.compile(r"(\d+) pips against (\d+)")
SHOTS_LEFT = re.compile(r"leaves (\d+) shots")
LINK = re.compile(r"\[[^\]]+\]\(([^)]+)\)")
ALL_TEXTS = COURSE.texts


@steps(lambda step: step.task == "play")
def test_each_answer_is_a_legal_play(step):
    legal = step.game.position.plays(step.roll)
    assert step.right_plays
    assert all(play.steps and play in legal for play in step.right_plays)
    assert len(set(step.right_plays)) == len(step.right_plays)


def test_a_cube_answer_that_the_learner_cannot_give_is_refused():
    step = {"task": "cube", "answer": "double"} | dict.fromkeys(
        ["text", "ask", "hint", "done"], "."
    )
    assert CubeStep.model_validate(step).game.actor == "white"
    assert CubeStep.model_validate(step | {"answer": "pass"}).game.actor == "white"
    for change in {"cube": {"value": 2, "owner": "them"}}, {"answer": "beaver"}, {"dice": "31"}:
        with pytest.raises(ValueError, match="the learner has no"):
            CubeStep.model_validate(step | change)


def shots(game):
    theirs = game.position.flipped()
    return sum(
        roll.ways for roll in Roll.ALL if any(p.result.mover[BAR] for p in theirs.plays(roll))
    )


def points_for_finishing(game):
    game = replace(game, rules=Rules()).roll(Roll(2, 1))
    return game.play(game.position.plays(game.dice)[0]).result.points


@steps(lambda step: step.task == "choice" and step.count)
def test_counted_answers_are_right(step):
    count = {"shots": shots, "pips": lambda g: g.position.pips[0], "points": points_for_finishing}
    (right,) = (option for option in step.option if option.right)
    assert right.label.en == str(count[step.count](step.game))


@steps(lambda step: quoted(PIPS, step))
def test_quoted_pip_counts_are_right(step):
    assert quoted(PIPS, step) == step.game.position_for(LEARNER).pips


@steps(lambda step: step.task == "play" and quoted(SHOTS_LEFT, step))
def test_quoted_shots_are_right(step):
    after = step.right_plays[0].result.flipped()
    assert quoted(SHOTS_LEFT, step) == (shots(replace(step.game, position=after)),)


@steps(lambda step: step.task == "cube" and THROWS.search(f"{step.text.en} {step.ask.en}"))
def test_quoted_last_roll_chances_are_right(step):
    position = step.game.position
    finishing = sum(
        roll.ways for roll in Roll.ALL if any(p.result.is_over for p in position.plays(roll))
    )
    learner_wins = 36 - finishing if step.is_doubled else finishing
    assert THROWS.search(f"{step.text.en} {step.ask.en}")[1] == str(learner_wins)


def test_setting_up_ends_in_the_starting_position():
    you, them = {}, {}
    for step in COURSE.lessons["setup"].steps:
        (you if step.side == "you" else them).update(step.put)
    start = COURSE.lessons["board"].steps[0]
    assert (you, them) == (start.you, start.them)
    assert start.game.position == start.game.position.START


def test_all_15_opening_rolls_are_taught_from_the_classics_on():
    rolls = [
        step.dice
        for name, lesson in COURSE.lessons.items()
        if name.endswith("-openings")
        for step in lesson.steps
        if step.advice
    ]
    assert rolls[:5] == ["31", "42", "61", "53", "65"]
    assert sorted(rolls) == sorted(str(roll) for roll in Roll.ALL if not roll.is_double)


def test_every_lesson_has_something_to_do_on_the_board():
    for name, lesson in COURSE.lessons.items():
        assert any(step.task != "choice" for step in lesson.steps), name


def test_every_lesson_file_is_in_the_course():
    assert {path.stem for path in (DATA_FOLDER / "lessons").iterdir()} == set(COURSE.lessons)


def test_links_lead_somewhere_and_agree_between_languages():
    assert len(ALL_TEXTS) > 500
    for text in ALL_TEXTS:
        english, *others = (sorted(LINK.findall(text[language])) for language in LANGUAGES)
        assert set(english) <= COURSE.reference.terms, text.en
        assert all(links == english for links in others), text.en
    reference = COURSE.reference
    for entry in (*reference.rules, *reference.glossary):
        assert entry.lesson in (None, *COURSE.lessons)


def test_plays_quoted_in_the_text_agree_between_languages():
    for text in ALL_TEXTS:
        for language in LANGUAGES:
            assert re.findall("`[^`]+`", text[language]) == re.findall("`[^`]+`", text.en)


def test_percentages_agree_between_languages():
    for text in ALL_TEXTS:
        english = sorted(re.findall(r"(\d+)%", text.en))
        assert sorted(re.findall(r"%(\d+)", text["tr"])) == english, text.en


def test_a_text_may_hold_its_own_languages():
    text = Text.model_validate({"en": "Moving", "tr": "Gitmek"})
    assert (text["en"], text["tr"]) == ("Moving", "Gitmek")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format = 1", "format = 2", "format"),
        ('["8/4 6/4"]', '["24/19 6/5"]', "step 1"),
        ('dice = "42"', 'dice = "42"\nyou = "6:16"', "16 checkers"),
        ('dice = "42"', 'dice = "42"\nyou = "six:15"', "'six:15' is not a new stack"),
        ("arrows =", "arows =", "arows"),
        ("title =", "title.de =", "title en"),
        ("[[step]]", "[[step]", "line"),
    ],
)
def test_a_faulty_lesson_is_refused_with_its_place_and_cause(tmp_path, old, new, complaint):
    shutil.copytree(DATA_FOLDER, tmp_path, dirs_exist_ok=True)
    lesson = tmp_path / "lessons" / "moving.toml"
    lesson.write_text(lesson.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(CourseError, match=f"moving.toml.*{complaint}"):
        load_course(tmp_path)


def test_each_kind_of_mistake_has_a_lesson():
    taught = [kind for lesson in COURSE.lessons.values() for kind in lesson.kinds]
    assert sorted(taught) == sorted(set(Kind) - {Kind.CLOSE, Kind.FORCED, Kind.EQUITY})
    assert COURSE.lesson_for(Kind.ANCHOR) == "anchors"


def test_missing_a_hit_and_being_hit_are_different_habits():
    assert COURSE.lesson_for(Kind.SAFE) == COURSE.lesson_for(Kind.BLOTS) == "safe-or-bold"
    assert COURSE.lesson_for(Kind.HIT) == "when-to-hit"


def test_each_plan_has_a_lesson():
    assert sorted(plan for each in COURSE.lessons.values() for plan in each.plans) == sorted(Plan)


def test_each_lesson_that_mends_mistakes_names_a_habit():
    for name, lesson in COURSE.lessons.items():
        assert bool(lesson.habit) == bool(lesson.kinds), name


def test_the_example_in_the_docs_is_a_lesson():
    page = (Path(__file__).parents[2] / "docs" / "learning.md").read_text("utf-8")
    example = re.search(r"```toml\n(.*?)```\n", page, re.DOTALL)[1]
    assert str(Lesson.model_validate(tomllib.loads(example)).steps[0].right_plays[0]) == "8/5 6/5"
