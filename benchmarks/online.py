"""Play many online matches at once over real sockets, against a server started on loopback.

    python benchmarks/online.py --matches 500 --seconds 20 --kill --json
    python benchmarks/online.py --matches 500 --seconds 20 --kill --against ../older

actions       acknowledged during the run
p99_ms        from sending an action to its update reaching the opponent's socket, without the
              outage, which lasts from the kill until every player has reconnected. Matches that
              are back early play on meanwhile, and recovery_p99_ms is theirs.
lost_actions  acknowledged, but missing on reconnection or from the match's export afterwards
rss_mb        the server's peak resident memory; with several processes, the sum
cpu_ms_per_action   the server's processor time, up to the kill if there is one
outage_cpu_seconds  that of the restarted process, until every player has reconnected

--against measures another checkout's server too, by turns with this one's and with the same
players. That checkout needs its own .venv.
"""

import argparse
import asyncio
import contextlib
import dataclasses
import gc
import json
import random
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path

from _server import BARPOINT, Server, barpoint_of
from pydantic_core import from_json
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from barpoint import dice
from barpoint.formats import read_match
from barpoint.rules import Open, Play, Preset, Roll

# All the players share one address here, which a real server would rightly throttle.
UNTHROTTLED = dict.fromkeys(
    ["BARPOINT_REQUESTS_PER_SECOND", "BARPOINT_SOCKETS", "BARPOINT_NEW_MATCHES_PER_HOUR"], "1000000"
)
TERMS = {
    "mode": "online",
    "name": "White",
    "length": 25,
    "rules": dataclasses.asdict(Preset.MATCH.rules),
    "clock": {"reserve": 120, "delay": 12},
}
PATIENCE = 120  # seconds for anything at all


def describe_event(event):
    match event["type"]:
        case "opening":
            return Open(event["white"], event["black"])
        case "roll":
            return Roll(*event["dice"])
        case "play":
            return [(step["source"], step["die"]) for step in event["steps"]]
        case name:
            return name


def describe_action(action):
    if isinstance(action, Play):
        return [(step.source, step.die) for step in action.steps]
    return action if isinstance(action, Open | Roll) else type(action).__name__.lower()


def random_play(legal):
    steps, nodes, node = [], legal["nodes"], 0
    while options := [option for option in nodes[node] if isinstance(option[2], int)]:
        source, die, node = random.choice(options)
        steps.append([source, die])
        if node == 0:
            break
    return {"type": "play", "steps": steps}


class Player:
    """A browser: it reconnects by itself, as the real page does."""

    def __init__(self, table, server):
        self.table, self.server = table, server
        self.cookie = f"barpoint={secrets.token_urlsafe(32)}"
        self.entropy = secrets.token_hex(32)
        self.socket = self.view = None
        self.connections = self.events = 0
        self.updated = 0.0

    async def stay_connected(self):
        url = f"ws://127.0.0.1:{self.server.port}/api/matches/{self.table.id}/socket"
        options = {"proxy": None, "compression": None, "ping_interval": None, "close_timeout": 0}
        failures = 0
        while True:
            with contextlib.suppress(OSError, WebSocketException):
                async with connect(url, additional_headers={"Cookie": self.cookie}, **options) as s:
                    async for text in s:
                        self.socket, failures = s, 0
                        await self.receive(from_json(text))
            self.socket = None
            self.connections += 1
            self.table.changed.set()
            await asyncio.sleep(min(2, 0.2 * 2**failures) * random.uniform(0.5, 1))
            failures += 1

    async def receive(self, message):
        if message["type"] == "refused":
            self.table.refusals += 1
        if "view" not in message:
            return
        before, self.view = self.view, message["view"]
        if before is None or before["seq"] != self.view["seq"]:
            self.updated = time.perf_counter()
        if message["type"] == "snapshot":
            self.table.check_resumption(self.view["seq"], before["seq"] if before else 0)
            self.events = len(message["events"])
        elif event := message["event"]:
            game = len(self.view["results"]) - (self.view["game"]["result"] is not None)
            self.table.shown[self.view["seq"]] = game, self.events, describe_event(event)
            self.events += 1
        elif self.view["game"]["phase"] == "opening":
            self.events = 0
        if self.view["status"] == "seeding":
            await self.seed()
        self.table.changed.set()

    async def seed(self):
        shares = self.view["dice"]["shares"]
        if all(share["pledge"] for share in shares):
            await self.socket.send(json.dumps({"type": "contribute", "entropy": self.entropy}))
        else:
            await self.socket.send(
                json.dumps({"type": "pledge", "digest": dice.digest(self.entropy)})
            )

    def choose(self):
        can = self.view["can"]
        if "play" in can:
            return random_play(self.view["legal"])
        if "double" in can and self.view["game"]["cube"]["value"] < 4 and random.random() < 0.03:
            return {"type": "double"}
        return next(({"type": t} for t in ("roll", "take", "next_game") if t in can), None)


