"""`barpoint analyze` against GNU Backgammon for CPU time, and its memory over many matches.

python benchmarks/analysis.py [--match FILE] [--reference FOLDER] [--matches 100]
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from barpoint import ByColor, Match, Open, Phase, Roll
from barpoint.engine import Computer, Engine, Level
from barpoint.formats import GameRecord, MatchRecord, read_match, write_match

ANALYZE = [sys.executable, "-m", "barpoint", "analyze", "--json", "--plies", "2"]
GNUBG_AT_TWO_PLIES = """\
set threads 1
set display off
set analysis chequerplay evaluation plies 2
set analysis chequerplay evaluation prune on
set analysis cubedecision evaluation plies 2
set analysis cubedecision evaluation prune on
import mat {}
analyse match
show statistics match
"""
MOST_CPU_SHARE = 0.25
MOST_LOSS_DIFFERENCE = 0.12
# The allocator and the engine's cache make peak memory wander by a few per cent.
MOST_MEMORY_GROWTH = 1.05


def measure(command, text=""):
    """A whole process's output, CPU seconds and peak megabytes."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "errors": "replace"}
    with subprocess.Popen(command, **pipes) as process:
        process.stdin.write(text)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def played_match(engine, length, seed):
    """Between two computers that make about as many mistakes as club players."""
    dice, computer = random.Random(seed), Computer(engine, Level.HARD, seed=seed)
    match, games = Match(length), []
    while not match.is_over:
        start = game = match.new_game()
        actions = []
        while game.phase is not Phase.OVER:
            throw = dice.randint(1, 6), dice.randint(1, 6)
            if game.phase is Phase.OPENING:
                actions.append(Open(*throw))
            else:
                actions.append(computer.act(game, may_resign=False) or Roll(*throw))
            game = game.apply(actions[-1])
        games.append(GameRecord(start, tuple(actions)))
        match = match.record(game)
    return MatchRecord(ByColor("Alpha", "Bravo"), length, match.rules, tuple(games))


def saved(record, path):
    path.write_text(write_match(record, "mat"), encoding="utf-8")
    return path


def speed(path):
    if not (gnubg := shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")):
        sys.exit("GNU Backgammon is not installed.")
    measure([*ANALYZE, "--plies", "0", path])  # compiles the kernels, if need be
    _, ours, _ = measure([*ANALYZE, "--threads", "1", path])
    command = [gnubg, "-t", "-q", "-r", "-s", path.parent]
    output, theirs, _ = measure(command, GNUBG_AT_TWO_PLIES.format(path))
    if "Error total" not in output:
        sys.exit("GNU Backgammon did not analyse the match.")
    print(f"CPU: {ours:.1f} s against GNU Backgammon's {theirs:.1f} s, {ours / theirs:.1%}")
    return ours <= MOST_CPU_SHARE * theirs


def memory(paths):
    few, many = (measure([*ANALYZE, *files])[2] for files in (paths[:10], paths))
    print(f"Memory: {few:.0f} MB for 10 matches, {many:.0f} MB for {len(paths)}")
    return many <= MOST_MEMORY_GROWTH * few


def accuracy(folder):
    expected = json.loads((folder / "expected.json").read_bytes())
    losses = {name: facts.get("equity_lost_at_gnubg_4ply") for name, facts in expected.items()}
    losses = {folder / name: sum(pair) for name, pair in losses.items() if pair}
    reports = map(json.loads, measure([*ANALYZE, *losses])[0].splitlines())
    ours = sum(player["equity_lost"] for report in reports for player in report["players"])
    theirs = sum(losses.values())
    print(f"Equity lost: {ours:.3f} against {theirs:.3f} at 4-ply, {ours / theirs - 1:+.1%}")
    return abs(ours / theirs - 1) <= MOST_LOSS_DIFFERENCE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", type=Path, help="to time; by default one is played, to 7")
    parser.add_argument("--reference", type=Path, help="a folder of matches with expected.json")
    parser.add_argument("--matches", type=int, default=100, help="for memory; 0 skips that part")
    options = parser.parse_args()
    engine = Engine.load(threads=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        record = read_match(options.match) if options.match else played_match(engine, 7, seed=1)
        met = [speed(saved(record, folder / "timed.mat"))]
        if options.reference:
            met.append(accuracy(options.reference))
        if options.matches:
            seeds = range(options.matches)
            met.append(
                memory([saved(played_match(engine, 3, n), folder / f"{n}.mat") for n in seeds])
            )
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
