"""Reviews of matches."""

from typing import Annotated

from pydantic import Field

from barpoint.analysis import DecisionKind, Label, SkillLevel
from barpoint.evaluation import Judge
from barpoint.formats import OddityKind, Stop
from barpoint.rules import Ending
from barpoint.server.protocol.advice import Candidate, Choice, ReasonView
from barpoint.server.protocol.base import Incoming, Model, Side
from barpoint.server.protocol.game import BoardView, CubeView, Tally
from barpoint.server.protocol.jobs import JobView
from barpoint.server.protocol.match import EngineNotice
from barpoint.services.reviews import USUAL_PLIES, Method


class Started(Model):
    id: str | None
    position: str | None
    """In place of a review: the XGID of a file that holds only a position."""


class StartedFromFile(Started):
    repeated: bool
    """The match had this review already."""
    continued: bool
    """An earlier copy of the match had this review, which now goes on to where this one ends."""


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
    """None until the review is finished, and while it is sealed."""


class ReviewedResult(Model):
    length: int | None
    score: Tally
    winner: Side | None


class Claimed(Model):
    side: Side | None
    """None where the owner has said that they were neither player."""
    left_out: bool
    """Of their progress and practice."""


class ReviewListing(Model):
    id: str
    created: int
    played_on: str
    players: tuple[ReviewedPlayer, ReviewedPlayer]
    you: Side | None
    """For a match played here."""
    claimed: Claimed | None
    sealed: bool
    """It is of an online match that you are playing, and opens when that ends."""
    shared: bool
    """It is being read through a link, whose token is its `id`."""
    match_id: str | None
    plies: int
    network: str | None
    result: ReviewedResult | None
    """None only for a moment after an upgrade."""
    job: JobView | None
    """What is judging it, or has stopped doing so. A finished one has none, unless judging it
    again is under way or has failed."""


class ReviewList(Model):
    reviews: list[ReviewListing]
    next: str | None
    """The `before` that gives the next page, if there is one."""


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
    withheld: bool
    """You are facing this position in an online match, so its verdict is left out for now."""
    luck: float | None
    standing: float | None
    """Afterwards: White's chance in a match, or expected lead in points in a session."""
    comments: list[str]
    """The file's own, as plain text."""


class ReviewedGame(Model):
    score: Tally
    crawford: bool
    winner: Side | None
    points: int | None
    ending: Ending | None
    oddities: list[OddityKind]
    skipped: str | None
    """In English: where in the file its moves could no longer be read, and why."""
    skipped_translated: str | None
    comments: list[str]
    """The file's own, but for those that go with a turn."""


class Findings(Model):
    length: int | None
    has_cube: bool
    score: Tally
    winner: Side | None
    stop: Stop | None
    """Why it was not played out, where that is known."""
    helped: list[Side]
    games: list[ReviewedGame]
    turns: list[Turn]


class Look(Model):
    method: Method
    at: tuple[int, int]
    job: JobView


class Review(Model):
    listing: ReviewListing
    progress: float
    engine: EngineNotice
    findings: Findings | None
    """None until the review is finished, and while it is being judged again."""
    other_networks: dict[str, int]
    """How many decisions each has judged again, since the review's own network was replaced."""
    look: Look | None
    """A closer look that is under way, or that failed or was cancelled."""


class TurnDetail(Model):
    alternatives: list[Candidate]
    cube: tuple[float, float, float] | None
    """The doubler's equities: no double, double and take, double and pass."""
    plies: int
    rollout_games: int | None
    may_deepen: bool
    judge: Judge
    network: str | None
    reasons: list[ReasonView]


class CloserLook(Incoming):
    method: Method


class Repeat(Incoming):
    plies: Annotated[int, Field(ge=2, le=3)] = USUAL_PLIES
