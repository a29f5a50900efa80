"""Everything that can happen in a game, as values for `Game.apply`."""

from dataclasses import dataclass
from enum import IntEnum
from random import Random

from barpoint.rules.color import Color
from barpoint.rules.position import Play
from barpoint.rules.roll import Roll, random_die


class WinKind(IntEnum):
    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


@dataclass(frozen=True, slots=True)
class Open:
    """Each player throws one die for the start."""

    white: int
    black: int

    @staticmethod
    def random(rng: Random) -> "Open":
        return Open(random_die(rng), random_die(rng))


@dataclass(frozen=True, slots=True)
class Throw:
    """Have the dice thrown, whatever they may show. What then happens is an `Open` or a `Roll`."""


@dataclass(frozen=True, slots=True)
class Double:
    pass


@dataclass(frozen=True, slots=True)
class Take:
    pass


@dataclass(frozen=True, slots=True)
class Drop:
    """Pass a double, a beaver or a raccoon."""


@dataclass(frozen=True, slots=True)
class Beaver:
    pass


@dataclass(frozen=True, slots=True)
class Raccoon:
    pass


@dataclass(frozen=True, slots=True)
class Resign:
    """Offer to lose. Either player may; without `color` it is the one on roll."""

    kind: WinKind = WinKind.SINGLE
    color: Color | None = None


@dataclass(frozen=True, slots=True)
class Accept:
    """Accept a resignation."""


@dataclass(frozen=True, slots=True)
class Refuse:
    """Refuse a resignation and play on."""


Action = Open | Roll | Play | Double | Take | Drop | Beaver | Raccoon | Resign | Accept | Refuse
