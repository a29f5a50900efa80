"""The stored form of a match: how it was set up, and each thing that has happened since.

Stored matches must replay for ever. Add entries and optional fields freely; any other change
needs a new `VERSION` and a reader for the old one.
"""

import secrets
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from barpoint.rules import Color, Rules
from barpoint.server.protocol.game import WinKind
from barpoint.server.protocol.match import ClockSetting, MatchResult, Mode

VERSION = 1


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Seat(_Stored):
    name: str = ""
    browser: str | None = None
    """The fingerprint of its holder's cookie."""
    level: int | None = None


class Setup(_Stored):
    mode: Mode
    length: int | None
    rules: Rules
    seats: dict[Color, Seat]
    clock: ClockSetting | None = None
    position: str | None = None
    """The ID of the position to play on from."""
    seed: str = Field(default_factory=lambda: secrets.token_hex(32), repr=False)


class Seated(_Stored):
    """Someone accepts an invitation, or moves their seat to another browser."""

    type: Literal["seated"] = "seated"
    color: Color
    seat: Seat


class Ticketed(_Stored):
    """A one-time link is made, for moving a seat."""

    type: Literal["ticketed"] = "ticketed"
    color: Color
    fingerprint: str
    expires: int


class Pledged(_Stored):
    type: Literal["pledged"] = "pledged"
    share: int
    digest: str


class Contributed(_Stored):
    type: Literal["contributed"] = "contributed"
    share: int
    entropy: str


class Thrown(_Stored):
    type: Literal["thrown"] = "thrown"
    dice: tuple[int, int]
    opening: bool


class Played(_Stored):
    type: Literal["played"] = "played"
    steps: list[tuple[int, int]]


class Called(_Stored):
    type: Literal["double", "take", "drop", "beaver", "raccoon", "accept", "refuse"]


class Resigned(_Stored):
    type: Literal["resigned"] = "resigned"
    kind: WinKind


class NextGame(_Stored):
    type: Literal["next_game"] = "next_game"


class Ended(_Stored):
    """The match ends other than by being played out."""

    type: Literal["ended"] = "ended"
    result: MatchResult


class Helped(_Stored):
    type: Literal["helped"] = "helped"
    color: Color


class RematchOffered(_Stored):
    type: Literal["rematch_offered"] = "rematch_offered"
    color: Color


class Rematched(_Stored):
    type: Literal["rematched"] = "rematched"
    match_id: str


Move = Thrown | Played | Called | Resigned
Entry = (
    Move
    | Seated
    | Ticketed
    | Pledged
    | Contributed
    | NextGame
    | Ended
    | Helped
    | RematchOffered
    | Rematched
)

read_entry = TypeAdapter[Entry](Annotated[Entry, Field(discriminator="type")]).validate_json
