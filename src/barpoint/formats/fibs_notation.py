"""Rolls and plays as FIBS writes them: on fixed points, so that one player counts upwards."""

import re

from barpoint.formats.limits import MAX_TEXT, MatchFileError
from barpoint.formats.replay.transcript import Unwritten
from barpoint.rules import BAR, Roll

_HOP = re.compile(r"(?:(2[0-5]|1?[0-9])|bar|b)[-/](?:(2[0-5]|1?[0-9])|off|o|home)\*?")
_MIDDLE = 12


def read_roll(text: str) -> Roll:
    if not (dice := re.fullmatch(r"([1-6])[ ,-]?([1-6])", text)):
        raise MatchFileError(f"{text[:20]!r} is not two dice.")
    return Roll(int(dice[1]), int(dice[2]))


def read_play(text: str) -> str | Unwritten:
    """In the usual notation, and the mover's own numbers."""
    if re.fullmatch(r"|can(?:'|’|no)t move\.?", text, re.I):
        return Unwritten.BLANK
    hops = []
    for word in text[:MAX_TEXT].lower().rstrip(" .").split():
        if not (hop := _HOP.fullmatch(word)) or not any(hop.groups()):
            raise MatchFileError(f"{word[:30]!r} is not a move like 13-8, bar-22 or 6-off.")
        hops.append([int(point) if point else None for point in hop.groups()])
    if hops and _counts_upwards(*hops[0]):
        hops = [[None if point is None else BAR - point for point in hop] for hop in hops]
    return " ".join(f"{source or 'bar'}/{target or 'off'}" for source, target in hops)


def _counts_upwards(source: int | None, target: int | None) -> bool:
    if source is None:
        return (target or 0) <= _MIDDLE
    return source > _MIDDLE if target is None else source < target
