"""A match is its set-up and its log. The other columns here only serve to find and list it.

Times are milliseconds since 1970. What an entry means is the business of `barpoint.match`.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import insert, metadata
from barpoint.storage.players import players

matches = sa.Table(
    "matches",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("setup", sa.Text, nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("status", sa.String(16), nullable=False, index=True),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("mode", sa.String(16), nullable=False),
    sa.Column("winner", sa.String(8)),
    sa.Column("ending", sa.String(16)),
    sa.Column("checkpoint", sa.Text),
    sa.Column("event", sa.String(32)),
)

log = sa.Table(
    "log",
    metadata,
    sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("uptime", sa.BigInteger, nullable=False),
    sa.Column("entry", sa.Text, nullable=False),
    sa.Column("waiting_for", sa.String(8)),
    sa.Column("deadline", sa.BigInteger),
    sqlite_with_rowid=False,
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("match_id", sa.String(32), sa.ForeignKey("matches.id"), primary_key=True),
    sa.Column("color", sa.String(8), primary_key=True),
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), nullable=False, index=True),
    sa.Column("listed", sa.Boolean, nullable=False),
)

_EARLIER = log.alias()
_HEAD = (
    sa.select(sa.func.max(_EARLIER.c.seq))
    .where(_EARLIER.c.match_id == matches.c.id)
    .correlate(matches)
    .scalar_subquery()
)
LAST_ENTRY = (log.c.match_id == matches.c.id) & (log.c.seq == _HEAD)
WITH_LAST_ENTRY = matches.outerjoin(log, LAST_ENTRY)


class MatchRow(NamedTuple):
    id: str
    version: int
    setup: str
    created: int
    mode: str
    status: str
    summary: str
    checkpoint: str | None = None
    event: str | None = None


class LogRow(NamedTuple):
    match_id: str
    seq: int
    at: int
    uptime: int
    entry: str
    waiting_for: str | None
    deadline: int | None = None
    """The uptime at which the player waited for loses on time."""


_APPEND = (
    f"INSERT INTO log ({','.join(LogRow._fields)}) VALUES {{}}"
    " ON CONFLICT DO NOTHING RETURNING match_id"
)
_ROWS_IN_A_STATEMENT = 1000  # SQLite takes 32,766 values


class Listing(NamedTuple):
    id: str
    mode: str
    status: str
    summary: str
    winner: str | None
    ending: str | None
    updated: int
    waiting_for: str | None


def create(connection: sa.Connection, match: MatchRow) -> None:
    connection.execute(matches.insert(), match._asdict())


def find(connection: sa.Connection, ids: Collection[str]) -> list[MatchRow]:
    query = sa.select(*matches.c[MatchRow._fields]).where(matches.c.id.in_(ids))
    return [MatchRow(*row) for row in connection.execute(query)]


def entries(connection: sa.Connection, match_id: str, after: int = 0) -> list[LogRow]:
    query = log.select().where(log.c.match_id == match_id, log.c.seq > after).order_by(log.c.seq)
    return [LogRow(*row) for row in connection.execute(query)]


def entries_after(connection: sa.Connection, after: Mapping[str, int]) -> dict[str, list[LogRow]]:
    """The same for several matches at once."""
    found: dict[str, list[LogRow]] = {match_id: [] for match_id in after}
    if after:
        wanted = matches.alias()
        query = (
            log.select()
            .join(wanted, log.c.match_id == wanted.c.id)
            .where(wanted.c.id.in_(after), log.c.seq > sa.case(after, value=wanted.c.id))
        )
        for row in connection.execute(query.order_by(log.c.match_id, log.c.seq)):
            found[row[0]].append(LogRow(*row))
    return found


def heads(connection: sa.Connection, ids: Collection[str]) -> dict[str, int]:
    """The number of each match's last entry."""
    query = sa.select(matches.c.id, _HEAD).where(matches.c.id.in_(ids))
    return {match_id: head or 0 for match_id, head in connection.execute(query)}


def append(connection: sa.Connection, rows: Sequence[LogRow]) -> set[str]:
    """Add at most one row for each match. Return the matches whose row was first to its number."""
    # In one order everywhere, so that two processes cannot deadlock.
    rows, stored = sorted(rows), set[str]()
    # Every action waits for this, and SQLAlchemy takes longer to write it than SQLite to run it.
    marks = ",".join(["?" if connection.dialect.name == "sqlite" else "%s"] * len(LogRow._fields))
    for start in range(0, len(rows), _ROWS_IN_A_STATEMENT):
        some = rows[start : start + _ROWS_IN_A_STATEMENT]
        statement = _APPEND.format(",".join([f"({marks})"] * len(some)))
        stored.update(connection.exec_driver_sql(statement, tuple(chain(*some))).scalars().all())
    return stored


