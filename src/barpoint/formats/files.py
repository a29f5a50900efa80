"""Reading a match file of any kind, known by its content, and writing one."""

import codecs
import os
import re
from enum import StrEnum, auto
from pathlib import Path

from barpoint.dice import Proof
from barpoint.formats import mat, native, sgf, xg
from barpoint.formats.limits import MAX_ENTRIES, MAX_FILE_BYTES, MatchFileError, check_count
from barpoint.formats.record import MatchRecord
from barpoint.rules import Open, Roll

Source = bytes | str | os.PathLike[str]

_UNSUPPORTED = {
    b'{"format":"BGF"': "a BGBlitz file",
    b"bgammon-replay": "a bgammon.org replay",
}
_ARCHIVES = (b"PK\3\4", b"\x1f\x8b")


class MatchFormat(StrEnum):
    """The formats that can be written. The value is also the usual file extension."""

    MAT = auto()
    SGF = auto()
    JSON = auto()


def read_match(source: Source, *, most_actions: int = MAX_ENTRIES) -> MatchRecord:
    """Read a file's bytes, or the file at a path. Raises `MatchFileError`.

    More rolls, plays and cube actions than `most_actions` are refused before any is replayed.
    """
    data = _contents(source)
    if data.startswith(xg.MAGIC):
        return xg.read_xg(data, most_actions)
    for start, name in _UNSUPPORTED.items():
        if data.startswith(start):
            raise MatchFileError(f"This is {name}; export the match as Jellyfish text (.mat).")
    if data.startswith(_ARCHIVES):
        raise MatchFileError("This is an archive; unpack it and give the match files inside.")
    text = _text(data)
    opening = text.lstrip()[:1000]
    if not opening:
        raise MatchFileError("The file is empty.")
    if opening.startswith("{"):
        return native.read_json(text, most_actions)
    if re.match(r"\(\s*;", opening):
        return sgf.read_sgf(text, most_actions)
    if mat.HEADING.search(text, 0, 100_000):
        return mat.read_mat(text, most_actions)
    if re.search(r"\(\s*;", opening) and "GM[6]" in opening:
        return sgf.read_sgf(text, most_actions)
    raise MatchFileError(
        "This is not a match file: not Jellyfish text (it has no line like `7 point match`), "
        "SGF, eXtreme Gammon or barpoint's JSON."
    )


def read_throws(source: Source) -> tuple[Proof | None, list[list[Open | Roll]]]:
    """The proof of the dice and each game's throws, even where a changed one spoils the play."""
    data = _contents(source)
    if (text := _text(data)).lstrip().startswith("{"):
        return native.read_json_throws(text)
    games = read_match(data).games
    return None, [[e for e in game.events if isinstance(e, Open | Roll)] for game in games]


def write_match(record: MatchRecord, to: MatchFormat | str) -> str:
    """The text of a file, to be saved as UTF-8."""
    writers = {"mat": mat.write_mat, "sgf": sgf.write_sgf, "json": native.write_json}
    if to not in writers:
        raise MatchFileError(f"A match is written as mat, sgf or json, not {to!r}.")
    return writers[to](record)


def _contents(source: Source) -> bytes:
    data = source if isinstance(source, bytes) else _read_file(Path(source))
    check_count(len(data), MAX_FILE_BYTES, "bytes")
    return data


def _text(data: bytes) -> str:
    return _decode(data).replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a\0")


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise MatchFileError(f"{error.strerror}.") from None


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # Every format starts with ASCII, which UTF-16 pads with zeros.
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    for encoding in "utf-8", "cp1252":
        try:
            return data.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")
