"""Puzzles from a browser's own blunders."""

import contextlib
import time
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Literal

import sqlalchemy as sa
from fastapi import APIRouter, Path
from pydantic import Field

from barpoint import coach
from barpoint.coach.practice import Puzzle, reschedule
from barpoint.evaluation import Choice
from barpoint.rules import Color, Double, Drop, Game, Play, Take
from barpoint.server.advice import cube_answer, play_answer
from barpoint.server.dependencies import Db, Language, Player, Workers
from barpoint.server.protocol import GameView, Incoming, LegalSteps, Model, Side, StepChoice
from barpoint.server.protocol.advice import CubeAnswer, PlayAnswer
from barpoint.server.reviewing import load_analysis
from barpoint.server.studying import Study, study
from barpoint.server.views import game_view, legal_steps
from barpoint.services.errors import Refusal
from barpoint.storage import practice, reviews

if TYPE_CHECKING:
    from barpoint.evaluation import Evaluator

router = APIRouter(prefix="/practice", tags=["practice"])

Id = Annotated[str, Path(pattern="^[A-Za-z0-9_-]{1,32}$")]

# What programs call a player who gave no name.
_ANYBODY = {"", "White", "Black", "Player 1", "Player 2"}


class NewReview(Model):
    """A finished review whose mistakes have not been collected."""

    id: str
    white: str
    black: str
    color: Side | None
    """The side that this browser played, or whose name it has claimed before; else unknown."""


class PracticeView(Model):
    puzzles: int
    due: int
    next_due: int | None
    """In milliseconds from now."""
    matches: int
    new_reviews: list[NewReview]


class Claim(Incoming):
    color: Side | None
    """None leaves the match out of practice and progress."""


class PuzzleView(Model):
    id: str
    game: GameView
    legal: LegalSteps | None
    due: int
    """How many puzzles are due, this one included."""


class Attempt(Incoming):
    action: Literal["play", "roll", "double", "take", "drop", "give_up"]
    steps: Annotated[tuple[StepChoice, ...], Field(max_length=4)] = ()


class Solution(Model):
    right: bool
    loss: float | None
    """What the answer loses; None after giving up."""
    advice: PlayAnswer | CubeAnswer
    blunder: str
    """What was done in the match: a play's notation, no_double, double, take or pass."""
    blunder_loss: float
    next_due: int
    """When this puzzle comes back, in milliseconds from now."""


@router.get("")
async def overview(browser: Player, db: Db) -> PracticeView:
    def read(connection: sa.Connection) -> PracticeView:
        now = _now()
        studied = practice.matches(connection, browser)
        keys = {match.key for match in studied}
        names = [Study.model_validate_json(m.summary).name for m in studied if m.summary]
        total, due = practice.count_puzzles(connection, browser, now)
        earliest = practice.earliest_puzzle(connection, browser)
        return PracticeView(
            puzzles=total,
            due=due,
            next_due=max(earliest.due - now, 0) if earliest else None,
            matches=len(names),
            new_reviews=[
                _new_review(review, set(names))
                for review in reviews.finished(connection, browser)
                if review.key not in keys
            ],
        )

    return await db.read(read)


@router.put("/reviews/{review_id}", status_code=204)
async def claim(review_id: Id, body: Claim, browser: Player, db: Db, workers: Workers) -> None:
    """Say which side of a reviewed match was yours, and collect its mistakes."""
    review = await db.read(lambda connection: reviews.find(connection, browser, review_id))
    analysis = await db.read(lambda connection: load_analysis(connection, browser, review_id))
    if not (review and analysis):
        raise Refusal("not_found", "There is no such finished review.")
    summary, puzzles = None, dict[str, str]()
    if body.color:
        totals, puzzles = await study(workers, review_id, analysis, body.color)
        summary = totals.model_dump_json()
    match = practice.StudiedMatch(review.key, body.color, _played(review), summary)
    await db.write(lambda c: practice.put_match(c, browser, match, puzzles, _now()))


