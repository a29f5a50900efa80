"""Swiss: once a round is decided, each meets the nearest in wins whom they have not yet met."""

import functools
from collections import Counter

from barpoint.competition.values import Competition, Pairing

MAX_ROUNDS = 12

_Pairs = tuple[tuple[int, int], ...]


def rounds_for(entrants: int) -> int:
    """Enough that no two can win them all."""
    return (entrants - 1).bit_length()


def most_rounds(entrants: int) -> int:
    """Up to half the field, a round without a rematch always exists (by Dirac's theorem)."""
    return min(MAX_ROUNDS, (entrants + 1) // 2)


def due(competition: Competition) -> list[Pairing]:
    """Nothing, and so the event ends, if withdrawals have left no round without a rematch."""
    pairings, wins = competition.pairings, competition.wins()
    round_ = pairings[-1].round + 1 if pairings else 1
    present = [entrant for entrant in competition.draw if entrant not in competition.withdrawn]
    if competition.undecided or round_ > competition.rounds or len(present) < 2:
        return []
    order = sorted(present, key=lambda entrant: -wins[entrant])
    met = {frozenset(pairing.entrants) for pairing in pairings}
    byes = Counter(pairing.winner for pairing in pairings if pairing.decision == "bye")

    # Any 2 * MAX_ROUNDS entrants can be paired, so the search turns back only among the last few.
    @functools.cache
    def paired(waiting: tuple[int, ...]) -> _Pairs | None:
        if not waiting:
            return ()
        first, *others = waiting
        for place, other in enumerate(others):
            if frozenset((first, other)) in met:
                continue
            if (rest := paired((*others[:place], *others[place + 1 :]))) is not None:
                return ((first, other), *rest)
        return None

    next_to_rest = sorted(order, key=lambda entrant: (byes[entrant], -order.index(entrant)))
    for resting in next_to_rest if len(order) % 2 else [None]:
        if pairs := paired(tuple(entrant for entrant in order if entrant != resting)):
            bye = [] if resting is None else [(resting, None)]
            return [Pairing(round_, number, *pair) for number, pair in enumerate([*pairs, *bye], 1)]
    return []


def forecast(competition: Competition) -> list[Pairing]:
    return []
