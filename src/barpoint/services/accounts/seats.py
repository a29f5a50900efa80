"""Changing who holds a player's seats, and under what name, in all of their matches at once.

Each change is appended to the match's log. A process that has the match in memory therefore
cannot add a move without first learning of it, and no move has to ask.
"""

import collections
import json
from collections.abc import Callable
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.match import log
from barpoint.match.records import name_of
from barpoint.rules import Color
from barpoint.services.accounts import reviews
from barpoint.services.matches.keeping import Summary
from barpoint.services.players import seat_for
from barpoint.storage import matches, review_changes, seat_changes
from barpoint.storage.seat_changes import HeldMatch


class _Reseated(NamedTuple):
    match_id: str
    color: Color
    before: log.Seat
    after: log.Seat
    opponent: str | None


def hand_over(connection: sa.Connection, guest: str, account: str) -> None:
    """A finished match keeps the name that it was played under."""
    own_seat = seat_for(connection, account, "")

    def change(match: HeldMatch, seat: log.Seat, opponent: str | None) -> log.Seat:
        if match.mode == "online" and opponent == account:
            return log.Seat(name=seat.name)  # nobody is their own opponent
        if match.mode == "online" and match.status != "finished":
            return own_seat
        return seat.model_copy(update={"player": account})

    seat_changes.list_shared(connection, guest, account)
    _reseat(connection, guest, change)


def rename(connection: sa.Connection, account: str, name: str) -> None:
    def change(_: HeldMatch, seat: log.Seat, __: str | None) -> log.Seat:
        return seat.model_copy(update={"name": name}) if seat.account else seat

    _rewrite_past(connection, account, _reseat(connection, account, change))


def erase(connection: sa.Connection, account: str) -> None:
    """Online matches stay, without the name. The others were nobody else's, and go."""
    seat_changes.remove_private(connection, account)
    nameless = log.Seat(player=account)
    _rewrite_past(connection, account, _reseat(connection, account, lambda *_: nameless))


def _reseat(
    connection: sa.Connection,
    player: str,
    change: Callable[[HeldMatch, log.Seat, str | None], log.Seat],
) -> list[_Reseated]:
    """`change` is given a seat and its opponent. A round changes one seat of each match."""
    done: list[_Reseated] = []
    while True:
        wanted, rows, changes = {}, [], {}
        for match in seat_changes.held(connection, player):
            summary = Summary.model_validate_json(match.summary)
            for color in log.colors_of(summary.seats, player)[:1]:
                before, other = summary.seats[color], summary.seats.get(color.opponent)
                opponent = other.player if other else None
                if (after := change(match, before, opponent)) != before:
                    summary.seats[color] = after
                    wanted[match.id] = _Reseated(match.id, color, before, after, opponent)
                    rows.append(
                        match.next_row(log.Seated(color=color, seat=after).model_dump_json())
                    )
                    text = summary.model_dump_json()
                    changes[match.id] = seat_changes.Change(match.id, color, after.player, text)
        if not rows:
            return done
        # Where another process has just added a move, the next round tries again.
        appended = matches.append(connection, rows)
        seat_changes.store(connection, [changes[match_id] for match_id in appended])
        done += [wanted[match_id] for match_id in appended]


def _rewrite_past(connection: sa.Connection, player: str, reseated: list[_Reseated]) -> None:
    """So that the earlier name is stored nowhere."""
    by_match = {each.match_id: each for each in reseated}

    def edit(match_id: str, text: str) -> str:
        """Of a set-up, a checkpoint or a `Seated`, in whichever version it was stored."""
        if not (change := by_match.get(match_id)):
            return text
        stored = json.loads(text)
        seats = stored.get("seats") or {stored["color"]: stored["seat"]}
        seats.get(change.color, {})["name"] = change.after.name
        return json.dumps(stored, ensure_ascii=False, separators=(",", ":"))

    seat_changes.rewrite(connection, player, edit)
    for match_id, owner, review_id in review_changes.of_matches(connection, player):
        if change := by_match.get(match_id):
            name = name_of(change.after, change.color)
            reviews.rename(connection, owner, review_id, change.color, name)
    names_by_opponent = collections.defaultdict[str, set[str]](set)
    for each in reseated:
        if each.opponent:
            names_by_opponent[each.opponent].add(each.before.name)
    for opponent, names in names_by_opponent.items():
        reviews.rename_in_figures(connection, opponent, names, reseated[0].after)
