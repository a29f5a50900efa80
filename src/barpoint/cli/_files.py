"""Files named on the command line, with errors that name them."""

import sys
from collections.abc import Iterable
from pathlib import Path

from barpoint.errors import BarpointError
from barpoint.files import replacing
from barpoint.formats import MAX_FILE_BYTES, MatchFileError, MatchRecord, read_match


def read_match_file(path: Path) -> MatchRecord:
    try:
        return read_match(sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if path == Path("-") else path)
    except MatchFileError as error:
        raise MatchFileError(f"{path}: {error}") from None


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
