"""How a stored event moves on.

A result and all that follows from it, the next matches included, are one transaction, so a crash
leaves nothing to take up.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel

from barpoint.competition import pairings
from barpoint.competition.values import Competition, Slot, System
from barpoint.match import log, referee
from barpoint.match.state import MatchState
from barpoint.rules import Color, Rules
from barpoint.services.errors import Refusal
from barpoint.services.players import seat_for
from barpoint.services.ratings import lock_results
from barpoint.storage import events
from barpoint.storage.events import Entrant, EventRow, PairingRow

StoreMatch = Callable[[sa.Connection, MatchState], None]


class EventTerms(BaseModel, frozen=True):
    """As they are stored."""

    version: Literal[1] = 1
    system: System
    length: int
    rules: Rules
    clock: log.TimeControl | None = None
    rounds: int | None = None
    """Wanted, in Swiss."""
    rated: bool = False
    on_screen: bool = True
    """Otherwise every match is played on a real board."""


class Event(NamedTuple):
    row: EventRow
    terms: EventTerms
    entrants: dict[int, Entrant]
    pairings: dict[Slot, PairingRow]

    @property
    def competition(self) -> Competition:
        system, drawn = self.terms.system, sorted(self.entrants.values(), key=lambda e: e.lot)
        return Competition(
            system,
            draw=tuple(entrant.number for entrant in drawn),
            rounds=pairings.rounds_for(system, len(drawn), self.terms.rounds) if drawn else 0,
            pairings=tuple(row.pairing for row in self.pairings.values()),
            withdrawn=frozenset(entrant.number for entrant in drawn if entrant.withdrawn),
        )

    @property
    def played(self) -> dict[str, PairingRow]:
        """By their ids, the matches that were played to their end on this server."""
        return {r.match_id: r for r in self.pairings.values() if r.decision and r.match_id}

    def entrant_of(self, player: str) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.player == player), None)

    def pairings_of(self, entrant: Entrant) -> list[PairingRow]:
        return [row for row in self.pairings.values() if entrant.number in (row.white, row.black)]

    def expect_open(self, otherwise: str) -> None:
        if self.row.status != "open":
            raise Refusal("event_begun", f"This event has begun. {otherwise}")


def find(connection: sa.Connection, event_id: str) -> EventRow:
    if row := events.find(connection, event_id):
        return row
    raise Refusal("not_found", "There is no such event.")


def load(connection: sa.Connection, event_id: str) -> Event:
    row = find(connection, event_id)
    entrants, made = events.entrants_of(connection, row.id), events.pairings_of(connection, row.id)
    return Event(row, EventTerms.model_validate_json(row.terms), entrants, made)


def is_news(before: MatchState, after: MatchState) -> bool:
    """Whether an event shows this change to its match: who has come, the score or the end."""
    is_same = before.shares is after.shares and before.match is after.match
    return not is_same or before.result is not after.result


def follow(connection: sa.Connection, match: MatchState, store_match: StoreMatch) -> None:
    """Tell an event how its match now stands. One that was abandoned is made again."""
    event_id = match.setup.event
    assert event_id
    lock_results(connection)
    if not (row := events.awaiting(connection, match.id)):
        return  # the organiser has decided it meanwhile
    white_came, black_came = (share.pledge is not None for share in match.shares)
    white_came, black_came = white_came or row.white_came, black_came or row.black_came
    row = row._replace(white_came=white_came, black_came=black_came)
    if match.status != "seeding":
        white_score, black_score = (min(points, match.match.length or 0) for points in match.score)
        row = row._replace(white_score=white_score, black_score=black_score)
    if not match.result:
        events.replace_pairings(connection, event_id, [row.pairing.slot], [row])
        events.revise(connection, event_id)
        return
    if match.result.winner:
        winner = row.white if match.result.winner is Color.WHITE else row.black
        row = row._replace(decision="played", winner=winner)
    else:
        row = PairingRow(*row.pairing)
    move_on(connection, event_id, row, store_match)


def move_on(
    connection: sa.Connection, event_id: str, result: PairingRow | None, store_match: StoreMatch
) -> None:
    """Store a result, if there is one, and what follows from the event as it then stands."""
    event = load(connection, event_id)
    competition, known, status = event.competition, dict(event.pairings), event.row.status
    if result:
        slot = result.pairing.slot
        competition = pairings.decide(
            competition, known[slot].pairing, result.decision, result.winner
        )
        known[slot] = result
    if status in ("running", "finished"):
        competition = pairings.advance(competition)
        status = "running" if competition.undecided else "finished"

    rows = dict[Slot, PairingRow]()
    for pairing in competition.pairings:
        row = known.get(pairing.slot)
        if not row or row.pairing != pairing or (status == "stopped" and not pairing.decision):
            row = PairingRow(*pairing)
        is_due = status == "running" and not (row.decision or row.match_id)
        if is_due and (match := _match_for(connection, event, row)):
            store_match(connection, match)
            row = row._replace(match_id=match.id)
        rows[pairing.slot] = row

    outdated = [slot for slot, row in event.pairings.items() if rows.get(slot) != row]
    fresh = [row for slot, row in rows.items() if event.pairings.get(slot) != row]
    events.replace_pairings(connection, event_id, outdated, fresh)
    events.revise(connection, event_id, status=status)


def _match_for(connection: sa.Connection, event: Event, row: PairingRow) -> MatchState | None:
    """None where the two need a real board."""
    terms, sides = event.terms, [event.entrants[number] for number in row.pairing.entrants]
    if not (terms.on_screen and all(entrant.player for entrant in sides)):
        return None
    seats = {
        color: seat_for(connection, entrant.player or "", entrant.name or "")
        for color, entrant in zip(Color, sides, strict=True)
    }
    setup = log.Setup(
        mode="online",
        length=terms.length,
        rules=terms.rules,
        seats=seats,
        clock=terms.clock,
        rated=terms.rated and all(seat.account for seat in seats.values()),
        event=event.row.id,
    )
    return MatchState.new(referee.new_match_id(), setup)
