"""Reviews: a copy of the match, and a verdict on each of its moments as the engine gets to it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from barpoint.rules import ByColor, Color
from barpoint.storage import decisions, practice, trails
from barpoint.storage.database import insert, metadata
from barpoint.storage.decisions import DecisionRow
from barpoint.storage.players import players

Place = tuple[int, int]

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), sa.ForeignKey(players.c.id), nullable=False),
    sa.Column("key", sa.String(64), nullable=False),
    sa.Column("white_side", sa.BigInteger, nullable=False, index=True, unique=True),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("white", sa.Text, nullable=False),
    sa.Column("black", sa.Text, nullable=False),
    sa.Column("color", sa.String(8)),
    sa.Column("match_id", sa.String(32), index=True),
    sa.Column("played_on", sa.Text, nullable=False),
    sa.Column("moments", sa.Integer, nullable=False),
    sa.Column("plies", sa.Integer, nullable=False),
    sa.Column("network", sa.String(64)),
    sa.Column("summary", sa.Text),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("length", sa.Integer),
    sa.Column("white_score", sa.BigInteger),
    sa.Column("black_score", sa.BigInteger),
    sa.Column("winner", sa.String(8)),
    sa.Index("reviews_by_age", "owner", "created", "id"),
    sa.UniqueConstraint("owner", "key", name="one_review_of_a_match"),
)

verdicts = sa.Table(
    "verdicts",
    metadata,
    sa.Column(
        "review_id",
        sa.String(32),
        sa.ForeignKey("reviews.id", ondelete="CASCADE"),
        primary_key=True,
    ),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("event", sa.Integer, primary_key=True),
    sa.Column("verdict", sa.Text, nullable=False),
    # Only where it is not the review's own: a closer look may come after an upgrade.
    sa.Column("network", sa.String(64)),
)

_LISTED = sa.select(
    *(column for column in reviews.c if column.name not in ("record", "white_side"))
)


class Result(NamedTuple):
    length: int | None
    score: ByColor[int]
    winner: Color | None


class Verdict(NamedTuple):
    text: str
    network: str | None
    """None for the review's own."""


@dataclass(frozen=True)
class ReviewRow:
    id: str
    owner: str
    key: str
    """The same for one match, whatever file or format it came from."""
    created: int
    """Milliseconds since 1970."""
    players: ByColor[str]
    color: Color | None
    """The owner's side, where it is known."""
    match_id: str | None
    played_on: str
    """As the record gives it: YYYY-MM-DD, or possibly anything else."""
    moments: int
    plies: int
    network: str | None = None
    summary: str | None = None
    """None until every moment has its verdict."""
    result: Result | None = None
    """None for a review of the first release, until a job has catalogued it."""


def add(connection: sa.Connection, review: ReviewRow, record: str) -> ReviewRow:
    """Return the owner's review of this match, which is the earlier one if there is one."""
    values: dict[str, Any] = vars(review) | {"record": record}
    values["white_side"] = decisions.side_number(review.id)
    values["white"], values["black"] = values.pop("players")
    values |= _result_columns(values.pop("result"))
    known = {
        name: sa.func.coalesce(reviews.c[name], sa.literal(values[name], sa.String))
        for name in ("color", "match_id")
    }
    statement = insert(connection, reviews).values(values)
    connection.execute(statement.on_conflict_do_update(index_elements=["owner", "key"], set_=known))
    return _rows(connection, _LISTED.filter_by(owner=review.owner, key=review.key))[0]


def extend(connection: sa.Connection, review_id: str, longer: ReviewRow, record: str) -> None:
    """Give a review a later copy of its match. It is unfinished until the rest is judged."""
    assert longer.result
    later = {"record": record, "moments": longer.moments, "summary": None}
    later |= _result_columns(longer.result)
    connection.execute(reviews.update().filter_by(id=review_id).values(later))


def find(connection: sa.Connection, owner: str, review_id: str) -> ReviewRow | None:
    return next(iter(_rows(connection, _LISTED.filter_by(owner=owner, id=review_id))), None)


def count(connection: sa.Connection, owner: str) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(reviews.c.owner == owner)) or 0


def owned(
    connection: sa.Connection,
    owner: str,
    most: int | None = None,
    before: tuple[int, str] | None = None,
) -> list[ReviewRow]:
    """Newest first. `before` is the `created` and `id` of the last one that is not wanted."""
    query = _newest_first(owner).limit(most)
    if before:
        age = sa.tuple_(sa.literal(before[0], sa.BigInteger), sa.literal(before[1]))
        query = query.where(sa.tuple_(reviews.c.created, reviews.c.id) < age)
    return _rows(connection, query)


def made_since(connection: sa.Connection, owner: str, time: int) -> list[ReviewRow]:
    return _rows(connection, _newest_first(owner).where(reviews.c.created >= time))


