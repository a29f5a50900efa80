"""Round robin: a pairing is made as soon as both have played their earlier rounds."""

import functools

from barpoint.competition.values import Competition, Pairing


def rounds_for(entrants: int) -> int:
    return entrants if entrants % 2 else entrants - 1


def due(competition: Competition) -> list[Pairing]:
    made, busy, ready = competition.by_slot(), set[int](), []
    for planned in _schedule(competition.draw):
        pairing = made.get(planned.slot)
        if pairing and pairing.decision:
            continue
        if not pairing and busy.isdisjoint(planned.entrants):
            ready.append(planned)
        busy.update(each for each in planned.entrants if each not in competition.withdrawn)
    return ready


def forecast(competition: Competition) -> list[Pairing]:
    made = competition.by_slot()
    return [planned for planned in _schedule(competition.draw) if planned.slot not in made]


@functools.lru_cache(maxsize=8)
def _schedule(draw: tuple[int, ...]) -> tuple[Pairing, ...]:
    """The circle method: one seat stays, and the others move round it. An empty one is the bye."""
    fixed, circle = (None, draw) if len(draw) % 2 else (draw[0], draw[1:])
    schedule = []
    for turn in range(len(circle)):
        seats = circle[turn:] + circle[:turn]
        pairs = [(seats[step], seats[-step]) for step in range(1, len(seats) // 2 + 1)]
        for number, (white, black) in enumerate([*pairs, (seats[0], fixed)], 1):
            schedule.append(Pairing(turn + 1, number, white, black))
    return tuple(schedule)
