"""The course and the rules reference, as pages draw them."""

from typing import Annotated, Literal

from pydantic import Field

from barpoint.evaluation import CubeChoice
from barpoint.server.protocol.advice import SUPERSEDED
from barpoint.server.protocol.base import Incoming, Model, Side
from barpoint.server.protocol.game import (
    BoardView,
    CubeView,
    LegalSteps,
    StepChoice,
    StepView,
    Tally,
)


class LessonSummary(Model):
    id: str
    title: str
    summary: str
    steps: int
    steps_done: int
    kinds: list[str]
    """The kinds of the coach's reasons that it teaches."""
    plans: list[str]
    terms: list[str]
    """The glossary's words that it teaches."""


class ChapterView(Model):
    title: str
    lessons: list[LessonSummary]


class CourseView(Model):
    chapters: list[ChapterView]


class WrongPoint(Model):
    at: list[int]
    say: str


class TapTask(Model):
    """Tap `needed` of the `points`. A point is listed once for each time that it may be tapped."""

    kind: Literal["tap"] = "tap"
    points: list[int]
    needed: int
    puts: Side | None
    """Each tap puts down a checker of this side."""
    misses: list[WrongPoint]
    hint: str
    done: str


class PlayTask(Model):
    kind: Literal["play"] = "play"
    legal: LegalSteps
    answer: list[StepView]
    """One right play."""
    shows_answer: bool
    hint: str
    done: str


class CubeTask(Model):
    kind: Literal["cube"] = "cube"
    choice: CubeChoice
    """The right one."""
    answer: Annotated[str, SUPERSEDED]
    hint: str
    done: str


class OptionView(Model):
    label: str
    say: str
    right: bool


class ChoiceTask(Model):
    kind: Literal["choice"] = "choice"
    options: list[OptionView]


class MatchScore(Model):
    length: int
    score: Tally


class LessonStep(Model):
    """The learner plays white, and points are in white's numbering."""

    text: str
    ask: str
    board: BoardView
    dice: tuple[int, int] | None
    first_throw: bool
    """Each player has thrown one of the dice."""
    cube: CubeView | None
    match: MatchScore | None
    marks: list[int]
    path: list[int]
    task: TapTask | PlayTask | CubeTask | ChoiceTask


class LessonView(Model):
    id: str
    title: str
    steps: list[LessonStep]
    steps_done: int
    next: LessonSummary | None


class StepsDone(Incoming):
    steps_done: Annotated[int, Field(ge=1)]


class TriedPlay(Incoming):
    steps: Annotated[list[StepChoice], Field(max_length=4)]


class PlayVerdict(Model):
    right: bool
    play: str
    say: str | None
    """The lesson's own answer to this wrong play."""
    coach_knows: bool
    """The coach can say what is wrong with it."""


class CoachVerdict(Model):
    about_equal: bool
    fault: str
    """What is wrong with the play, without giving the answer away. It may be empty."""


class EntryView(Model):
    id: str | None
    title: str
    text: str
    lesson: str | None


class ReferenceView(Model):
    rules: list[EntryView]
    questions: list[EntryView]
    glossary: list[EntryView]
