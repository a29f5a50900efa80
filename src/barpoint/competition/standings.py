"""The order of an event's entrants. Those whom no tie-break parts share a place."""

from collections import Counter
from typing import Literal, NamedTuple

from barpoint.competition.values import Competition, System

TieBreak = Literal[
    "head_to_head",  # wins against those with as many wins
    "buchholz",  # the sum of the wins of all opponents
    "sonneborn_berger",  # the sum of the wins of the opponents beaten
]

TIE_BREAKS: dict[System, tuple[TieBreak, ...]] = {
    "knockout": (),
    "round_robin": ("head_to_head", "sonneborn_berger"),
    "swiss": ("buchholz", "sonneborn_berger"),
}


class Standing(NamedTuple):
    place: int
    entrant: int
    wins: int
    losses: int
    tie_breaks: tuple[int, ...]
    """In the order of `TIE_BREAKS`."""


def standings(competition: Competition) -> list[Standing]:
    """By wins and then tie-breaks, or in a knock-out by the round reached."""
    wins, losses = competition.wins(), Counter[int]()
    sums = {name: Counter[int]() for names in TIE_BREAKS.values() for name in names}
    for pairing in competition.pairings:
        if pairing.decision in (None, "bye"):
            continue
        for entrant, opponent in pairing.entrants, pairing.entrants[::-1]:
            sums["buchholz"][entrant] += wins[opponent]
            if entrant == pairing.winner:
                sums["sonneborn_berger"][entrant] += wins[opponent]
                sums["head_to_head"][entrant] += wins[opponent] == wins[entrant]
            else:
                losses[entrant] += 1

    names = TIE_BREAKS[competition.system]
    breaks = {each: tuple(sums[name][each] for name in names) for each in competition.draw}
    progress = _rounds_survived(competition) if competition.system == "knockout" else wins
    merit = {each: (progress[each], *breaks[each]) for each in competition.draw}
    order = sorted(merit, key=merit.__getitem__, reverse=True)
    merits = [merit[each] for each in order]
    return [
        Standing(merits.index(merit[each]) + 1, each, wins[each], losses[each], breaks[each])
        for each in order
    ]


def _rounds_survived(competition: Competition) -> dict[int, int]:
    """Whoever is still in is counted as if they will survive them all."""
    survived = dict.fromkeys(competition.draw, competition.rounds)
    for pairing in competition.pairings:
        for entrant in pairing.entrants:
            if pairing.decision and entrant != pairing.winner:
                survived[entrant] = pairing.round - 1
    return survived
