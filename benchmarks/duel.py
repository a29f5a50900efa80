"""Play GNU Backgammon, or another network, with the same dice from both seats and no luck.

python benchmarks/duel.py --games 10000
python benchmarks/duel.py --plies 2 --mode match --games 60
python benchmarks/duel.py --network mine.npz --against shipped --games 4000
"""

import argparse
import functools
import random
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from _peer import start_peer

from barpoint import Color, Match, Roll
from barpoint.engine import Engine, Limit
from barpoint.engine.boards import boards_of
from barpoint.engine.judges import Judges
from barpoint.engine.searcher import Searcher, Stage
from barpoint.engine.situation import Situation
from barpoint.formats import xgid
from barpoint.kernels.board import ROLLS
from barpoint.kernels.outlook import OUTLOOK

MATCH_LENGTH = 7


class Barpoint:
    def __init__(self, network, limit):
        self._engine, self._limit = Engine.load(network, threads=1), limit

    def play(self, game):
        return self._engine.rank_plays(game, self._limit)[0].play

    def cube(self, game):
        decision = self._engine.judge_cube(game, self._limit)
        return {"double": decision.double, "take": decision.take}


class Gnubg:
    def __init__(self, limit):
        self._peer = start_peer(limit.plies, *[] if limit.cubeful else ["--cubeless"])

    def play(self, game):
        after = self._peer.ask(xgid(game))["plays"][0]["after"]
        (play,) = (play for play in game.position.plays(game.dice) if play.result.id == after)
        return play

    def cube(self, game):
        return self._peer.ask(xgid(game))["cube"]


class Table:
    """Luck has zero mean whoever judges it, so taking it out narrows the result without bias."""

    def __init__(self, options):
        limit = Limit(options.plies, cubeful=options.mode != "cubeless", judge=options.judge)
        self.ours = Barpoint(options.network, limit)
        if options.against == "gnubg":
            self.theirs = Gnubg(limit)
        else:
            self.theirs = Barpoint(None if options.against == "shipped" else options.against, limit)
        self._cubeful, self._length = limit.cubeful, MATCH_LENGTH * (options.mode == "match")
        self._searcher = Searcher(Judges(), threads=1)
        # Where the plays are slow, a better judge of luck costs little.
        self._luck_stage = Stage(2 if options.plies > 1 else 1)

    def whites_result(self, players, seed):
        """Points in a game, or the share of a match less a half."""
        match, luck = Match(self._length or None), 0.0
        for number in range(sys.maxsize):
            starter = list(Color)[(seed[-1] + number) % 2]
            game = replace(match.new_game(), opened=True, turn=starter)
            game, its_luck = self._play_game(game, players, random.Random(f"{seed}/{number}"))
            match, luck = match.record(game), luck + its_luck
            if not self._length:
                return match.score.white - match.score.black - luck
            if match.is_over:
                return (match.score.white > match.score.black) - 0.5 - luck
        raise AssertionError("the match never ends")

    def _play_game(self, game, players, dice):
        luck, rolls = 0.0, [roll for roll in Roll.ALL if not roll.is_double]
        while not game.result:
            may_double = self._cubeful and rolls is Roll.ALL and game.may_double
            if may_double and not game.cube_is_dead and players[game.turn].cube(game)["double"]:
                if not players[game.turn.opponent].cube(game)["take"]:
                    return game.double().drop(), luck
                game = game.double().take()
            worth, ways = self._whites_worth(game), [roll.ways for roll in rolls]
            (thrown,) = dice.choices(rolls, ways)
            luck += worth[thrown] - statistics.fmean([worth[roll] for roll in rolls], ways)
            game, rolls = game.roll(thrown), Roll.ALL
            first, *others = game.position.plays(thrown)
            game = game.play(players[game.turn].play(game) if others else first)
        return game, luck

    def _whites_worth(self, game):
        situation = Situation.of(game, cubeful=self._cubeful)
        question = situation.question(0, boards_of([game.position]))
        equities = self._searcher.by_roll(question, self._luck_stage)[:, OUTLOOK + situation.lane]
        unit = situation.match_scale[1] if self._length else game.cube.value
        worth = (equities * (unit if game.turn is Color.WHITE else -unit)).tolist()
        return {Roll(*dice): each for dice, each in zip(ROLLS.tolist(), worth, strict=True)}


@functools.cache
def table_for(settings):
    return Table(argparse.Namespace(**dict(settings)))


def play_pair(settings, seed):
    table = table_for(settings)
    first = table.whites_result({Color.WHITE: table.ours, Color.BLACK: table.theirs}, seed)
    second = table.whites_result({Color.WHITE: table.theirs, Color.BLACK: table.ours}, seed)
    return (first - second) / 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", help="in place of the shipped one")
    parser.add_argument("--against", default="gnubg", help="gnubg, shipped, or a network's file")
    parser.add_argument("--judge", choices=("default", "large"), default="default")
    parser.add_argument("--plies", type=int, default=0, help="for both sides")
    parser.add_argument("--mode", choices=("cubeless", "money", "match"), default="cubeless")
    parser.add_argument("--games", type=int, default=2000, help="or matches to 7")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=4, help="the peer waits 10 ms a call")
    parser.add_argument("--at-least", type=float, help="exit 1 unless the interval is above this")
    options = parser.parse_args()
    seeds = [(options.seed, pair) for pair in range(options.games // 2)]
    with ProcessPoolExecutor(options.processes) as pool:
        pairs = list(pool.map(functools.partial(play_pair, tuple(vars(options).items())), seeds))
    mean, interval = statistics.fmean(pairs), 1.96 * statistics.stdev(pairs) / len(pairs) ** 0.5
    if options.mode == "match":
        print(f"{50 + 100 * mean:.1f}% ± {100 * interval:.1f} (95%) of {2 * len(pairs)} matches")
    else:
        print(f"{mean:+.4f} ± {interval:.4f} (95%) points a game over {2 * len(pairs)} games")
    sys.exit(options.at_least is not None and mean - interval <= options.at_least)


if __name__ == "__main__":
    main()
