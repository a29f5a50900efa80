"""What a room tells those who are connected to it. The server turns these into messages."""

from dataclasses import dataclass
from typing import Protocol

from barpoint.errors import BarpointError
from barpoint.match import referee
from barpoint.match.state import Event, MatchState
from barpoint.rules import Color
from barpoint.services.lanes import EngineStatus


@dataclass(frozen=True, slots=True, eq=False)
class Standing:
    """A match at one moment: its log's state, and what the passing of time adds to that."""

    state: MatchState
    uptime: int
    claimants: list[Color]
    """Whose opponent has been gone for long enough."""

    def allowed(self, colors: list[Color]) -> list[referee.ActionType]:
        may_claim = bool(colors) and colors[0] in self.claimants
        return referee.allowed(self.state, colors, may_claim=may_claim)


@dataclass(frozen=True, slots=True)
class Snapshot:
    standing: Standing


@dataclass(frozen=True, slots=True, eq=False)
class Update:
    standing: Standing
    event: Event | None


@dataclass(frozen=True, slots=True)
class Presence:
    connected: list[Color]
    watchers: int
    claim_in: int | None
    """Milliseconds until this member may claim the match."""
    stalled: bool


@dataclass(frozen=True, slots=True)
class Said:
    color: Color
    phrase: str


News = Snapshot | Update | Presence | Said | EngineStatus | BarpointError


class Member(Protocol):
    """One open page."""

    @property
    def player(self) -> str: ...

    @property
    def address(self) -> str: ...

    def tell(self, news: News) -> None:
        """It must not wait."""
