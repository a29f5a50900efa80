"""A player's places in events, when the player becomes another or goes."""

import sqlalchemy as sa

from barpoint.services import rounds
from barpoint.services.matches import keeping
from barpoint.services.ratings import lock_results
from barpoint.services.rounds import Event
from barpoint.storage import events
from barpoint.storage.events import Entrant


def revise(connection: sa.Connection, player: str) -> list[tuple[Event, Entrant]]:
    """Count each of the player's events as changed, and return those that they have entered."""
    found = []
    for row in events.of_player(connection, player, None):
        lock_results(connection)
        events.revise(connection, row.id)
        event = rounds.load(connection, row.id)
        if entrant := event.entrant_of(player):
            found.append((event, entrant))
    return found


def drop_out(connection: sa.Connection, event: Event, number: int) -> None:
    """So that nobody is kept waiting for a player who can no longer come."""
    if event.row.status == "open":
        events.remove_entrant(connection, event.row.id, number)
    elif event.row.status != "finished":
        entrant = events.entrants_of(connection, event.row.id)[number]
        events.change_entrant(connection, event.row.id, entrant._replace(withdrawn=True))
        rounds.move_on(connection, event.row.id, None, keeping.store_new)
