"""`barpoint restore`."""

from pathlib import Path
from typing import Annotated

import typer

from barpoint.cli._database_option import DatabaseOption


def command(
    file: Annotated[Path, typer.Argument(help="What 'backup' wrote.", show_default=False)],
    database: DatabaseOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard the SQLite database that is there.")
    ] = False,
) -> None:
    """Make a database from a backup. It refuses one that a server is using."""
    from barpoint.storage.backups import restore
    from barpoint.storage.database import default_url

    restore(file, database or default_url(), replace=replace)
    print(f"Restored {file}.")
