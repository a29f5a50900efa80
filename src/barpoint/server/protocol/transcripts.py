"""A draft of a match that is being transcribed, and what the rules make of it."""

import dataclasses
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from barpoint.formats.transcription import MOST_GAMES, MOST_TURNS, Deed, Fault, Turn
from barpoint.rules import Match, Rules
from barpoint.rules import WinKind as Loss
from barpoint.server.protocol.base import Incoming, Model, Side
from barpoint.server.protocol.game import (
    GameResult,
    GameView,
    LegalSteps,
    RuleSet,
    StepView,
    Tally,
    WinKind,
)
from barpoint.server.protocol.setup import Length, Name, one_line

Die = Annotated[int, Field(ge=1, le=6)]
Index = Annotated[int, Field(ge=0, le=MOST_TURNS)]
Notation = Annotated[str, Field(max_length=60)]


class DraftTurn(Incoming):
    by: Side
    deed: Deed
    """A beaver in answer to a beaver is a raccoon."""
    dice: tuple[Die, Die] | None = None
    """A player who is closed out need not roll."""
    play: Notation = ""
    resigns: WinKind = "single"
    stands: bool = False
    """It was against the rules, and nobody at the table objected."""

    def turn(self) -> Turn:
        kind = Loss[self.resigns.upper()]
        return Turn(self.by, self.deed, self.dice, self.play, kind, self.stands)


class Draft(Incoming):
    version: Literal[1]
    white: Name
    black: Name
    event: Annotated[str, Field(max_length=100), AfterValidator(one_line)]
    date: Annotated[str, Field(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?$")]
    length: Length | None
    rules: RuleSet
    games: Annotated[
        list[Annotated[list[DraftTurn], Field(min_length=1)]], Field(max_length=MOST_GAMES)
    ]

    @field_validator("games")
    @classmethod
    def _within_limit(cls, games: list[list[DraftTurn]]) -> list[list[DraftTurn]]:
        if sum(map(len, games)) > MOST_TURNS:
            raise ValueError(f"a draft holds at most {MOST_TURNS:,} turns")
        return games

    def match(self) -> Match:
        return Match(self.length, Rules(**dataclasses.asdict(self.rules)))

    def turns(self) -> list[list[Turn]]:
        return [[each.turn() for each in game] for game in self.games]


class DraftQuestion(Incoming):
    draft: Draft
    game: Index
    turn: Index
    """The board before this turn is wanted. Both count from 0, and beyond the end is the end."""
    dice: tuple[Die, Die] | None = None
    by: Side | None = None
    """Whose dice. Left out: whoever is on roll, and an opening throw's first die is White's."""
    play: Notation | None = None
    """To be found among the plays."""


class DraftFault(Model):
    game: int
    turn: int
    fault: Fault


class DraftPlay(Model):
    notation: str
    steps: list[StepView]


class DraftSight(Model):
    game: int
    turn: int
    board: GameView
    closed_out: bool
    legal: LegalSteps | None
    plays: list[DraftPlay]
    ranked: bool
    """Whether the best come first. They do not on a board of one's own live online match."""
    written: int | None
    """Which of the plays was asked for, if it is legal."""
    faults: list[DraftFault]
    results: list[GameResult | None]
    score: Tally
    """After the last game that has a result."""
    winner: Side | None


class DraftFile(Model):
    name: str
    text: str
