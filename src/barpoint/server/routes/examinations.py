"""The analysis board in depth: searches, rollouts, the score table, the dice map and figures."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from barpoint.analysis.figures import BoardFigures
from barpoint.rules.match import MAX_PRESET_LENGTH
from barpoint.server.dependencies import App, Id, Language, Player
from barpoint.server.protocol import Incoming, Model
from barpoint.server.protocol.jobs import JobView
from barpoint.services.examinations import Examination, MatchEquityTable
from barpoint.services.questions import Found, Question

router = APIRouter(prefix="/analysis", tags=["analysis"])

PositionId = Annotated[str, Query(alias="id", max_length=200)]


class NewExamination(Incoming):
    position: Annotated[str, Field(max_length=200)]
    """An XGID or a GNU ID."""
    question: Question


class ExaminationListing(Model):
    job: JobView
    position: str
    question: Question


class ExaminationView(ExaminationListing):
    found: Found
    """Equities are those of the player on roll."""


@router.get("/figures")
async def get_figures(position: PositionId, app: App, player: Player) -> BoardFigures:
    """The decision at 2 plies, take points and gammon values, and in a race its counts."""
    return await app.examinations.figures(player, position)


@router.get("/match-equities")
async def get_match_equities(
    app: App, length: Annotated[int, Query(ge=1, le=MAX_PRESET_LENGTH)] = MAX_PRESET_LENGTH
) -> MatchEquityTable:
    """The table that the engine plays by."""
    return await app.examinations.match_equities(length)


@router.post("/examinations")
async def examine(
    new: NewExamination, app: App, player: Player, language: Language
) -> ExaminationView:
    """Start a job, or go on with the one that asked the same. `/api/jobs` cancels it."""
    return _view(await app.examinations.ask(player, new.position, new.question), language)


@router.get("/examinations")
async def list_examinations(
    position: PositionId, app: App, player: Player, language: Language
) -> list[ExaminationListing]:
    """Yours of this position, and any of yours that are under way, oldest first."""
    return [_listing(each, language) for each in await app.examinations.listed(player, position)]


@router.get("/examinations/{job_id}")
async def get_examination(
    job_id: Id, app: App, player: Player, language: Language
) -> ExaminationView:
    """With all that it has found so far."""
    return _view(await app.examinations.find(player, job_id), language)


def _listing(examination: Examination, language: str) -> ExaminationListing:
    job = JobView.of(examination.job, language)
    return ExaminationListing(job=job, position=examination.position, question=examination.question)


def _view(examination: Examination, language: str) -> ExaminationView:
    return ExaminationView(**dict(_listing(examination, language)), found=examination.found)
