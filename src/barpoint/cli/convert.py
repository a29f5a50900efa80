"""`barpoint convert`: a match file from one format to another."""

import itertools
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from barpoint.cli._files import MatchFile, describe, matches_in, save_text
from barpoint.errors import BarpointError
from barpoint.formats import MatchFileError, MatchFormat, OddityKind, write_match

# Where the result is in doubt, or the output is not quite what the file said.
_WARNINGS = (
    OddityKind.ODD_RESULT,
    OddityKind.ODD_SCORE,
    OddityKind.SKIPPED,
    OddityKind.GUESSED_PLAY,
    OddityKind.CORRECTED_RESULT,
)


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The match file, or - for standard input.")
    ],
    to: Annotated[
        MatchFormat | None,
        typer.Option(
            case_sensitive=False,
            help="The format to write. By default the extension of --output, or else json.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Convert a match file to Jellyfish text, SGF or JSON.

    Reads Jellyfish text (.mat, .txt, .gam), SGF, eXtreme Gammon's .xg and .xgp, FIBS's oldmoves, JavaFIBS and barpoint's JSON, whatever the file is called. For a .zip of several matches, --output is a folder.
    """  # noqa: E501
    extension = output.suffix.lower().lstrip(".").replace("txt", "mat") if output else ""
    to = to or MatchFormat(extension if extension in list(MatchFormat) else MatchFormat.JSON)
    if output and output.is_file() and file.is_file() and output.samefile(file):
        raise BarpointError(
            f"--output would overwrite {file}, and lose any analysis in it. Give another name."
        )
    matches = matches_in(file)
    if len(matches) > 1:
        if not output or extension in list(MatchFormat):
            raise BarpointError(f"{file} holds {len(matches)} matches. Name a folder: --output DIR")
        _convert_all(matches, to, output)
    elif output:
        save_text(output, [_converted(matches[0], to)])
    else:
        sys.stdout.buffer.write(_converted(matches[0], to).encode())


def _converted(file: MatchFile, to: MatchFormat) -> str:
    record = file.read()
    for line in dict.fromkeys(describe(odd) for odd in record.oddities() if odd.kind in _WARNINGS):
        print(f"barpoint: {file.path}: {line}", file=sys.stderr)
    try:
        return write_match(record, to)
    except MatchFileError as error:
        raise MatchFileError(f"{file.path}: {error}") from None


def _convert_all(matches: list[MatchFile], to: MatchFormat, folder: Path) -> None:
    """The archive's own folders are dropped, and no file is overwritten."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BarpointError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    failed = False
    for match in matches:
        stem = re.sub(r"[^\w -]", "_", match.path.stem)[:50]
        paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.{to}" for n in itertools.count(1))
        try:
            save_text(next(path for path in paths if not path.exists()), [_converted(match, to)])
        except BarpointError as error:
            print(f"barpoint: {error}", file=sys.stderr)
            failed = True
    raise typer.Exit(int(failed))
