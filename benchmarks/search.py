"""Searches and leaks over 500,000 of one player's decisions, asked of a real server on loopback.

    python benchmarks/search.py [--database postgresql|URL] [--matches 5000] [--repeats 7]

The database is a temporary SQLite file, a PostgreSQL started as the tests do, or the one at URL:
that is filled if it has no reviews, and left as it is for another run. The columns are made up, in
about the proportions of real matches. Each match has 100 decisions a side. The exit status is 1 if
a median is over 200 ms.
"""

import argparse
import contextlib
import json
import random
import secrets
import statistics
import sys
import time
from datetime import date, timedelta

import sqlalchemy as sa
from _server import Server
from online import open_database

from barpoint.coach import Plan
from barpoint.services.players import fingerprint
from barpoint.storage import decisions, own_names, reviews, sessions
from barpoint.storage.database import Database
from barpoint.storage.decisions import CubeOwner, DecisionRow, Topic, dice_code, side_number
from barpoint.storage.players import players
from barpoint.storage.practice import studied

TARGET_MS = 200
COOKIE = "b" * 43
PLAYER = "benchmark"
PATTERNS = 50
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
ASKED = [
    "decisions",
    "decisions?order=date",
    "decisions?skip=988",
    "decisions?skip=988&order=date",
    "decisions?kind=play&money=false&race=false&cube_owner=nobody&cube=1&crawford=false",
    "decisions?kind=cube",
    "decisions?kind=wrong_pass&away=3&opponent_away=2",
    "decisions?least_loss=0.08",
    "decisions?most_loss=0",
    "decisions?dice=doubles&plan=back-game",
    "decisions?dice=66&plan=blitz&cube=4&away=1&race=true",
    "decisions?opponent=Opponent%207&since=2020-01-01",
    "decisions?whose=others",
    "leaks",
    "leaks?since=2020-01-01",
    "coverage",
]


def made_up_match(rng):
    plans = rng.sample(list(Plan), 10)
    for event in range(200):
        topic = rng.choice(list(Topic)[1:6]) if rng.random() < 0.15 else Topic.PLAY
        high, low = sorted([rng.randint(1, 6), rng.randint(1, 6)], reverse=True)
        yield DecisionRow(
            game=event // 40,
            event=event % 40,
            color=("white", "black")[event % 2],
            topic=topic,
            plan=rng.choice(plans),
            made="13/10 24/23",
            best="8/5 6/5",
            loss=round(rng.expovariate(20), 5) if rng.random() < 0.3 else 0.0,
            dice=dice_code(high, low) if topic is Topic.PLAY else None,
            cube=(cube := rng.choice([1, 1, 1, 1, 2, 2, 4])),
            cube_owner=CubeOwner.NOBODY if cube == 1 else rng.choice(list(CubeOwner)[1:]),
            away=rng.randint(1, 7),
            opponent_away=rng.randint(1, 7),
            crawford=rng.random() < 0.1,
            race=rng.random() < 0.15,
            xgid=XGID,
        )


def fill(connection, matches):
    """The player's side is known by name, and has been claimed too in half of the matches."""
    rng, ids = random.Random(0), [secrets.token_urlsafe(12) for _ in range(matches)]
    connection.execute(players.insert().values(id=PLAYER, created=0))
    sessions.begin(connection, PLAYER, fingerprint(COOKIE), "", round(time.time() * 1000))
    own_names.say(connection, PLAYER, {"Ada": True})
    for number, review_id in enumerate(ids):
        names = ["Ada", f"Opponent {rng.randrange(300)}"][:: rng.choice([1, -1])]
        review = {"id": review_id, "owner": PLAYER, "key": secrets.token_hex(32)}
        review |= {"white_side": side_number(review_id)}
        review |= {"white": names[0], "black": names[1], "created": number, "moments": 400}
        review |= {"played_on": str(date(2014, 1, 1) + timedelta(rng.randrange(4000))), "plies": 2}
        review |= {"summary": "s" * 400, "record": secrets.token_hex(8000)}
        connection.execute(reviews.reviews.insert(), review)
        if number % 2:
            claim = {"player": PLAYER, "key": review["key"], "played": 0, "summary": "s" * 900}
            color = "white" if names[0] == "Ada" else "black"
            connection.execute(studied.insert(), claim | {"color": color})
        if number < PATTERNS:
            decisions.add(connection, review_id, list(made_up_match(rng)))
            decisions.tally(connection, review_id)
            continue
        model = ids[number % PATTERNS]
        for table in decisions.decisions, decisions.tallies:
            side = table.c.side - side_number(model) + side_number(review_id)
            copy = dict(table.c) | {"review_id": sa.literal(review_id), "side": side}
            pattern = sa.select(*copy.values()).where(table.c.review_id == model)
            connection.execute(table.insert().from_select(table.c.keys(), pattern))


def prepare(url, matches):
    with contextlib.closing(Database(url)) as database, database.transaction() as connection:
        if connection.scalar(sa.select(sa.func.count()).select_from(reviews.reviews)):
            return
        fill(connection, matches)
        if database.is_postgresql:  # as autovacuum does within minutes
            connection.exec_driver_sql("COMMIT")
            driver = connection.connection.dbapi_connection
            driver.autocommit = True
            driver.cursor().execute("VACUUM ANALYZE")


def measure(server, path, repeats):
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        reply = server.request("GET", f"/api/search/{path}", cookie=f"barpoint={COOKIE}")
        times.append(1000 * (time.perf_counter() - start))
    found = json.loads(reply)
    return found.get("total", found.get("matches")), times[1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database")
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=7)
    arguments, medians = parser.parse_args(), []
    with contextlib.ExitStack() as stack:
        url = open_database(arguments, stack)
        prepare(url, arguments.matches)
        stack.callback((server := Server(url)).kill)
        server.start()
        print(f"{'median':>7} {'least':>6} {'found':>8}  (ms)")
        for path in ASKED:
            found, times = measure(server, path, arguments.repeats)
            medians.append(statistics.median(times))
            print(f"{medians[-1]:7.0f} {min(times):6.0f} {found:8,}  {path}")
    print(f"slowest median: {max(medians):.0f} ms; the target is {TARGET_MS}")
    return max(medians) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
