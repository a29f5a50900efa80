"""`barpoint backup`."""

from pathlib import Path
from typing import Annotated

import typer

from barpoint.cli._database_option import DatabaseOption


def command(
    file: Annotated[Path, typer.Argument(help="The new file to write.", show_default=False)],
    database: DatabaseOption = None,
) -> None:
    """Copy the whole database to one file. It is safe while a server runs."""
    from barpoint.storage.backups import back_up
    from barpoint.storage.database import default_url

    back_up(database or default_url(), file)
    print(f"Saved {file}. Keep it private: it holds the seeds of live matches.")
