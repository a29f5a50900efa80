"""`barpoint convert`: a match file from one format to another."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from barpoint.cli._files import read_match_file, save_text
from barpoint.formats import MatchFormat, write_match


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

    Reads Jellyfish text (.mat, .txt), GNU Backgammon's SGF, eXtreme Gammon's .xg and .xgp, and barpoint's JSON, whatever the file is called.
    """
    extension = output.suffix.lower().lstrip(".").replace("txt", "mat") if output else ""
    to = to or MatchFormat(extension if extension in list(MatchFormat) else MatchFormat.JSON)
    text = write_match(read_match_file(file), to)
    if output:
        save_text(output, [text])
    else:
        sys.stdout.buffer.write(text.encode())
