"""The statements that change a player's seats in many matches at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.matches import WITH_LAST_ENTRY, LogRow, log, matches, seats

_SEATED = '{"type":"seated"'


class HeldMatch(NamedTuple):
    id: str
    mode: str
    status: str
    summary: str
    last: LogRow

    def next_row(self, entry: str) -> LogRow:
        """It leaves the match's place in lists, the turn and the deadline as they were."""
        return self.last._replace(seq=self.last.seq + 1, entry=entry)


class Change(NamedTuple):
    match: str
    side: str
    holder: str | None
    text: str
    """The match's new summary."""


def held(connection: sa.Connection, player: str) -> list[HeldMatch]:
    """In one statement, so that each summary is the one that its last entry left."""
    query = sa.select(*matches.c["id", "mode", "status", "summary", "created"], log)
    query = query.select_from(WITH_LAST_ENTRY).where(matches.c.id.in_(_of(player)))
    found = []
    for match_id, mode, status, summary, created, *entry in connection.execute(query):
        last = LogRow(*entry) if entry[0] else LogRow(match_id, 0, created, 0, "", None)
        found.append(HeldMatch(match_id, mode, status, summary, last))
    return found


def ids(connection: sa.Connection, player: str, *, unfinished: bool = False) -> list[str]:
    """Oldest first, with those that the player has taken off their list."""
    query = sa.select(matches.c.id).where(matches.c.id.in_(_of(player)))
    query = query.where(matches.c.status != "finished") if unfinished else query
    return list(connection.scalars(query.order_by(matches.c.created, matches.c.id)))


def unfinished_between(connection: sa.Connection, one: str, other: str) -> list[str]:
    both = matches.c.id.in_(_of(one)), matches.c.id.in_(_of(other))
    query = sa.select(matches.c.id).where(*both, matches.c.status != "finished")
    return list(connection.scalars(query))


def store(connection: sa.Connection, changes: Sequence[Change]) -> None:
    match, side, holder, text = (sa.bindparam(name, type_=sa.Text) for name in Change._fields)
    seat = seats.c.match_id == match, seats.c.color == side
    for statement, rows in [
        (matches.update().where(matches.c.id == match).values(summary=text), changes),
        (seats.update().where(*seat).values(player=holder), [c for c in changes if c.holder]),
        (seats.delete().where(*seat), [c for c in changes if not c.holder]),
    ]:
        if rows:
            connection.execute(statement, [row._asdict() for row in rows])


def list_shared(connection: sa.Connection, guest: str, account: str) -> None:
    """A match between the two that is on the guest's list goes on the account's."""
    on_list = _of(guest).where(seats.c.listed).correlate(None)
    shared = seats.update().filter_by(player=account).where(seats.c.match_id.in_(on_list))
    connection.execute(shared.values(listed=True))


def rewrite(connection: sa.Connection, player: str, edit: Callable[[str, str], str]) -> None:
    """`edit` is given each text with seats in the player's matches, after its match's id."""
    for column, having_seats in [
        (matches.c.setup, sa.true()),
        (matches.c.checkpoint, matches.c.checkpoint.is_not(None)),
        (log.c.entry, log.c.entry.startswith(_SEATED)),
    ]:
        key = list(column.table.primary_key)
        query = sa.select(column, *key).where(key[0].in_(_of(player)), having_seats)
        rows = [
            {"text": edited} | {f"key{n}": value for n, value in enumerate(values)}
            for text, *values in connection.execute(query)
            if (edited := edit(values[0], text)) != text
        ]
        if rows:
            same = (each == sa.bindparam(f"key{n}") for n, each in enumerate(key))
            update = column.table.update().where(*same).values({column: sa.bindparam("text")})
            connection.execute(update, rows)


def remove_private(connection: sa.Connection, player: str, most: int | None = None) -> bool:
    """The player's matches against the computer and on one device. False if there were none."""
    query = sa.select(matches.c.id).where(matches.c.id.in_(_of(player)), matches.c.mode != "online")
    if rows := [{"match": match_id} for match_id in connection.scalars(query.limit(most))]:
        for column in log.c.match_id, seats.c.match_id, matches.c.id:
            connection.execute(column.table.delete().where(column == sa.bindparam("match")), rows)
    return bool(rows)


def _of(player: str) -> sa.Select[str]:
    return sa.select(seats.c.match_id).where(seats.c.player == player)
