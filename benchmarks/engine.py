"""The engine's speed beside its peers' in the same run, its gain from a thread, and its size.

python benchmarks/engine.py
python benchmarks/engine.py --only search large
"""

import argparse
import os
import pty
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from _peer import GNUBG, Program, start_peer
from _positions import own_games
from threadpoolctl import threadpool_limits

from barpoint import Game
from barpoint.engine import Engine, Judge, Limit, RolloutSettings
from barpoint.engine.boards import boards_of
from barpoint.engine.judges import Judges
from barpoint.engine.network import SHIPPED_LARGE, Network
from barpoint.engine.searcher import Question, Searcher, Stage
from barpoint.engine.stakes import MONEY
from barpoint.formats import read_id, xgid

ROOT = Path(__file__).parents[1]
PLAYS_AT_DEPTH = {0: 1000, 1: 1000, 2: 300, 3: 40, 4: 4}
ROLLED_OUT = [
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10",
    "XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:00:0:0:0:0:10",
    "XGID=---BbBCBB---cD---cbbc-----:0:0:1:00:0:0:0:0:10",
]


def cpu(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def rank_all(engine, games, limit):
    for game in games:
        engine.rank_plays(game, limit)


def report(text, holds=True):
    print(text + ("" if holds else "  MISSED"), flush=True)
    return holds


def search(games):
    """The two programs take each position in turn, so that both meet the same noise."""
    ours = Program(f"{sys.executable} -m barpoint hint --batch --plies 2 --top 1 --threads 1")
    programs = ours, start_peer(2)
    for program in programs:
        program.ask(xgid(games[-1]))
    before = np.array([program.cpu_seconds() for program in programs])
    for game in games[:400]:
        for program in programs:
            program.ask(xgid(game))
    mine, theirs = ([program.cpu_seconds() for program in programs] - before) / 400 * 1e3
    for program in programs:
        program.close()
    for judge in Judge:
        times = []
        for plies, count in PLAYS_AT_DEPTH.items():
            engine, limit = Engine.load(threads=1), Limit(plies, judge=judge)
            engine.rank_plays(games[-1], Limit(0, judge=judge))
            count //= 2 if judge is Judge.LARGE else 1
            times.append(f"{1e3 * cpu(rank_all, engine, games[:count], limit) / count:.1f}")
        report(f"CPU for a play at 0 to 4 plies, {judge} judge: {', '.join(times)} ms")
    text = f"2-ply play: {mine:.1f} ms against GNU Backgammon's {theirs:.0f}, 1/{theirs / mine:.1f}"
    return report(text, theirs / mine >= 12)


def large_in_floats(arrays, count):
    """The work of the large judge's definition, in NumPy, on inputs that are already made."""
    stream = np.ones((count, len(arrays["first"])), np.float32) @ arrays["first"]
    for up, gate, down in zip(arrays["up"], arrays["gate"], arrays["down"], strict=True):
        normed = stream / np.sqrt((stream * stream).mean(-1, keepdims=True) + 1e-5)
        units = np.maximum(normed @ up[:-1] + up[-1], 0)
        stream += (units * (normed @ gate[:-1] + gate[-1])) @ down


def large(games):
    arrays, engine = Network.read(SHIPPED_LARGE).arrays, Engine.load(threads=1)
    searcher, limit = Searcher(Judges(), threads=1), Limit(0, judge=Judge.LARGE)
    engine.rank_plays(games[-1], limit)
    searcher.mind(Judge.LARGE)
    times, results = np.zeros(4), []
    with threadpool_limits(1):
        # By turns, but not game by game: each would push the other's weights out of the cache.
        for first in range(0, 600, 50):
            some = games[first : first + 50]
            times[0] += cpu(rank_all, engine, some, limit)
            began = time.process_time()
            for game in some:
                plays = game.position.plays(game.dice)
                large_in_floats(arrays, len(plays))
                results += [play.result for play in plays if not play.result.is_race]
            times[1] += time.process_time() - began
        for batch in np.array_split(boards_of(results), 8):
            times[2] += cpu(searcher.verdicts, Question(MONEY, 0, 0, batch), Stage(0, Judge.LARGE))
            times[3] += cpu(large_in_floats, arrays, len(batch))
    ours, theirs = len(results) / times[2:]
    report(f"Large judge in batches: {ours:,.0f} positions a second against NumPy's {theirs:,.0f}")
    ours, theirs = times[:2] / 600 * 1e3
    text = f"Large judge, a 0-ply play: {ours:.2f} ms against NumPy's {theirs:.1f}"
    return report(f"{text}, {theirs / ours:.1f} times as fast", theirs / ours >= 3)


def gnubg_rollout(position, games):
    """Its CPU time and standard error. It prints its results only on a terminal."""
    settings = "chequerplay plies 0", "cubedecision plies 1", "truncation enable off", "seed 1"
    commands = ["set threads 1", "set jacoby off", "set beavers 0", "new game"]
    commands += [f"set xgid {position}", f"set rollout trials {games}"]
    commands += [*(f"set rollout {setting}" for setting in settings), "rollout"]
    with tempfile.NamedTemporaryFile("w") as script:
        script.write("\n".join(commands) + "\n")
        script.flush()
        reader, terminal = pty.openpty()
        began, printed = children_cpu(), b""
        program = [GNUBG, "-t", "-q", "-r", "-c", script.name]
        with subprocess.Popen(program, stdin=subprocess.DEVNULL, stdout=terminal):
            os.close(terminal)
            try:
                while more := os.read(reader, 1 << 16):
                    printed += more
            except OSError:
                os.close(reader)
    return children_cpu() - began, float(re.findall(rb"CF +([\d.]+)\]", printed)[-1])


def rollout(_):
    """The CPU to reach an error is a run's CPU times the square of its error over that one."""
    engine, games, ratios = Engine.load(threads=1), 1296, []
    engine.roll_out_cube(Game(), RolloutSettings(2))
    start_up = gnubg_rollout("XGID=-A----------------------a-:0:0:1:00:0:0:0:0:10", 2)[0]
    for position in ROLLED_OUT:
        began = time.process_time()
        result = engine.roll_out_cube(read_id(position), RolloutSettings(games, stop_early=False))
        # Half of ours are the games after a double, which the peer is not asked for.
        seconds, error = (time.process_time() - began) / 2, result.no_double_error
        their_seconds, their_error = gnubg_rollout(position, games)
        their_seconds -= start_up
        ratios.append(their_seconds * their_error**2 / (seconds * error**2))
        report(
            f"Rollout of {games} games: ±{error:.4f} in {seconds:.1f} s against "
            f"±{their_error:.3f} in {their_seconds:.1f} s, 1/{ratios[-1]:.1f}"
        )
    return report(
        f"Rollout, CPU to reach one error: 1/{min(ratios):.1f} at worst", min(ratios) >= 5
    )


def threads(games):
    """Two engines take each job in turn, so that both meet the same noise."""

    def gain(jobs):
        engines, times = (Engine.load(threads=1), Engine.load(threads=2)), np.zeros(2)
        for job in jobs:
            for index, engine in enumerate(engines):
                began = time.perf_counter()
                job(engine)
                times[index] += time.perf_counter() - began
        return times[0] / times[1]

    settings = RolloutSettings(216, stop_early=False)
    Engine.load().roll_out_cube(Game(), RolloutSettings(2))
    gains = (
        gain([lambda engine, game=game: engine.rank_plays(game, Limit(3)) for game in games[:60]]),
        gain([lambda engine: engine.roll_out_cube(Game(), settings)] * 3),
    )
    text = f"Two threads against one: {gains[0]:.2f}x at 3 plies, {gains[1]:.2f}x in a rollout"
    return report(text, min(gains) >= 1.7)


def size(games):
    peaks = []
    for judge in Judge:
        hint = "-m", "barpoint", "hint", "--plies", "3", "--judge", judge, xgid(games[0])
        # A process's peak starts at its parent's, so ask a small one to start it.
        measure = (
            "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=-3, check=True);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        )
        peak = subprocess.check_output([sys.executable, "-c", measure, sys.executable, *hint])
        peaks.append(int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6)
    with tempfile.TemporaryDirectory() as folder:
        build = sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT
        subprocess.run(build, check=True, stderr=subprocess.DEVNULL)
        wheel = next(Path(folder).iterdir()).stat().st_size / 1e6
    text = f"Peak memory of a 3-ply hint: {peaks[0]:.0f} MB, {peaks[1]:.0f} with the large judge"
    return report(f"{text}. The wheel: {wheel:.1f} MB", max(peaks) <= 400 and wheel <= 20)


def main():
    parts = {part.__name__: part for part in (search, large, rollout, threads, size)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    names, games = parser.parse_args().only, own_games(Engine.load(threads=1), 1000)
    held = [parts[name](games) for name in names]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
