"""Master against the default judge's 2-ply: a duel in which each disagreement is rolled out.

The two choose alike on most turns, and a plain duel would need days to tell them apart. What one
player gains over another in a game is the sum of what its choices gain where they differ, so
Master plays cubeless games, and each play that the other would not have made is rolled out against
that one's, with the same dice.

python benchmarks/master.py --games 60
"""

import argparse
import random
import statistics
import sys
import time

from barpoint import Game, Roll, Rules
from barpoint.engine import Computer, Engine, Level, RolloutSettings

MOST_SECONDS = 1.0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--rollout-games", type=int, default=216)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    engine, dice = Engine.load(threads=1), random.Random(options.seed)
    master, start = Computer(engine, Level.MASTER), Game(rules=Rules(cube=False))
    master.act(start.roll(Roll(2, 1)))
    by_game, turns, disagreements, slowest = [], 0, 0, 0.0
    for _ in range(options.games):
        game, gain = start, 0.0
        while not game.result:
            game = game.roll(Roll(dice.randint(1, 6), dice.randint(1, 6)))
            began = time.perf_counter()
            play = master.act(game)
            turns, slowest = turns + 1, max(slowest, time.perf_counter() - began)
            if (rival := engine.rank_plays(game)[0].play) != play:
                settings = RolloutSettings(options.rollout_games, turns, stop_early=False)
                results = engine.roll_out_plays(game, [play, rival], settings)
                worth = {result.play: result.evaluation.equity for result in results}
                gain, disagreements = gain + worth[play] - worth[rival], disagreements + 1
            game = game.play(play)
        by_game.append(gain / 2)  # Master has played both sides.
    mean, interval = statistics.fmean(by_game), 1.96 * statistics.stdev(by_game)
    interval /= len(by_game) ** 0.5
    print(
        f"{mean:+.4f} ± {interval:.4f} (95%) points a game over {len(by_game)} games, from "
        f"{disagreements} disagreements in {turns} turns. Slowest answer: {slowest:.2f} s"
    )
    sys.exit(mean <= interval or slowest > MOST_SECONDS)


if __name__ == "__main__":
    main()
