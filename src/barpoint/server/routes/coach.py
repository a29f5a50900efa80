"""Advice with reasons: on any position, on a player's turn, and as a tutor before an action."""

from typing import TYPE_CHECKING, Annotated, Literal, cast

from fastapi import APIRouter
from pydantic import Field

from barpoint import Game, Phase, Play
from barpoint.coach import Kind, Reason, Span
from barpoint.formats import read_id
from barpoint.rules import PartialPlay
from barpoint.server.dependencies import App, Language, VisibleMatch, Visitor, Workers
from barpoint.server.protocol import Incoming, Model, StepChoice, StepView
from barpoint.server.views import step_views
from barpoint.services.errors import Refusal

if TYPE_CHECKING:
    from barpoint.coach import PlayAdvice
    from barpoint.evaluation import Evaluation, Evaluator, RankedPlay

router = APIRouter(prefix="/coach", tags=["coach"])

CANDIDATES = 8
# The tutor speaks up from these losses of equity.
BLUNDER = 0.08
BAD_CUBE = 0.04

Steps = Annotated[tuple[StepChoice, ...], Field(max_length=4)]
CubeChoice = Literal["roll", "double", "take", "drop"]


Verdict = Literal["no_double", "double_take", "double_pass", "too_good"]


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
    action: CubeChoice | Literal["play"]
    steps: Steps = ()


class ReasonView(Model):
    kind: Kind
    text: str
    spans: list[Span]
    points: list[int]
    """In the advised player's numbering: 25 is their bar, and 0 their opponent's."""
    rolls: list[tuple[int, int]]
    drawback: bool


class Outcome(Model):
    """Gammons include backgammons."""

    win: float
    win_gammon: float
    lose_gammon: float


class Candidate(Model):
    notation: str
    steps: list[StepView]
    equity: float
    loss: float
    chances: Outcome
    plies: int


class PlayAnswer(Model):
    type: Literal["play"] = "play"
    reasons: list[ReasonView]
    best: Candidate
    rival: Candidate | None
    """The play that the reasons contrast with; None when there is no other."""
    played: Candidate | None
    """The play asked about, or the best way to finish the one begun."""
    fault: ReasonView | None
    """What is wrong with `played`, without naming the best play."""
    idea: ReasonView | None
    """What matters most in the best play, when the rival does it too. It comes before `reasons`."""
    candidates: list[Candidate]
    """The best few, and always the rival."""


class CubeAnswer(Model):
    """Chances and equities are the advised player's."""

    type: Literal["cube"] = "cube"
    reasons: list[ReasonView]
    answering: bool
    available: bool
    """False when the player on roll may not double, or could gain nothing by it."""
    best: CubeChoice
    action: Verdict
    no_double: float
    double_take: float
    double_pass: float
    chances: Outcome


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
        return await workers.hint(lambda e: play_answer(e, game, played, language, question.plies))
    if question.answering and game.phase is Phase.ROLL:
        game = game.double()
    return await workers.hint(lambda engine: cube_answer(engine, game, language, question.plies))


@router.post("/{match_id}/teach")
async def teach(
    question: TurnQuestion, match: VisibleMatch, app: App, workers: Workers, language: Language
) -> PlayAnswer | CubeAnswer:
    """Advice on your turn. The match records that help was used."""
    game = _your_turn(match, question.seq)
    begun = _begun(game, question.steps) if question.steps else None
    await app.matches.note_help(match, game.actor or match.you[0])
    if game.dice:
        return await workers.hint(lambda engine: play_answer(engine, game, begun, language))
    return await workers.hint(lambda engine: cube_answer(engine, game, language))


@router.post("/{match_id}/check")
async def check(
    intention: Intention, match: VisibleMatch, app: App, workers: Workers, language: Language
) -> Objection | None:
    """The tutor: a warning if the action that you are about to send is a bad one."""
    game = _your_turn(match, intention.seq)
    if intention.action == "play":
        played = _begun(game, intention.steps).finish()
        await app.matches.note_help(match, game.actor or match.you[0])
        answer = await workers.hint(lambda engine: play_answer(engine, game, played, language))
        loss = answer.played.loss if answer.played else 0.0
        return Objection(advice=answer, loss=loss) if loss >= BLUNDER else None
    if game.phase is not (Phase.DOUBLED if intention.action in ("take", "drop") else Phase.ROLL):
        raise Refusal("illegal", f"You cannot {intention.action} now.")
    await app.matches.note_help(match, game.actor or match.you[0])
    cube = await workers.hint(lambda engine: cube_answer(engine, game, language))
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


def play_answer(
    engine: "Evaluator",
    game: Game,
    played: Play | PartialPlay | None,
    language: str,
    plies: int = 2,
    *,
    against: Play | None = None,
) -> PlayAnswer:
    from barpoint.coach import explain_play
    from barpoint.engine import Limit

    advice = explain_play(
        engine, game, played, against=against, limit=Limit(plies=plies), language=language
    )
    shown = [
        ranked
        for rank, ranked in enumerate(advice.ranked)
        if rank < CANDIDATES or ranked is advice.rival
    ]
    return PlayAnswer(
        reasons=[_reason_view(reason) for reason in advice.reasons],
        best=_candidate(advice.best, advice),
        rival=_candidate(advice.rival, advice) if advice.rival else None,
        played=_candidate(advice.played, advice) if advice.played else None,
        fault=_reason_view(advice.fault) if advice.fault else None,
        idea=_reason_view(advice.idea) if advice.idea else None,
        candidates=[_candidate(ranked, advice) for ranked in shown],
    )


def cube_answer(engine: "Evaluator", game: Game, language: str, plies: int = 2) -> CubeAnswer:
    from barpoint.coach import explain_cube
    from barpoint.engine import Limit

    advice = explain_cube(engine, game, limit=Limit(plies=plies), language=language)
    decision = advice.decision
    assert game.actor
    answering = game.phase is Phase.DOUBLED
    sign = -1 if answering else 1
    best: CubeChoice = "double" if decision.double else "roll"
    if answering:
        best = "take" if decision.take else "drop"
    return CubeAnswer(
        reasons=[_reason_view(reason) for reason in advice.reasons],
        answering=answering,
        available=decision.available,
        best=best,
        action=cast(Verdict, decision.action.value),
        no_double=sign * decision.no_double,
        double_take=sign * decision.double_take,
        double_pass=sign * decision.double_pass,
        chances=_outcome(decision.evaluation.pov(game.actor)),
    )


def _reason_view(reason: Reason) -> ReasonView:
    return ReasonView(
        kind=reason.kind,
        text=reason.text,
        spans=list(reason.spans),
        points=list(reason.points),
        rolls=[(roll.high, roll.low) for roll in reason.rolls],
        drawback=reason.drawback,
    )


def _candidate(ranked: "RankedPlay", advice: "PlayAdvice") -> Candidate:
    return Candidate(
        notation=str(ranked.play),
        steps=step_views(ranked.play),
        equity=ranked.evaluation.equity,
        loss=max(advice.best.evaluation.equity - ranked.evaluation.equity, 0.0),
        chances=_outcome(ranked.evaluation),
        plies=ranked.plies,
    )


def _outcome(evaluation: "Evaluation") -> Outcome:
    chances = evaluation.chances
    return Outcome(win=chances.win, win_gammon=chances.win_gammon, lose_gammon=chances.lose_gammon)
