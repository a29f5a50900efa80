"""Play a whole rated event through the API, against a server started on loopback.

    python benchmarks/event.py --players 32 --kill --json
    python benchmarks/event.py --players 32 --kill --json --database postgresql --processes 2

Players sign up, join, and play each match that they are summoned to with random moves. Some
matches are conceded, and some claimed from a player who has walked away. --kill sends SIGKILL to
the first server within 10 ms of a concession, once half the matches are over, and starts it again.

The players note each result as their socket tells it. Once the servers are gone, the database is
held against those notes, with plain SQL and the rating formula written out again here.

finished        the event says so, and the players saw as many matches end as its system needs
lost_results    results seen that the event lacks or gives to the other, that were not rated for
                both players, or whose match went on afterwards
double_ratings  ratings of a player beyond one for each match seen, by rows or by experience
wrong_ratings   players whose rating is not what the formula makes of the results seen
"""

import argparse
import asyncio
import contextlib
import json
import math
import random
import secrets
import subprocess
import sys
import time
from collections import Counter
from typing import NamedTuple

import httpx2
import sqlalchemy as sa
from _server import BARPOINT, Server
from online import (
    UNTHROTTLED,
    add_database_options,
    check_database_options,
    open_database,
    random_play,
)
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from barpoint import dice
from barpoint.storage.database import Database

ENVIRONMENT = UNTHROTTLED | {
    "BARPOINT_MESSAGES_PER_SECOND": "1000000",
    "BARPOINT_NEW_ACCOUNTS_PER_HOUR": "1000000",
    "BARPOINT_CLAIM_AFTER_SECONDS": "2",
}
LENGTH = 3
PATIENCE = 120  # seconds in which some match must end
ENDINGS = {"play": 5, "concede": 4, "walk away": 1}


class Result(NamedTuple):
    winner: str
    loser: str
    ending: str


class Evening:
    """What the players have seen."""

    def __init__(self, servers, kill_after):
        self.servers = servers
        self.results = {}
        """By match, in the order first seen, which for each player is the order played."""
        self.contradicted = set()
        self.actions = self.kills = 0
        self.last_result = time.monotonic()
        self._kill_after = kill_after
        self.outage = None

    def see(self, view):
        winner = view["result"]["winner"]
        if winner is None:
            sys.exit(f"The match {view['id']} was called off.")
        names = [view["players"][side]["name"] for side in ("white", "black")]
        result = Result(*(names if winner == "white" else names[::-1]), view["result"]["ending"])
        if self.results.setdefault(view["id"], result) != result:
            self.contradicted.add(view["id"])
        self.last_result = time.monotonic()

    def hear_concession(self, server):
        if self.is_to_be_killed(server):
            self._kill_after.pop(0)
            self.outage = asyncio.create_task(self._crash(server))

    def is_to_be_killed(self, server):
        is_due = self._kill_after and len(self.results) >= self._kill_after[0]
        return is_due and server is self.servers[0] and (not self.outage or self.outage.done())

    async def _crash(self, server):
        await asyncio.sleep(random.uniform(0, 0.01))
        server.kill()
        self.kills += 1
        await asyncio.to_thread(server.start)


