"""A match clock: a reserve for each player, and a free delay each turn that never accumulates."""

from typing import NamedTuple

from barpoint.match.log import TimeControl
from barpoint.rules import ByColor, Color


class Clock(NamedTuple):
    """In milliseconds of uptime, as it stood at `since`."""

    setting: TimeControl
    reserve: ByColor[int]
    running: Color | None = None
    delay: int = 0
    since: int = 0

    @staticmethod
    def wound(setting: TimeControl, length: int) -> "Clock":
        reserve = 1000 * setting.reserve * length
        return Clock(setting, ByColor(reserve, reserve))

    def at(self, now: int) -> "Clock":
        if self.running is None or now <= self.since:
            return self
        free = min(self.delay, now - self.since)
        left = max(0, self.reserve[self.running] - (now - self.since - free))
        reserve = self.reserve.replace(self.running, left)
        return Clock(self.setting, reserve, self.running, self.delay - free, now)

    def passed_to(self, color: Color | None, now: int, *, delay: bool = True) -> "Clock":
        if color is self.running:
            return self
        reserve = self.at(now).reserve
        if color is None:
            return Clock(self.setting, reserve)
        return Clock(self.setting, reserve, color, 1000 * self.setting.delay if delay else 0, now)

    @property
    def deadline(self) -> int | None:
        """When the running side's time is up."""
        return self.since + self.delay + self.reserve[self.running] if self.running else None

    def out_of_time(self, now: int) -> Color | None:
        deadline = self.deadline
        return self.running if deadline is not None and now >= deadline else None