def summarise(connection: sa.Connection, match_id: str, status: str, summary: str) -> None:
    connection.execute(
        matches.update().where(matches.c.id == match_id), {"status": status, "summary": summary}
    )


def finish(connection: sa.Connection, match_id: str, winner: str | None, ending: str) -> None:
    connection.execute(
        matches.update().filter_by(id=match_id), {"winner": winner, "ending": ending}
    )


def set_checkpoint(connection: sa.Connection, match_id: str, checkpoint: str) -> None:
    connection.execute(matches.update().filter_by(id=match_id), {"checkpoint": checkpoint})


def seat(connection: sa.Connection, match_id: str, holders: Mapping[str, str]) -> None:
    """Note which player now holds each of the given colours."""
    for color, player in holders.items():
        holder = {"player": player, "listed": True}
        connection.execute(
            insert(connection, seats)
            .values(match_id=match_id, color=color, **holder)
            .on_conflict_do_update(index_elements=["match_id", "color"], set_=holder)
        )


def unlist(connection: sa.Connection, match_id: str, player: str) -> None:
    mine = (seats.c.match_id == match_id) & (seats.c.player == player)
    connection.execute(seats.update().where(mine).values(listed=False))


def listed(
    connection: sa.Connection, player: str, finished: bool | None, limit: int, offset: int = 0
) -> list[Listing]:
    """A player's matches, those played in last first."""
    updated = sa.func.coalesce(log.c.at, matches.c.created)
    query = (
        sa.select(*matches.c[Listing._fields[:-2]], updated, log.c.waiting_for)
        .select_from(WITH_LAST_ENTRY)
        .where(*_of_player(player, finished))
        .order_by(updated.desc(), matches.c.id)
    )
    return [Listing._make(row) for row in connection.execute(query.limit(limit).offset(offset))]


def count_open(connection: sa.Connection, player: str) -> int:
    query = sa.select(sa.func.count()).select_from(matches).where(*_of_player(player, False))
    return connection.scalar(query) or 0


def not_begun(
    connection: sa.Connection, before: int, but: sa.Select[str], limit: int = 1000
) -> list[str]:
    """An event's match waits for its players, or for the organiser, however long."""
    query = sa.select(matches.c.id).where(
        matches.c.status.in_(["inviting", "seeding"]),
        matches.c.created < before,
        matches.c.id.not_in(but),
    )
    return list(connection.scalars(query.where(matches.c.event.is_(None)).limit(limit)))


def out_of_time(connection: sa.Connection, uptime: int) -> list[str]:
    query = sa.select(matches.c.id).select_from(WITH_LAST_ENTRY)
    under_way = (matches.c.status == "playing") & (matches.c.mode == "online")
    return list(connection.scalars(query.where(under_way, log.c.deadline <= uptime)))


def count_entries(
    connection: sa.Connection, player: str, beginning: str
) -> list[tuple[str, bool, int]]:
    """Each entry with this beginning in a player's matches, whether it then was that player's
    turn, and how often it occurs."""
    mine = sa.select(seats.c.match_id).where(seats.c.player == player)
    query = (
        sa.select(log.c.entry, seats.c.player, sa.func.count())
        .select_from(log)
        .outerjoin(
            seats,
            (seats.c.match_id == log.c.match_id)
            & (seats.c.color == log.c.waiting_for)
            & (seats.c.player == player),
        )
        .where(log.c.match_id.in_(mine), log.c.entry.startswith(beginning))
        .group_by(log.c.entry, seats.c.player)
    )
    return [(entry, bool(holder), count) for entry, holder, count in connection.execute(query)]


def _of_player(player: str, finished: bool | None) -> list[sa.ColumnElement[bool]]:
    mine = sa.select(seats.c.match_id).where(seats.c.player == player, seats.c.listed)
    conditions: list[sa.ColumnElement[bool]] = [matches.c.id.in_(mine)]
    if finished is not None:
        is_finished = matches.c.status == "finished"
        conditions.append(is_finished if finished else ~is_finished)
    return conditions
