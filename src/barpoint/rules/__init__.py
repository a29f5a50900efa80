"""The rules of backgammon as immutable values, with the dice passed in."""

from barpoint.rules.actions import (
    Accept,
    Action,
    Beaver,
    Double,
    Drop,
    Open,
    Raccoon,
    Refuse,
    Resign,
    Take,
    Throw,
    WinKind,
)
from barpoint.rules.color import ByColor, Color
from barpoint.rules.game import Game, Phase, Resignation
from barpoint.rules.graph import step_graph
from barpoint.rules.match import Match, Preset
from barpoint.rules.options import Rules
from barpoint.rules.partial import PartialPlay
from barpoint.rules.position import Play, Position
from barpoint.rules.refusal import (
    AmbiguousPlayError,
    IllegalActionError,
    IllegalPlayError,
    NotationError,
    Refusal,
    SetupError,
)
from barpoint.rules.roll import Roll
from barpoint.rules.scoring import Crawford, Cube, Ending, GameResult
from barpoint.rules.step import BAR, OFF, Step

__all__ = [
    "BAR",
    "OFF",
    "Accept",
    "Action",
    "AmbiguousPlayError",
    "Beaver",
    "ByColor",
    "Color",
    "Crawford",
    "Cube",
    "Double",
    "Drop",
    "Ending",
    "Game",
    "GameResult",
    "IllegalActionError",
    "IllegalPlayError",
    "Match",
    "NotationError",
    "Open",
    "PartialPlay",
    "Phase",
    "Play",
    "Position",
    "Preset",
    "Raccoon",
    "Refusal",
    "Refuse",
    "Resign",
    "Resignation",
    "Roll",
    "Rules",
    "SetupError",
    "Step",
    "Take",
    "Throw",
    "WinKind",
    "step_graph",
]
