"""A match as one browser sees it, and what the server sends on its socket.

`barpoint.server.presenting` writes the views and events, and the tests hold it to these models.
"""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from barpoint.match.log import Ending, Mode
from barpoint.match.referee import ActionType
from barpoint.match.state import Status
from barpoint.server.protocol.base import Model, Side
from barpoint.server.protocol.commands import Phrase
from barpoint.server.protocol.game import (
    BoardView,
    GameResult,
    GameView,
    LegalSteps,
    StepView,
    Tally,
    WinKind,
)
from barpoint.services.errors import ProblemCode
from barpoint.services.lanes import EngineState, EngineStatus


class PlayerView(Model):
    name: str
    """Empty when none was given, as for the computer: the page then supplies one."""
    level: int | None
    """The computer's level, 1 to 5; None for a person."""
    account: bool
    """The name is an account's, and not one that a guest typed."""


class Players(Model):
    white: PlayerView | None
    black: PlayerView | None


class ClockSetting(Model):
    reserve: Annotated[int, Field(ge=1, le=600)]
    """Seconds for each point of the match."""
    delay: Annotated[int, Field(ge=0, le=60)]
    """Seconds of each turn that are free."""


class ClockView(Model):
    """Milliseconds, at the moment of sending."""

    setting: ClockSetting
    reserve: Tally
    running: Side | None
    delay: int
    """What is left of the running side's free time."""


class Share(Model):
    """One browser's part in the dice."""

    pledge: str | None
    entropy: str | None


class DiceView(Model):
    commitment: str
    shares: list[Share]
    """White's and Black's online; otherwise that of the one browser."""
    seed: str | None
    """Revealed when the match ends."""


class MatchResult(Model):
    winner: Side | None
    """None for an unlimited session that ends level, and for a match that never began."""
    ending: Ending


class ReadyView(Model):
    """With a clock, a game begins when both players are ready, or one has waited long enough."""

    color: Side
    starts_in: int
    """Milliseconds, at the moment of sending."""


class MatchView(Model):
    id: str
    seq: int
    mode: Mode
    status: Status
    players: Players
    game: GameView
    score: Tally
    """Including the current game, once that is over."""
    results: list[GameResult]
    """Of each finished game, in order."""
    result: MatchResult | None
    ended_by: Side | None
    """Who gave up, ran out of time, stayed away or called it off. They may have won a session."""
    forfeits: Tally | None
    """During a session's game: the points that each player would lose by leaving now."""
    ready: ReadyView | None
    quick: bool
    """The players were paired by the queue."""
    helped: list[Side]
    """Who has used a hint or the tutor."""
    clock: ClockView | None
    dice: DiceView
    rematch_offers: list[Side]
    rematch: str | None
    """The next match's id, once it is agreed."""
    rated: bool
    event: str | None
    """The id of the event that it belongs to."""
    days: int | None
    """For each move of a correspondence match."""
    public: bool
    """It is listed in the lobby."""
    you: list[Side]
    """The seats that this browser plays: both on one device, none for a watcher."""
    can: list[ActionType]
    """What this browser may do now."""
    legal: LegalSteps | None
    """Present when this browser can play."""


class OpeningEvent(Model):
    """One throw for the start. After a tie the server throws again."""

    type: Literal["opening"] = "opening"
    number: int
    """Counts the match's throws from 0."""
    white: int
    black: int


class RollEvent(Model):
    type: Literal["roll"] = "roll"
    color: Side
    number: int
    dice: tuple[int, int]
    """In the order thrown."""


class PlayEvent(Model):
    type: Literal["play"] = "play"
    color: Side
    dice: tuple[int, int]
    steps: list[StepView]
    notation: str
    before: BoardView


class CubeEvent(Model):
    type: Literal["double", "take", "drop", "beaver", "raccoon"]
    color: Side
    value: int
    """The stake offered, taken or declined."""


class ResignEvent(Model):
    type: Literal["resign", "accept", "refuse"]
    color: Side
    kind: WinKind


GameEvent = OpeningEvent | RollEvent | PlayEvent | CubeEvent | ResignEvent


class Snapshot(Model):
    """The first message on every connection. Replaces whatever the page had."""

    type: Literal["snapshot"] = "snapshot"
    view: MatchView
    events: list[GameEvent]
    """All of the current game."""


class Update(Model):
    """One committed change. The computer's roll and its play are separate updates, unpaced."""

    type: Literal["update"] = "update"
    view: MatchView
    event: GameEvent | None
    """None when nothing was thrown, played or offered, as when the next game is set up."""


class Refused(Model):
    """Answers a command that changed nothing. A stale one is also sent a snapshot."""

    type: Literal["refused"] = "refused"
    code: ProblemCode
    message: str


class Presence(Model):
    """Who is connected to an online match."""

    type: Literal["presence"] = "presence"
    connected: list[Side]
    watchers: int
    claim_in: int | None
    """Milliseconds until this browser may claim the match, while its opponent is gone."""
    stalled: bool
    """The clocks and every other wait stand still, as while the database refuses writes."""


class Said(Model):
    type: Literal["said"] = "said"
    color: Side
    phrase: Phrase


class EngineNotice(Model):
    """Sent in a match against the computer, on connecting and at each change."""

    type: Literal["engine"] = "engine"
    state: EngineState
    message: str | None

    @staticmethod
    def of(status: EngineStatus) -> "EngineNotice":
        return EngineNotice(state=status.state, message=status.message)


class Pong(Model):
    type: Literal["pong"] = "pong"


ServerMessage = Annotated[
    Snapshot | Update | Refused | Presence | Said | EngineNotice | Pong,
    Field(discriminator="type"),
]


class MatchSummary(Model):
    id: str
    mode: Mode
    status: Status
    players: Players
    you: list[Side]
    length: int | None
    score: Tally
    your_turn: bool
    result: MatchResult | None
    helped: list[Side]
    updated: datetime
