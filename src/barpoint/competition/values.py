"""An event at one moment. Entrants are numbers; rounds, and the pairings in each, count from 1."""

from collections import Counter
from typing import Literal, NamedTuple

MIN_ENTRANTS, MAX_ENTRANTS = 3, 128

System = Literal["knockout", "round_robin", "swiss"]
Decision = Literal[
    "played",  # on this server
    "entered",  # by the organiser
    "forfeit",
    "bye",
]
Slot = tuple[int, int]
"""A pairing's round, and its number in that round."""


class Pairing(NamedTuple):
    round: int
    number: int
    white: int | None
    black: int | None
    decision: Decision | None = None
    """None while it is still to be played."""
    winner: int | None = None
    """Nobody, where both forfeit."""

    @property
    def slot(self) -> Slot:
        return self.round, self.number

    @property
    def entrants(self) -> list[int]:
        return [entrant for entrant in (self.white, self.black) if entrant is not None]


class Competition(NamedTuple):
    system: System
    draw: tuple[int, ...]
    """The entrants, in the order in which their lots fell."""
    rounds: int
    pairings: tuple[Pairing, ...] = ()
    """Those made so far, in order."""
    withdrawn: frozenset[int] = frozenset()

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.decision]

    def by_slot(self) -> dict[Slot, Pairing]:
        return {pairing.slot: pairing for pairing in self.pairings}

    def wins(self) -> Counter[int]:
        """Only in Swiss is a bye a win: elsewhere it costs no chance of one."""
        return Counter(
            pairing.winner
            for pairing in self.pairings
            if pairing.winner is not None and (pairing.decision != "bye" or self.system == "swiss")
        )
