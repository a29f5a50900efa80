"""Matches that wait for somebody: in the lobby, and in one player's inbox."""

import contextlib
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.match import log, seating
from barpoint.rules import Color
from barpoint.services.errors import Refusal, StorageError
from barpoint.services.matches.keeping import Summary
from barpoint.services.matches.lobby import Lobby
from barpoint.services.players import PlayerId
from barpoint.services.times import wall_time
from barpoint.storage import accounts, deadlines, ladder, matches, postings, ratings
from barpoint.storage.database import Database
from barpoint.storage.deadlines import Deadline

MOST_LISTED = 50
MOST_RESULTS = 10
# Milliseconds. A hidden page asks for its inbox once a minute.
ATTENDED_FOR = 90_000
_BETWEEN_TOUCHES = 20_000
LIVE_FOR = 10 * 60_000


class Notice(NamedTuple):
    id: str
    status: str
    setup: log.Setup
    summary: Summary
    ratings: dict[Color, float]
    """Of the accounts among its players."""


class Board(NamedTuple):
    challenges: list[Notice]
    live: list[Notice]


class Inbox(NamedTuple):
    challenges: list[Notice]
    """To this player, by name."""
    accepted: list[Notice]
    """Live matches that begin once both players are there."""
    correspondence: list[tuple[Notice, Deadline]]
    ended: list[tuple[Notice, log.Result]]
    """Correspondence matches."""
    is_waiting: bool
    """A challenge of the player's own has no answer yet."""


class Stakes(NamedTuple):
    ratings: dict[Color, float]
    """After the match, if it has been rated, and otherwise today's."""
    changes: dict[Color, float]
    due: int | None
    addressee: str | None
    """Their name, which is empty once the account is deleted."""
    is_addressee: bool


class Noticeboard:
    def __init__(self, database: Database, lobby: Lobby) -> None:
        self._database, self._lobby = database, lobby

    async def board(self) -> Board:
        def read(connection: sa.Connection) -> Board:
            now = wall_time()
            offered = postings.open_challenges(connection, now - ATTENDED_FOR, MOST_LISTED)
            live = postings.under_way(connection, now - LIVE_FOR, MOST_LISTED)
            return Board(
                challenges=_notices(connection, [each.match_id for each in offered]),
                live=_notices(connection, [each.match_id for each in live]),
            )

        return await self._database.read(read)

    async def inbox(self, player: PlayerId) -> Inbox:
        """Asking also shows that the player is about, which keeps their challenges listed."""
        now = wall_time()

        def read(connection: sa.Connection) -> tuple[Inbox, list[str]]:
            received = postings.addressed_to(connection, player, MOST_LISTED)
            challenges = _notices(connection, [each.match_id for each in received])
            if not (ids := postings.of_player(connection, player)):
                return Inbox(challenges, [], [], [], is_waiting=False), []
            own = postings.not_begun(connection, ids)
            waiting = [each for each in own if each.status == "inviting"]
            accepted = _notices(connection, [p.match_id for p in own if p.status == "seeding"])
            due = {each.match_id: each for each in deadlines.unfinished(connection, ids)}
            inbox = Inbox(
                challenges=challenges,
                accepted=[each for each in accepted if not (each.setup.days or each.setup.quick)],
                correspondence=[(each, due[each.id]) for each in _notices(connection, list(due))],
                ended=_ended(connection, ids),
                is_waiting=bool(waiting),
            )
            needs_host = (p for p in waiting if not p.addressee and p.match_id not in due)
            return inbox, [p.match_id for p in needs_host if now - p.seen > _BETWEEN_TOUCHES]

        inbox, fading = await self._database.read(read)
        if fading:
            with contextlib.suppress(StorageError):
                await self._database.write(lambda c: postings.touch(c, fading, now))
        return inbox

    async def stakes(self, player: PlayerId, match_id: str) -> Stakes:
        seats = (await self._lobby.room(match_id, player)).state.seats

        def read(connection: sa.Connection) -> Stakes:
            moved = ladder.changes_in(connection, match_id)
            rated = {color: moved[s.player] for color, s in seats.items() if s.player in moved}
            today = _by_color(seats, _points(connection, list(seats.values())))
            deadline = deadlines.find(connection, match_id)
            addressee = postings.addressee_of(connection, match_id)
            account = accounts.of_player(connection, addressee) if addressee else None
            return Stakes(
                ratings=today | {color: points for color, (_, points) in rated.items()},
                changes={color: change for color, (change, _) in rated.items()},
                due=deadline.due if deadline else None,
                addressee=addressee and (account.name if account else ""),
                is_addressee=addressee == player,
            )

        return await self._database.read(read)

    async def decline(self, player: PlayerId, match_id: str) -> None:
        room = await self._lobby.room(match_id, player)
        if await self._database.read(lambda c: postings.addressee_of(c, match_id)) != player:
            raise Refusal("not_found", "There is no such challenge to you.")
        await room.commit(seating.declining)


def _ended(connection: sa.Connection, ids: list[str]) -> list[tuple[Notice, log.Result]]:
    results = {
        match_id: log.Result.model_validate({"winner": winner, "ending": ending})
        for match_id, (winner, ending) in deadlines.ended(connection, ids, MOST_RESULTS).items()
    }
    return [(each, results[each.id]) for each in _notices(connection, list(results))]


def _notices(connection: sa.Connection, ids: list[str]) -> list[Notice]:
    """In the order of `ids`."""
    if not ids:
        return []
    rows = {row.id: row for row in matches.find(connection, ids) if row.version <= log.VERSION}
    summaries = {key: Summary.model_validate_json(rows[key].summary) for key in ids if key in rows}
    points = _points(connection, [s for each in summaries.values() for s in each.seats.values()])
    return [
        Notice(
            id=key,
            status=rows[key].status,
            setup=log.read_setup(rows[key].setup, rows[key].version),
            summary=summary,
            ratings=_by_color(summary.seats, points),
        )
        for key, summary in summaries.items()
    ]


def _points(connection: sa.Connection, seats: list[log.Seat]) -> dict[str, float]:
    ids = {seat.player for seat in seats if seat.account and seat.player}
    return {player: each.points for player, each in ratings.of_players(connection, ids).items()}


def _by_color(seats: dict[Color, log.Seat], points: dict[str, float]) -> dict[Color, float]:
    return {color: points[seat.player] for color, seat in seats.items() if seat.player in points}
