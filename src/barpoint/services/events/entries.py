"""Who is in an event. Each function here is the body of one transaction."""

import secrets

import sqlalchemy as sa

from barpoint.competition.values import MAX_ENTRANTS
from barpoint.services.errors import Refusal
from barpoint.services.names import account_name, name_key
from barpoint.services.players import seat_for
from barpoint.services.rounds import Event
from barpoint.storage import accounts, events
from barpoint.storage.events import Entrant


def join(connection: sa.Connection, event: Event, player: str, typed_name: str) -> None:
    """An account enters under its own name. Joining twice is joining once."""
    if not event.entrant_of(player):
        name = "" if accounts.of_player(connection, player) else account_name(typed_name)
        _enter(connection, event, seat_for(connection, player, name).name, player)


def add(connection: sa.Connection, event: Event, name: str) -> None:
    """Someone who has no device."""
    _enter(connection, event, account_name(name), None)


def leave(connection: sa.Connection, event: Event, player: str) -> None:
    if not (entrant := event.entrant_of(player)):
        raise Refusal("forbidden", "You are not in this event.")
    if event.row.status == "open":
        events.remove_entrant(connection, event.row.id, entrant.number)
        return
    # A walkover is not rated, so it must be no way out of a match that is being lost.
    if any(row.is_under_way for row in event.pairings_of(entrant)):
        raise Refusal("illegal", "Your opponent is waiting. Finish or concede the match first.")
    change(connection, event, entrant.number, None, withdrawn=True)


def remove(connection: sa.Connection, event: Event, number: int) -> None:
    event.expect_open("Withdraw the player instead.")
    events.remove_entrant(connection, event.row.id, _entrant(event, number).number)


def change(
    connection: sa.Connection, event: Event, number: int, name: str | None, withdrawn: bool | None
) -> None:
    """None leaves either as it is."""
    entrant = _entrant(event, number)
    if name is not None:
        entrant = entrant._replace(name=_unique(event, account_name(name), but=number))
    if withdrawn is not None:
        if event.row.status == "open":
            raise Refusal("illegal", "The event has not begun, so remove the player instead.")
        entrant = entrant._replace(withdrawn=withdrawn)
    events.change_entrant(connection, event.row.id, entrant)


def _enter(connection: sa.Connection, event: Event, name: str, player: str | None) -> None:
    event.expect_open("It takes no more players.")
    if len(event.entrants) >= MAX_ENTRANTS:
        raise Refusal("event_full", f"This event is full: it has {MAX_ENTRANTS} players.")
    # Numbered by the revision, so that the number of one who has left never means another.
    entrant = Entrant(event.row.revision, _unique(event, name), player, secrets.randbits(31))
    events.enter(connection, event.row.id, entrant)


def _unique(event: Event, name: str, but: int | None = None) -> str:
    others = {name_key(each.name or "") for each in event.entrants.values() if each.number != but}
    if name_key(name) in others:
        raise Refusal("name_taken", f"Someone in this event is already called {name}.")
    return name


def _entrant(event: Event, number: int) -> Entrant:
    if number not in event.entrants:
        raise Refusal("not_found", "There is no such player in this event.")
    return event.entrants[number]
