"""Uploads and reviews under load, each case on a server of its own, on loopback and SQLite.

    python benchmarks/jobs.py [--json] [CASE ...]

turns    a short review alone, and behind another player's 25 uploads
lanes    hints and online moves, while another player uploads large files
refusal  matches beyond the limits, the first of them on a server that has run no job
batch    1,000 files from one player, cancelled on the way, and the list of their reviews
restart  a server killed during a review
disk     a full disk during a review (Linux only)

The exit status is 1 if a case misses its target.
"""

import argparse
import asyncio
import contextlib
import http.client
import itertools
import json
import random
import secrets
import sqlite3
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

from _server import Server
from analysis import played_match
from online import UNTHROTTLED, Table, milliseconds

from barpoint import ByColor, Match
from barpoint.engine import Engine
from barpoint.formats import GameRecord, MatchRecord, write_match, xgid

PATIENCE = 300


@cache
def engine():
    return Engine.load(threads=1)


@cache
def match_to(length, seed=0):
    return played_match(engine(), length, seed)


@cache
def session(actions):
    """Of just under that many rolls and plays."""
    match, games = Match(None), []
    while True:
        game = GameRecord(match.new_game(), match_to(1, len(games) % 10).games[0].events)
        if (actions := actions - len(game.events)) < 0:
            return MatchRecord(ByColor("Alpha", "Bravo"), None, match.rules, tuple(games))
        games.append(game)
        match = match.record(game.final)


def file_of(record, kind="mat"):
    return write_match(record, kind).encode()


def renamed(data):
    """So that it gets a review of its own."""
    return data.replace(b"Alpha", secrets.token_hex(3)[:5].encode())


