"""Knock-out: a pairing is made as soon as the two that lead to it are decided."""

from collections.abc import Iterator

from barpoint.competition.values import Competition, Pairing, Slot


def rounds_for(entrants: int) -> int:
    return (entrants - 1).bit_length()


def due(competition: Competition) -> list[Pairing]:
    return [pairing for pairing, is_known in _unmade(competition) if is_known]


def forecast(competition: Competition) -> list[Pairing]:
    """The rest of the bracket, with whoever has already reached each place in it."""
    return [pairing for pairing, _ in _unmade(competition)]


def way_to_final(slot: Slot, rounds: int) -> list[Slot]:
    """Where the winner of `slot` would play on."""
    first, number = slot
    return [(first + step, ((number - 1) >> step) + 1) for step in range(1, rounds - first + 1)]


def _unmade(competition: Competition) -> Iterator[tuple[Pairing, bool]]:
    """Each pairing that is not yet made, and whether both of its sides are known."""
    made, rounds = competition.by_slot(), competition.rounds
    drawn = dict(enumerate(competition.draw))
    lines = [(drawn.get(lot), True) for lot in _first_round(rounds)]
    for round_ in range(1, rounds + 1):
        sides, lines = zip(lines[::2], lines[1::2], strict=True), []
        for number, ((white, white_known), (black, black_known)) in enumerate(sides, 1):
            if pairing := made.get((round_, number)):
                lines.append((pairing.winner, pairing.decision is not None))
            else:
                lines.append((None, False))
                yield Pairing(round_, number, white, black), white_known and black_known


def _first_round(rounds: int) -> list[int]:
    """The lot on each line of the bracket, so that the byes are spread and none meets another."""
    lots = [0]
    for _ in range(rounds):
        lots = [each for lot in lots for each in (lot, 2 * len(lots) - 1 - lot)]
    return lots
