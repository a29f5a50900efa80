"""Time reloading and exporting a long session, and the server while its database is locked.

    python benchmarks/session.py [--games 171] [--json]

Every game is played to its end. Each figure is seconds, with the server's processor time beside it.

first_reload    after a restart, of a log without a checkpoint, as the first release wrote them
reload          after another restart
export_*        in each format
locked_read     the slowest of 20, while another program holds SQLite's write lock and writes wait
locked_refusal  until the last of those 20 writes has been told to try again
"""

import argparse
import contextlib
import json
import secrets
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from _server import Server

from barpoint import Preset
from barpoint.engine import Engine, Limit
from barpoint.formats import read_match
from barpoint.match import log, referee, seating
from barpoint.match.state import MatchState
from barpoint.services.matches import keeping
from barpoint.services.players import fingerprint
from barpoint.storage import matches, players
from barpoint.storage.database import Database

SECRET = secrets.token_urlsafe(32)
COOKIE = f"barpoint={SECRET}"
PATH = "/api/matches/session"
WRITES = 20


def store_session(url, games):
    """Return the number of entries."""
    engine = Engine.load(threads=1)
    with contextlib.closing(Database(url)) as database, database.transaction() as connection:
        player = players.enrol(connection, fingerprint(SECRET), 0)
        terms = seating.Terms(mode="device", length=None, rules=Preset.UNLIMITED.rules)
        state = MatchState.new("session", seating.setup_for(terms, player))
        keeping.store_new(connection, state)
        entry = log.Contributed(share=0, entropy=secrets.token_hex(32))
        while len(state.results) < games:
            state = state.apply(entry, 0)
            row = matches.LogRow(state.id, state.head, 0, 0, entry.model_dump_json(), None)
            matches.append(connection, [row])
            game = state.game
            if game.result:
                entry = log.NextGame()
            else:
                play = engine.rank_plays(game, Limit(plies=0))[0].play if game.dice else None
                entry = referee.engine_entry(state, play)
    return state.head


def timed(server, path):
    began, cpu = time.perf_counter(), server.cpu_seconds()
    reply = server.request("GET", path, cookie=COOKIE)
    seconds, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
    return reply, {"seconds": round(seconds, 3), "cpu": round(cpu, 2)}


def reload(server, games):
    server.kill()
    server.start()
    list(server.engine_states())
    reply, figures = timed(server, PATH)
    if len(json.loads(reply)["results"]) != games:
        sys.exit("The session came back with games missing.")
    return figures


def export(server, games, format):
    reply, figures = timed(server, f"{PATH}/export?format={format}")
    if len(read_match(reply).games) != games:
        sys.exit(f"The {format} export has games missing.")
    return figures


def while_locked(server, file):
    def write():
        try:
            server.request("POST", "/api/matches", {"mode": "device"}, COOKIE)
        except RuntimeError as refusal:
            return "try again" in str(refusal)

    with contextlib.closing(sqlite3.connect(file)) as other, ThreadPoolExecutor(WRITES) as pool:
        other.execute("BEGIN IMMEDIATE")
        began = time.perf_counter()
        writes = [pool.submit(write) for _ in range(WRITES)]
        reads = [timed(server, "/api/matches")[1] for _ in range(20)]
        if not all(write.result() for write in writes):
            sys.exit("A write was not told to try again.")
        return {
            "locked_read": max(reads, key=lambda read: read["seconds"]),
            "locked_refusal": {"seconds": round(time.perf_counter() - began, 2)},
        }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=171)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.games <= 0:
        parser.error("--games must be above 0")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "barpoint.sqlite3")
        figures = {"entries": store_session(f"sqlite:///{file}", options.games)}
        server = Server(f"sqlite:///{file}")
        try:
            figures["first_reload"] = reload(server, options.games)
            for format in "json", "mat", "sgf":
                figures[f"export_{format}"] = export(server, options.games, format)
            figures["reload"] = reload(server, options.games)
            figures |= while_locked(server, file)
        finally:
            server.kill()
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:16}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
