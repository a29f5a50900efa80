"""An event's standings and results as CSV, and its matches as a zip."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence

from barpoint.competition.standings import TIE_BREAKS
from barpoint.services.events.overview import Overview
from barpoint.services.rounds import Event
from barpoint.sheets import csv_line
from barpoint.storage.events import PairingRow


def standings_csv(overview: Overview) -> bytes:
    event = overview.event
    header = ["place", "name", "wins", "losses", *TIE_BREAKS[event.terms.system], "withdrawn"]
    rows = [
        [place, _text(event, number), wins, losses, *breaks, int(event.entrants[number].withdrawn)]
        for place, number, wins, losses, breaks in overview.standings
    ]
    return _csv(header, rows)


def results_csv(event: Event) -> bytes:
    def cells(row: PairingRow) -> list[object]:
        names = [_text(event, number) for number in (row.white, row.black, row.winner)]
        score = row.white_score, row.black_score
        return [row.round, row.number, *names, *score, _decision(event, row), row.match_id]

    header = ["round", "number", "white", "black", "winner"]
    header += ["white_score", "black_score", "decision", "match"]
    return _csv(header, [cells(row) for row in event.pairings.values() if row.decision])


def match_name(event: Event, row: PairingRow) -> str:
    """Safe as a file's name on any system."""
    names = " ".join(event.entrants[number].name or "" for number in row.pairing.entrants)
    return "-".join([f"round{row.round:02}", f"{row.number:02}", *re.findall(r"\w+", names)])


def zipped(texts: Mapping[str, str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
    return content.getvalue()


def _decision(event: Event, row: PairingRow) -> str | None:
    """After a concession, a loss on time or a claim, the winner may have the lower score."""
    most = max(row.white_score or 0, row.black_score or 0)
    return "ended_early" if row.decision == "played" and most < event.terms.length else row.decision


def _text(event: Event, number: int | None) -> str:
    """Without the apostrophe, a spreadsheet makes a number of "007" and a date of "3/4"."""
    if number is None:
        return ""
    name = event.entrants[number].name or f"Deleted player {number}"
    is_plain = name[:1].isalpha() and name.upper() not in ("TRUE", "FALSE")
    return name if is_plain else f"'{name}"


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    # Without the mark, Excel reads Turkish names in the system's old code page.
    return "".join(map(csv_line, [header, *rows])).encode("utf-8-sig")
