"""Requests that start a match."""

import dataclasses
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from barpoint.match.correspondence import MOST_DAYS
from barpoint.match.log import Mode, TimeControl
from barpoint.match.seating import Terms
from barpoint.rules import Preset, Rules
from barpoint.rules.match import MAX_PRESET_LENGTH
from barpoint.server.protocol.base import Incoming, Side
from barpoint.server.protocol.game import RuleSet
from barpoint.server.protocol.match import ClockSetting

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_OVERRIDES for c in name):
        raise ValueError("a name cannot hold control characters")
    return name


Name = Annotated[str, Field(max_length=30), AfterValidator(one_line)]
Length = Annotated[int, Field(ge=1, le=MAX_PRESET_LENGTH)]


class NewMatch(Incoming):
    """With only a mode, a single game."""

    mode: Mode
    length: Length | None = 1
    """None for an unlimited session."""
    rules: RuleSet | None = None
    """None for those of a single game: no cube, and a gammon counts as one win."""
    level: Annotated[int, Field(ge=1, le=5)] = 1
    """The computer's."""
    color: Side = Side.WHITE
    """Yours."""
    name: Name = ""
    opponent_name: Name = ""
    """On one device."""
    clock: ClockSetting | None = None
    """Online only, and not in an unlimited session."""
    position: Annotated[str, Field(max_length=200)] | None = None
    """An XGID or GNU ID to play on from, not online. It sets the length, the rules and `color`."""
    rated: bool = False
    """Online only, between two accounts, and not in an unlimited session."""
    days: Annotated[int, Field(ge=1, le=MOST_DAYS)] | None = None
    """For each move, in place of a clock. Online only, and not in an unlimited session."""
    public: bool = False
    """List it in the lobby, for anyone to accept and then to watch. Online only."""
    challenged: Annotated[Name, Field(min_length=1)] | None = None
    """The name of the only account that can accept, which is told. Online only, from an account."""

    def terms(self) -> Terms:
        rules = Rules(**dataclasses.asdict(self.rules)) if self.rules else Preset.SINGLE.rules
        clock = TimeControl(**dict(self.clock)) if self.clock else None
        return Terms(rules=rules, clock=clock, **self.model_dump(exclude={"rules", "clock"}))
