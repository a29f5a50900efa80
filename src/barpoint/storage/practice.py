"""What each player has taken from their reviews: totals for the progress page, and puzzles.

These are copies, which outlive a deleted review. What a player leaves out or removes is only
marked so, and can be brought back. Times are milliseconds since 1970.
"""

import hashlib
from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.rules import Color
from barpoint.storage.database import insert, lock, metadata
from barpoint.storage.players import players

# Which side of a match was the player's. With a review's `decisions`, it gives theirs.
studied = sa.Table(
    "studied_matches",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("key", sa.String(64), primary_key=True),
    sa.Column("color", sa.String(8)),
    sa.Column("played", sa.BigInteger, nullable=False),
    sa.Column("summary", sa.Text),
    sa.Column("left_out", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("moments", sa.Integer, nullable=False, server_default="0"),
)

# The schedule of a position. It is practised while a blunder that is not left out leads to it.
puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("card", sa.Text),
    sa.Column("due", sa.BigInteger, nullable=False),
    sa.Column("removed", sa.Boolean, nullable=False, server_default=sa.false()),
)

# Where each puzzle came from: either side of any number of matches.
blunders = sa.Table(
    "blunders",
    metadata,
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id), primary_key=True),
    sa.Column("puzzle_id", sa.String(32), primary_key=True),
    sa.Column("match_key", sa.String(64), primary_key=True),
    sa.Column("color", sa.String(8), primary_key=True),
    sa.Column("puzzle", sa.Text, nullable=False),
    sa.Column("left_out", sa.Boolean, nullable=False, server_default=sa.false()),
)

_LEADS_TO_PUZZLE = sa.and_(
    blunders.c.player == puzzles.c.player,
    blunders.c.puzzle_id == puzzles.c.id,
    ~blunders.c.left_out,
)
_IS_OWN = sa.exists().where(
    studied.c.player == blunders.c.player,
    studied.c.key == blunders.c.match_key,
    studied.c.color == blunders.c.color,
)


class StudiedMatch(NamedTuple):
    key: str
    """The review's."""
    color: str | None
    """None, as is the summary, when the match is somebody else's."""
    played: int
    summary: str | None
    left_out: bool
    moments: int
    """How many the review had. It gets more when a match that was sent midway is sent again."""

    @property
    def side(self) -> Color | None:
        return Color(self.color) if self.color else None


class PuzzleRow(NamedTuple):
    id: str
    card: str | None
    due: int
    puzzle: str
    own: bool
    """Whether the player made this blunder themselves."""


def matches(
    connection: sa.Connection, player: str, keys: Collection[str] | None = None
) -> list[StudiedMatch]:
    """Oldest first."""
    query = sa.select(*studied.c[StudiedMatch._fields]).where(studied.c.player == player)
    if keys is not None:
        query = query.where(studied.c.key.in_(keys))
    rows = connection.execute(query.order_by(studied.c.played, studied.c.key))
    return [StudiedMatch(*row) for row in rows]


def is_settled(player: str, key: sa.Column[str], moments: sa.Column[int]) -> sa.Exists:
    """Whether the player has left a review's match out, or has claimed all that it holds."""
    covered = studied.c.left_out | (studied.c.moments >= moments)
    return sa.exists().where(studied.c.player == player, studied.c.key == key, covered)


def claim(
    connection: sa.Connection, player: str, match: StudiedMatch, found: Mapping[str, str], now: int
) -> None:
    """Keep a side as the player's own, in place of the other, with its puzzles by position."""
    lock(connection, f"practice {player}")
    for earlier in matches(connection, player, [match.key]):
        if earlier.color == match.color and earlier.moments > match.moments:
            _mark_left_out(connection, player, match.key, False)
            return
        of_side = {"player": player, "match_key": match.key, "color": earlier.color}
        connection.execute(blunders.delete().filter_by(**of_side))
    connection.execute(
        insert(connection, studied)
        .values(player=player, **match._asdict())
        .on_conflict_do_update(index_elements=["player", "key"], set_=match._asdict())
    )
    assert match.color
    add_blunders(connection, player, match.key, match.color, found, now)


def disown(connection: sa.Connection, player: str, key: str, played: int) -> None:
    """Leave out a match of which no side need have been claimed."""
    if not set_left_out(connection, player, key, True):
        nobodys = {"player": player, "key": key, "played": played, "left_out": True}
        connection.execute(insert(connection, studied).values(nobodys).on_conflict_do_nothing())


