"""The switches on which players agree before they start."""

from dataclasses import dataclass

from barpoint.rules.position import Position
from barpoint.rules.refusal import SetupError

MAX_AUTOMATIC_DOUBLES = 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are standard match play.

    `jacoby`, `beavers`, `raccoons` and `automatic_doubles` belong to unlimited sessions.
    """

    cube: bool = True
    gammons: bool = True
    """Off: a gammon or backgammon is named, but counts as one win."""
    backgammons: bool = True
    """Off: a backgammon counts as a gammon."""
    crawford: bool = True
    jacoby: bool = False
    """Gammons count as single wins until the cube has been turned."""
    beavers: bool = False
    raccoons: bool = False
    automatic_doubles: int = 0
    """How many tied opening throws may double the stake."""
    nackgammon: bool = False
    """Each side starts with four checkers back."""

    def __post_init__(self) -> None:
        if not 0 <= self.automatic_doubles <= MAX_AUTOMATIC_DOUBLES:
            raise SetupError(f"Automatic doubles are limited to 0 to {MAX_AUTOMATIC_DOUBLES}.")
        if self.raccoons and not self.beavers:
            raise SetupError("Raccoons need beavers: a raccoon is the answer to a beaver.")
        if (self.jacoby or self.beavers) and not self.cube:
            raise SetupError("The Jacoby rule and beavers need the doubling cube.")

    @property
    def opening_position(self) -> Position:
        return Position.NACKGAMMON if self.nackgammon else Position.START


STANDARD_RULES = Rules()
