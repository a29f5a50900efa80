"""Collections of positions, and the links that show them or a review to others.

Times are milliseconds since 1970.
"""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import insert, lock, metadata
from barpoint.storage.players import players
from barpoint.storage.reviews import reviews


def _part_of(name: str, whole: sa.Column[str], *, nullable: bool = True) -> sa.Column[str]:
    key = sa.ForeignKey(whole, ondelete="CASCADE")
    return sa.Column(name, sa.String(32), key, nullable=nullable, index=nullable)


collections = sa.Table(
    "collections",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), sa.ForeignKey(players.c.id), nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
)

positions = sa.Table(
    "kept_positions",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    _part_of("collection_id", collections.c.id, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("xgid", sa.Text, nullable=False),
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("tags", sa.Text, nullable=False),
    sa.Column("made", sa.Text),
    sa.Column("best", sa.Text),
    sa.Column("loss", sa.Double),
    sa.Column("too_good", sa.Boolean, nullable=False),
    sa.UniqueConstraint("collection_id", "xgid", name="once_in_a_collection"),
)

# Each points at one of three things, and goes when that does.
links = sa.Table(
    "shared_links",
    metadata,
    sa.Column("token", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), sa.ForeignKey(players.c.id), nullable=False, index=True),
    sa.Column("created", sa.BigInteger, nullable=False),
    _part_of("position_id", positions.c.id),
    _part_of("collection_id", collections.c.id),
    _part_of("review_id", reviews.c.id),
)


class Collection(NamedTuple):
    id: str
    name: str
    created: int
    size: int = 0


class Kept(NamedTuple):
    id: str
    xgid: str
    note: str = ""
    tags: str = ""
    """With a space between them."""
    made: str | None = None
    """These four are copied from the review that it was saved from, if any."""
    best: str | None = None
    loss: float | None = None
    too_good: bool = False
    """Whether that is why it is best not to double."""


class Link(NamedTuple):
    token: str
    owner: str
    created: int
    position_id: str | None = None
    collection_id: str | None = None
    review_id: str | None = None


class Described(NamedTuple):
    """A link, with what tells it from others."""

    link: Link
    title: str
    """The name of its collection, or its review's players."""
    place: int | None
    """A position's in its collection, from 1."""
    played_on: str | None
    """A review's, as is the score."""
    white_score: int | None
    black_score: int | None


def lock_owner(connection: sa.Connection, owner: str) -> None:
    """Every change takes this first, so that a count holds until the transaction ends."""
    lock(connection, f"collections {owner}")


def owned(connection: sa.Connection, owner: str, only: str | None = None) -> list[Collection]:
    """Newest first."""
    size = sa.select(sa.func.count()).where(positions.c.collection_id == collections.c.id)
    query = sa.select(*collections.c["id", "name", "created"], size.scalar_subquery())
    query = query.where(collections.c.owner == owner)
    if only:
        query = query.where(collections.c.id == only)
    rows = connection.execute(query.order_by(collections.c.created.desc(), collections.c.id))
    return [Collection._make(row) for row in rows]


def create(connection: sa.Connection, owner: str, new: Collection) -> None:
    row = {"id": new.id, "owner": owner, "name": new.name, "created": new.created}
    connection.execute(collections.insert(), row)


def rename(connection: sa.Connection, collection_id: str, name: str) -> None:
    connection.execute(collections.update().filter_by(id=collection_id), {"name": name})


def remove(connection: sa.Connection, collection_id: str) -> None:
    connection.execute(collections.delete().filter_by(id=collection_id))


def positions_in(
    connection: sa.Connection, collection_id: str, xgid: str | None = None
) -> list[Kept]:
    """In the order saved."""
    query = sa.select(*positions.c[Kept._fields]).filter_by(collection_id=collection_id)
    query = query.filter_by(xgid=xgid) if xgid else query
    return [Kept(*row) for row in connection.execute(query.order_by(positions.c.number))]


def find_position(connection: sa.Connection, owner: str, position_id: str) -> Kept | None:
    query = sa.select(*positions.c[Kept._fields]).join_from(positions, collections)
    query = query.where(collections.c.owner == owner, positions.c.id == position_id)
    row = connection.execute(query).first()
    return Kept(*row) if row else None


def tags_in(connection: sa.Connection, collection_id: str) -> list[str]:
    return _tags(connection, positions.c.collection_id == collection_id)


def tags_beside(connection: sa.Connection, position_id: str) -> list[str]:
    """Those of the other positions in its collection."""
    own = positions.alias()
    holder = sa.select(own.c.collection_id).filter_by(id=position_id).scalar_subquery()
    return _tags(connection, positions.c.collection_id == holder, positions.c.id != position_id)


def _tags(connection: sa.Connection, *where: sa.ColumnElement[bool]) -> list[str]:
    joined = connection.scalars(sa.select(positions.c.tags).where(*where))
    return sorted({tag for tags in joined for tag in tags.split()})


def add_positions(connection: sa.Connection, collection_id: str, new: Sequence[Kept]) -> None:
    """After the others. One that is there already is left as it is."""
    last = sa.select(sa.func.max(positions.c.number)).filter_by(collection_id=collection_id)
    numbered = enumerate(new, (connection.scalar(last) or 0) + 1)
    rows = [kept._asdict() | {"collection_id": collection_id, "number": n} for n, kept in numbered]
    if rows:
        connection.execute(insert(connection, positions).on_conflict_do_nothing(), rows)


def change_position(connection: sa.Connection, kept: Kept) -> None:
    connection.execute(positions.update().filter_by(id=kept.id), kept._asdict())


def remove_position(connection: sa.Connection, position_id: str) -> None:
    connection.execute(positions.delete().filter_by(id=position_id))


def find_link(connection: sa.Connection, token: str) -> Link | None:
    row = connection.execute(links.select().filter_by(token=token)).first()
    return Link(*row) if row else None


def links_of(connection: sa.Connection, owner: str) -> list[Described]:
    """Newest first."""
    holder = sa.func.coalesce(links.c.collection_id, positions.c.collection_id)
    title = sa.func.coalesce(collections.c.name, reviews.c.white + " \u2013 " + reviews.c.black)
    other = positions.alias()
    before = (
        other.c.collection_id == positions.c.collection_id,
        other.c.number <= positions.c.number,
    )
    place = sa.func.nullif(
        sa.select(sa.func.count()).select_from(other).where(*before).scalar_subquery(), 0
    )
    about = title, place, *reviews.c["played_on", "white_score", "black_score"]
    query = sa.select(links, *about).select_from(
        links.outerjoin(positions, positions.c.id == links.c.position_id)
        .outerjoin(collections, collections.c.id == holder)
        .outerjoin(reviews, reviews.c.id == links.c.review_id)
    )
    query = query.where(links.c.owner == owner).order_by(links.c.created.desc(), links.c.token)
    return [
        Described(Link(*row[: -len(about)]), *row[-len(about) :])
        for row in connection.execute(query)
    ]


def add_link(connection: sa.Connection, link: Link) -> None:
    connection.execute(links.insert(), link._asdict())


def remove_link(connection: sa.Connection, owner: str, token: str) -> bool:
    return connection.execute(links.delete().filter_by(owner=owner, token=token)).rowcount > 0


def move_links(connection: sa.Connection, old_review: str, new_review: str) -> None:
    connection.execute(links.update().filter_by(review_id=old_review).values(review_id=new_review))
