"""The option that names the database."""

from typing import Annotated

import typer

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        envvar="BARPOINT_DATABASE",
        metavar="URL",
        help="sqlite:///PATH or postgresql://USER@HOST/NAME.",
        show_default="SQLite in your data folder",
    ),
]
