"""Advice with reasons: on any position, on a player's turn, and as a tutor before an action."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from barpoint import Game, Phase, Play, coach
from barpoint.evaluation import BAD_CUBE, BLUNDER, Limit
from barpoint.formats import read_id
from barpoint.rules import PartialPlay
from barpoint.server.advice import cube_answer, play_answer
from barpoint.server.dependencies import App, Language, VisibleMatch, Visitor, Workers
from barpoint.server.protocol import Incoming, Model, StepChoice
from barpoint.server.protocol.advice import CubeAnswer, PlayAnswer
from barpoint.services.errors import Refusal

router = APIRouter(prefix="/coach", tags=["coach"])

Steps = Annotated[tuple[StepChoice, ...], Field(max_length=4)]


class Question(Incoming):
    position: Annotated[str, Field(max_length=200)]
    """An XGID or a GNU ID. With dice it asks for a play, and without for a cube decision."""
    played: Annotated[str, Field(max_length=200)] | None = None
    """A play in notation, to contrast with the best."""
    answering: bool = False
    """Advise the player who is doubled, not the one on roll."""
    plies: Annotated[int, Field(ge=0, le=3)] = 2


class TurnQuestion(Incoming):
    seq: int
    steps: Steps = ()
    """The play so far."""


class Intention(Incoming):
    seq: int
    action: Literal["roll", "double", "take", "drop", "play"]
    steps: Steps = ()


class Objection(Model):
    advice: PlayAnswer | CubeAnswer
    loss: float


@router.post("/explain")
async def explain(
    question: Question, app: App, browser: Visitor, workers: Workers, language: Language
) -> PlayAnswer | CubeAnswer:
    """The best play or cube decision in any position, and why."""
    game = read_id(question.position)
    await app.lobby.refuse_if_live(browser, game)
    if game.dice:
        played = None
        if question.played is not None:
            played = Play.parse(question.played, game.position, game.dice)
        return await workers.hint(
            lambda e: play_answer(
                coach.explain_play(e, game, played, limit=Limit(question.plies), language=language)
            )
        )
    if question.answering and game.phase is Phase.ROLL:
        game = game.double()
    return await workers.hint(
        lambda engine: cube_answer(
            game, coach.explain_cube(engine, game, limit=Limit(question.plies), language=language)
        )
    )


@router.post("/{match_id}/teach")
async def teach(
    question: TurnQuestion, match: VisibleMatch, app: App, workers: Workers, language: Language
) -> PlayAnswer | CubeAnswer:
    """Advice on your turn. The match records that help was used."""
    game = _your_turn(match, question.seq)
    begun = _begun(game, question.steps) if question.steps else None
    await app.matches.note_help(match, game.actor or match.you[0])
    if game.dice:
        return await workers.hint(
            lambda engine: play_answer(coach.explain_play(engine, game, begun, language=language))
        )
    return await workers.hint(
        lambda engine: cube_answer(game, coach.explain_cube(engine, game, language=language))
    )


@router.post("/{match_id}/check")
async def check(
    intention: Intention, match: VisibleMatch, app: App, workers: Workers, language: Language
) -> Objection | None:
    """The tutor: a warning if the action that you are about to send is a bad one."""
    game = _your_turn(match, intention.seq)
    if intention.action == "play":
        played = _begun(game, intention.steps).finish()
        await app.matches.note_help(match, game.actor or match.you[0])
        answer = await workers.hint(
            lambda engine: play_answer(coach.explain_play(engine, game, played, language=language))
        )
        loss = answer.played.loss if answer.played else 0.0
        return Objection(advice=answer, loss=loss) if loss >= BLUNDER else None
    if game.phase is not (Phase.DOUBLED if intention.action in ("take", "drop") else Phase.ROLL):
        raise Refusal("illegal", f"You cannot {intention.action} now.")
    await app.matches.note_help(match, game.actor or match.you[0])
    cube = await workers.hint(
        lambda engine: cube_answer(game, coach.explain_cube(engine, game, language=language))
    )
    if intention.action == cube.best:
        return None
    if cube.answering:
        loss = abs(cube.double_take - cube.double_pass)
    else:
        loss = abs(min(cube.double_take, cube.double_pass) - cube.no_double)
    return Objection(advice=cube, loss=loss) if loss >= BAD_CUBE else None


def _your_turn(match: VisibleMatch, seq: int) -> Game:
    if match.mode == "online":
        raise Refusal("no_hints", "The coach gives no help in an online match.")
    if seq != match.seq:
        raise Refusal("stale", "The match has moved on.")
    if match.finished or match.game.actor not in match.you:
        raise Refusal("illegal", "The coach advises only on your own turn.")
    return match.game


def _begun(game: Game, steps: Steps) -> PartialPlay:
    if game.dice is None:
        raise Refusal("illegal", "The dice have not been rolled.")
    partial = PartialPlay(game.position, game.dice)
    for source, die in steps:
        partial = partial.step(source, die)
    return partial
