"""The organiser's word on a pairing. It never rates a match, and never takes a rating back."""

from typing import NamedTuple

import sqlalchemy as sa

from barpoint.competition.values import Slot
from barpoint.services.errors import Refusal
from barpoint.services.rounds import Event
from barpoint.storage import events
from barpoint.storage.events import PairingRow


class Ruling(NamedTuple):
    winner: int | None
    forfeit: bool
    loser_points: int | None
    withdraw: bool
    """Whoever did not win, before they can be paired again."""
    correcting: bool


def rule(connection: sa.Connection, event: Event, slot: Slot, ruling: Ruling) -> PairingRow:
    row, length = _row(event, slot), event.terms.length
    if row.decision and not ruling.correcting:
        raise Refusal("stale", "This match already has a result. Look at it before correcting it.")
    # A match that was played out stays beside its corrected result, to be looked at.
    match_id = row.match_id if row.decision else None
    decided = row.pairing._replace(
        decision="forfeit" if ruling.forfeit else "entered", winner=ruling.winner
    )
    result = PairingRow(*decided, match_id)
    if (lost := ruling.loser_points) is not None:
        if ruling.forfeit:
            raise Refusal("malformed", "A forfeit has no score.")
        if lost >= length:
            raise Refusal(
                "malformed", f"In a match to {length}, the loser has fewer than {length}."
            )
        white, black = (length, lost) if ruling.winner == row.white else (lost, length)
        result = result._replace(white_score=white, black_score=black)
    for number in decided.entrants:
        if ruling.withdraw and number != ruling.winner:
            loser = event.entrants[number]._replace(withdrawn=True)
            events.change_entrant(connection, event.row.id, loser)
    return result


def reopen(event: Event, slot: Slot) -> PairingRow:
    """To be played from its start."""
    return PairingRow(*_row(event, slot).pairing._replace(decision=None, winner=None))


def _row(event: Event, slot: Slot) -> PairingRow:
    if slot not in event.pairings:
        raise Refusal("not_found", "That pairing has not been made.")
    return event.pairings[slot]
