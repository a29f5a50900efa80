"""A player's rating over time, and the kinds of mistake that cost them most."""

from fastapi import APIRouter

from barpoint.analysis import Performance, SkillLevel
from barpoint.coach import Kind
from barpoint.server.dependencies import App, Language, Player
from barpoint.server.protocol import Model
from barpoint.services.progress import RECENT_DECISIONS, Studied

router = APIRouter(prefix="/progress", tags=["practice"])


class PooledRating(Model):
    pr: float | None
    decisions: int
    level: SkillLevel | None


class OwnMatch(Model):
    key: str
    review: str
    has_review: bool
    """False once that has been removed."""
    played: int
    """In milliseconds since 1970."""
    opponent: str
    help_used: bool
    rating: PooledRating


class RatedMatch(OwnMatch):
    pooled: PooledRating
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
    total: PooledRating
    plays: PooledRating
    cube: PooledRating
    recent_decisions: int
    matches: list[RatedMatch]
    """Oldest first."""
    kinds: list[CostlyKind]
    """Costliest first."""
    left_out: list[OwnMatch]
    """Oldest first. They count for nothing until they are restored."""


@router.get("")
async def progress(app: App, player: Player, language: Language) -> ProgressView:
    record = await app.progress.of(player)
    return ProgressView(
        total=_rating(record.total),
        plays=_rating(record.plays),
        cube=_rating(record.cube),
        recent_decisions=RECENT_DECISIONS,
        matches=[
            RatedMatch(**dict(_match(match)), pooled=_rating(pooled))
            for match, pooled in record.matches
        ],
        left_out=[_match(match) for match in record.left_out],
        kinds=[
            CostlyKind(
                kind=kind,
                mistakes=mistakes,
                pr=pr,
                lesson=LessonLink(id=lesson[0], title=lesson[1].title[language])
                if lesson
                else None,
            )
            for kind, mistakes, pr, lesson in record.kinds
        ],
    )


@router.delete("/matches/{key}", status_code=204)
async def leave_out(key: str, app: App, player: Player) -> None:
    """Take a match out of the figures, and its puzzles out of practice."""
    await app.progress.set_left_out(player, key, True)


@router.post("/matches/{key}/restore", status_code=204)
async def restore(key: str, app: App, player: Player) -> None:
    """Bring back a match that was left out, with its puzzles and their schedules."""
    await app.progress.set_left_out(player, key, False)


def _match(match: Studied) -> OwnMatch:
    return OwnMatch(
        key=match.key,
        review=match.review or match.study.review,
        has_review=match.review is not None,
        played=match.played,
        opponent=match.study.opponent,
        help_used=match.study.help_used,
        rating=_rating(match.own),
    )


def _rating(of: Performance) -> PooledRating:
    return PooledRating(pr=of.pr, decisions=of.decisions, level=of.level)
