"""Positions from the engine's own games."""

import random

from barpoint import Game, Roll
from barpoint.engine import Limit


def own_games(engine, count, seed=1):
    """Moments with a choice of plays, shuffled, from unlimited games."""
    dice, game, games = random.Random(seed), Game(), []
    while len(games) < count:
        game = game.roll(Roll(dice.randint(1, 6), dice.randint(1, 6)))
        ranked = engine.rank_plays(game, Limit(0))
        games += [game] * (len(ranked) > 1)
        game = game.play(ranked[0].play)
        game = Game() if game.result else game
    return dice.sample(games, count)
