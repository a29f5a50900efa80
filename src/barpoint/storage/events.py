"""Events, who has entered them, and the pairings made so far."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa

from barpoint.competition.values import Decision, Pairing, Slot
from barpoint.storage.database import metadata
from barpoint.storage.matches import matches
from barpoint.storage.players import players

# "open": taking entries. "stopped": by the organiser, before its end.
Status = Literal["open", "running", "stopped", "finished"]
UNFINISHED: tuple[Status, ...] = ("open", "running")

events = sa.Table(
    "events",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("organiser", sa.String(64), sa.ForeignKey(players.c.id), nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("terms", sa.Text, nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("status", sa.String(16), nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
)


def _event_key() -> sa.Column[str]:
    event = sa.ForeignKey(events.c.id, ondelete="CASCADE")
    return sa.Column("event", sa.String(32), event, primary_key=True)


entrants = sa.Table(
    "entrants",
    metadata,
    _event_key(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("player", sa.String(64), sa.ForeignKey(players.c.id)),
    sa.Column("lot", sa.Integer, nullable=False),
    sa.Column("withdrawn", sa.Boolean, nullable=False),
    sa.UniqueConstraint("player", "event", name="entered_once"),
)

pairings = sa.Table(
    "pairings",
    metadata,
    _event_key(),
    sa.Column("round", sa.Integer, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("white", sa.Integer),
    sa.Column("black", sa.Integer),
    sa.Column("decision", sa.String(16)),
    sa.Column("winner", sa.Integer),
    sa.Column("match_id", sa.String(32), sa.ForeignKey(matches.c.id), index=True),
    sa.Column("white_score", sa.Integer),
    sa.Column("black_score", sa.Integer),
    sa.Column("white_came", sa.Boolean, nullable=False),
    sa.Column("black_came", sa.Boolean, nullable=False),
)


class EventRow(NamedTuple):
    id: str
    organiser: str
    name: str
    terms: str
    created: int
    status: Status = "open"
    revision: int = 1
    """It rises with every change to the event."""


class Entrant(NamedTuple):
    number: int
    name: str | None
    """None once the account is deleted."""
    player: str | None
    """None for one who has no device."""
    lot: int
    """Random: the draw is in this order."""
    withdrawn: bool = False


class PairingRow(NamedTuple):
    round: int
    number: int
    white: int | None
    black: int | None
    decision: Decision | None
    winner: int | None
    match_id: str | None = None
    white_score: int | None = None
    black_score: int | None = None
    white_came: bool = False
    """To the match on this server."""
    black_came: bool = False

    @property
    def pairing(self) -> Pairing:
        return Pairing._make(self[: len(Pairing._fields)])

    @property
    def is_under_way(self) -> bool:
        return not self.decision and self.white_score is not None


class Summons(NamedTuple):
    event_id: str
    event_name: str
    match_id: str
    opponent: str | None
    came: bool


def create(connection: sa.Connection, event: EventRow) -> None:
    connection.execute(events.insert(), event._asdict())


def find(connection: sa.Connection, event_id: str) -> EventRow | None:
    row = connection.execute(events.select().filter_by(id=event_id)).first()
    return EventRow(*row) if row else None


def revise(connection: sa.Connection, event_id: str, **columns: str) -> None:
    revised = events.update().filter_by(id=event_id)
    connection.execute(revised.values(revision=events.c.revision + 1, **columns))


def delete(connection: sa.Connection, event_id: str) -> None:
    connection.execute(events.delete().filter_by(id=event_id))


def of_player(connection: sa.Connection, player: str, limit: int | None) -> list[EventRow]:
    """Those organised or entered: the unfinished first, and then the newest."""
    entered = sa.select(entrants.c.event).filter_by(player=player)
    organised = sa.select(events.c.id).filter_by(organiser=player)
    query = events.select().where(events.c.id.in_(entered.union(organised)))
    query = query.order_by(events.c.status.not_in(UNFINISHED), events.c.created.desc())
    return [EventRow(*row) for row in connection.execute(query.limit(limit))]


def count_unfinished(connection: sa.Connection, organiser: str) -> int:
    query = sa.select(sa.func.count()).select_from(events).filter_by(organiser=organiser)
    return connection.scalar(query.where(events.c.status.in_(UNFINISHED))) or 0


def entrants_of(connection: sa.Connection, event_id: str) -> dict[int, Entrant]:
    query = sa.select(*entrants.c[Entrant._fields]).filter_by(event=event_id).order_by("number")
    return {row.number: Entrant(*row) for row in connection.execute(query)}


def enter(connection: sa.Connection, event_id: str, entrant: Entrant) -> None:
    connection.execute(entrants.insert(), {"event": event_id, **entrant._asdict()})


def change_entrant(connection: sa.Connection, event_id: str, entrant: Entrant) -> None:
    changed = entrants.update().filter_by(event=event_id, number=entrant.number)
    connection.execute(changed.values(entrant._asdict()))


def remove_entrant(connection: sa.Connection, event_id: str, number: int) -> None:
    connection.execute(entrants.delete().filter_by(event=event_id, number=number))


def pairings_of(connection: sa.Connection, event_id: str) -> dict[Slot, PairingRow]:
    query = sa.select(*pairings.c[PairingRow._fields]).filter_by(event=event_id)
    rows = connection.execute(query.order_by("round", "number"))
    return {(row[0], row[1]): PairingRow(*row) for row in rows}


def awaiting(connection: sa.Connection, match_id: str) -> PairingRow | None:
    """The pairing that this match is to decide."""
    query = sa.select(*pairings.c[PairingRow._fields]).filter_by(match_id=match_id, decision=None)
    row = connection.execute(query).first()
    return PairingRow(*row) if row else None


def replace_pairings(
    connection: sa.Connection, event_id: str, old: Collection[Slot], new: Sequence[PairingRow]
) -> None:
    if old:
        slots = sa.tuple_(pairings.c.round, pairings.c.number).in_(old)
        connection.execute(pairings.delete().filter_by(event=event_id).where(slots))
    if new:
        connection.execute(pairings.insert(), [{"event": event_id, **row._asdict()} for row in new])


def unwanted_matches(connection: sa.Connection) -> list[str]:
    """Those made for an event that are not over, and that no pairing waits for any more."""
    query = sa.select(matches.c.id).where(
        matches.c.status.in_(["seeding", "playing"]),
        matches.c.event.is_not(None),
        ~sa.exists().where(pairings.c.match_id == matches.c.id),
    )
    return list(connection.scalars(query))


def statuses_entered(connection: sa.Connection, player: str) -> set[Status]:
    """Of the events in which the player has not withdrawn."""
    query = sa.select(events.c.status).join(entrants).filter_by(player=player, withdrawn=False)
    return set(connection.scalars(query.distinct()))


def summonses(connection: sa.Connection, player: str) -> list[Summons]:
    """The event matches that a player has still to finish, those not yet come to first."""
    own, other = entrants.alias(), entrants.alias()
    sides = pairings.c.white, pairings.c.black
    came = sa.case((own.c.number == sides[0], pairings.c.white_came), else_=pairings.c.black_came)
    query = (
        sa.select(events.c.id, events.c.name, pairings.c.match_id, other.c.name, came)
        .join_from(own, events)
        .join(pairings, (pairings.c.event == events.c.id) & own.c.number.in_(sides))
        .join(other, (other.c.event == events.c.id) & other.c.number.in_(sides))
        .where(own.c.player == player, other.c.number != own.c.number)
        .where(events.c.status == "running", pairings.c.decision.is_(None))
        .where(pairings.c.match_id.is_not(None))
    )
    return [Summons(*row) for row in connection.execute(query.order_by(came, pairings.c.round))]
