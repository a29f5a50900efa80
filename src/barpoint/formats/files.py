"""Reading a match file of any kind, known by its content, and writing one."""

import os
import re
from collections.abc import Callable
from enum import StrEnum, auto
from pathlib import Path

from barpoint.dice import Proof
from barpoint.errors import BarpointError
from barpoint.formats import javafibs, mat, native, oldmoves, sgf_nodes, xg_archive, zipped
from barpoint.formats.limits import (
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    MAX_PASTED_CHARACTERS,
    MatchFileError,
    check_count,
)
from barpoint.formats.mat_rows import FIRST_ROW
from barpoint.formats.mat_writer import write_mat
from barpoint.formats.native_writer import write_json
from barpoint.formats.positions.pasted import read_id
from barpoint.formats.record import MatchRecord
from barpoint.formats.replay.match import replay
from barpoint.formats.replay.transcript import Transcript
from barpoint.formats.sgf import read_sgf
from barpoint.formats.sgf_writer import write_sgf
from barpoint.formats.text import decode
from barpoint.formats.xg import read_xg
from barpoint.rules import Open, Roll

Source = bytes | str | os.PathLike[str]

_UNSUPPORTED = {
    b'{"format":"BGF"': "This is a BGBlitz file; export the match as Jellyfish text (.mat).",
    b"bgammon-replay": "This is a bgammon.org replay; export the match as Jellyfish text (.mat).",
    b"\x1f\x8b": "This is a gzip archive; unpack it, or give a .zip.",
}
_JSON = re.compile(r'\s*\{\s*(?:"[^"\n]*"\s*:|\}|$)')
# The first whose mark stands near the top of a text reads it.
_TEXT_READERS = {
    re.compile(r"\A\s*\(\s*;"): read_sgf,
    javafibs.HEADING: javafibs.read_javafibs,
    mat.HEADING: mat.read_mat,
    oldmoves.HEADING: oldmoves.read_oldmoves,
    sgf_nodes.ROOT: read_sgf,
    FIRST_ROW: mat.read_mat,
}
_TOP = 2_500_000
_OUR_FORMAT = f'"{native.FORMAT}"'


class MatchFormat(StrEnum):
    """The formats that can be written. The value is also the usual file extension."""

    MAT = auto()
    SGF = auto()
    JSON = auto()


def read_match(source: Source, *, most_actions: int = MAX_ENTRIES) -> MatchRecord:
    """Read a file's bytes, or the file at a path. Raises `MatchFileError`.

    More rolls, plays and cube actions than `most_actions` are refused before any is replayed.
    """
    (_, data), *others = match_files(source)
    if others:
        raise MatchFileError(f"The archive holds {len(others) + 1} matches; give one at a time.")
    check_count(len(data), MAX_FILE_BYTES, "bytes")
    transcript = Transcript(most_actions)
    if data.startswith(xg_archive.MAGIC):
        read_xg(data, transcript)
        return replay(transcript)
    for start, refusal in _UNSUPPORTED.items():
        if data.startswith(start):
            raise MatchFileError(refusal)
    if not (text := _text(data)) or text.isspace():
        raise MatchFileError("The file is empty.")
    if _JSON.match(text):
        return native.read_json(text, most_actions)
    if not (reader := _text_reader(text)):
        if _holds_a_position(text):
            raise MatchFileError(
                "This text has a position, but no match that can be read. Paste a position on the "
                "analysis board or give it to 'barpoint hint', and save a match as .mat or .sgf."
            )
        raise MatchFileError(
            "This is not a match file: not Jellyfish text (it has no line like '7 point match'), "
            "SGF, eXtreme Gammon, FIBS, JavaFIBS or barpoint's JSON."
        )
    reader(text, transcript)
    return replay(transcript)


def match_files(source: Source) -> list[tuple[str, bytes]]:
    """The name and bytes of each match in a .zip. Any other file is given whole, with no name."""
    data = _contents(source)
    if not data.startswith(zipped.MAGIC):
        return [("", data)]
    if not (found := [member for member in zipped.members(data) if is_match_file(member[1])]):
        raise MatchFileError("The archive holds no match file.")
    return found


def read_throws(source: Source) -> tuple[Proof | None, list[list[Open | Roll]]]:
    """The proof of the dice and each game's throws, even where a changed one spoils the play."""
    data = _contents(source)
    if _JSON.match(text := _text(data)):
        return native.read_json_throws(text)
    games = read_match(data).games
    return None, [[e for e in game.events if isinstance(e, Open | Roll)] for game in games]


def write_match(record: MatchRecord, to: MatchFormat | str) -> str:
    """The text of a file, to be saved as UTF-8."""
    writers = {"mat": write_mat, "sgf": write_sgf, "json": write_json}
    if to not in writers:
        raise MatchFileError(f"A match is written as mat, sgf or json, not {to!r}.")
    return writers[to](record)


def is_match_file(data: bytes) -> bool:
    """Those that we know and cannot read count too, so that none is passed over in silence."""
    if data.startswith(zipped.MAGIC):
        return not zipped.is_document(data)
    if data.startswith((xg_archive.MAGIC, *_UNSUPPORTED)):
        return True
    text = decode(data[:_TOP])
    return _OUR_FORMAT in text if _JSON.match(text) else _text_reader(text) is not None


def _holds_a_position(text: str) -> bool:
    try:
        return bool(read_id(text[:MAX_PASTED_CHARACTERS]))
    except BarpointError:
        return False


def _text_reader(text: str) -> Callable[[str, Transcript], None] | None:
    return next((read for mark, read in _TEXT_READERS.items() if mark.search(text, 0, _TOP)), None)


def _text(data: bytes) -> str:
    return decode(data, sgf_nodes.declared_charset(data))


def _contents(source: Source) -> bytes:
    if isinstance(source, str) and "\n" in source and not os.path.exists(source):  # noqa: PTH110
        raise MatchFileError("A str is taken as a path. Give a match's text as text.encode().")
    data = source if isinstance(source, bytes) else _read_file(Path(source))
    check_count(len(data), MAX_FILE_BYTES, "bytes")
    return data


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise MatchFileError(f"{error.strerror}.") from None
