"""What is stored of a match beside its log, and reading a match back."""

import asyncio
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError

from barpoint.match import checkpoint, log
from barpoint.match.state import MatchState
from barpoint.rules import Color, SetupError
from barpoint.services import metrics, ratings, rounds
from barpoint.services.errors import StorageError
from barpoint.services.matches import deadlines
from barpoint.services.times import wall_time
from barpoint.storage import former_seats, matches, postings, queue
from barpoint.storage.matches import LogRow, MatchRow

# Entries to replay before giving way to live matches: about two milliseconds' work.
_REPLAY_STRIDE = 64


class Summary(BaseModel):
    """With the columns beside it, all that a list of matches shows."""

    seats: dict[Color, log.Seat]
    length: int | None
    score: dict[Color, int]
    helped: tuple[Color, ...] = ()


def store_new(connection: sa.Connection, state: MatchState) -> None:
    mode, setup = state.setup.mode, state.setup.model_dump_json()
    row = MatchRow(state.id, log.VERSION, setup, wall_time(), mode, state.status, _summary(state))
    matches.create(connection, row._replace(event=state.setup.event))
    _store_seats(connection, state.id, state.seats)
    if state.setup.public:
        postings.add(connection, state.id, None, row.created)
    if state.setup.days:
        deadlines.follow(connection, None, state)
    metrics.MATCHES.labels(mode).inc()


def store_consequences(
    connection: sa.Connection, before: MatchState, entry: log.Entry, after: MatchState
) -> None:
    """In the transaction that appends `entry`, so each happens exactly once or not at all."""
    if after.setup.days:
        deadlines.follow(connection, before, after)
    if type(entry) in (log.Thrown, log.Played) and not after.game.result:
        return  # as nearly every entry does
    if before.status != after.status or any(
        getattr(before, name) is not getattr(after, name) for name in ("seats", "match", "helped")
    ):
        matches.summarise(connection, after.id, after.status, _summary(after))
    if after.result and not before.result:
        _store_end(connection, after, after.result)
    if after.setup.event and rounds.is_news(before, after):
        rounds.follow(connection, after, store_new)
    if isinstance(entry, log.Seated):
        if (moved := before.seats.get(entry.color)) and moved.player:
            former_seats.note(connection, after.id, moved.player)
        _store_seats(connection, after.id, {entry.color: entry.seat})
    elif isinstance(entry, log.NextGame):
        store_checkpoint(connection, after)
    elif isinstance(entry, log.Rematched):
        store_new(connection, after.next_match(entry.match_id))


def _store_end(connection: sa.Connection, state: MatchState, result: log.Result) -> None:
    """Every match passes here once, whatever has ended it."""
    matches.finish(connection, state.id, result.winner, result.ending)
    ratings.rate(connection, state)
    if state.is_online:
        postings.remove(connection, state.id)
    if state.setup.quick:
        queue.forget(connection, state.id)


def store_checkpoint(connection: sa.Connection, state: MatchState) -> None:
    matches.set_checkpoint(connection, state.id, checkpoint.save(state))


class Stored(NamedTuple):
    state: MatchState
    """At the latest checkpoint."""
    rows: list[LogRow]
    """The log from there on."""


def load(connection: sa.Connection, ids: Collection[str]) -> dict[str, Stored | StorageError]:
    """One match that cannot be read does not spoil the others."""
    starts = {row.id: _start(row) for row in matches.find(connection, ids)}
    heads = {key: state.head for key, state in starts.items() if isinstance(state, MatchState)}
    rows = matches.entries_after(connection, heads)
    return {
        key: Stored(start, rows[key]) if isinstance(start, MatchState) else start
        for key, start in starts.items()
    }


def replayed(state: MatchState, row: LogRow) -> MatchState:
    return state.apply(log.read_entry(row.entry), row.uptime)


async def replay(stored: Stored) -> tuple[MatchState, MatchState | None]:
    """The match now, and as its current game began if there is no checkpoint of that."""
    state, unsaved = stored.state, None
    for count, row in enumerate(stored.rows, 1):
        entry = log.read_entry(row.entry)
        state = state.apply(entry, row.uptime)
        if entry.type == "next_game":
            unsaved = state
        if count % _REPLAY_STRIDE == 0:
            await asyncio.sleep(0)
    return state, unsaved


def _start(row: MatchRow) -> MatchState | StorageError:
    newer = "a match was stored by a newer version of barpoint"
    if row.version > log.VERSION:
        return StorageError(newer)
    try:
        start = MatchState.new(row.id, log.read_setup(row.setup, row.version))
    except ValidationError as error:
        # The error's own text would quote the seed.
        return StorageError(f"{newer}, or is damaged: {error.errors()[0]['msg']}")
    except SetupError as error:
        return StorageError(f"{newer}, or is damaged: {error}")
    return checkpoint.restore(start, row.checkpoint) if row.checkpoint else start


def _summary(state: MatchState) -> str:
    score = {color: state.score[color] for color in Color}
    summary = Summary(
        seats=state.seats, length=state.match.length, score=score, helped=state.helped
    )
    return summary.model_dump_json()


def _store_seats(connection: sa.Connection, match_id: str, seats: dict[Color, log.Seat]) -> None:
    holders = {color.value: seat.player for color, seat in seats.items() if seat.player}
    matches.seat(connection, match_id, holders)
