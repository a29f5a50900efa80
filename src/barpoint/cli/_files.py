"""Files named on the command line, with errors that name them."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from barpoint.errors import BarpointError
from barpoint.files import replacing
from barpoint.formats import (
    MAX_FILE_BYTES,
    MatchFileError,
    MatchRecord,
    Oddity,
    OddityKind,
    match_files,
    read_id,
    read_match,
)
from barpoint.formats.files import is_match_file
from barpoint.formats.text import decode
from barpoint.rules import Game, Roll

_ODDITIES = {
    OddityKind.ILLEGAL_PLAY: "an illegal play stood, and is not judged",
    OddityKind.ILLEGAL_DOUBLE: "a double was against the rules, and is not judged",
    OddityKind.SET_UP: "the position was changed during play",
    OddityKind.ODD_RESULT: "the file's result is not what the board and cube give",
    OddityKind.ODD_SCORE: "the score does not follow from the game before",
    OddityKind.UNFINISHED: "unfinished",
    OddityKind.UNLIMITED_PLAY: "headed as a match, but judged as the money game that it is",
    OddityKind.SKIPPED: "its last moves were skipped, and its result kept",
    OddityKind.GUESSED_PLAY: "a blank play of the bear-off was guessed",
    OddityKind.CORRECTED_RESULT: "its result was corrected",
}


@dataclass(frozen=True)
class MatchFile:
    path: Path
    """A member of an archive stands under the archive, as under a folder."""
    contents: bytes | MatchFileError

    def read(self) -> MatchRecord:
        try:
            if isinstance(self.contents, MatchFileError):
                raise self.contents
            return read_match(self.contents)
        except MatchFileError as error:
            raise MatchFileError(f"{self.path}: {error}") from None


def matches_in(path: Path) -> list[MatchFile]:
    """One, but for an archive. An error waits for `read`, so that a caller can go on."""
    try:
        found = match_files(
            sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if path == Path("-") else path
        )
    except MatchFileError as error:
        return [MatchFile(path, error)]
    return [MatchFile(path / name.lstrip("/"), contents) for name, contents in found]


def position_from(argument: str) -> Game:
    """A position as pasted, or else the one in the file named, or in standard input for `-`."""
    # `Path.is_file` raises for a text that is too long to be a file's name.
    if argument != "-" and not os.path.isfile(argument):  # noqa: PTH113
        return read_id(argument)
    file, *others = matches_in(Path(argument))
    if isinstance(file.contents, bytes) and not is_match_file(file.contents):
        return read_id(decode(file.contents))
    games = file.read().games
    if others or len(games) != 1 or not (game := games[0]).start.opened:
        raise BarpointError(f"{argument} is not one position. Try: barpoint analyze")
    # A saved position may come with the choice that was made in it.
    return next((at for at, event in game.moments() if not isinstance(event, Roll)), game.final)


def describe(oddity: Oddity) -> str:
    return f"Game {oddity.game + 1}: {_ODDITIES[oddity.kind]}. {oddity.detail}".rstrip()


def save_text(path: Path, pieces: Iterable[str]) -> None:
    """Replace a file whole or not at all."""
    try:
        if path.exists() and not path.is_file():
            _write(path, pieces)
            return
        with replacing(path.resolve()) as draft:
            _write(draft, pieces)
    except OSError as error:
        raise BarpointError(f"Cannot write {path}: {error.strerror}.") from None


def _write(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(pieces)
        if path.is_file():
            file.flush()
            os.fsync(file.fileno())
