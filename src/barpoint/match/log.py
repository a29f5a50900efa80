"""The stored form of a match: how it was set up, and each thing that has happened since.

Stored matches must replay for ever, so nothing here is shared with the wire. Add entries, and
fields with a default, freely: a missing field takes its default and an unknown one is passed
over. Any other change needs a new `VERSION` and a reader for the old one.
"""

import dataclasses
import secrets
from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, TypeAdapter, field_validator

from barpoint.rules import Color, Rules

VERSION = 2

Mode = Literal["computer", "device", "online"]
Call = Literal["double", "take", "drop", "beaver", "raccoon", "accept", "refuse"]
KindName = Literal["single", "gammon", "backgammon"]
Ending = Literal["played", "conceded", "timeout", "claimed", "stopped", "abandoned"]

_KNOWN_RULES = {field.name for field in dataclasses.fields(Rules)}


def new_seed() -> str:
    return secrets.token_hex(32)


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Seat(_Stored):
    name: str = ""
    # The first release named a browser, whose fingerprint became its guest's id.
    player: Annotated[str | None, Field(validation_alias=AliasChoices("player", "browser"))] = None
    level: int | None = None
    """The computer's."""
    account: bool = False
    """The name is that of the player's account, and not one that was typed for the match."""


def colors_of(seats: dict[Color, Seat], player: str) -> list[Color]:
    """White first."""
    return sorted([color for color, seat in seats.items() if seat.player == player], reverse=True)


class TimeControl(_Stored):
    reserve: int
    """Seconds for each point of the match."""
    delay: int
    """Seconds of each turn that are free."""


class Result(_Stored):
    winner: Color | None
    """None for an unlimited session that ends level, and for a match that was abandoned."""
    ending: Ending
    by: Color | None = None
    """Who gave up, ran out of time, stayed away or called it off. A session's may be its winner."""


class Setup(_Stored):
    mode: Mode
    length: int | None
    rules: Rules
    seats: dict[Color, Seat]
    clock: TimeControl | None = None
    position: str | None = None
    """The ID of the position to play on from."""
    rated: bool = False
    event: str | None = None
    """The id of the event that it was made for."""
    quick: bool = False
    """The players were paired by the queue."""
    days: int | None = None
    """For each move of a correspondence match."""
    public: bool = False
    """It is listed in the lobby."""
    seed: str = Field(default_factory=new_seed, repr=False)

    @field_validator("rules", mode="before")
    @classmethod
    def _no_unknown_rule(cls, rules: object) -> object:
        """Passing over a later version's rule that is in force would referee another game."""
        for name, value in rules.items() if isinstance(rules, dict) else ():
            if value and name not in _KNOWN_RULES:
                raise ValueError(f"the rule {name!r} is unknown")
        return rules


def read_setup(text: str, version: int) -> Setup:
    setup = Setup.model_validate_json(text)
    if version == 1 and setup.position and setup.position.count(":") == 9:
        # It was played without the limit on the cube that is an XGID's last field.
        return setup.model_copy(update={"position": setup.position.rpartition(":")[0]})
    return setup


class Seated(_Stored):
    """Someone accepts an invitation, or moves their seat to another player."""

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


class Unpledged(_Stored):
    """The browser that pledged has left before the opponent came."""

    type: Literal["unpledged"] = "unpledged"
    share: int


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
    type: Call


class Resigned(_Stored):
    type: Literal["resigned"] = "resigned"
    kind: KindName


class Readied(_Stored):
    """With a clock, one player is ready for the next game and waits for the other."""

    type: Literal["readied"] = "readied"
    color: Color
    wait: int
    """Milliseconds, after which the game begins regardless."""


class NextGame(_Stored):
    type: Literal["next_game"] = "next_game"


class Ended(_Stored):
    """The match ends other than by being played out."""

    type: Literal["ended"] = "ended"
    result: Result
    forfeit: KindName | None = None
    """How `result.by` loses the game in hand, in a session."""


class Helped(_Stored):
    type: Literal["helped"] = "helped"
    color: Color


class RematchOffered(_Stored):
    type: Literal["rematch_offered"] = "rematch_offered"
    color: Color


class RematchCancelled(_Stored):
    """The offer is declined or withdrawn."""

    type: Literal["rematch_cancelled"] = "rematch_cancelled"


class Rematched(_Stored):
    type: Literal["rematched"] = "rematched"
    match_id: str


Move = Thrown | Played | Called | Resigned
Entry = (
    Move
    | Seated
    | Ticketed
    | Pledged
    | Unpledged
    | Contributed
    | Readied
    | NextGame
    | Ended
    | Helped
    | RematchOffered
    | RematchCancelled
    | Rematched
)

THROWN = '{"type":"thrown"'
"""How a stored throw begins."""
PLAYED = '{"type":"played"'

read_entry = TypeAdapter[Entry](Annotated[Entry, Field(discriminator="type")]).validate_json
