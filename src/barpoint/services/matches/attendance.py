"""Who is connected to a match, through this process and through others."""

from collections.abc import Iterable

from barpoint.rules import Color
from barpoint.services.matches.journal import Attending


class Attendance:
    def __init__(self, now: int) -> None:
        self.connected: list[Color] = []
        self.watchers = 0
        self.elsewhere: dict[str, Attending] = {}
        """By process."""
        self._gone_since = dict.fromkeys(Color, now)

    def recount(self, here: Attending, now: int) -> None:
        reports: Iterable[Attending] = [here, *self.elsewhere.values()]
        for color in self.connected:
            self._gone_since[color] = now
        self.connected = [c for c in Color if any(c in report.colors for report in reports)]
        self.watchers = sum(report.watchers for report in reports)

    def absence(self, color: Color, now: int) -> int | None:
        """For how many milliseconds of uptime a player has been gone; None if connected."""
        return None if color in self.connected else max(0, now - self._gone_since[color])
