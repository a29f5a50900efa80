"""What each player has taken from their reviews: totals for the progress page, and puzzles.

These are copies, which outlive a deleted review. Times are milliseconds since 1970.
"""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import insert, lock, metadata
from barpoint.storage.players import players

studied = sa.Table(
    "studied_matches",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("color", sa.String(8)),
    sa.Column("played", sa.BigInteger, nullable=False),
    sa.Column("summary", sa.Text),
)

puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("match_key", sa.String(64), nullable=False),
    sa.Column("puzzle", sa.Text, nullable=False),
    sa.Column("card", sa.Text),
    sa.Column("due", sa.BigInteger, nullable=False),
)


class StudiedMatch(NamedTuple):
    key: str
    """The review's."""
    color: str | None
    """None, as is the summary, when the match is somebody else's and is to be left out."""
    played: int
    summary: str | None


class PuzzleRow(NamedTuple):
    id: str
    puzzle: str
    card: str | None
    due: int


def matches(connection: sa.Connection, player: str) -> list[StudiedMatch]:
    """Oldest first."""
    query = sa.select(*studied.c[StudiedMatch._fields]).where(studied.c.player == player)
    rows = connection.execute(query.order_by(studied.c.played, studied.c.key))
    return [StudiedMatch(*row) for row in rows]


def keys_of(player: str) -> sa.Select[Any]:
    """Of the matches that the player has claimed or left out."""
    return sa.select(studied.c.key).filter_by(player=player)


def put_match(
    connection: sa.Connection, player: str, match: StudiedMatch, found: Mapping[str, str], now: int
) -> None:
    """Keep a match and its puzzles, given by position. Those already kept keep their schedule."""
    lock(connection, f"practice {player}")
    by_id = {hashlib.sha256(key.encode()).hexdigest()[:32]: text for key, text in found.items()}
    connection.execute(
        insert(connection, studied)
        .values(player=player, **match._asdict())
        .on_conflict_do_update(index_elements=["player", "key"], set_=match._asdict())
    )
    of_match = (puzzles.c.player == player) & (puzzles.c.match_key == match.key)
    connection.execute(puzzles.delete().where(of_match, puzzles.c.id.not_in(list(by_id))))
    # A millisecond apart, so that they come up in the order given.
    for due, (puzzle_id, text) in enumerate(by_id.items(), now - len(by_id)):
        connection.execute(
            insert(connection, puzzles)
            .values(player=player, id=puzzle_id, match_key=match.key, puzzle=text, due=due)
            .on_conflict_do_nothing()
        )


def count_puzzles(connection: sa.Connection, player: str, now: int) -> tuple[int, int]:
    """How many there are, and how many of them are due."""
    counts = sa.select(sa.func.count(), sa.func.count(sa.case((puzzles.c.due <= now, 1))))
    total, due = connection.execute(counts.where(puzzles.c.player == player)).one()
    return total, due


def earliest_puzzle(connection: sa.Connection, player: str) -> PuzzleRow | None:
    return _puzzle(connection, puzzles.c.player == player)


def find_puzzle(connection: sa.Connection, player: str, puzzle_id: str) -> PuzzleRow | None:
    return _puzzle(connection, _named(player, puzzle_id))


def schedule(connection: sa.Connection, player: str, was: PuzzleRow, card: str, due: int) -> None:
    """Does nothing if another answer got there first."""
    unchanged = _named(player, was.id) & (puzzles.c.due == was.due)
    connection.execute(puzzles.update().where(unchanged).values(card=card, due=due))


def remove_puzzle(connection: sa.Connection, player: str, puzzle_id: str) -> None:
    connection.execute(puzzles.delete().where(_named(player, puzzle_id)))


def _named(player: str, puzzle_id: str) -> sa.ColumnElement[bool]:
    return (puzzles.c.player == player) & (puzzles.c.id == puzzle_id)


def _puzzle(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> PuzzleRow | None:
    query = sa.select(*puzzles.c[PuzzleRow._fields]).where(condition)
    row = connection.execute(query.order_by(puzzles.c.due).limit(1)).first()
    return PuzzleRow(*row) if row else None
