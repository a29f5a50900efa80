"""How soon a large club's pages are answered, by a server started on loopback.

    python benchmarks/club.py --json
    python benchmarks/club.py --json --database postgresql

The database is filled by SQL. Every match is rated, and a few players have played far more than
the rest. There are also unfinished matches: against the computer (a fifth as many again), by
correspondence, in the lobby and under way. Only those under way have a log, of one entry.

Each page is asked for --times over, by the busiest player, on a new connection. The figures are
the median and the slowest reply, and the server's own CPU for one, all in milliseconds. It exits
with 1 if a slowest reply took over 100.
"""

import argparse
import contextlib
import itertools
import json
import random
import secrets
import statistics
import sys
import time
from collections import Counter, defaultdict

from _server import Server
from online import UNTHROTTLED, open_database

from barpoint import Color, Rules
from barpoint.competition.ratings import Rating, after_match
from barpoint.match import log
from barpoint.services.matches.keeping import Summary
from barpoint.services.players import fingerprint
from barpoint.services.times import wall_time
from barpoint.storage import accounts, deadlines, matches, players, postings, ratings, sessions
from barpoint.storage.database import Database, metadata

TARGET_MS = 100
DAY = 86_400_000


class Club:
    """Its rows, by table."""

    def __init__(self, size):
        self.rows, self.now, self.chance = defaultdict(list), wall_time(), random.Random(0)
        self.ids = [f"{self.chance.getrandbits(128):032x}" for _ in range(size)]
        self.names = {player: f"Player {number}" for number, player in enumerate(self.ids)}
        self._keenness = list(itertools.accumulate(1 / (number + 5) for number in range(size)))
        for player, name in self.names.items():
            self.add(players.players, id=player, name=name, created=self.now - 1000 * DAY)
            flags = {"organiser": False, "suspended": False}
            self.add(accounts.accounts, player=player, name_key=name.lower(), **flags)

    def add(self, table, **row):
        self.rows[table].append(row)

    def pair(self):
        while True:
            one, other = self.chance.choices(self.ids, cum_weights=self._keenness, k=2)
            if one != other:
                return one, other

    def match(self, holders, status, created, mode="online", **terms):
        match_id = f"{self.chance.getrandbits(56):014x}"
        seats = {
            color: log.Seat(name=self.names[player], player=player, account=True)
            for color, player in zip(Color, holders, strict=False)
        }
        setup = log.Setup(mode=mode, length=5, rules=Rules(), seats=seats, **terms)
        summary = Summary(seats=seats, length=5, score=dict.fromkeys(Color, 0))
        texts = {"setup": setup.model_dump_json(), "summary": summary.model_dump_json()}
        columns = {"version": log.VERSION, "created": created, "status": status, "mode": mode}
        self.add(matches.matches, id=match_id, **columns, **texts)
        for color, seat in seats.items():
            self.add(matches.seats, match_id=match_id, color=color, player=seat.player, listed=True)
        return match_id

    def play(self, count):
        rated, results = dict.fromkeys(self.ids, Rating()), Counter()
        everyone_once = zip(self.ids[::2], self.ids[1::2], strict=False)
        pairs = itertools.chain(everyone_once, iter(self.pair, None))
        for number, pair in enumerate(itertools.islice(pairs, count)):
            at = self.now - 1000 * DAY * (count - number) // count
            shared = {"match_id": self.match(pair, "finished", at, rated=True), "at": at}
            after = after_match(rated[pair[0]], rated[pair[1]], 5)
            for player, opponent, rating in zip(pair, pair[::-1], after, strict=True):
                won, change = player == pair[0], rating.points - rated[player].points
                own = {"player": player, "opponent": opponent, "won": won, "change": change}
                self.add(ratings.changes, length=5, **shared, **own, **self._judged(rating))
                rated[player] = rating
                results[player, won] += 1
        for player, rating in rated.items():
            totals = {"wins": results[player, True], "losses": results[player, False]}
            self.add(ratings.ratings, player=player, at=self.now, **totals, **self._judged(rating))

    def _judged(self, rating):
        return rating._asdict() | {"equity_lost": self.chance.uniform(1, 4), "decisions": 120}

    def leave_unfinished(self, count):
        for _ in range(count // 5):
            self.match(self.pair()[:1], "playing", self.now - DAY, "computer")
        for _ in range(count // 50):
            match_id = self.match(self.pair(), "playing", self.now - DAY, days=3)
            turn = {"status": "playing", "seq": 0, "white": True, "black": False}
            due = self.now + self.chance.randrange(DAY // 24, 3 * DAY)
            self.add(deadlines.deadlines, match_id=match_id, since=self.now, due=due, **turn)
        for _ in range(count // 200):
            offered = self.match(self.pair()[:1], "inviting", self.now, public=True)
            live = self.match(self.pair(), "playing", self.now, public=True)
            soon = self.now + DAY  # however long the filling takes
            self.add(matches.log, match_id=live, seq=1, at=soon, uptime=0, entry="")
            for match_id in offered, live:
                self.add(postings.postings, match_id=match_id, seen=soon)


def fill(url, size, count):
    """Returns the busiest player's cookie."""
    club, cookie = Club(size), secrets.token_urlsafe(32)
    club.play(count)
    club.leave_unfinished(count)
    with contextlib.closing(Database(url)) as database:
        for table in metadata.sorted_tables:
            rows = club.rows[table]
            for start in range(0, len(rows), 5000):
                with database.transaction() as connection:
                    # With RETURNING, many rows go in one statement on PostgreSQL too.
                    many = table.insert().returning(*table.primary_key)
                    connection.execute(many, rows[start : start + 5000]).all()
        with database.transaction() as connection:
            sessions.begin(connection, club.ids[0], fingerprint(cookie), "", wall_time())
            if database.is_postgresql:
                connection.exec_driver_sql("ANALYZE")  # as autovacuum soon would
    return f"barpoint={cookie}"


def time_page(server, path, cookie, listed, times):
    reply = json.loads(server.request("GET", path, cookie=cookie))
    cpu, took = server.cpu_seconds(), []
    for _ in range(times):
        began = time.perf_counter()
        server.request("GET", path, cookie=cookie)
        took.append(1000 * (time.perf_counter() - began))
    return {
        "median": round(statistics.median(took), 1),
        "slowest": round(max(took), 1),
        "cpu": round(1000 * (server.cpu_seconds() - cpu) / times, 1),
        "rows": sum(len(reply[name]) for name in listed),
    }


def measure(options):
    pages = {
        "leaderboard": ("/api/leaderboard", ["players"]),
        "its_last_page": (f"/api/leaderboard?offset={options.players - 50}", ["players"]),
        "busiest_profile": ("/api/profile?name=Player%200", ["results", "history", "rivals"]),
        "lobby": ("/api/lobby", ["challenges", "live"]),
        "inbox": ("/api/inbox", ["correspondence"]),
        "name_search": ("/api/players?beginning=player%209", ["names"]),
    }
    with contextlib.ExitStack() as stack:
        database = open_database(options, stack)
        cookie = fill(database, options.players, options.matches)
        server = Server(database, UNTHROTTLED)
        stack.callback(server.kill)
        server.start()
        list(server.engine_states())  # it loads as a server starts
        timed = {
            name: time_page(server, path, cookie, listed, options.times)
            for name, (path, listed) in pages.items()
        }
        own = json.loads(server.request("GET", "/api/leaderboard", cookie=cookie))["you"]
    return timed, own["wins"] + own["losses"]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--times", type=int, default=30)
    parser.add_argument("--database", choices=["postgresql"], help="by default, SQLite")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.players < 50 or options.matches < 200 or options.times < 1:
        parser.error("it needs 50 players, 200 matches and one time at least")
    timed, busiest = measure(options)
    figures = {"players": options.players, "matches": options.matches, "busiest": busiest, **timed}
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:16}{json.dumps(value)}" for name, value in figures.items()))
    sys.exit(any(page["slowest"] > TARGET_MS for page in timed.values()))


if __name__ == "__main__":
    main()
