"""The coach in a review: a few sentences on the match, and any other play at one of its turns."""

from fastapi import APIRouter

from barpoint.rules import Color
from barpoint.server.advice import answer
from barpoint.server.dependencies import App, Id, Language, Player
from barpoint.server.protocol import Model
from barpoint.server.protocol.advice import PlayAnswer
from barpoint.server.protocol.course import TriedPlay

router = APIRouter(prefix="/reviews", tags=["coach"])


class LessonLink(Model):
    id: str
    title: str


class DebriefView(Model):
    """The sentences are in the course's markup."""

    turning_point: str
    at: tuple[int, int] | None
    """The turning point's turn."""
    balance: str
    """Luck against skill."""
    habit: str
    lesson: LessonLink | None
    puzzles: list[str]
    """The ids that the habit's blunders have as puzzles, once those are collected."""


@router.get("/{review_id}/debrief")
async def debrief(
    review_id: Id, color: Color, app: App, player: Player, language: Language
) -> DebriefView:
    """What the match came down to, told to the player of `color`."""
    found = await app.debriefs.of(player, review_id, color, language)
    name, lesson = found.lesson or ("", None)
    return DebriefView(
        turning_point=found.turning_point,
        at=found.place,
        balance=found.balance,
        habit=found.habit,
        lesson=LessonLink(id=name, title=lesson.title[language]) if lesson else None,
        puzzles=found.puzzles,
    )


@router.post("/{review_id}/turns/{game}/{event}/compare")
async def compare(
    review_id: Id,
    game: int,
    event: int,
    tried: TriedPlay,
    app: App,
    player: Player,
    language: Language,
) -> PlayAnswer:
    """Any legal play against the review's best. Nothing is stored."""
    found = await app.reviews.explain(player, review_id, (game, event), language, tried.steps)
    compared = answer(found.advice)
    assert isinstance(compared, PlayAnswer)
    return compared
