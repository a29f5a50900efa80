"""All that is shown of an event."""

from typing import NamedTuple

from barpoint.competition import pairings
from barpoint.competition.standings import Standing, standings
from barpoint.services.rounds import Event
from barpoint.storage.events import PairingRow


class Overview(NamedTuple):
    event: Event
    rounds: int
    round: int
    """The earliest with a match to play, or else the last. 0 before the start."""
    pairings: list[PairingRow]
    """Those that are made, and those that are only foreseen."""
    standings: list[Standing]

    @staticmethod
    def of(event: Event) -> "Overview":
        competition = event.competition
        if event.row.status == "open":
            return Overview(event, competition.rounds, 0, [], [])
        foreseen = {each.slot: PairingRow(*each) for each in pairings.forecast(competition)}
        rows = [row for _, row in sorted((foreseen | event.pairings).items())]
        current = (competition.undecided or competition.pairings[-1:])[0].round
        rounds = current if event.row.status == "finished" else competition.rounds
        return Overview(event, rounds, current, rows, standings(competition))
