"""Complete a release's folder: `python -m tests.releases.record tests/releases/NAME`.

Run it with that release installed. The folder starts with what a player made with it:

    database.sqlite3   matches (one unfinished, on one device), reviews, puzzles and lessons
    replies.json       {"cookie": the player's, "unfinished": its id, "replies": {PATH: null}}
    match.json         a finished match, exported

and gains the replies, and surface.json, postgresql.sql, analysis.json, network.npz, chances.json.
"""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import astuple
from pathlib import Path

import sqlalchemy as sa

from barpoint.engine import Engine, Limit
from barpoint.engine.network import SHIPPED
from barpoint.formats import read_id, read_match, xgid
from barpoint.rules import Roll
from barpoint.storage.database import Database
from tests.fixtures.postgresql import PostgreSQL, find_binaries
from tests.fixtures.seats import browser_of
from tests.fixtures.server import ServerProcess
from tests.releases import surface


def record_server(folder, scratch):
    stored = json.loads((folder / "replies.json").read_text())
    server = ServerProcess(scratch, _copy_of_database(folder, scratch))
    try:
        client = browser_of(server)
        client.cookies = {"barpoint": stored["cookie"]}
        stored["replies"] = {path: client.get(path).json() for path in stored["replies"]}
        routes = surface.routes(client.get("/api/openapi.json").json())
    finally:
        server.stop()
    _save(folder / "replies.json", stored)
    _save(folder / "surface.json", sorted({*surface.library(), *surface.flags(), *routes}))


def record_postgresql(folder, scratch):
    """The same rows, in the tables that the release makes on PostgreSQL."""
    with contextlib.ExitStack() as stack:
        cluster = PostgreSQL(find_binaries())
        stack.callback(cluster.remove)
        url = cluster.new_database()
        source, target = (
            stack.enter_context(contextlib.closing(Database(each)))
            for each in (_copy_of_database(folder, scratch), url)
        )
        with source.transaction() as reading, target.transaction() as writing:
            tables = sa.MetaData()
            tables.reflect(writing, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                if rows := reading.execute(table.select()).mappings().all():
                    writing.execute(table.insert(), rows)
        (folder / "postgresql.sql").write_text(cluster.dump(url), "utf-8")


def record_engine(folder):
    command = [sys.executable, "-m", "barpoint", "analyze", "match.json", "--json", "--plies=0"]
    (folder / "analysis.json").write_bytes(subprocess.check_output(command, cwd=folder))
    shutil.copyfile(SHIPPED, folder / "network.npz")
    engine, first_game = Engine.load(), read_match(folder / "match.json").games[0]
    ids = [xgid(game) for game, event in first_game.moments() if isinstance(event, Roll)][:20]
    chances = {each: astuple(engine.evaluate(read_id(each), Limit(0)).chances) for each in ids}
    _save(folder / "chances.json", {i: [round(c, 4) for c in each] for i, each in chances.items()})


def _copy_of_database(folder, scratch):
    copy = Path(tempfile.mkdtemp(dir=scratch), "copy.sqlite3")
    return f"sqlite:///{shutil.copyfile(folder / 'database.sqlite3', copy)}"


def _save(path, value):
    path.write_text(json.dumps(value, indent=0) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        release = Path(sys.argv[1])
        record_server(release, scratch)
        record_postgresql(release, scratch)
        record_engine(release)
