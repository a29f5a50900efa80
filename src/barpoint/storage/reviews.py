"""Reviews: a copy of the match, and a verdict on each of its moments as the engine gets to it."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from barpoint.rules import ByColor, Color
from barpoint.storage.database import insert, metadata
from barpoint.storage.players import players

Place = tuple[int, int]

reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), sa.ForeignKey(players.c.id), nullable=False),
    sa.Column("key", sa.String(64), nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("white", sa.Text, nullable=False),
    sa.Column("black", sa.Text, nullable=False),
    sa.Column("color", sa.String(8)),
    sa.Column("match_id", sa.String(32)),
    sa.Column("played_on", sa.Text, nullable=False),
    sa.Column("moments", sa.Integer, nullable=False),
    sa.Column("plies", sa.Integer, nullable=False),
    sa.Column("network", sa.String(64)),
    sa.Column("summary", sa.Text),
    sa.Column("record", sa.Text, nullable=False),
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
)

_LISTED = sa.select(*(column for column in reviews.c if column.name != "record"))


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


def add(connection: sa.Connection, review: ReviewRow, record: str) -> ReviewRow:
    """Return the owner's review of this match, which is the earlier one if there is one."""
    values = {name: value for name, value in vars(review).items() if name != "players"}
    values |= {"white": review.players.white, "black": review.players.black, "record": record}
    known = {
        name: sa.func.coalesce(reviews.c[name], sa.literal(values[name], sa.String))
        for name in ("color", "match_id")
    }
    statement = insert(connection, reviews).values(values)
    connection.execute(statement.on_conflict_do_update(index_elements=["owner", "key"], set_=known))
    return _rows(connection, reviews.c.owner == review.owner, reviews.c.key == review.key)[0]


def find(connection: sa.Connection, owner: str, review_id: str) -> ReviewRow | None:
    return next(iter(_rows(connection, reviews.c.owner == owner, reviews.c.id == review_id)), None)


def owned(connection: sa.Connection, owner: str) -> list[ReviewRow]:
    """Newest first."""
    return _rows(connection, reviews.c.owner == owner)


def finished(connection: sa.Connection, owner: str) -> list[ReviewRow]:
    """Newest first."""
    return _rows(connection, reviews.c.owner == owner, reviews.c.summary.is_not(None))


def record_of(connection: sa.Connection, review_id: str) -> str | None:
    record: str | None = connection.scalar(sa.select(reviews.c.record).filter_by(id=review_id))
    return record


def verdicts_of(connection: sa.Connection, review_id: str) -> dict[Place, str]:
    rows = connection.execute(verdicts.select().where(verdicts.c.review_id == review_id))
    return {(row.game, row.event): row.verdict for row in rows}


def verdict_at(connection: sa.Connection, review_id: str, place: Place) -> str | None:
    query = sa.select(verdicts.c.verdict).filter_by(game=place[0], event=place[1])
    verdict: str | None = connection.scalar(query.filter_by(review_id=review_id))
    return verdict


def count_verdicts(connection: sa.Connection, review_id: str) -> int:
    query = sa.select(sa.func.count()).where(verdicts.c.review_id == review_id)
    return connection.scalar(query) or 0


def save_verdicts(connection: sa.Connection, review: ReviewRow, new: Mapping[Place, str]) -> bool:
    """False, saving nothing, if the review was removed or begun again in the meantime."""
    same = reviews.update().filter_by(id=review.id, plies=review.plies, network=review.network)
    # The update changes nothing, but holds the row until the verdicts are in.
    if not connection.execute(same.values(plies=review.plies)).rowcount:
        return False
    statement = insert(connection, verdicts)
    connection.execute(
        statement.on_conflict_do_update(
            index_elements=["review_id", "game", "event"],
            set_={"verdict": statement.excluded.verdict},
        ),
        [
            {"review_id": review.id, "game": game, "event": event, "verdict": verdict}
            for (game, event), verdict in new.items()
        ],
    )
    return True


def save_summary(connection: sa.Connection, review: ReviewRow, summary: str) -> None:
    same = reviews.update().filter_by(id=review.id, plies=review.plies, network=review.network)
    connection.execute(same.values(summary=summary))


def begin_again(connection: sa.Connection, review_id: str, plies: int, network: str | None) -> None:
    fresh = reviews.update().filter_by(id=review_id)
    connection.execute(fresh.values(plies=plies, network=network, summary=None))
    connection.execute(verdicts.delete().filter_by(review_id=review_id))


def set_color(connection: sa.Connection, owner: str, review_id: str, color: Color | None) -> None:
    connection.execute(reviews.update().filter_by(owner=owner, id=review_id).values(color=color))


def remove(connection: sa.Connection, owner: str, review_id: str) -> None:
    connection.execute(reviews.delete().filter_by(owner=owner, id=review_id))


def _rows(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[ReviewRow]:
    found = []
    query = _LISTED.where(*conditions).order_by(reviews.c.created.desc())
    for row in connection.execute(query).mappings():
        values = dict(row)
        values["players"] = ByColor(values.pop("white"), values.pop("black"))
        values["color"] = values["color"] and Color(values["color"])
        found.append(ReviewRow(**values))
    return found
