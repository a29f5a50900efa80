"""How much a match file may hold, and the error for one that cannot be read."""

from barpoint.errors import BarpointError

# A long match with GNU Backgammon's analysis is a few megabytes; one of 25 points has 1,500 turns.
MAX_FILE_BYTES = 32_000_000
MAX_UNPACKED_BYTES = 128_000_000
MAX_JELLYFISH_CHARACTERS = 5_000_000
MAX_GAMES = 2_000
MAX_ENTRIES = 50_000
"""Rolls, plays and cube actions: two to a turn."""
MAX_TEXT = 200
"""Characters kept of a name, event or place."""
MAX_COMMENT = 10_000
"""Characters kept of the comments on one move."""
MAX_COMMENTED_CHARACTERS = 2_000_000
MAX_ARCHIVE_MEMBERS = 5_000
MAX_PASTED_CHARACTERS = 100_000

SECOND_MATCH = "A second match starts here; save each in a file of its own."


class MatchFileError(BarpointError):
    """A match file cannot be read or written. The message gives the line or record, and why."""


class TooLargeError(MatchFileError):
    """The file may be sound, but it is beyond a limit."""


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise TooLargeError(f"The file has more than {limit:,} {things}, which is the limit.")
