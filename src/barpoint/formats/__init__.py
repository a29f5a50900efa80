"""Position IDs, board drawings and match files."""

from barpoint.formats.drawing import draw
from barpoint.formats.files import MatchFormat, match_files, read_match, write_match
from barpoint.formats.limits import MAX_FILE_BYTES, MatchFileError, TooLargeError
from barpoint.formats.positions.gnu import gnu_id
from barpoint.formats.positions.pasted import read_id
from barpoint.formats.positions.xgid import xgid
from barpoint.formats.record import (
    Comment,
    Event,
    GameRecord,
    IllegalPlay,
    MatchInfo,
    MatchRecord,
    Oddity,
    OddityKind,
    SetUp,
    Stop,
    StopReason,
)

__all__ = [
    "MAX_FILE_BYTES",
    "Comment",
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
    "Stop",
    "StopReason",
    "TooLargeError",
    "draw",
    "gnu_id",
    "match_files",
    "read_id",
    "read_match",
    "write_match",
    "xgid",
]
