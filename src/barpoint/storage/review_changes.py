"""The statements that join two players' reviews, and change a name in a review."""

from collections.abc import Mapping

import sqlalchemy as sa

from barpoint.rules import ByColor
from barpoint.storage import trails
from barpoint.storage.matches import seats
from barpoint.storage.practice import blunders, studied
from barpoint.storage.reviews import ReviewRow, reviews

_TRAILS = trails.trails
# Whose, and the key of which match.
_KEYED = [
    (reviews.c.owner, reviews.c.key),
    (studied.c.player, studied.c.key),
    (blunders.c.player, blunders.c.match_key),
]


def trails_alike(connection: sa.Connection, guest: str, account: str) -> list[tuple[str, str]]:
    """The guest's keys and trails, where the account has that key or a trail that begins so."""
    known = _TRAILS.alias()
    alike = (
        _TRAILS.c[name].in_(sa.select(known.c[name]).filter_by(player=account))
        for name in ("key", "beginning")
    )
    query = sa.select(*_TRAILS.c["key", "trail"]).filter_by(player=guest).where(sa.or_(*alike))
    return [(key, trail) for key, trail in connection.execute(query.order_by(_TRAILS.c.key))]


def rekey(connection: sa.Connection, guest: str, keys: Mapping[str, str]) -> None:
    """The trails of these matches are the account's by now, so the guest's go."""
    for old in keys:
        connection.execute(_TRAILS.delete().filter_by(player=guest, key=old))
    changed = [(old, f"~{n}", new) for n, (old, new) in enumerate(keys.items()) if old != new]
    # By way of a spare, since one match may be getting the key that another is giving up.
    for before, after in [each[:2] for each in changed] + [each[1:] for each in changed]:
        for owner, key in _KEYED:
            rows = key.table.update().where(owner == guest, key == before)
            connection.execute(rows.values({key: after}))


def learn_origin(connection: sa.Connection, review: ReviewRow, other: ReviewRow) -> None:
    """The owner's side and the match that was played here, where only `other` knows them."""
    origin = {"color": review.color or other.color, "match_id": review.match_id or other.match_id}
    connection.execute(reviews.update().filter_by(id=review.id), origin)


def of_matches(connection: sa.Connection, player: str) -> list[tuple[str, str, str]]:
    """Everybody's reviews of the player's matches: the match, the owner and the review."""
    played = sa.select(seats.c.match_id).filter_by(player=player)
    query = sa.select(*reviews.c["match_id", "owner", "id"]).where(reviews.c.match_id.in_(played))
    return [(row.match_id, row.owner, row.id) for row in connection.execute(query)]


def rename(
    connection: sa.Connection, review: ReviewRow, names: ByColor[str], record: str, start: str
) -> None:
    """`start` is how the trail of a match between these names begins."""
    renamed = {"white": names.white, "black": names.black, "record": record}
    connection.execute(reviews.update().filter_by(id=review.id), renamed)
    query = sa.select(_TRAILS.c.trail).filter_by(player=review.owner, key=review.key)
    if trail := connection.scalar(query):
        trails.keep(connection, review.owner, review.key, start + trail[len(start) :])


def studies(connection: sa.Connection, player: str, key: str | None) -> list[tuple[str, str, str]]:
    """The key, side and summary of that match or, with None, of each that has no review."""
    reviewed = sa.select(reviews.c.key).filter_by(owner=player)
    which = studied.c.key == key if key else studied.c.key.not_in(reviewed)
    query = sa.select(*studied.c["key", "color", "summary"]).filter_by(player=player)
    rows = connection.execute(query.where(which, studied.c.summary.is_not(None)))
    return [(row.key, row.color, row.summary) for row in rows]


def save_study(connection: sa.Connection, player: str, key: str, summary: str) -> None:
    connection.execute(studied.update().filter_by(player=player, key=key), {"summary": summary})
