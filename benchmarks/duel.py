"""Is a network better than the shipped one? Cubeless games at 0 plies, with the luck taken out.

python benchmarks/duel.py network.npz --games 4000
"""

import argparse
import random
import statistics

from barpoint import Color, Game, Roll, Rules
from barpoint.engine import Engine, Limit

NO_CUBE = Rules(cube=False)


def whites_points(engines, judge, dice):
    """Luck has zero mean whoever judges it, so taking it out narrows the result without bias."""
    game, luck = Game(rules=NO_CUBE), 0.0
    while not game.result:
        rolls = judge.evaluate_rolls(game)
        worth = {roll: after.pov(Color.WHITE).equity for roll, after in rolls.items()}
        game = game.roll(Roll(dice.randint(1, 6), dice.randint(1, 6)))
        luck += worth[game.dice] - sum(roll.ways / 36 * worth[roll] for roll in worth)
        game = game.play(engines[game.turn].rank_plays(game, Limit(0))[0].play)
    return game.result.points * (1 if game.result.winner is Color.WHITE else -1) - luck


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network")
    parser.add_argument("--against", help="another network, in place of the shipped one")
    parser.add_argument("--games", type=int, default=2000)
    options = parser.parse_args()
    new, old = (Engine.load(path, threads=1) for path in (options.network, options.against))
    pairs = []
    for seed in range(options.games // 2):
        first = whites_points({Color.WHITE: new, Color.BLACK: old}, new, random.Random(seed))
        second = whites_points({Color.WHITE: old, Color.BLACK: new}, new, random.Random(seed))
        pairs.append((first - second) / 2)
    interval = 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    print(
        f"{new.network_id} against {old.network_id}: {statistics.fmean(pairs):+.4f} ± "
        f"{interval:.4f} points a game (95%) over {2 * len(pairs)} games"
    )


if __name__ == "__main__":
    main()
