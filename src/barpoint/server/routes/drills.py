"""Drills that need no match of one's own."""

import dataclasses
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from barpoint.coach.drills import TAKE_POINT_MARGIN, Drill
from barpoint.evaluation import CubeChoice
from barpoint.evaluation.races import keith, trice
from barpoint.server import advice
from barpoint.server.dependencies import App, Language, Player
from barpoint.server.protocol import GameView, Incoming, LegalSteps, Model, StepChoice
from barpoint.server.protocol.advice import CubeAnswer, PlayAnswer
from barpoint.server.views import game_view, legal_steps
from barpoint.services.drills import Answer

router = APIRouter(prefix="/drills", tags=["practice"])


class DrillStanding(Model):
    drill: Drill
    size: int
    seen: int
    due: int
    next_due: int | None
    """In milliseconds from now."""


class DrillOpening(Model):
    dice: tuple[int, int]
    play: str


class DrillExercise(Model):
    """White is to answer."""

    number: int
    game: GameView
    legal: LegalSteps | None
    opening: DrillOpening | None
    due: int
    """How many are due, this one included. With none, this one is new."""
    margin: int
    """By how many percentage points a take point may be missed."""


class DrillAttempt(Incoming):
    """The one field that the exercise asks for. With none, the player gives up."""

    steps: Annotated[tuple[StepChoice, ...], Field(max_length=4)] | None = None
    cube: CubeChoice | None = None
    pips: tuple[int, int] | None = None
    """White's, then Black's."""
    percent: Annotated[float, Field(ge=0, le=100)] | None = None


class DrillFormula(Model):
    roller: int
    """The formula's count for the player on roll, to be held against `other`."""
    other: int
    double: bool
    take: bool


class DrillTakePoint(Model):
    """Without gammons. The first three are the taker's chances to win the match."""

    passed: float
    won: float
    lost: float
    redoubles: bool
    dead: float
    live: float


class DrillSolution(Model):
    right: bool
    loss: float | None
    """Of a play or a cube choice."""
    advice: PlayAnswer | CubeAnswer | None
    keith: DrillFormula | None
    trice: DrillFormula | None
    take_point: DrillTakePoint | None
    next_due: int
    """When this exercise comes back, in milliseconds from now."""


@router.get("")
async def list_drills(app: App, player: Player) -> list[DrillStanding]:
    return [
        DrillStanding(drill=drill, size=drill.size, seen=seen, due=len(due), next_due=next_due)
        for drill in Drill
        for seen, due, _, next_due in [await app.drills.standing(player, drill)]
    ]


@router.get("/{drill}/next")
async def next_exercise(drill: Drill, app: App, player: Player) -> DrillExercise | None:
    """The one that has been due longest, or else a new one."""
    if (asked := await app.drills.next(player, drill)) is None:
        return None
    game, opening = asked.exercise.game, None
    if asked.exercise.opening:
        roll, play = asked.exercise.opening
        opening = DrillOpening(dice=(roll.high, roll.low), play=play)
    return DrillExercise(
        number=asked.number,
        game=game_view(game),
        legal=legal_steps(game.position, game.dice) if game.dice else None,
        opening=opening,
        due=len(asked.standing.due),
        margin=TAKE_POINT_MARGIN,
    )


@router.post("/{drill}/{exercise}/answer")
async def answer_exercise(
    drill: Drill, exercise: int, attempt: DrillAttempt, app: App, player: Player, language: Language
) -> DrillSolution:
    """Only the first answer to a new or due exercise moves its schedule."""
    marked, wait = await app.drills.answer(
        player, drill, exercise, Answer(**dict(attempt)), language
    )
    by_keith, by_trice = (
        DrillFormula(**dataclasses.asdict(formula(marked.game.position)))
        if drill is Drill.RACES
        else None
        for formula in (keith, trice)
    )
    point = marked.take_point
    return DrillSolution(
        right=marked.right,
        loss=marked.loss,
        advice=advice.answer(marked.advice) if marked.advice else None,
        keith=by_keith,
        trice=by_trice,
        take_point=DrillTakePoint(**dataclasses.asdict(point)) if point else None,
        next_due=wait,
    )
