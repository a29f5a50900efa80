"""Every column that points at a player, and what a merge, a new name and a deletion do to it.

A new one gets a line in `HOLDINGS`, and a test fails until it has. Exports follow the same list.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from barpoint.services.accounts import entries, seats
from barpoint.services.accounts import reviews as reviewed
from barpoint.storage import events, holdings, jobs, ratings, seat_changes
from barpoint.storage.accounts import accounts
from barpoint.storage.collections import collections, links
from barpoint.storage.drills import drill_cards
from barpoint.storage.former_seats import former_seats
from barpoint.storage.holdings import Columns, Holding, Own, Passing, Shared
from barpoint.storage.job_files import pieces
from barpoint.storage.lessons import lesson_progress
from barpoint.storage.matches import seats as seat_rows
from barpoint.storage.own_names import own_names
from barpoint.storage.players import browsers
from barpoint.storage.postings import postings
from barpoint.storage.practice import blunders, puzzles, studied
from barpoint.storage.queue import queue
from barpoint.storage.reviews import reviews
from barpoint.storage.trails import trails

_ERASED_AT_ONCE = 10


@dataclass(frozen=True, eq=False)
class _Seats(Holding):
    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        seats.hand_over(connection, guest, account)

    def rename(self, connection: sa.Connection, account: str, name: str) -> None:
        seats.rename(connection, account, name)

    def erase(self, connection: sa.Connection, account: str) -> None:
        seats.erase(connection, account)


@dataclass(frozen=True, eq=False)
class _Reviews(Own):
    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        reviewed.align_keys(connection, guest, account)
        reviewed.drop_repeats(connection, guest, account)
        super().merge(connection, guest, account)


@dataclass(frozen=True, eq=False)
class _Jobs(Own):
    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        jobs.hand_over(connection, guest, account)


@dataclass(frozen=True, eq=False)
class _Entries(Shared):
    def merge(self, connection: sa.Connection, guest: str, account: str) -> None:
        entered = entries.revise(connection, guest)
        super().merge(connection, guest, account)
        for event, entrant in entered:
            if event.entrant_of(account):
                entries.drop_out(connection, event, entrant.number)

    def rename(self, connection: sa.Connection, account: str, name: str) -> None:
        entries.revise(connection, account)
        super().rename(connection, account, name)

    def erase(self, connection: sa.Connection, account: str) -> None:
        for event, entrant in entries.revise(connection, account):
            entries.drop_out(connection, event, entrant.number)
        super().erase(connection, account)


def _says_more(new: Columns, old: Columns) -> sa.ColumnElement[bool]:
    is_longer = (new.color == old.color) & (new.moments > old.moments)
    return sa.and_(new.color.is_not(None), old.color.is_(None) | is_longer)


def _is_further_on(new: Columns, old: Columns) -> sa.ColumnElement[bool]:
    return sa.and_(new.card.is_not(None), old.card.is_(None) | (new.due > old.due))


HOLDINGS: list[Holding] = [
    Own(accounts.c.player, exported=False),
    Passing(browsers.c.player),
    Passing(queue.c.player),
    _Seats(seat_rows.c.player),
    _Entries(events.entrants.c.player, name=events.entrants.c.name),
    Shared(events.events.c.organiser),
    Own(ratings.ratings.c.player),
    Own(ratings.changes.c.player),
    Shared(ratings.changes.c.opponent, exported=False),
    Shared(postings.c.addressee, exported=False),
    Own(lesson_progress.c.player, better=lambda new, old: new.steps_done > old.steps_done),
    Own(drill_cards.c.player, better=_is_further_on),
    Own(former_seats.c.player),
    # It goes before the others that have a match's key.
    _Reviews(reviews.c.owner),
    Own(trails.c.player, exported=False),
    Own(studied.c.player, better=_says_more),
    Own(blunders.c.player),
    Own(puzzles.c.player, better=_is_further_on),
    Own(own_names.c.player),
    Own(collections.c.owner),
    Own(links.c.owner),
    _Jobs(jobs.jobs.c.owner, exported=False),
    Passing(jobs.turns.c.owner),
    Own(pieces.c.owner, exported=False),
]


def merge(connection: sa.Connection, guest: str, account: str) -> None:
    """The account gets all that the guest has, and the guest is no more."""
    _stop_jobs(connection, guest, account)
    if holdings.hold_still(connection, guest):
        for holding in HOLDINGS:
            holding.merge(connection, guest, account)
        holdings.remove_guest(connection, guest)


def rename(connection: sa.Connection, account: str, name: str) -> None:
    for holding in HOLDINGS:
        holding.rename(connection, account, name)


def erase_some(connection: sa.Connection, account: str) -> bool:
    """The bulky things go first, a few at a time, so that no move waits. False once they have."""
    removers = reviewed.remove_some, seat_changes.remove_private
    return any(remove(connection, account, _ERASED_AT_ONCE) for remove in removers)


def erase(connection: sa.Connection, account: str) -> None:
    _stop_jobs(connection, account)
    holdings.hold_still(connection, account)
    for holding in HOLDINGS:
        holding.erase(connection, account)


def _stop_jobs(connection: sa.Connection, *owners: str) -> None:
    """First, as a job's own transaction does: in the other order each could wait for the other."""
    for owner in owners:
        jobs.lock_owner(connection, owner)
