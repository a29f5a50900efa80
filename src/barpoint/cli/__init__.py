"""The `barpoint` command. Each subcommand is the `command` of the module of its name."""

import gc
import importlib
import io
import pkgutil
import re
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from barpoint.errors import BarpointError

# Most begin with a dash, and would be taken for options.
_BARE_XGID = re.compile(r"^(?=-[-A-Za-z]{25}:)")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"barpoint {version('barpoint')}")
        raise typer.Exit


def _root(
    _: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Play and learn backgammon. With no command, open the board in your browser."""


def _app(first_argument: str) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    names = [m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_")]
    # Importing only the command that was asked for keeps start-up short.
    for name in [first_argument] if first_argument in names else names:
        command = importlib.import_module(f"{__name__}.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    # Importing makes many objects and little garbage, so collecting often only slows the start.
    gc.set_threshold(200_000)
    # Windows gives a pipe its old code page, which has no room for a name such as Işık.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    arguments = [_BARE_XGID.sub("XGID=", argument) for argument in sys.argv[1:]] or ["serve"]
    try:
        _app(arguments[0])(arguments, prog_name="barpoint")
    except BarpointError as error:
        print(f"barpoint: {error}", file=sys.stderr)
        sys.exit(1)
