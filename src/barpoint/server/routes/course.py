"""The course, a browser's progress through it, and the rules reference."""

from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from barpoint.course import Course, load_course
from barpoint.course import steps as lesson_steps
from barpoint.course.contents import Entry, Lesson
from barpoint.rules import Color, Play
from barpoint.server.dependencies import Db, Language, Player, Workers
from barpoint.server.protocol import Incoming, LegalSteps, Model, Side, StepView
from barpoint.server.protocol.game import BoardView, CubeView, StepChoice, Tally
from barpoint.server.views import legal_steps, play_from_steps, step_views
from barpoint.services.errors import Refusal
from barpoint.storage import lessons

if TYPE_CHECKING:
    from barpoint.evaluation import Evaluator

router = APIRouter(prefix="/course", tags=["course"])


class LessonSummary(Model):
    id: str
    title: str
    summary: str
    steps: int
    steps_done: int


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
    answer: Literal["double", "roll", "take", "pass"]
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


def _course() -> Course:
    return load_course()


# FastAPI calls a plain function on a thread, so the first reading does not hold up live matches.
Contents = Annotated[Course, Depends(_course)]


@router.get("")
async def outline(course: Contents, browser: Player, db: Db, language: Language) -> CourseView:
    done = await db.read(lambda connection: lessons.steps_done(connection, browser))
    return CourseView(
        chapters=[
            ChapterView(
                title=chapter.title[language],
                lessons=[_summary(course, name, done, language) for name in chapter.lessons],
            )
            for chapter in course.chapters
        ]
    )


@router.get("/reference")
async def reference(course: Contents, language: Language) -> ReferenceView:
    def view(entry: Entry, term: str | None = None) -> EntryView:
        title, text = entry.title[language], entry.text[language]
        return EntryView(id=term, title=title, text=text, lesson=entry.lesson)

    return ReferenceView(
        rules=[view(rule) for rule in course.reference.rules],
        questions=[view(question) for question in course.reference.questions],
        glossary=[view(term, term.id) for term in course.reference.glossary],
    )


@router.get("/lessons/{name}")
async def lesson(
    name: str, course: Contents, browser: Player, db: Db, language: Language
) -> LessonView:
    found = _lesson(course, name)
    done = await db.read(lambda connection: lessons.steps_done(connection, browser))
    order = list(course.lessons)
    later = order[order.index(name) + 1 :]
    return LessonView(
        id=name,
        title=found.title[language],
        steps=[_step_view(step, language) for step in found.steps],
        steps_done=min(done.get(name, 0), len(found.steps)),
        next=_summary(course, later[0], done, language) if later else None,
    )


@router.put("/lessons/{name}/progress", status_code=204)
async def advance(name: str, body: StepsDone, course: Contents, browser: Player, db: Db) -> None:
    if body.steps_done > (count := len(_lesson(course, name).steps)):
        raise Refusal("malformed", f"This lesson has only {count} steps.")
    await db.write(lambda connection: lessons.advance(connection, browser, name, body.steps_done))


@router.delete("/progress", status_code=204)
async def start_again(browser: Player, db: Db) -> None:
    await db.write(lambda connection: lessons.forget(connection, browser))


@router.post("/lessons/{name}/steps/{index}/try")
async def try_play(
    name: str, index: int, body: TriedPlay, course: Contents, language: Language
) -> PlayVerdict:
    """Needs no engine, so the course works while the engine is still being compiled."""
    step, play = _tried(course, name, index, body)
    right, say = play in step.right_plays, step.answer_to(play)
    return PlayVerdict(
        right=right,
        play=str(play),
        say=say[language] if say else None,
        coach_knows=step.advice and not right and not say,
    )


@router.post("/lessons/{name}/steps/{index}/explain")
async def explain_try(
    name: str, index: int, body: TriedPlay, course: Contents, workers: Workers, language: Language
) -> CoachVerdict:
    step, play = _tried(course, name, index, body)

    def compare(engine: "Evaluator") -> CoachVerdict:
        from barpoint.course.coaching import compare_with_answer

        about_equal, fault = compare_with_answer(engine, step, play, language)
        return CoachVerdict(about_equal=about_equal, fault=fault)

    return await workers.hint(compare)


def _lesson(course: Course, name: str) -> Lesson:
    if name not in course.lessons:
        raise Refusal("not_found", "There is no such lesson.")
    return course.lessons[name]


def _tried(
    course: Course, name: str, index: int, body: TriedPlay
) -> tuple[lesson_steps.PlayStep, Play]:
    step = dict(enumerate(_lesson(course, name).steps)).get(index)
    if not (isinstance(step, lesson_steps.PlayStep) and step.roll):
        raise Refusal("not_found", "The lesson has no such step with a play to make.")
    return step, play_from_steps(step.game.position, step.roll, body.steps)


def _summary(course: Course, name: str, done: dict[str, int], language: str) -> LessonSummary:
    found = course.lessons[name]
    return LessonSummary(
        id=name,
        title=found.title[language],
        summary=found.summary[language],
        steps=len(found.steps),
        steps_done=min(done.get(name, 0), len(found.steps)),
    )


def _step_view(step: lesson_steps.Step, language: str) -> LessonStep:
    cube = step.game.cube if step.has_cube else None
    match = step.match
    return LessonStep(
        text=step.text[language],
        ask=step.ask[language],
        board=BoardView(white=step.sides.white, black=step.sides.black),
        dice=(step.roll.high, step.roll.low) if step.roll else None,
        first_throw=step.first_throw,
        cube=CubeView.model_validate(cube, from_attributes=True) if cube else None,
        match=MatchScore(length=match.length, score=Tally(white=match.you, black=match.them))
        if match
        else None,
        marks=list(step.marks),
        path=list(step.path),
        task=_task_view(step, language),
    )


def _task_view(
    step: lesson_steps.Step, language: str
) -> TapTask | PlayTask | CubeTask | ChoiceTask:
    if isinstance(step, lesson_steps.ChoiceStep):
        return ChoiceTask(
            options=[
                OptionView(label=each.label[language], say=each.say[language], right=each.right)
                for each in step.option
            ]
        )
    hint, done = step.hint[language], step.done[language]
    if isinstance(step, lesson_steps.CubeStep):
        return CubeTask(answer=step.answer, hint=hint, done=done)
    if isinstance(step, lesson_steps.PlayStep):
        answer = step.right_plays[0]
        return PlayTask(
            legal=legal_steps(answer.position, answer.roll),
            answer=step_views(answer),
            shows_answer=step.arrows,
            hint=hint,
            done=done,
        )
    puts: Side | None = None
    if isinstance(step, lesson_steps.PlaceStep):
        points = [point for point, count in step.put.items() for _ in range(count)]
        needed, puts = len(points), Color.WHITE if step.side == "you" else Color.BLACK
    else:
        points, needed = list(step.answers), len(step.answers) if step.every else 1
    misses = [WrongPoint(at=list(miss.at), say=miss.say[language]) for miss in step.miss]
    return TapTask(points=points, needed=needed, puts=puts, misses=misses, hint=hint, done=done)
