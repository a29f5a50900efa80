"""Events, as a page asks for them and is shown them."""

import dataclasses
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from barpoint.competition.standings import TieBreak
from barpoint.competition.swiss import MAX_ROUNDS
from barpoint.competition.values import Decision, System
from barpoint.match.log import TimeControl
from barpoint.rules import Match, Preset, Rules
from barpoint.server.protocol.base import Incoming, Model, Side
from barpoint.server.protocol.game import RuleSet, Tally
from barpoint.server.protocol.match import ClockSetting
from barpoint.server.protocol.setup import Length, Name, one_line
from barpoint.services.events.service import Status
from barpoint.services.rounds import EventTerms


def _not_blank(name: str) -> str:
    if not name:
        raise ValueError("an event needs a name")
    return name


class NewEvent(Incoming):
    name: Annotated[str, Field(max_length=60), AfterValidator(one_line), AfterValidator(_not_blank)]
    system: System
    length: Length
    rules: RuleSet | None = None
    """None for those of a match: the cube, gammons and the Crawford rule."""
    clock: ClockSetting | None = None
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    """In Swiss; never more than half the players. None for enough to leave one unbeaten."""
    rated: bool = False
    """Those of its matches that two accounts play on this server."""
    on_screen: bool = True
    """False to play every match on a real board."""

    def terms(self) -> EventTerms:
        rules = Rules(**dataclasses.asdict(self.rules)) if self.rules else Preset.MATCH.rules
        Match(self.length, rules)  # refuses rules that do not fit
        clock = TimeControl(**dict(self.clock)) if self.clock else None
        plain = self.model_dump(exclude={"name", "rules", "clock"})
        return EventTerms(rules=rules, clock=clock, **plain)


class Entering(Incoming):
    name: Name = ""
    """An account enters under its own."""


class EntrantChange(Incoming):
    """What is left out stays as it is."""

    name: Name | None = None
    withdrawn: bool | None = None


class EnteredResult(Incoming):
    winner: int | None
    """An entrant's number. None where both forfeit."""
    forfeit: bool = False
    loser_points: Annotated[int, Field(ge=0)] | None = None
    withdraw: bool = False
    """Also withdraw whoever did not win."""
    correcting: bool = False
    """Without it, a pairing that already has a result is refused."""


class EventSummary(Model):
    id: str
    name: str
    system: System
    length: int
    status: Status
    created: datetime


class EventList(Model):
    events: list[EventSummary]
    """The unfinished come first, and then the newest."""


class EventTermsView(Model):
    system: System
    length: int
    rules: RuleSet
    clock: ClockSetting | None
    rounds: int | None
    rated: bool
    on_screen: bool


class EntrantView(Model):
    number: int
    name: str
    """Empty for a deleted account."""
    has_device: bool
    withdrawn: bool
    suspended: bool
    """Only the organiser is told; false for everybody else."""


class PairingView(Model):
    round: int
    number: int
    white: int | None
    """An entrant's number. None beside a bye, and where it is not yet known."""
    black: int | None
    status: Literal["foreseen", "ready", "playing", "decided"]
    decision: Decision | None
    winner: int | None
    score: Tally | None
    match_id: str | None
    """None for a real board."""
    awaited: list[Side]
    """Who has not yet come to a match on this server."""


class StandingView(Model):
    place: int
    entrant: int
    wins: int
    losses: int
    tie_breaks: list[int]


class EventView(Model):
    id: str
    revision: int
    name: str
    status: Status
    terms: EventTermsView
    rounds: int
    """Before the start, those that the present players would have."""
    round: int
    """The earliest with a match to play, or else the last. 0 before the start."""
    entrants: list[EntrantView]
    pairings: list[PairingView]
    tie_breaks: list[TieBreak]
    standings: list[StandingView]
    matches_played: int
    """To their end, on this server."""
    you: int | None
    """This player's number among the entrants."""
    organising: bool


class SummonsView(Model):
    event_id: str
    event_name: str
    match_id: str
    opponent: str | None
    came: bool
    """This player has already opened the match."""


class Summonses(Model):
    summonses: list[SummonsView]
    """This player's unfinished event matches, those not yet opened first."""
    ask_again: int | None
    """In seconds. None while the player is in no unfinished event."""
