"""The time of day, as it is stored."""

import time
from datetime import UTC, datetime


def wall_time() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
