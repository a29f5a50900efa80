"""A match clock: a reserve for each player, and a free delay each turn that never accumulates."""

from dataclasses import dataclass

from barpoint.rules import ByColor, Color
from barpoint.server.protocol.match import ClockSetting, ClockView
from barpoint.server.views import tally


@dataclass(frozen=True, slots=True)
class Clock:
    """In milliseconds of uptime, as it stood at `since`."""

    setting: ClockSetting
    reserve: ByColor[int]
    running: Color | None = None
    delay: int = 0
    since: int = 0

    @staticmethod
    def wound(setting: ClockSetting, length: int) -> "Clock":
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
        free = 1000 * self.setting.delay if delay and color else 0
        return Clock(self.setting, self.at(now).reserve, color, free, now)

    def out_of_time(self, now: int) -> Color | None:
        return self.running if self.running and not self.at(now).reserve[self.running] else None

    def view(self, now: int) -> ClockView:
        clock = self.at(now)
        return ClockView(
            setting=self.setting,
            reserve=tally(clock.reserve),
            running=self.running,
            delay=clock.delay,
        )
