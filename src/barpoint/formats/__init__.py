"""Position IDs, board drawings and match files."""

from barpoint.formats.drawing import draw
from barpoint.formats.files import MatchFormat, read_match, write_match
from barpoint.formats.ids import gnu_id, read_id, xgid
from barpoint.formats.limits import MAX_FILE_BYTES, MatchFileError, TooLargeError
from barpoint.formats.record import (
    Event,
    GameRecord,
    IllegalPlay,
    MatchInfo,
    MatchRecord,
    Oddity,
    OddityKind,
    SetUp,
)

__all__ = [
    "MAX_FILE_BYTES",
    "Event",
    "GameRecord",
    "IllegalPlay",
    "MatchFileError",
    "MatchFormat",
    "MatchInfo",
    "MatchRecord",
    "Oddity",
    "OddityKind",
    "SetUp",
    "TooLargeError",
    "draw",
    "gnu_id",
    "read_id",
    "read_match",
    "write_match",
    "xgid",
]
