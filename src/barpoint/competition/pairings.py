"""Running an event under any system. Once advanced, it is over when nothing is undecided."""

from collections.abc import Iterable
from typing import Protocol

from barpoint.competition import knockout, round_robin, swiss
from barpoint.competition.values import (
    MAX_ENTRANTS,
    MIN_ENTRANTS,
    Competition,
    Decision,
    Pairing,
    System,
)
from barpoint.errors import BarpointError


class CompetitionError(BarpointError):
    """What was asked does not fit the event."""


class _Method(Protocol):
    def rounds_for(self, entrants: int) -> int: ...
    def due(self, competition: Competition) -> list[Pairing]: ...
    def forecast(self, competition: Competition) -> list[Pairing]: ...


_METHODS: dict[System, _Method] = {"knockout": knockout, "round_robin": round_robin, "swiss": swiss}


def rounds_for(system: System, entrants: int, wanted: int | None = None) -> int:
    """Only Swiss heeds `wanted`, and only as far as it can without a rematch."""
    if system == "swiss" and wanted:
        return min(wanted, swiss.most_rounds(entrants))
    return _METHODS[system].rounds_for(entrants)


def check_field(entrants: int) -> None:
    if not MIN_ENTRANTS <= entrants <= MAX_ENTRANTS:
        raise CompetitionError(
            f"An event needs {MIN_ENTRANTS} to {MAX_ENTRANTS} players, and this has {entrants}."
        )


def advance(competition: Competition) -> Competition:
    """Make every pairing that is due, and decide those that need no match."""
    due: list[Pairing] = []
    while True:
        made = (_walked_over(each, competition) for each in (*competition.pairings, *due))
        competition = _with(competition, made)
        if not (due := _METHODS[competition.system].due(competition)):
            return competition


def forecast(competition: Competition) -> list[Pairing]:
    """The pairings still to be made, as far as they are known."""
    return _METHODS[competition.system].forecast(competition)


def decide(
    competition: Competition, pairing: Pairing, decision: Decision | None, winner: int | None
) -> Competition:
    """Give a pairing its result, another result, or none so that it is played again.

    Later pairings stand, except in a knock-out those to which another winner would have gone on.
    """
    if len(pairing.entrants) < 2:
        raise CompetitionError("A bye has no result.")
    if winner not in pairing.entrants and (winner is not None or decision in ("played", "entered")):
        raise CompetitionError("The winner must be one of the two who were paired.")
    gone = {pairing.slot}
    if competition.system == "knockout" and (winner != pairing.winner or not decision):
        gone.update(knockout.way_to_final(pairing.slot, competition.rounds))
    kept = [each for each in competition.pairings if each.slot not in gone]
    return _with(competition, [*kept, pairing._replace(decision=decision, winner=winner)])


def _with(competition: Competition, pairings: Iterable[Pairing]) -> Competition:
    return competition._replace(pairings=tuple(sorted(pairings)))


def _walked_over(pairing: Pairing, competition: Competition) -> Pairing:
    if pairing.decision:
        return pairing
    present = [entrant for entrant in pairing.entrants if entrant not in competition.withdrawn]
    if len(present) == 2:
        return pairing
    decision: Decision = "forfeit" if len(pairing.entrants) == 2 else "bye"
    return pairing._replace(decision=decision, winner=present[0] if present else None)