class Player:
    def __init__(self, name, server):
        self.name, self.server = name, server
        self.entropy = secrets.token_hex(32)
        self.http = httpx2.AsyncClient(
            base_url=server.url, timeout=PATIENCE, trust_env=False, verify=False
        )

    async def ask(self, method, path, **body):
        reply = await self.http.request(method, f"/api{path}", json=body or None)
        if not reply.is_success:
            sys.exit(f"{method} {path}: {reply.status_code} {reply.text}")
        return reply.json() if reply.content else None

    async def sign_up(self):
        await self.ask("POST", "/account", name=self.name, password=secrets.token_hex(8))

    async def attend(self, evening):
        finished = set()
        while True:
            with contextlib.suppress(httpx2.TransportError):
                reply = await self.ask("GET", "/events/summonses")
                for match_id in [summons["match_id"] for summons in reply["summonses"]]:
                    if match_id in finished:
                        evening.contradicted.add(match_id)
                    evening.see(await self.play(match_id, evening))
                    finished.add(match_id)
                if reply["ask_again"] is None:
                    return
            await asyncio.sleep(0.5)

    async def play(self, match_id, evening):
        """Returns the view that ends it. Reconnects by itself, as the real page does."""
        url = f"ws://127.0.0.1:{self.server.port}/api/matches/{match_id}/socket"
        headers = {"Cookie": f"barpoint={self.http.cookies['barpoint']}"}
        plan = random.Random(match_id)  # so that both players have the same one
        (ending,) = plan.choices(list(ENDINGS), list(ENDINGS.values()))
        quitter, quit_at = plan.choice(["white", "black"]), plan.randrange(8, 40)
        while True:
            with contextlib.suppress(OSError, WebSocketException):
                async with connect(url, additional_headers=headers, proxy=None) as socket:
                    async for text in socket:
                        if not (view := json.loads(text).get("view")):
                            continue
                        if view["result"]:
                            return view
                        is_quitting = view["you"] == [quitter] and view["seq"] >= quit_at
                        if is_quitting and ending == "walk away":
                            break
                        concedes = is_quitting and ending == "concede"
                        concedes = concedes or evening.is_to_be_killed(self.server)
                        if command := self.answer(view, concedes):
                            await socket.send(json.dumps(command))
                            evening.actions += 1
                            if command.get("action") == {"type": "concede"}:
                                evening.hear_concession(self.server)
                await self.stay_away(match_id)
            await asyncio.sleep(0.2)

    async def stay_away(self, match_id):
        with contextlib.suppress(httpx2.TransportError):
            while not (await self.ask("GET", f"/matches/{match_id}"))["result"]:
                await asyncio.sleep(0.5)

    def answer(self, view, concedes):
        if view["status"] == "seeding":
            if all(share["pledge"] for share in view["dice"]["shares"]):
                return {"type": "contribute", "entropy": self.entropy}
            return {"type": "pledge", "digest": dice.digest(self.entropy)}
        # Doubling at every chance makes each match one game.
        wishes = ["claim", "double", "take", "play", "roll", "next_game"]
        wish = next((wish for wish in wishes if wish in view["can"]), None)
        if wish is None:
            return None
        wish = "concede" if concedes else wish
        action = random_play(view["legal"]) if wish == "play" else {"type": wish}
        return {"type": "act", "seq": view["seq"], "action": action}


