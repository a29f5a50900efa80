"""What a browser sends on a match's socket."""

from typing import Annotated, Literal

from pydantic import Field

from barpoint.match.referee import PlainActionType
from barpoint.server.protocol.base import Incoming, Side
from barpoint.server.protocol.game import StepChoice, WinKind

Hex256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]

Phrase = Literal["hello", "good_luck", "nice_roll", "well_played", "oops", "thanks", "good_game"]


class PlainAction(Incoming):
    type: PlainActionType


class PlayAction(Incoming):
    type: Literal["play"]
    steps: Annotated[list[StepChoice], Field(max_length=4)]
    """Empty when there is no legal play."""


class ResignAction(Incoming):
    type: Literal["resign"]
    kind: WinKind


MatchAction = Annotated[PlainAction | PlayAction | ResignAction, Field(discriminator="type")]


class Act(Incoming):
    type: Literal["act"]
    seq: Annotated[int, Field(ge=0)]
    """`MatchView.seq` of the state that this answers. A repeat is therefore stale, and harmless."""
    action: MatchAction
    color: Side | None = None
    """The seat that acts. On one device it says who concedes."""


class Pledge(Incoming):
    """The SHA-256 of this browser's randomness, sent before anyone's is shown."""

    type: Literal["pledge"]
    digest: Hex256


class Contribute(Incoming):
    """This browser's share of the randomness behind the dice."""

    type: Literal["contribute"]
    entropy: Hex256


class Say(Incoming):
    type: Literal["say"]
    phrase: Phrase


class Ping(Incoming):
    type: Literal["ping"]


Command = Annotated[Act | Pledge | Contribute | Say | Ping, Field(discriminator="type")]