class Table:
    def __init__(self, servers, number):
        # With several processes, the two players are always on different ones.
        self.players = [Player(self, servers[(number + i) % len(servers)]) for i in range(2)]
        self.changed = asyncio.Event()
        self.shown = {}
        """By sequence number: the game, the place in it, and the action."""
        self.lost = set()
        self.deliveries = []
        self.actions = self.refusals = 0

    def create(self):
        host, guest = self.players
        self.id = json.loads(host.server.request("POST", "/api/matches", TERMS, host.cookie))["id"]
        guest.server.request(
            "POST", f"/api/matches/{self.id}/join", {"name": "Black"}, guest.cookie
        )

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    def is_connected(self):
        return all(player.socket for player in self.players)

    def is_ready(self):
        first, second = self.players
        return (
            self.is_connected()
            and first.view["seq"] == second.view["seq"]
            and all(player.view["status"] in ("playing", "finished") for player in self.players)
        )

    async def play(self, end, pause):
        due = time.perf_counter() + random.uniform(0, pause)
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            await self.until(self.is_ready)
            if time.perf_counter() >= end:
                return
            due = time.perf_counter() + random.uniform(0.5, 1.5) * pause
            for player, opponent in self.players, self.players[::-1]:
                if action := player.choose():
                    await self.act(player, opponent, action)
                    break

    async def act(self, player, opponent, action):
        seq, refusals = player.view["seq"], self.refusals
        connections = [each.connections for each in self.players]

        def is_broken():
            return connections != [each.connections for each in self.players]

        def has_arrived():
            return min(player.view["seq"], opponent.view["seq"]) > seq

        sent = time.perf_counter()
        with contextlib.suppress(OSError, WebSocketException):
            await player.socket.send(json.dumps({"type": "act", "seq": seq, "action": action}))
        await self.until(lambda: has_arrived() or is_broken() or self.refusals > refusals)
        self.actions += player.view["seq"] > seq
        if has_arrived():
            self.deliveries.append((sent, opponent.updated))

    def check_resumption(self, resumed_at, seen_before):
        self.lost |= set(range(resumed_at + 1, seen_before + 1))

    def check_export(self):
        record = read_match(self.players[0].server.request("GET", f"/api/matches/{self.id}/export"))
        stored = {
            (game, index): describe_action(action)
            for game, played in enumerate(record.games)
            for index, action in enumerate(played.events)
        }
        for seq, (game, index, action) in self.shown.items():
            if stored.get((game, index)) != action:
                self.lost.add(seq)


class Costs:
    def __init__(self, servers, tables):
        self.servers, self.tables = servers, tables
        self.megabytes = self.outage_cpu_seconds = 0
        self.cpu_per_action = None
        self.cpu_before = self.cpu_seconds()

    def cpu_seconds(self):
        return sum(server.cpu_seconds() for server in self.servers)

    def read(self):
        self.megabytes = max(self.megabytes, sum(s.peak_megabytes() for s in self.servers))
        if self.cpu_per_action is None:
            actions = sum(table.actions for table in self.tables)
            self.cpu_per_action = (self.cpu_seconds() - self.cpu_before) / max(1, actions)


async def crash(server, tables, costs, after):
    """Return when the outage began and ended."""
    await asyncio.sleep(after)
    costs.read()
    killed = time.perf_counter()
    server.kill()
    await asyncio.to_thread(server.start)
    for table in tables:
        await table.until(table.is_connected)
    costs.outage_cpu_seconds = server.cpu_seconds()
    return killed, time.perf_counter()


