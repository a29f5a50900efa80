"""The cube, the score's Crawford state, and how a game's points come about."""

from dataclasses import dataclass
from enum import StrEnum, auto

from barpoint.rules.actions import WinKind
from barpoint.rules.color import ByColor, Color
from barpoint.rules.options import Rules
from barpoint.rules.refusal import SetupError
from barpoint.rules.step import BAR, HOME, OFF, Side, rearmost

# The most that a GNU Match ID can hold.
MAX_CUBE = 1 << 15
MAX_POINTS = (1 << 15) - 1


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: Color | None = None
    """None while the cube is centred."""

    def __post_init__(self) -> None:
        if not 1 <= self.value <= MAX_CUBE or self.value.bit_count() != 1:
            raise SetupError(f"The cube shows a power of 2 up to {MAX_CUBE}, not {self.value}.")


CENTRED = Cube()
NO_POINTS = ByColor(0, 0)


class Crawford(StrEnum):
    """Where a match stands. Unlimited sessions and one-point matches stay at `BEFORE`."""

    BEFORE = auto()
    DURING = auto()
    AFTER = auto()
    """A player needs one point and the cube is live, also when the rule is off."""


class Ending(StrEnum):
    BORNE_OFF = auto()
    DROPPED = auto()
    RESIGNED = auto()


@dataclass(frozen=True, slots=True)
class GameResult:
    winner: Color
    kind: WinKind
    """What the win is called, whether or not the rules count it."""
    ending: Ending
    stake: int
    """The cube's value."""
    multiplier: int
    """What `kind` counts under the rules: 1, 2 or 3."""

    @property
    def points(self) -> int:
        return self.stake * self.multiplier


def kind_of_loss(loser: Side) -> WinKind:
    if loser[OFF]:
        return WinKind.SINGLE
    return WinKind.BACKGAMMON if rearmost(loser) >= BAR - HOME else WinKind.GAMMON


def leader(score: ByColor[int]) -> Color | None:
    return None if score.white == score.black else max(Color, key=score.__getitem__)


def checked_crawford(
    length: int | None, score: ByColor[int], rules: Rules, crawford: Crawford
) -> Crawford:
    """Refuse an impossible match state, and return the Crawford state that fits its score."""
    if min(score) < 0:
        raise SetupError("A score cannot be negative.")
    if length is not None:
        if not 1 <= length <= MAX_POINTS:
            raise SetupError(f"A match is played to between 1 and {MAX_POINTS}, not {length}.")
        if rules.jacoby or rules.beavers or rules.automatic_doubles:
            raise SetupError(
                "The Jacoby rule, beavers and automatic doubles belong to unlimited sessions."
            )
    if length == 1:
        return Crawford.BEFORE
    if length is not None and max(score) >= length - 1:
        during = crawford is Crawford.DURING and rules.crawford and rules.cube
        return Crawford.DURING if during else Crawford.AFTER
    if crawford is Crawford.DURING:
        raise SetupError("It is the Crawford game only when a player needs one point to win.")
    return Crawford.BEFORE