def set_left_out(connection: sa.Connection, player: str, key: str, left_out: bool) -> bool:
    """With its puzzles. False if the player has claimed no side of it."""
    lock(connection, f"practice {player}")
    if not any(match.color for match in matches(connection, player, [key])):
        return False
    _mark_left_out(connection, player, key, left_out)
    return True


def puzzle_id_of(position: str) -> str:
    return hashlib.sha256(position.encode()).hexdigest()[:32]


def add_blunders(
    connection: sa.Connection, player: str, key: str, color: str, found: Mapping[str, str], now: int
) -> None:
    """Puzzles by position. One that is known keeps its schedule, or stays removed."""
    lock(connection, f"practice {player}")
    # A millisecond apart, so that they come up in the order given.
    for due, (position, text) in enumerate(found.items(), now - len(found)):
        puzzle_id = puzzle_id_of(position)
        schedule = insert(connection, puzzles).values(player=player, id=puzzle_id, due=due)
        connection.execute(schedule.on_conflict_do_nothing())
        source = {"player": player, "puzzle_id": puzzle_id, "match_key": key, "color": color}
        practised = {"puzzle": text, "left_out": False}
        connection.execute(
            insert(connection, blunders)
            .values(source | practised)
            .on_conflict_do_update(index_elements=list(source), set_=practised)
        )


def count_puzzles(connection: sa.Connection, player: str, now: int) -> tuple[int, int, int | None]:
    """How many are practised, how many of them are due, and when the first is."""
    due = sa.func.count(sa.case((puzzles.c.due <= now, 1)))
    query = sa.select(sa.func.count(), due, sa.func.min(puzzles.c.due)).filter_by(player=player)
    practised = ~puzzles.c.removed, sa.exists().where(_LEADS_TO_PUZZLE)
    total, due_now, first = connection.execute(query.where(*practised)).one()
    return total, due_now, first


def due_puzzles(connection: sa.Connection, player: str, now: int, most: int) -> list[PuzzleRow]:
    """Those due longest first. One that several blunders lead to comes once for each."""
    return _puzzles(connection, player, puzzles.c.due <= now, most)


def find_puzzle(connection: sa.Connection, player: str, puzzle_id: str) -> PuzzleRow | None:
    return next(iter(_puzzles(connection, player, puzzles.c.id == puzzle_id, 1)), None)


def schedule(connection: sa.Connection, player: str, was: PuzzleRow, card: str, due: int) -> None:
    """Does nothing if another answer got there first."""
    unchanged = puzzles.update().filter_by(player=player, id=was.id, due=was.due)
    connection.execute(unchanged.values(card=card, due=due))


def bring_forward(connection: sa.Connection, player: str, puzzle_id: str, now: int) -> bool:
    """Make it due, if it is not yet. False for one that has been removed."""
    due = sa.case((puzzles.c.due > now, now), else_=puzzles.c.due)
    practised = puzzles.update().filter_by(player=player, id=puzzle_id, removed=False)
    return connection.execute(practised.values(due=due)).rowcount > 0


def set_removed(connection: sa.Connection, player: str, puzzle_id: str, removed: bool) -> None:
    named = puzzles.update().filter_by(player=player, id=puzzle_id)
    connection.execute(named.values(removed=removed))


def _mark_left_out(connection: sa.Connection, player: str, key: str, left_out: bool) -> None:
    for table, of_match in (studied, studied.c.key), (blunders, blunders.c.match_key):
        rows = table.update().where(table.c.player == player, of_match == key)
        connection.execute(rows.values(left_out=left_out))


def _puzzles(
    connection: sa.Connection, player: str, which: sa.ColumnElement[bool], most: int
) -> list[PuzzleRow]:
    own = _IS_OWN.label("own")
    query = (
        sa.select(puzzles.c.id, puzzles.c.card, puzzles.c.due, blunders.c.puzzle, own)
        .join_from(puzzles, blunders, _LEADS_TO_PUZZLE)
        .where(puzzles.c.player == player, ~puzzles.c.removed, which)
        .order_by(puzzles.c.due, puzzles.c.id, own.desc(), blunders.c.match_key)
    )
    return [PuzzleRow(*row) for row in connection.execute(query.limit(most))]