def milliseconds(delays, percentile):
    if not delays:
        return None
    return round(1000 * sorted(delays)[(len(delays) - 1) * percentile // 100], 1)


async def measure(options, servers):
    tables = [Table(servers, number) for number in range(options.matches)]
    connections = []
    for table in tables:
        await asyncio.to_thread(table.create)
        connections += [asyncio.create_task(player.stay_connected()) for player in table.players]
    for table in tables:
        await table.until(table.is_ready)
    # A pause of this process would be blamed on the server.
    gc.disable()
    costs = Costs(servers, tables)
    end = time.perf_counter() + options.seconds
    playing = asyncio.gather(*(table.play(end, 1 / options.rate) for table in tables))
    down = up = 0
    if options.kill:
        down, up = await crash(servers[0], tables, costs, options.seconds / 2)
    await playing
    costs.read()
    gc.enable()
    for connection in connections:
        connection.cancel()
    await asyncio.gather(*connections, return_exceptions=True)
    for table in tables:
        table.check_export()

    delays, recovering = [], []
    for table in tables:
        for sent, arrived in table.deliveries:
            (recovering if down < sent < up else delays).append(arrived - sent)
    if not delays:
        sys.exit("No action was made. Give it more seconds.")
    actions = sum(table.actions for table in tables)
    return {
        "matches": options.matches,
        "processes": len(servers),
        "actions": actions,
        "actions_per_second": round(actions / options.seconds),
        "p50_ms": milliseconds(delays, 50),
        "p99_ms": milliseconds(delays, 99),
        "max_ms": milliseconds(delays, 100),
        "lost_actions": sum(len(table.lost) for table in tables),
        "refusals": sum(table.refusals for table in tables),
        "rss_mb": round(costs.megabytes),
        "cpu_ms_per_action": round(1000 * costs.cpu_per_action, 2),
        "outage_seconds": round(up - down, 2),
        "outage_cpu_seconds": round(costs.outage_cpu_seconds, 2),
        "recovery_p99_ms": milliseconds(recovering, 99),
    }


def allow_sockets(count):
    with contextlib.suppress(ImportError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count + 100), hard))
        except ValueError:
            sys.exit(f"This needs {count} sockets, but only {hard} files may be open.")


def scratch_postgresql(stack):
    sys.path.append(str(Path(__file__).parents[1]))
    from tests.fixtures.postgresql import PostgreSQL, find_binaries

    cluster = PostgreSQL(find_binaries() or sys.exit("PostgreSQL is not installed."), durable=True)
    stack.callback(cluster.remove)
    return cluster.new_database()


def add_database_options(parser):
    parser.add_argument(
        "--database",
        metavar="URL",
        help='a scratch one, or "postgresql" to start one as the tests do; by default, new SQLite',
    )
    parser.add_argument("--processes", type=int, default=1, help="more than 1 needs PostgreSQL")


def check_database_options(parser, options):
    if options.processes > 1 and not (options.database or "").startswith("postgres"):
        parser.error("several processes need PostgreSQL")


def open_database(options, stack):
    """Its URL. One that is made here lasts as long as `stack`."""
    if options.database == "postgresql":
        return scratch_postgresql(stack)
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    return options.database or f"sqlite:///{Path(folder, 'barpoint.sqlite3')}"


def run_once(options, command):
    with contextlib.ExitStack() as stack:
        database = open_database(options, stack)
        servers = [Server(database, UNTHROTTLED, command) for _ in range(options.processes)]
        for server in servers:
            stack.callback(server.kill)
            server.start()
            list(server.engine_states())
        try:
            from uvloop import run
        except ImportError:
            run = asyncio.run
        return run(measure(options, servers))


def summary(runs):
    """The median of each figure, but every action that was lost."""
    figures = {}
    for name in runs[0]:
        values = [run[name] for run in runs if run[name] is not None]
        figures[name] = statistics.median_low(values) if values else None
    return figures | {"lost_actions": sum(run["lost_actions"] for run in runs)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--rate", type=float, default=1, help="actions a second in each match")
    parser.add_argument("--kill", action="store_true", help="SIGKILL and restart a server midway")
    add_database_options(parser)
    parser.add_argument("--against", metavar="CHECKOUT", help="compare with this one's server")
    parser.add_argument("--runs", type=int, default=1, help="report the median of so many")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if min(options.matches, options.seconds, options.rate, options.processes, options.runs) <= 0:
        parser.error("the numbers must be above 0")
    check_database_options(parser, options)
    if (options.against or options.runs > 1) and options.database not in (None, "postgresql"):
        parser.error("each run needs a new database, so it cannot be given a URL")
    allow_sockets(2 * options.matches)

    commands = [BARPOINT, *([barpoint_of(options.against)] if options.against else [])]
    runs = [[run_once(options, command) for command in commands] for _ in range(options.runs)]
    figures, *others = [summary(own) for own in zip(*runs, strict=True)]
    for other in others:
        figures |= {f"against_{name}": value for name, value in other.items()}
        for name, key in ("cpu", "cpu_ms_per_action"), ("outage", "outage_seconds"):
            if other[key]:
                figures[f"{name}_ratio"] = round(figures[key] / other[key], 2)
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:28}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
