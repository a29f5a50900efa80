"""Reviews of matches played here, or brought as files."""

import asyncio
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Depends, Path, Request
from pydantic import Field

from barpoint.analysis import (
    Analysis,
    Decision,
    DecisionKind,
    Label,
    Moment,
    Performance,
    SkillLevel,
    Summary,
)
from barpoint.analysis.judging import may_deepen
from barpoint.coach.reviewed import explain_decision
from barpoint.evaluation import Judge
from barpoint.formats import MAX_FILE_BYTES, IllegalPlay, OddityKind, read_match, xgid
from barpoint.rules import Color, Crawford, Ending
from barpoint.server import reviewing
from barpoint.server.advice import candidate, choice_view, reason_view
from barpoint.server.dependencies import App, Db, Language, Player, VisibleMatch, Workers
from barpoint.server.guards import body_limit
from barpoint.server.protocol import BoardView, Incoming, Model, Side
from barpoint.server.protocol.advice import Candidate, Choice, ReasonView
from barpoint.server.protocol.game import CubeView, Tally
from barpoint.server.protocol.match import EngineNotice
from barpoint.server.views import board_view, tally
from barpoint.services.errors import Refusal
from barpoint.storage import reviews
from barpoint.storage.reviews import ReviewRow

if TYPE_CHECKING:
    from barpoint.evaluation import Evaluator

router = APIRouter(prefix="/reviews", tags=["reviews"])


class Started(Model):
    id: str | None
    position: str | None
    """In place of a review: the XGID of a file that holds only a position."""


class Rating(Model):
    pr: float | None
    level: SkillLevel | None
    decisions: int
    equity_lost: float


class PlayerSummary(Model):
    total: Rating
    plays: Rating
    cube: Rating
    errors: int
    blunders: int
    luck: float


class ReviewedPlayer(Model):
    side: Side
    name: str
    summary: PlayerSummary | None
    """None until the review is finished."""


class ReviewListing(Model):
    id: str
    created: int
    played_on: str
    players: tuple[ReviewedPlayer, ReviewedPlayer]
    you: Side | None
    match_id: str | None
    plies: int
    network: str | None


class ReviewList(Model):
    reviews: list[ReviewListing]


class Turn(Model):
    """A roll with its play, or a cube decision. The board and cube are those before it."""

    at: tuple[int, int]
    """The indexes of the game, and of the action within it."""
    side: Side
    kind: DecisionKind
    board: BoardView
    cube: CubeView
    dice: tuple[int, int] | None
    xgid: str
    made: Choice
    best: Choice | None
    """None where nothing was judged."""
    label: Label
    loss: float
    forced: bool
    illegal: bool
    luck: float | None
    standing: float | None
    """Afterwards: White's chance in a match, or expected lead in points in a session."""


class ReviewedGame(Model):
    score: Tally
    crawford: bool
    winner: Side | None
    points: int | None
    ending: Ending | None
    oddities: list[OddityKind]


class Findings(Model):
    length: int | None
    has_cube: bool
    score: Tally
    winner: Side | None
    helped: list[Side]
    games: list[ReviewedGame]
    turns: list[Turn]


class Review(Model):
    listing: ReviewListing
    progress: float
    engine: EngineNotice
    findings: Findings | None
    """None until the review is finished."""


class TurnDetail(Model):
    alternatives: list[Candidate]
    cube: tuple[float, float, float] | None
    """The doubler's equities: no double, double and take, double and pass."""
    plies: int
    rollout_games: int | None
    may_deepen: bool
    judge: Judge
    reasons: list[ReasonView]


class CloserLook(Incoming):
    method: Literal["deeper", "rollout"]


class Repeat(Incoming):
    plies: Annotated[int, Field(ge=2, le=3)] = reviewing.USUAL_PLIES


async def _own_review(
    review_id: Annotated[str, Path(pattern=r"^[\w-]{1,32}$")], browser: Player, db: Db
) -> ReviewRow:
    review = await db.read(lambda connection: reviews.find(connection, browser, review_id))
    if review is None:
        raise reviewing.no_such_review()
    return review


OwnReview = Annotated[ReviewRow, Depends(_own_review)]


@router.get("")
async def list_reviews(browser: Player, db: Db, workers: Workers) -> ReviewList:
    """This browser's reviews, newest first."""
    rows = await db.read(lambda connection: reviews.owned(connection, browser))
    for row in rows:
        reviewing.carry_on(db, workers, row)
    return ReviewList(reviews=[_listing(row) for row in rows])


@router.post("", openapi_extra=body_limit(MAX_FILE_BYTES))
async def review_file(request: Request, browser: Player, db: Db, workers: Workers) -> Started:
    """Review the match file that is the request's body."""
    data = await request.body()
    # The engine's queue is bounded, and so bounds the files being unpacked at once.
    record = await workers.hint(lambda _: read_match(data))
    if len(record.games) == 1 and record.games[0].start.opened and len(record.games[0].events) < 2:
        return Started(id=None, position=xgid(record.games[0].final))
    review = await reviewing.add_review(db, browser, record)
    reviewing.carry_on(db, workers, review)
    return Started(id=review.id, position=None)


@router.post("/of-match/{match_id}")
async def review_match(
    match: VisibleMatch, app: App, browser: Player, db: Db, workers: Workers
) -> Started:
    """Review a finished match. Asking twice gives the same review."""
    if not match.finished:
        raise Refusal("illegal", "A match can be reviewed once it has ended.")
    you = match.you[0] if len(match.you) == 1 else None
    review = await reviewing.add_review(db, browser, await app.matches.record(match), you, match.id)
    reviewing.carry_on(db, workers, review)
    return Started(id=review.id, position=None)