@router.get("/puzzles/next")
async def next_puzzle(browser: Player, db: Db) -> PuzzleView | None:
    """The puzzle that has been due longest."""

    def read(connection: sa.Connection) -> PuzzleView | None:
        _, due = practice.count_puzzles(connection, browser, _now())
        row = practice.earliest_puzzle(connection, browser)
        if not (row and due):
            return None
        game = Puzzle.restore(row.puzzle).game
        legal = legal_steps(game.position, game.dice) if game.dice else None
        return PuzzleView(id=row.id, game=game_view(game), legal=legal, due=due)

    return await db.read(read)


@router.post("/puzzles/{puzzle_id}/answer")
async def answer(
    puzzle_id: Id,
    attempt: Attempt,
    browser: Player,
    db: Db,
    workers: Workers,
    language: Language,
) -> Solution:
    """Only the first answer to a due puzzle moves its schedule, so a repeat is harmless."""
    row = await db.read(lambda connection: practice.find_puzzle(connection, browser, puzzle_id))
    if row is None:
        raise Refusal("not_found", "There is no such puzzle.")
    puzzle = Puzzle.restore(row.puzzle)
    game = puzzle.game
    choice = _choice(game, attempt)

    def judge(engine: "Evaluator") -> tuple[bool, float | None, PlayAnswer | CubeAnswer]:
        right, loss = (False, None) if attempt.action == "give_up" else puzzle.judge(engine, choice)
        if not game.dice:
            return (
                right,
                loss,
                cube_answer(game, coach.explain_cube(engine, game, language=language)),
            )
        if isinstance(choice, Play) and not right:
            return (
                right,
                loss,
                play_answer(coach.explain_play(engine, game, choice, language=language)),
            )
        # What there was to learn is why the best play beats the blunder.
        blunder = Play.parse(puzzle.made, game.position, game.dice)
        return (
            right,
            loss,
            play_answer(coach.explain_play(engine, game, against=blunder, language=language)),
        )

    right, loss, advice = await workers.hint(judge)
    due = row.due
    if due <= (now := _now()):
        card, when = reschedule(row.card, right, datetime.fromtimestamp(now / 1000, UTC))
        due = round(when.timestamp() * 1000)
        await db.write(lambda connection: practice.schedule(connection, browser, row, card, due))
    return Solution(
        right=right,
        loss=loss,
        advice=advice,
        blunder=puzzle.made,
        blunder_loss=puzzle.loss,
        next_due=due - now,
    )


@router.delete("/puzzles/{puzzle_id}", status_code=204)
async def remove(puzzle_id: Id, browser: Player, db: Db) -> None:
    await db.write(lambda connection: practice.remove_puzzle(connection, browser, puzzle_id))


def _now() -> int:
    return time.time_ns() // 1_000_000


def _new_review(review: reviews.ReviewRow, names: set[str]) -> NewReview:
    known = [color for color in Color if review.players[color] in names - _ANYBODY]
    guess = known[0] if len(known) == 1 and not review.match_id else None
    white, black = review.players
    return NewReview(id=review.id, white=white, black=black, color=review.color or guess)


def _played(review: reviews.ReviewRow) -> int:
    """The day that the record gives, if it is an earlier one than that of the review."""
    reviewed = datetime.fromtimestamp(review.created / 1000, UTC)
    with contextlib.suppress(ValueError):
        played = datetime.strptime(review.played_on, "%Y-%m-%d").replace(hour=12, tzinfo=UTC)
        if played.date() < reviewed.date():
            return round(played.timestamp() * 1000)
    return review.created


def _choice(game: Game, attempt: Attempt) -> Choice:
    if attempt.action == "give_up":
        return None
    if game.dice:
        if attempt.action == "play":
            return Play.from_steps(attempt.steps, game.position, game.dice)
    else:
        offered: dict[str, Choice] = {"roll": None, "double": Double()}
        if game.cube_offers:
            offered = {"take": Take(), "drop": Drop()}
        if attempt.action in offered:
            return offered[attempt.action]
    raise Refusal("illegal", f"You cannot {attempt.action} in this puzzle.")
