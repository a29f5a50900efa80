"""A match's log as the record that exports and reviews start from."""

from datetime import UTC, datetime

import sqlalchemy as sa

from barpoint.formats import GameRecord, MatchInfo, MatchRecord
from barpoint.rules import Action, ByColor, Color
from barpoint.services.matches import journal, log

_LEVEL_NAMES = {1: "Easy", 2: "Medium", 3: "Hard", 4: "Expert", 5: "Master"}


def read_record(connection: sa.Connection, match_id: str) -> MatchRecord:
    found = journal.load(connection, match_id)
    assert found
    state, rows = found
    games = [(state.game, list[Action]())]
    for row in rows:
        entry = log.read_entry(row.entry)
        if isinstance(entry, log.Move):
            games[-1][1].append(state.action(entry))
        state = state.apply(entry, row.uptime)
        if isinstance(entry, log.NextGame):
            games.append((state.game, []))
    result = state.result
    was_given_up = result is not None and result.ending in ("conceded", "timeout", "claimed")
    date = datetime.fromtimestamp(rows[0].at / 1000, UTC).date().isoformat() if rows else ""
    return MatchRecord(
        players=ByColor(*(_name(state.seats.get(color), color) for color in Color)),
        length=state.match.length,
        rules=state.match.rules,
        games=tuple(
            GameRecord(start, tuple(actions)) for start, actions in games if actions or start.opened
        ),
        info=MatchInfo(site="barpoint", date=date),
        conceded_by=result.winner.opponent if result and result.winner and was_given_up else None,
        help_used=ByColor(*(color in state.helped for color in Color)),
        dice_proof=state.proof,
    )


def _name(seat: log.Seat | None, color: Color) -> str:
    if seat and seat.level:
        return f"barpoint {_LEVEL_NAMES[seat.level]}"
    return seat.name if seat and seat.name else color.title()
