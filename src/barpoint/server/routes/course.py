"""The course, a player's progress through it, and the rules reference."""

from fastapi import APIRouter

from barpoint.course import Course
from barpoint.course.contents import Entry
from barpoint.server.dependencies import App, Language, Player, Visitor
from barpoint.server.lessons import step_view
from barpoint.server.protocol.course import (
    ChapterView,
    CoachVerdict,
    CourseView,
    EntryView,
    LessonSummary,
    LessonView,
    PlayVerdict,
    ReferenceView,
    StepsDone,
    TriedPlay,
)
from barpoint.services.course import find_lesson

router = APIRouter(prefix="/course", tags=["course"])


@router.get("")
async def outline(app: App, player: Player, language: Language) -> CourseView:
    course, done = await app.course.progress(player)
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
async def reference(app: App, language: Language) -> ReferenceView:
    def view(entry: Entry, term: str | None = None) -> EntryView:
        title, text = entry.title[language], entry.text[language]
        return EntryView(id=term, title=title, text=text, lesson=entry.lesson)

    course = await app.course.contents()
    return ReferenceView(
        rules=[view(rule) for rule in course.reference.rules],
        questions=[view(question) for question in course.reference.questions],
        glossary=[view(term, term.id) for term in course.reference.glossary],
    )


@router.get("/lessons/{name}")
async def lesson(name: str, app: App, player: Player, language: Language) -> LessonView:
    course, done = await app.course.progress(player)
    found, following = find_lesson(course, name), course.lesson_after(name)
    return LessonView(
        id=name,
        title=found.title[language],
        steps=[step_view(step, language) for step in found.steps],
        steps_done=done[name],
        next=_summary(course, following, done, language) if following else None,
    )


@router.put("/lessons/{name}/progress", status_code=204)
async def advance(name: str, body: StepsDone, app: App, player: Player) -> None:
    await app.course.advance(player, name, body.steps_done)


@router.delete("/progress", status_code=204)
async def start_again(app: App, player: Player) -> None:
    await app.course.start_again(player)


@router.post("/lessons/{name}/steps/{index}/try")
async def try_play(
    name: str, index: int, body: TriedPlay, app: App, language: Language
) -> PlayVerdict:
    """Needs no engine, so the course works while the engine is still being compiled."""
    step, play = await app.course.try_play(name, index, body.steps)
    right, say = play in step.right_plays, step.answer_to(play)
    return PlayVerdict(
        right=right,
        play=str(play),
        say=say[language] if say else None,
        coach_knows=step.advice and not right and not say,
    )


@router.post("/lessons/{name}/steps/{index}/explain")
async def explain_try(
    name: str, index: int, body: TriedPlay, app: App, player: Visitor, language: Language
) -> CoachVerdict:
    about_equal, fault = await app.course.explain_try(player, name, index, body.steps, language)
    return CoachVerdict(about_equal=about_equal, fault=fault)


def _summary(course: Course, name: str, done: dict[str, int], language: str) -> LessonSummary:
    found = course.lessons[name]
    return LessonSummary(
        id=name,
        title=found.title[language],
        summary=found.summary[language],
        steps=len(found.steps),
        steps_done=done[name],
        kinds=list(found.kinds),
        plans=list(found.plans),
        terms=[term.id for term in course.reference.glossary if term.lesson == name],
    )