def annotated(record, size):
    """As SGF, with figures at each move, like the analysis that other programs save."""
    head, *moves = file_of(record, "sgf").split(b";B[")
    numbers = random.Random(0)

    def figures():
        return b" ".join(b"%.6f" % numbers.random() for _ in range(size // len(moves) // 9))

    return head + b"".join(b"A[" + figures() + b"];B[" + move for move in moves)


class Browser:
    def __init__(self, server):
        self.port, self.cookie = server.port, f"barpoint={secrets.token_urlsafe(32)}"

    def ask(self, method, path, body=None):
        """The status, the reply, and the seconds taken."""
        headers = {"Cookie": self.cookie}
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        elif isinstance(body, tuple):
            headers["Content-Length"] = sum(map(len, body))
        began = time.perf_counter()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        with contextlib.closing(connection):
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            content = response.read()
        return response.status, json.loads(content or "null"), time.perf_counter() - began

    def call(self, method, path, body=None):
        status, reply, _ = self.ask(method, path, body)
        if status >= 400:
            sys.exit(f"{method} {path}: {status} {reply}")
        return reply

    def upload(self, data):
        return f"/api/reviews/{self.call('POST', '/api/reviews', renamed(data))['id']}"

    def wait_for(self, path, condition=lambda review: review["findings"]):
        return until(lambda: condition(reply := self.call("GET", path)) and reply)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            sys.exit("It took too long.")
        time.sleep(0.03)
    return found


def seconds(work):
    began = time.perf_counter()
    work()
    return round(time.perf_counter() - began, 2)


def turns(server, _database, _options):
    player, other = Browser(server), Browser(server)
    # Other games each time, and then a restart, or the engine would remember them.
    short = [file_of(match_to(1, seed)) for seed in range(6)]
    long = [file_of(match_to(7, seed)) for seed in range(3)]

    def review(data):
        return seconds(lambda: player.wait_for(player.upload(data)))

    first = review(short[0])
    alone = [review(data) for data in short[1:]]
    server.kill()
    server.start()
    list(server.engine_states())
    review(short[0])
    backlog = [other.upload(data) for data in itertools.islice(itertools.cycle(long), 25)]
    behind = [review(data) for data in short[1:]]
    is_still_behind = not other.call("GET", backlog[-1])["findings"]
    margin = min(3 * one + 1 - two for one, two in zip(alone, behind, strict=True))
    return {
        "first_seconds": first,
        "alone_seconds": statistics.median(alone),
        "behind_seconds": statistics.median(behind),
        "least_margin_seconds": round(margin, 2),
        "ok": margin >= 0 and is_still_behind,
    }


def lanes(server, _database, options):
    files = [file_of(session(10_000)), annotated(session(10_000), 30_000_000)]
    files.append(file_of(session(45_000)))
    games = [game for seed in range(3) for game in match_to(7, seed).games]
    positions = [xgid(state) for game in games for state in game.states if state.dice]
    uploader, learner, hints, uploads = Browser(server), Browser(server), [], []
    learner.call("POST", "/api/coach/explain", {"position": positions.pop()})

    def upload(end):
        for data in itertools.takewhile(
            lambda _: time.perf_counter() < end, itertools.cycle(files)
        ):
            # Copying 30 MB would stall this process's players, and be counted against the server.
            parts = renamed(data[:2_000_000]), memoryview(data)[2_000_000:]
            uploads.append(uploader.ask("POST", "/api/reviews", parts)[0])

    def ask_for_hints(end):
        while time.perf_counter() < end and positions:
            question = {"position": positions.pop()}
            hints.append(seconds(lambda: learner.call("POST", "/api/coach/explain", question)))  # noqa: B023
            time.sleep(0.1)

    async def play():
        tables = [Table([server], number) for number in range(20)]
        connections = []
        for table in tables:
            table.create()
            connections += [asyncio.create_task(each.stay_connected()) for each in table.players]
            await table.until(table.is_ready)
        end = time.perf_counter() + options.seconds
        others = [asyncio.to_thread(work, end) for work in (upload, ask_for_hints)]
        await asyncio.gather(*others, *(table.play(end, 1) for table in tables))
        for connection in connections:
            connection.cancel()
        return [arrived - sent for table in tables for sent, arrived in table.deliveries]

    moves = asyncio.run(play())
    hint, move = milliseconds(hints, 99), milliseconds(moves, 99)
    return {
        "files_read": uploads.count(200),
        "files_refused": uploads.count(413),
        "hints": len(hints),
        "hint_p99_ms": hint,
        "moves": len(moves),
        "move_p99_ms": move,
        "ok": hint <= 500 and move <= 100 and set(uploads) == {200, 413},
    }


def refusal(server, _database, _options):
    files = {f"{kind}_seconds": file_of(session(45_000), kind) for kind in ("mat", "sgf", "json")}
    files["just_over_seconds"] = file_of(session(10_200))
    files["30_mb_seconds"] = annotated(session(45_000), 30_000_000)
    files["too_long_seconds"] = file_of(replace(match_to(7), length=99))
    replies = {name: Browser(server).ask("POST", "/api/reviews", files[name]) for name in files}
    taken = {name: round(reply[2], 2) for name, reply in replies.items()}
    return taken | {"ok": all(status == 413 and took <= 1 for status, _, took in replies.values())}


def batch(server, _database, options):
    player, data = Browser(server), file_of(match_to(1))

    def send():
        for number in range(options.files):
            player.call("POST", f"/api/uploads?name={number}.mat", renamed(data))

    def pages():
        query = "limit=30"
        while True:
            _, page, took = player.ask("GET", f"/api/reviews?{query}")
            yield page["reviews"], took
            if not page["next"]:
                return
            query = f"limit=30&before={page['next']}"

    def listed():
        return [review for reviews, _ in pages() for review in reviews]

    sending = seconds(send)
    until(lambda: time.sleep(1) or len(listed()) == options.files)
    before = player.call("GET", "/api/uploads")
    player.wait_for("/api/uploads", lambda now: now["waiting"] < before["waiting"])
    times = [took for _, took in pages()]
    _, after, asking = player.ask("GET", "/api/uploads")
    cancelling = seconds(lambda: player.call("DELETE", "/api/uploads"))
    left = listed()
    has_progressed = after["files"] == options.files and after["progress"] > before["progress"]
    is_cancelled = 0 < len(left) < options.files and not any(review["job"] for review in left)
    return {
        "sending_seconds": sending,
        "progress_ms": round(1000 * asking, 1),
        "page_median_ms": milliseconds(times, 50),
        "page_slowest_ms": milliseconds(times, 100),
        "cancelling_seconds": cancelling,
        "reviews_kept": len(left),
        "ok": has_progressed and is_cancelled and max(times) <= 0.05,
    }


def restart(server, database, _options):
    def stored(query):
        with contextlib.closing(sqlite3.connect(database)) as connection:
            return connection.execute(query).fetchall()

    def verdicts():
        return set(stored("SELECT rowid, verdict FROM verdicts"))

    def next_slice():
        before = stored("SELECT count(*) FROM verdicts")
        until(lambda: stored("SELECT count(*) FROM verdicts") != before)

    Browser(server).upload(file_of(match_to(15)))
    next_slice()
    slices = [seconds(next_slice) for _ in range(5)]
    server.kill()
    kept = verdicts()
    server.start()
    resuming = seconds(next_slice)
    until(lambda: stored("SELECT 1 FROM reviews WHERE summary IS NOT NULL"))
    return {
        "longest_slice_seconds": max(slices),
        "resumed_after_seconds": resuming,
        "verdicts_before": len(kept),
        "verdicts_repeated": len(kept - verdicts()),
        "ok": kept < verdicts() and max(slices) < 1,
    }


def disk(server, _database, _options):
    import resource

    def allow(size):
        # Writes past this size fail, as they do on a full disk.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    player = Browser(server)
    path = player.upload(file_of(match_to(7)))
    job = f"/api/jobs/{player.wait_for(path, lambda r: r['progress'])['listing']['job']['id']}"
    allow(1)
    noticing = seconds(lambda: player.wait_for(job, lambda now: now["state"] == "failed"))
    cause = player.call("GET", path)["listing"]["job"]["failure"]["message"]
    allow(resource.RLIM_INFINITY)
    player.call("POST", f"{job}/retry")
    player.wait_for(path)
    return {"failed_after_seconds": noticing, "cause": cause, "ok": "disk" in cause}


CASES = {case.__name__: case for case in (turns, lanes, refusal, batch, restart, disk)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help="by default, all")
    parser.add_argument("--seconds", type=float, default=30, help="of the case lanes")
    parser.add_argument("--files", type=int, default=1000, help="of the case batch")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"there is no case {min(unknown)}")
    results = {}
    for name in options.cases or CASES:
        with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
            database = Path(folder, "barpoint.sqlite3")
            server = Server(f"sqlite:///{database}", UNTHROTTLED)
            stack.callback(server.kill)
            server.start()
            list(server.engine_states())
            results[name] = CASES[name](server, database, options)
        if not options.json:
            print(name, *(f"  {key:24}{value}" for key, value in results[name].items()), sep="\n")
    if options.json:
        print(json.dumps(results))
    sys.exit(not all(result["ok"] for result in results.values()))


if __name__ == "__main__":
    main()
