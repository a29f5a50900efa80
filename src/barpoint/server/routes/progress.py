"""A browser's rating over time, and the kinds of mistake that cost it most."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from fastapi import APIRouter

from barpoint.analysis import Performance, SkillLevel
from barpoint.coach import Kind
from barpoint.course import Course
from barpoint.server.dependencies import App, Db, Language, Player
from barpoint.server.protocol import Model
from barpoint.server.studying import Study
from barpoint.services.errors import Refusal
from barpoint.storage import practice

router = APIRouter(prefix="/progress", tags=["practice"])

# About three matches to 7: enough to steady the line, and few enough for it to show a change.
RECENT_DECISIONS = 400


class Rating(Model):
    pr: float | None
    decisions: int
    level: SkillLevel | None


class RatedMatch(Model):
    key: str
    review: str
    played: int
    """In milliseconds since 1970."""
    opponent: str
    help_used: bool
    rating: Rating
    pooled: Rating
    """With as many matches before it as make up `recent_decisions`."""


class LessonLink(Model):
    id: str
    title: str


class CostlyKind(Model):
    kind: Kind
    mistakes: int
    pr: float
    """The part of the whole PR that it accounts for."""
    lesson: LessonLink | None


class ProgressView(Model):
    total: Rating
    plays: Rating
    cube: Rating
    recent_decisions: int
    matches: list[RatedMatch]
    """Oldest first."""
    kinds: list[CostlyKind]
    """Costliest first."""


@router.get("")
async def progress(browser: Player, db: Db, app: App, language: Language) -> ProgressView:
    course = await app.course.contents()
    stored = await db.read(lambda connection: practice.matches(connection, browser))
    rows = [(row, Study.model_validate_json(row.summary)) for row in stored if row.summary]
    studies = [study for _, study in rows]
    totals = [study.plays + study.cube for study in studies]
    return ProgressView(
        total=_rating(totals),
        plays=_rating(study.plays for study in studies),
        cube=_rating(study.cube for study in studies),
        recent_decisions=RECENT_DECISIONS,
        matches=[
            RatedMatch(
                key=row.key,
                review=study.review,
                played=row.played,
                opponent=study.opponent,
                help_used=study.help_used,
                rating=_rating([totals[index]]),
                pooled=_rating([_recent(totals[: index + 1])]),
            )
            for index, (row, study) in enumerate(rows)
        ],
        kinds=_costly_kinds(studies, _rating(totals).decisions, course, language),
    )


@router.delete("/matches/{key}", status_code=204)
async def leave_out(key: str, browser: Player, db: Db) -> None:
    """Take a match out of the figures, and its puzzles out of practice."""

    def write(connection: sa.Connection) -> None:
        match = next((m for m in practice.matches(connection, browser) if m.key == key), None)
        if match is None:
            raise Refusal("not_found", "There is no such match in your progress.")
        practice.put_match(connection, browser, match._replace(color=None, summary=None), {}, 0)

    await db.write(write)


def _rating(performances: Iterable[Performance]) -> Rating:
    pooled = sum(performances, Performance())
    return Rating(pr=pooled.pr, decisions=pooled.decisions, level=pooled.level)


def _recent(totals: Sequence[Performance]) -> Performance:
    pooled = Performance()
    for total in reversed(totals):
        pooled += total
        if pooled.decisions >= RECENT_DECISIONS:
            break
    return pooled


def _costly_kinds(
    studies: list[Study], decisions: int, course: Course, language: str
) -> list[CostlyKind]:
    losses = defaultdict[Kind, list[float]](list)
    for study in studies:
        for kind, loss in study.mistakes:
            losses[kind].append(loss)

    def link(lesson: str | None) -> LessonLink | None:
        return (
            LessonLink(id=lesson, title=course.lessons[lesson].title[language]) if lesson else None
        )

    kinds = [
        CostlyKind(
            kind=kind,
            mistakes=len(each),
            pr=Performance(sum(each), decisions).pr or 0.0,
            lesson=link(course.lesson_for(kind)),
        )
        for kind, each in losses.items()
    ]
    return sorted(kinds, key=lambda kind: -kind.pr)
