"""Puzzles from blunders, and saying which side of a reviewed match was one's own."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from barpoint import coach
from barpoint.server.advice import cube_answer, play_answer
from barpoint.server.dependencies import App, Id, Language, Player
from barpoint.server.protocol import GameView, Incoming, LegalSteps, Model, Side, StepChoice
from barpoint.server.protocol.advice import CUBE_COMMANDS, CubeAnswer, PlayAnswer
from barpoint.server.views import game_view, legal_steps
from barpoint.services.practice import Answer

router = APIRouter(prefix="/practice", tags=["practice"])

PuzzleIds = Annotated[
    list[Annotated[str, Field(pattern="^[0-9a-f]{32}$")]] | None, Query(max_length=50)
]


class NewReview(Model):
    """A finished review whose mistakes have not been collected."""

    id: str
    white: str
    black: str
    color: Side | None
    """The side that this player played, or whose name they have claimed before; else unknown."""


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


class Blunderer(Incoming):
    color: Side


class PuzzleView(Model):
    id: str
    game: GameView
    legal: LegalSteps | None
    due: int
    """How many puzzles are due, this one included."""
    own: bool
    """Whether the blunder was this player's, and not someone else's that they chose to practise."""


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
async def overview(app: App, player: Player) -> PracticeView:
    found = await app.practice.overview(player)
    return PracticeView(
        puzzles=found.puzzles,
        due=found.due,
        next_due=found.next_due,
        matches=found.matches,
        new_reviews=[
            NewReview(id=new.id, white=new.players.white, black=new.players.black, color=color)
            for new, color in found.unclaimed
        ],
    )


@router.put("/reviews/{review_id}", status_code=204)
async def claim(review_id: Id, body: Claim, app: App, player: Player) -> None:
    """Say which side of a reviewed match was yours, and collect its mistakes."""
    await app.practice.claim(player, review_id, body.color)


@router.post("/reviews/{review_id}/puzzles", status_code=204)
async def add_puzzles(review_id: Id, body: Blunderer, app: App, player: Player) -> None:
    """Practise one side's blunders. That says nothing of who you are, and replaces nothing."""
    await app.practice.add_puzzles(player, review_id, body.color)


@router.get("/puzzles/next")
async def next_puzzle(app: App, player: Player, only: PuzzleIds = None) -> PuzzleView | None:
    """The puzzle that has been due longest, or the first that is due of those named in `only`."""
    if (puzzle := await app.practice.next_puzzle(player, only or ())) is None:
        return None
    game = puzzle.game
    legal = legal_steps(game.position, game.dice) if game.dice else None
    return PuzzleView(
        id=puzzle.id, game=game_view(game), legal=legal, due=puzzle.due, own=puzzle.own
    )


@router.post("/puzzles/{puzzle_id}/answer")
async def answer(
    puzzle_id: Id, attempt: Attempt, app: App, player: Player, language: Language
) -> Solution:
    """Only the first answer to a due puzzle moves its schedule, so a repeat is harmless."""
    marked, wait = await app.practice.answer(player, puzzle_id, _answer(attempt), language)
    puzzle, right, loss, advice = marked
    return Solution(
        right=right,
        loss=loss,
        advice=play_answer(puzzle.game, advice)
        if isinstance(advice, coach.PlayAdvice)
        else cube_answer(puzzle.game, advice),
        blunder=puzzle.made,
        blunder_loss=puzzle.loss,
        next_due=wait,
    )


@router.delete("/puzzles/{puzzle_id}", status_code=204)
async def remove(puzzle_id: Id, app: App, player: Player) -> None:
    """It stays away, whichever match it turns up in, until it is restored."""
    await app.practice.set_removed(player, puzzle_id, True)


@router.post("/puzzles/{puzzle_id}/restore", status_code=204)
async def restore(puzzle_id: Id, app: App, player: Player) -> None:
    """Bring back a removed puzzle, with its schedule."""
    await app.practice.set_removed(player, puzzle_id, False)


def _answer(attempt: Attempt) -> Answer:
    if attempt.action == "give_up":
        return None
    return attempt.steps if attempt.action == "play" else CUBE_COMMANDS[attempt.action]
