"""Each level's PR in 7-point matches against itself, and its slowest answer on one thread.

python benchmarks/levels.py --decisions 3000
"""

import argparse
import random
import sys
import time

from barpoint import Match, Open, Phase, Roll
from barpoint.analysis import Performance, judge
from barpoint.engine import Computer, Engine, Level, Limit

WANTED_PR = {Level.EASY: 30, Level.MEDIUM: 18, Level.HARD: 10, Level.EXPERT: 4}
TOLERANCE = 0.2
MOST_SECONDS = 1.0


def choices(computer, dice):
    """Each game that the computer met, what it did there, and how long that took."""
    match = Match(7)
    while True:
        game = match.new_game()
        while not game.result:
            began = time.perf_counter()
            action = computer.act(game)
            yield game, action, time.perf_counter() - began
            throw = Open if game.phase is Phase.OPENING else Roll
            game = game.apply(action or throw(dice.randint(1, 6), dice.randint(1, 6)))
        match = match.record(game)
        match = Match(7) if match.is_over else match


def measure(level, wanted_decisions, limit, seed):
    engine, referee = Engine.load(threads=1), Engine.load()
    computer = Computer(engine, level, seed=seed)
    whole, cube, slowest = Performance(), Performance(), 0.0
    for number, (game, action, seconds) in enumerate(choices(computer, random.Random(seed))):
        slowest = max(slowest, seconds if number > 20 else 0)  # The first answers load kernels.
        if game.phase in (Phase.OPENING, Phase.RESIGNED):
            continue
        decision = judge(referee, game, action, limit)
        if decision and decision.counted:
            whole += Performance(decision.loss, 1)
            cube += Performance() if game.dice else Performance(decision.loss, 1)
        if whole.decisions >= wanted_decisions:
            return whole, cube, slowest
    raise AssertionError("the matches never end")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, nargs="+", default=list(Level))
    parser.add_argument("--decisions", type=int, default=3000, help="a tenth of these for Master")
    parser.add_argument("--plies", type=int, default=2, help="the depth of the judge")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    missed = False
    for level in map(Level, options.levels):
        wanted = WANTED_PR.get(level)
        decisions = options.decisions if wanted else options.decisions // 10
        whole, cube, slowest = measure(level, decisions, Limit(options.plies), options.seed)
        on_target = slowest <= MOST_SECONDS and (
            not wanted or abs(whole.pr / wanted - 1) <= TOLERANCE
        )
        missed |= not on_target
        print(
            f"{level.name.title():7} PR {whole.pr:4.1f} over {whole.decisions} decisions "
            f"(cube {cube.pr or 0:4.1f} over {cube.decisions}), slowest {slowest:.2f} s"
            f"{'' if on_target else '  MISSED'}",
            flush=True,
        )
    sys.exit(missed)


if __name__ == "__main__":
    main()
