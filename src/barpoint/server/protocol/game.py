"""One game as a page draws it. Usable without a match: see `barpoint.server.views`."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass

from barpoint.rules import Crawford, Ending, Rules
from barpoint.server.protocol.base import Model, Side

Phase = Literal["opening", "roll", "play", "doubled", "beavered", "raccooned", "resigned", "over"]

WinKind = Literal["single", "gammon", "backgammon"]

StepRefusal = Literal[
    "enter_first",
    "entry_blocked",
    "blocked",
    "not_all_home",
    "higher_point_first",
    "must_play_both",
    "must_play_higher",
]

# [source, die, outcome]. A number is the index of the node that the step leads to, or 0 when the
# step completes the play; a word says why the step is refused.
StepOption = tuple[int, int, int | StepRefusal]

# [source, die], with 25 for the bar.
StepChoice = tuple[Annotated[int, Field(ge=1, le=25)], Annotated[int, Field(ge=1, le=6)]]


class BoardView(Model):
    """26 counts a side, each in that side's own numbering: 0 is borne off and 25 the bar."""

    white: tuple[int, ...]
    black: tuple[int, ...]


class Tally(Model):
    white: int
    black: int


class CubeView(Model):
    value: int
    owner: Side | None


def _all_required(schema: dict[str, Any]) -> None:
    schema["required"] = list(schema["properties"])


@dataclass(frozen=True, config=ConfigDict(extra="forbid", json_schema_extra=_all_required))
class RuleSet(Rules):
    """Every switch of the rules. One that is left out takes its default; an unknown is refused."""


class StepView(Model):
    """In the mover's numbering: 25 is the bar and 0 is off."""

    source: int
    target: int
    die: int
    hit: bool


class LegalSteps(Model):
    """Every way to play a roll, as a graph of partial plays."""

    nodes: list[list[StepOption]]
    """Node 0 is the start. A node lists each point the mover holds with each die still unused.

    A step lands on max(source - die, 0) and hits if one opposing checker stands there.
    """
    length: int
    """The number of steps in the longest play: 0 when there is no legal play."""
    forced: list[StepChoice] | None
    """The only play, when there is just one. Empty when there is no legal play."""


class GameResult(Model):
    winner: Side
    kind: WinKind
    ending: Ending
    cube: int
    multiplier: int
    """What `kind` counted for under the rules in force."""
    points: int


class GameView(Model):
    board: BoardView
    phase: Phase
    turn: Side | None
    """Who is on roll; None before the opening throw."""
    actor: Side | None
    """Who must act: the one who answers a double or a resignation, otherwise `turn`."""
    dice: tuple[int, int] | None
    """The higher die first."""
    cube: CubeView
    """While a double, beaver or raccoon is on offer: the value that a drop would lose."""
    may_double: bool
    resignation: WinKind | None
    """What is on offer in the phase "resigned"."""
    score: Tally
    """The score when this game began."""
    length: int | None
    """None in an unlimited session."""
    crawford: Crawford
    rules: RuleSet
    pips: Tally
    race: bool
    """No checker can be hit any more."""
    xgid: str
    result: GameResult | None
