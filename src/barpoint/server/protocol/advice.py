"""Judged choices and the coach's reasons, for a live match, a review and a puzzle alike."""

from typing import Annotated, Literal

from pydantic import Field

from barpoint.coach import Kind, Plan, Span
from barpoint.evaluation import CubeAction, CubeChoice, Label
from barpoint.server.protocol.base import Model, Side
from barpoint.server.protocol.game import BoardView, RuleSet, StepView

SUPERSEDED = Field(json_schema_extra={"deprecated": True})
"""Marks a field that repeats another, for the programs that read it."""

CubeCommand = Literal["roll", "double", "take", "drop", "beaver", "raccoon"]
CUBE_COMMANDS: dict[CubeCommand, CubeChoice] = {
    "roll": CubeChoice.NO_DOUBLE,
    "double": CubeChoice.DOUBLE,
    "take": CubeChoice.TAKE,
    "drop": CubeChoice.PASS,
    "beaver": CubeChoice.BEAVER,
    "raccoon": CubeChoice.RACCOON,
}
"""The choice that each of a match's commands makes."""


class Scene(Model):
    """Where a reason's rolls are thrown. Add one of them, and `/api/coach/show` plays it."""

    position: str
    rules: RuleSet
    """An XGID cannot hold them all."""
    plays: list[str]
    """The plays that the reason compares; none for a reason about the cube."""
    own_rolls: bool
    """Whether the advised player throws them, and not the opponent."""
    hitting: bool
    """They are shots, so a play that hits is shown even where another is better."""


class ReasonView(Model):
    kind: Kind
    text: str
    spans: list[Span]
    points: list[int]
    """In the advised player's numbering: 25 is their bar, and 0 their opponent's."""
    rolls: list[tuple[int, int]]
    drawback: bool
    plan: Plan | None
    """Of a reason whose kind is `plan`."""
    scene: Scene | None
    """Of a reason that has rolls."""


class PlayedOut(Model):
    """The engine's play of a roll, after one of a scene's plays."""

    after: str | None
    board: BoardView
    """Before the roll is played."""
    roller: Side
    steps: list[StepView]
    """In the roller's numbering."""
    notation: str


class Outcome(Model):
    """Gammons include backgammons."""

    win: float
    win_gammon: float
    lose_gammon: float


class Choice(Model):
    name: str
    """A play's notation, or a `CubeChoice`."""
    steps: list[StepView]


class Candidate(Choice):
    """A judged play or cube choice. Its numbers are the decider's."""

    equity: float
    loss: float
    label: Label
    chances: Outcome
    plies: int
    standard_error: float | None
    """Of a rollout."""
    made: bool
    """Whether it is the choice that was made, or asked about."""
    notation: Annotated[str, SUPERSEDED]
    win: Annotated[float, SUPERSEDED]
    win_gammon: Annotated[float, SUPERSEDED]
    lose_gammon: Annotated[float, SUPERSEDED]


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
    plan: ReasonView | None
    """The kind of game, which comes first of all."""
    candidates: list[Candidate]
    """The best few, and always the rival."""


class CubeAnswer(Model):
    """Chances and equities are the advised player's."""

    type: Literal["cube"] = "cube"
    reasons: list[ReasonView]
    plan: ReasonView | None
    answering: bool
    available: bool
    """False when the player on roll may not double, or could gain nothing by it."""
    choice: CubeChoice
    """The advised player's best."""
    best: Annotated[Literal["roll", "double", "take", "drop"], SUPERSEDED]
    action: CubeAction
    no_double: float
    double_take: float
    double_pass: float
    chances: Outcome
