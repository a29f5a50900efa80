"""Advice with reasons: on any position, on a player's turn, and as a tutor before an action."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from barpoint.rules import Roll
from barpoint.server.advice import answer, played_out_view
from barpoint.server.dependencies import App, Language, VisibleMatch, Visitor
from barpoint.server.protocol import Incoming, Model, StepChoice
from barpoint.server.protocol.advice import (
    CUBE_COMMANDS,
    CubeAnswer,
    CubeCommand,
    PlayAnswer,
    PlayedOut,
)
from barpoint.server.protocol.game import RuleSet

router = APIRouter(prefix="/coach", tags=["coach"])

Steps = Annotated[tuple[StepChoice, ...], Field(max_length=4)]
Die = Annotated[int, Field(ge=1, le=6)]


class Question(Incoming):
    position: Annotated[str, Field(max_length=200)]
    """An XGID or a GNU ID. With dice it asks for a play, and without for a cube decision."""
    played: Annotated[str, Field(max_length=200)] | None = None
    """A play in notation, to contrast with the best."""
    answering: bool = False
    """Advise the player who is doubled, not the one on roll."""
    plies: Annotated[int, Field(ge=0, le=3)] = 2
    """At 3 the large judge has the last word."""


class RollQuestion(Incoming):
    """A reason's `scene`, and one of its rolls."""

    position: Annotated[str, Field(max_length=200)]
    rules: RuleSet
    plays: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=2)]
    own_rolls: bool
    hitting: bool = False
    roll: tuple[Die, Die]


class TurnQuestion(Incoming):
    seq: int
    steps: Steps = ()
    """The play so far."""


class Intention(Incoming):
    seq: int
    action: CubeCommand | Literal["play"]
    """The type of the command that you are about to send."""
    steps: Steps = ()


class Objection(Model):
    advice: PlayAnswer | CubeAnswer
    loss: float


@router.post("/explain")
async def explain(
    question: Question, app: App, player: Visitor, language: Language
) -> PlayAnswer | CubeAnswer:
    """The best play or cube decision in any position, and why."""
    advice = await app.coaching.explain(
        player,
        question.position,
        language,
        played=question.played,
        answering=question.answering,
        plies=question.plies,
    )
    return answer(advice)


@router.post("/show")
async def show(question: RollQuestion, app: App, player: Visitor) -> list[PlayedOut]:
    """How the engine plays one of a reason's rolls, after each play that does not end the game."""
    shown = await app.coaching.show(
        player,
        question.position,
        question.rules,
        question.plays,
        Roll(*question.roll),
        own=question.own_rolls,
        hitting=question.hitting,
    )
    return [played_out_view(each) for each in shown]


@router.post("/{match_id}/teach")
async def teach(
    question: TurnQuestion, match: VisibleMatch, app: App, player: Visitor, language: Language
) -> PlayAnswer | CubeAnswer:
    """Advice on your turn. The match records that help was used."""
    return answer(await app.coaching.teach(player, match, question.seq, question.steps, language))


@router.post("/{match_id}/check")
async def check(
    intention: Intention, match: VisibleMatch, app: App, player: Visitor, language: Language
) -> Objection | None:
    """The tutor: a warning if the action that you are about to send is a bad one."""
    intended = intention.steps if intention.action == "play" else CUBE_COMMANDS[intention.action]
    found = await app.coaching.check(player, match, intention.seq, intended, language)
    return Objection(advice=answer(found.advice), loss=found.loss) if found else None
