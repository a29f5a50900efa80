"""The time that match clocks and claims run on. See `barpoint.storage.uptime`."""

import asyncio

from barpoint.services.times import wall_time
from barpoint.storage import uptime
from barpoint.storage.database import Database

BEAT_SECONDS = 1
_LONGEST_GAP = 3_000
# After a refused commit: the beat's small write can succeed on a disk too full for the log.
_PAUSE = 10_000
_UNNOTICED_LOSS = 500


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._total = 0
        self._beaten = 0
        self._paused_until = 0
        self._lock = asyncio.Lock()
        self._lost: int | None = None
        self.is_stalled = False
        """Whether it lost time between the last two looks."""

    @property
    def is_beating(self) -> bool:
        return 0 <= wall_time() - self._beaten <= _LONGEST_GAP

    def now(self) -> int:
        gap = wall_time() - self._beaten
        running = 0 <= gap <= _LONGEST_GAP and self._beaten >= self._paused_until
        return self._total + gap if running else self._total

    def look(self, *, is_in_use: bool) -> bool:
        """Whether it has stalled or resumed since the last look. Unused, it stands by design."""
        before, self._lost = self._lost, wall_time() - self.now() if is_in_use else None
        loss = 0 if before is None or self._lost is None else self._lost - before
        was_stalled, self.is_stalled = self.is_stalled, loss > _UNNOTICED_LOSS
        return self.is_stalled != was_stalled

    def pause(self) -> None:
        self._paused_until = wall_time() + _PAUSE

    async def recall(self) -> None:
        """Take up the stored count. It only reads, so a match opens even when writes fail."""
        _, total = await self._database.read(uptime.last_beat)
        self._total = max(self._total, total)

    async def beat(self) -> None:
        async with self._lock:
            await self._beat()

    async def _beat(self) -> None:
        if self._beaten < self._paused_until:
            longest_gap = 0
        elif self.is_beating:
            longest_gap = _LONGEST_GAP
        else:
            # This process was away, so the time counts only if another one has kept the beat.
            longest_gap = 1200 * BEAT_SECONDS if self._database.is_postgresql else 0
        now = wall_time()
        self._total = await self._database.write(
            lambda connection: uptime.beat(connection, now, longest_gap), urgent=True
        )
        self._beaten = now