def matches_needed(system, players):
    rounds = math.ceil(math.log2(players))
    needed = {"knockout": players - 1, "swiss": players // 2 * rounds}
    return needed.get(system, math.comb(players, 2))


def ratings_after(results):
    points, experience = {}, Counter()
    for winner, loser, _ in results:
        lead = points.setdefault(winner, 1500) - points.setdefault(loser, 1500)
        losers_chance = 1 / (10 ** (lead * LENGTH**0.5 / 2000) + 1)
        for name, sign in (winner, 1), (loser, -1):
            k = max(1, 5 - experience[name] / 100)
            points[name] += sign * 4 * k * LENGTH**0.5 * losers_chance
            experience[name] += LENGTH
    return points


def audit(url, names, evening):
    with contextlib.closing(Database(url)) as database, database.transaction() as connection:

        def rows(columns, tables):
            query = sa.text(f"SELECT {columns} FROM {tables}")
            return [tuple(row) for row in connection.execute(query) if row[0] in names]

        winners = "pairings p JOIN entrants e ON e.event = p.event AND e.number = p.winner"
        won = rows("name, match_id", winners)
        rated = Counter(rows("name, match_id", "rating_changes JOIN players ON id = player"))
        stored = rows("name, points, experience", "ratings JOIN players ON id = player")

    results = evening.results
    due = Counter((name, match) for match, result in results.items() for name in result[:2])
    lost = evening.contradicted | {match for _, match in due - rated}
    lost |= {match for match, result in results.items() if (result.winner, match) not in won}
    played = Counter(name for name, _ in due)
    by_rows = Counter(name for name, _ in (rated - due).elements())
    by_experience = Counter({name: total // LENGTH for name, _, total in stored}) - played
    points = {name: points for name, points, _ in stored}
    expected = ratings_after(results.values())
    return {
        "lost_results": len(lost),
        "double_ratings": (by_rows | by_experience).total(),
        "wrong_ratings": sum(
            abs(points.get(n, 1500) - expected.get(n, 1500)) > 1e-6 for n in names
        ),
    }


async def hold_event(options, database, evening, names):
    """Returns the status in which the event ends."""
    servers = evening.servers
    organiser = Player(f"Organiser {secrets.token_hex(2)}", servers[-1])
    players = [Player(name, servers[i % len(servers)]) for i, name in enumerate(names)]
    await organiser.sign_up()
    appoint = [*BARPOINT, "players", "organiser", organiser.name, "--database", database]
    await asyncio.to_thread(subprocess.run, appoint, check=True, stdout=subprocess.DEVNULL)
    terms = {"name": "Benchmark", "system": options.system, "length": LENGTH, "rated": True}
    path = "/events/" + (await organiser.ask("POST", "/events", **terms))["id"]
    for player in players:
        await player.sign_up()
        await player.ask("POST", f"{path}/join", name="")
    await organiser.ask("POST", f"{path}/start")

    evening.last_result = time.monotonic()
    playing = {asyncio.create_task(player.attend(evening)) for player in players}
    while playing and time.monotonic() - evening.last_result < PATIENCE:
        done, playing = await asyncio.wait(playing, timeout=1)
        for task in done:
            task.result()
    for task in playing:
        task.cancel()
    if evening.outage:
        await evening.outage
    return json.loads(servers[0].request("GET", f"/api{path}"))["status"]


def measure(options):
    needed = matches_needed(options.system, options.players)
    kill_after = [needed * (kill + 1) // (options.kill + 1) for kill in range(options.kill)]
    # Its own, in a database that has held other runs.
    run = secrets.token_hex(2)
    names = [f"Player {run} {number}" for number in range(options.players)]
    with contextlib.ExitStack() as stack:
        database = open_database(options, stack)
        evening = Evening(
            [Server(database, ENVIRONMENT) for _ in range(options.processes)], kill_after
        )
        began = time.perf_counter()
        with contextlib.ExitStack() as running:
            for server in evening.servers:
                running.callback(server.kill)
                server.start()
            status = asyncio.run(hold_event(options, database, evening, names))
        return {
            "players": options.players,
            "system": options.system,
            "processes": options.processes,
            "kills": evening.kills,
            "matches": len(evening.results),
            "endings": Counter(result.ending for result in evening.results.values()),
            "actions": evening.actions,
            "seconds": round(time.perf_counter() - began, 1),
            "finished": status == "finished" and len(evening.results) == needed,
            **audit(database, set(names), evening),
        }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, default=32)
    parser.add_argument("--system", choices=["swiss", "knockout", "round_robin"], default="swiss")
    parser.add_argument(
        "--kill", type=int, nargs="?", const=1, default=0, metavar="TIMES", help="once, by default"
    )
    add_database_options(parser)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not (3 <= options.players <= 128 and options.processes > 0):
        parser.error("an event needs 3 to 128 players, and a process")
    check_database_options(parser, options)
    figures = measure(options)
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:16}{json.dumps(value)}" for name, value in figures.items()))
    faults = [figures[name] for name in ("lost_results", "double_ratings", "wrong_ratings")]
    sys.exit(any(faults) or not figures["finished"] or figures["kills"] < options.kill)


if __name__ == "__main__":
    main()
