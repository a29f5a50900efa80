"""The engine's speed at each depth, its gain from a second thread, and its memory.

python benchmarks/engine.py
"""

import random
import resource
import subprocess
import sys
import time

import numpy as np

from barpoint import Game, Roll
from barpoint.engine import Engine, Limit, RolloutSettings
from barpoint.formats import xgid

LEAST_GAIN = 1.7
MOST_MEGABYTES = 400
PLAYS_AT_DEPTH = {0: 1000, 1: 1000, 2: 500, 3: 50, 4: 5}


def own_games(engine, count):
    """Moments with a choice of plays, shuffled, from unlimited games."""
    dice, game, games = random.Random(1), Game(), []
    while len(games) < count:
        game = game.roll(Roll(dice.randint(1, 6), dice.randint(1, 6)))
        ranked = engine.rank_plays(game, Limit(0))
        games += [game] * (len(ranked) > 1)
        game = game.play(ranked[0].play)
        game = Game() if game.result else game
    return dice.sample(games, count)


def seconds(clock, work, *arguments):
    began = clock()
    work(*arguments)
    return clock() - began


def rank_all(engine, games, plies):
    for game in games:
        engine.rank_plays(game, Limit(plies))


def roll_out(engine, games):
    engine.roll_out_cube(Game(), RolloutSettings(games, stop_early=False))


def gain_from_two_threads(work, jobs):
    """Two engines take each job in turn, so that both meet the same noise."""
    engines = Engine.load(threads=1), Engine.load(threads=2)
    times = [[seconds(time.perf_counter, work, each, *job) for each in engines] for job in jobs]
    one, two = np.sum(times, axis=0)
    return one / two


def hint_megabytes(game):
    command = [sys.executable, "-m", "barpoint", "hint", "--plies", "3", xgid(game)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def main():
    engine = Engine.load(threads=1)
    games = own_games(engine, 1000)
    megabytes = hint_megabytes(games[0])
    for plies, count in PLAYS_AT_DEPTH.items():
        each = seconds(time.process_time, rank_all, engine, games[:count], plies) / count
        print(f"{plies}-ply play: {1e3 * each:.1f} ms of CPU")
    batch = np.array([(game.position.mover, game.position.opponent) for game in games] * 200)
    rate = len(batch) / seconds(time.process_time, engine.evaluate_batch, batch)
    print(f"Batch of unrelated positions: {rate:,.0f} a second")
    roll_out(engine, 2)
    print(
        f"Rollout: {2 * 144 / seconds(time.process_time, roll_out, engine, 144):.0f} games a second"
    )
    gains = (
        gain_from_two_threads(rank_all, [([game], 3) for game in games[:60]]),
        gain_from_two_threads(roll_out, [(216,)] * 3),
    )
    print(f"Two threads against one: {gains[0]:.2f}x at 3 plies, {gains[1]:.2f}x in a rollout")
    print(f"Peak memory of a 3-ply hint: {megabytes:.0f} MB")
    sys.exit(bool(min(gains) < LEAST_GAIN or megabytes > MOST_MEGABYTES))


if __name__ == "__main__":
    main()