@router.get("/{review_id}")
async def get_review(review: OwnReview, db: Db, workers: Workers) -> Review:
    """The progress of a review, and once it is finished, its findings."""
    reviewing.carry_on(db, workers, review)
    done = await db.read(lambda connection: reviews.count_verdicts(connection, review.id))
    analysis = None
    if review.summary:
        analysis = await db.read(lambda c: reviewing.load_analysis(c, review.owner, review.id))
    return Review(
        listing=_listing(review),
        progress=done / review.moments,
        engine=EngineNotice.of(workers.status),
        findings=await asyncio.to_thread(_findings, analysis) if analysis else None,
    )


@router.delete("/{review_id}", status_code=204)
async def remove_review(review: OwnReview, db: Db) -> None:
    await db.write(lambda connection: reviews.remove(connection, review.owner, review.id))


@router.post("/{review_id}/again", status_code=204)
async def review_again(repeat: Repeat, review: OwnReview, db: Db) -> None:
    """Discard the verdicts. The next look at the review starts it with the present network."""
    await db.write(lambda c: reviews.begin_again(c, review.id, repeat.plies, None))


@router.get("/{review_id}/turns/{game}/{event}")
async def get_turn(
    game: int, event: int, review: OwnReview, db: Db, workers: Workers, language: Language
) -> TurnDetail:
    """The alternatives at one decision, and the coach's reasons."""
    moment = await db.read(lambda c: reviewing.load_moment(c, review, (game, event)))
    if (decision := moment.decision) is None:
        raise Refusal("not_found", "There was nothing to decide here.")
    return await workers.hint(lambda engine: _detail(engine, decision, language))


@router.post("/{review_id}/turns/{game}/{event}", status_code=204)
async def look_closer(
    game: int, event: int, look: CloserLook, review: OwnReview, db: Db, workers: Workers
) -> None:
    """Search one decision deeper or roll it out. Answers when the new verdict is stored."""
    await reviewing.look_closer(
        db, workers, review, (game, event), rollout=look.method == "rollout"
    )


def _listing(review: ReviewRow) -> ReviewListing:
    summaries = reviewing.stored_summaries(review)
    white, black = (
        ReviewedPlayer(
            side=color,
            name=review.players[color],
            summary=_summary(summaries[color]) if summaries else None,
        )
        for color in Color
    )
    return ReviewListing(
        id=review.id,
        created=review.created,
        played_on=review.played_on,
        players=(white, black),
        you=review.color,
        match_id=review.match_id,
        plies=review.plies,
        network=review.network,
    )


def _summary(summary: Summary) -> PlayerSummary:
    return PlayerSummary(
        total=_rating(summary.total),
        plays=_rating(summary.plays),
        cube=_rating(summary.cube),
        errors=summary.errors,
        blunders=summary.blunders,
        luck=summary.luck,
    )


def _rating(of: Performance) -> Rating:
    return Rating(pr=of.pr, level=of.level, decisions=of.decisions, equity_lost=of.equity_lost)


def _findings(analysis: Analysis) -> Findings:
    record = analysis.record
    oddities = list(record.oddities())
    return Findings(
        length=record.games[0].start.length,
        has_cube=record.rules.cube and record.length != 1,
        score=tally(record.score),
        winner=record.winner,
        helped=[color for color in Color if record.help_used[color]],
        games=[
            ReviewedGame(
                score=tally(game.start.score),
                crawford=game.start.crawford is Crawford.DURING,
                winner=game.winner,
                points=game.points,
                ending=game.ending,
                oddities=sorted({odd.kind for odd in oddities if odd.game == number}),
            )
            for number, game in enumerate(record.games)
        ],
        turns=[_turn(moment, luck) for moment, luck in analysis.turns()],
    )


def _turn(moment: Moment, luck: float | None) -> Turn:
    game, event, decision = moment.game, moment.event, moment.decision
    if decision:
        kind, made = decision.kind, choice_view(decision.made)
    elif isinstance(event, IllegalPlay):
        kind, made = DecisionKind.PLAY, Choice(name=event.notation, steps=[])
    else:
        kind = DecisionKind.TAKE if game.cube_offers else DecisionKind.DOUBLE
        made = Choice(name=moment.name, steps=[])
    return Turn(
        at=moment.place,
        side=moment.color,
        kind=kind,
        board=board_view(game),
        cube=CubeView(value=game.cube.value, owner=game.cube.owner),
        dice=(game.dice.high, game.dice.low) if game.dice else None,
        xgid=xgid(game),
        made=made,
        best=choice_view(decision.best) if decision else None,
        label=decision.label if decision else Label.GOOD,
        loss=decision.loss if decision else 0.0,
        forced=decision is not None and len(decision.options) == 1,
        illegal=isinstance(event, IllegalPlay),
        luck=luck,
        standing=moment.standing,
    )


def _detail(engine: "Evaluator", decision: Decision, language: str) -> TurnDetail:
    return TurnDetail(
        alternatives=[
            candidate(option, decision.best, decision.made) for option in decision.options
        ],
        cube=decision.cube,
        plies=decision.best.plies,
        rollout_games=decision.rollout_games,
        may_deepen=may_deepen(decision),
        judge=decision.judge,
        reasons=[reason_view(reason) for reason in explain_decision(engine, decision, language)],
    )
