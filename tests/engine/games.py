"""Positions for the engine's tests."""

import random

from barpoint import Game, Roll
from barpoint.engine import Limit
from barpoint.formats import read_id

OPENING = "-b----E-C---eE---c-e----B-"
MIDDLE_GAME = "-a-B--E-B-a-dDB--b-bcb----"


def game_of(board, fields="0:0:1:00:0:0:0:0"):
    return read_id(f"XGID={board}:{fields}:10")


def throw(rng):
    return Roll(rng.randint(1, 6), rng.randint(1, 6))


def played_positions(engine, count, seed):
    """From the engine's own games, before the roll."""
    rng, game, positions = random.Random(seed), Game(), []
    while len(positions) < count:
        positions.append(game.position)
        game = game.roll(throw(rng))
        game = game.play(engine.rank_plays(game, Limit(0))[0].play)
        game = Game() if game.result else game
    return positions
