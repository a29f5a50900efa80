"""The time of day, as it is stored."""

import time


def wall_time() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000
