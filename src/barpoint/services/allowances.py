"""Limits of rate."""

import collections
import time


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._checked = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._checked) * self._per_second)
        self._checked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Allowances:
    """A token bucket for each of the addresses seen most recently."""

    _REMEMBERED = 50_000

    def __init__(self, per_second: float, burst: float) -> None:
        self._size = per_second, burst
        self._buckets: collections.OrderedDict[str, Allowance] = collections.OrderedDict()

    def take(self, address: str) -> bool:
        bucket = self._buckets.setdefault(address, Allowance(*self._size))
        self._buckets.move_to_end(address)
        if len(self._buckets) > self._REMEMBERED:
            self._buckets.popitem(last=False)
        return bucket.take()