def unclaimed(connection: sa.Connection, owner: str) -> list[ReviewRow]:
    """The finished ones that hold something for the owner's progress. Newest first."""
    settled = practice.is_settled(owner, reviews.c.key, reviews.c.moments)
    return _rows(connection, _newest_first(owner).where(reviews.c.summary.is_not(None), ~settled))


def ids_by_key(connection: sa.Connection, owner: str) -> dict[str, str]:
    query = sa.select(reviews.c.key, reviews.c.id).filter_by(owner=owner)
    return {row.key: row.id for row in connection.execute(query)}


def record_of(connection: sa.Connection, review_id: str) -> str | None:
    record: str | None = connection.scalar(sa.select(reviews.c.record).filter_by(id=review_id))
    return record


def verdicts_of(
    connection: sa.Connection, review_id: str, skip: int = 0, most: int | None = None
) -> dict[Place, str]:
    """In the order played."""
    query = verdicts.select().filter_by(review_id=review_id).offset(skip).limit(most)
    rows = connection.execute(query.order_by(verdicts.c.game, verdicts.c.event))
    return {(row.game, row.event): row.verdict for row in rows}


def verdict_at(connection: sa.Connection, review_id: str, place: Place) -> Verdict | None:
    if not all(0 <= index < 2**31 for index in place):
        return None
    query = sa.select(verdicts.c.verdict, verdicts.c.network).filter_by(review_id=review_id)
    row = connection.execute(query.filter_by(game=place[0], event=place[1])).first()
    return Verdict(*row) if row else None


def judged_places(connection: sa.Connection, review_id: str) -> set[Place]:
    query = sa.select(verdicts.c.game, verdicts.c.event).filter_by(review_id=review_id)
    return {(game, event) for game, event in connection.execute(query)}


def other_networks(connection: sa.Connection, review_id: str) -> dict[str, int]:
    """How many verdicts each network but the review's own has given."""
    query = sa.select(verdicts.c.network, sa.func.count()).filter_by(review_id=review_id)
    others = query.where(verdicts.c.network.is_not(None)).group_by(verdicts.c.network)
    return {row.network: row[1] for row in connection.execute(others)}


def save_verdicts(
    connection: sa.Connection,
    review: ReviewRow,
    network: str,
    new: Mapping[Place, str],
    rows: Sequence[DecisionRow],
) -> None:
    """In place of any earlier ones, with their counted decisions."""
    places = [{"review_id": review.id, "game": game, "event": event} for game, event in new]
    if not places:
        return
    for table in verdicts, decisions.decisions:
        same = (table.c[name] == sa.bindparam(name) for name in places[0])
        connection.execute(table.delete().where(*same), places)
    other = None if network == review.network else network
    connection.execute(
        verdicts.insert().values(network=other),
        [place | {"verdict": text} for place, text in zip(places, new.values(), strict=True)],
    )
    decisions.add(connection, review.id, rows)


def save_summary(connection: sa.Connection, review_id: str, summary: str) -> None:
    connection.execute(reviews.update().filter_by(id=review_id).values(summary=summary))
    decisions.tally(connection, review_id)


def save_result(connection: sa.Connection, review_id: str, result: Result) -> None:
    connection.execute(reviews.update().filter_by(id=review_id).values(_result_columns(result)))


def begin_again(connection: sa.Connection, review_id: str, plies: int, network: str | None) -> None:
    fresh = reviews.update().filter_by(id=review_id)
    connection.execute(fresh.values(plies=plies, network=network, summary=None))
    for table in verdicts, decisions.decisions, decisions.tallies:
        connection.execute(table.delete().filter_by(review_id=review_id))


def remove(connection: sa.Connection, owner: str, review_ids: Collection[str]) -> None:
    removal = reviews.delete().filter_by(owner=owner).where(reviews.c.id.in_(review_ids))
    keys = set(connection.scalars(removal.returning(reviews.c.key)))
    studied = {match.key for match in practice.matches(connection, owner, keys)}
    trails.forget(connection, owner, keys - studied)


def _newest_first(owner: str) -> sa.Select[Any]:
    return _LISTED.filter_by(owner=owner).order_by(reviews.c.created.desc(), reviews.c.id.desc())


def _result_columns(result: Result) -> dict[str, object]:
    length, (white, black), winner = result
    return {"length": length, "white_score": white, "black_score": black, "winner": winner}


def _rows(connection: sa.Connection, query: sa.Select[Any]) -> list[ReviewRow]:
    found = []
    for row in connection.execute(query).mappings():
        values = dict(row)
        values["players"] = ByColor(values.pop("white"), values.pop("black"))
        values["color"] = values["color"] and Color(values["color"])
        length, winner = values.pop("length"), values.pop("winner")
        score = ByColor(values.pop("white_score"), values.pop("black_score"))
        if score.white is not None:
            values["result"] = Result(length, score, winner and Color(winner))
        found.append(ReviewRow(**values))
    return found
