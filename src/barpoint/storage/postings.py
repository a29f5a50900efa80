"""The unfinished matches that others are told of: everyone in the lobby, or one addressee.

No other match's id is ever listed, since the id is the invitation.
"""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import metadata
from barpoint.storage.deadlines import deadlines
from barpoint.storage.matches import LAST_ENTRY, log, matches, seats
from barpoint.storage.players import players

postings = sa.Table(
    "postings",
    metadata,
    sa.Column("match_id", sa.String(32), sa.ForeignKey(matches.c.id), primary_key=True),
    sa.Column("addressee", sa.String(64), sa.ForeignKey(players.c.id), index=True),
    # When a page of whoever posted it was last open.
    sa.Column("seen", sa.BigInteger, nullable=False),
)

# As an expression, or SQLite would start from every unfinished match instead of from these few.
_STATUS = matches.c.status + ""
_IS_PUBLIC = postings.c.addressee.is_(None)


class Posting(NamedTuple):
    match_id: str
    addressee: str | None
    seen: int
    status: str


def add(connection: sa.Connection, match_id: str, addressee: str | None, now: int) -> None:
    connection.execute(postings.insert().values(match_id=match_id, addressee=addressee, seen=now))


def remove(connection: sa.Connection, match_id: str) -> None:
    connection.execute(postings.delete().filter_by(match_id=match_id))


def touch(connection: sa.Connection, ids: Collection[str], now: int) -> None:
    connection.execute(postings.update().where(postings.c.match_id.in_(ids)).values(seen=now))


def addressee_of(connection: sa.Connection, match_id: str) -> str | None:
    query = sa.select(postings.c.addressee).filter_by(match_id=match_id)
    addressee: str | None = connection.scalar(query)
    return addressee


def open_challenges(connection: sa.Connection, seen_since: int, most: int) -> list[Posting]:
    """A correspondence challenge needs nobody to be there."""
    has_days = sa.exists().where(deadlines.c.match_id == postings.c.match_id)
    is_attended = postings.c.seen >= seen_since
    return _newest(connection, most, _IS_PUBLIC, _STATUS == "inviting", is_attended | has_days)


def under_way(connection: sa.Connection, moved_since: int, most: int) -> list[Posting]:
    has_moved = sa.exists().where(LAST_ENTRY, log.c.at >= moved_since)
    return _newest(connection, most, _IS_PUBLIC, _STATUS == "playing", has_moved)


def addressed_to(connection: sa.Connection, player: str, most: int) -> list[Posting]:
    return _newest(connection, most, postings.c.addressee == player, _STATUS == "inviting")


def of_player(connection: sa.Connection, player: str) -> list[str]:
    """The few among all of a player's matches that are posted or have a deadline."""
    has_row = (sa.exists().where(t.c.match_id == seats.c.match_id) for t in (postings, deadlines))
    own = sa.select(seats.c.match_id).filter_by(player=player, listed=True)
    return list(connection.scalars(own.where(sa.or_(*has_row))))


def not_begun(connection: sa.Connection, ids: Collection[str]) -> list[Posting]:
    return _newest(
        connection, None, postings.c.match_id.in_(ids), _STATUS.in_(["inviting", "seeding"])
    )


def _newest(
    connection: sa.Connection, most: int | None, *conditions: sa.ColumnElement[bool]
) -> list[Posting]:
    query = sa.select(postings, matches.c.status).join_from(postings, matches).where(*conditions)
    rows = connection.execute(query.order_by(matches.c.created.desc()).limit(most))
    return [Posting(*row) for row in rows]
