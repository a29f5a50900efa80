"""An event as one player is shown it."""

from barpoint.competition.standings import TIE_BREAKS
from barpoint.rules import Color
from barpoint.server.protocol.events import EventView
from barpoint.server.views import Fields
from barpoint.services.events.service import PairingRow, SeenEvent
from barpoint.services.rounds import Event


def event_view(seen: SeenEvent, round_: int | None = None) -> EventView:
    """With `round_`, a table's other rounds show only what is being played. 0 is the current."""
    overview, event = seen.overview, seen.overview.event
    rows = overview.pairings
    if round_ is not None and event.terms.system != "knockout":
        wanted = round_ or overview.round
        rows = [row for row in rows if row.round == wanted or _is_open(event, row)]
    return EventView.model_validate(
        {
            **event.row._asdict(),
            "terms": event.terms.model_dump(),
            "rounds": overview.rounds,
            "round": overview.round,
            "entrants": [
                each._asdict()
                | {
                    "name": each.name or "",
                    "has_device": each.player is not None,
                    "suspended": each.player in seen.suspended,
                }
                for each in event.entrants.values()
            ],
            "pairings": [_pairing(event, row) for row in rows],
            "tie_breaks": TIE_BREAKS[event.terms.system],
            "standings": [standing._asdict() for standing in overview.standings],
            "matches_played": len(event.played),
            "you": seen.you,
            "organising": seen.organising,
        }
    )


def _is_open(event: Event, row: PairingRow) -> bool:
    return not row.decision and (row.round, row.number) in event.pairings


def _pairing(event: Event, row: PairingRow) -> Fields:
    status = "decided" if row.decision else "foreseen"
    if _is_open(event, row):
        status = "playing" if row.is_under_way else "ready"
    came = {Color.WHITE: row.white_came, Color.BLACK: row.black_came}
    score = {"white": row.white_score, "black": row.black_score}
    return row._asdict() | {
        "status": status,
        "score": None if row.white_score is None else score,
        "awaited": [
            side for side in Color if status == "ready" and row.match_id and not came[side]
        ],
    }
