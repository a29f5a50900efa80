"""Positions for the engine's tests."""

import random

from hypothesis import strategies as st

from barpoint import ByColor, Color, Cube, Game, Roll
from barpoint.engine import Limit
from barpoint.formats import read_id
from tests.rules.samples import positions

OPENING = "-b----E-C---eE---c-e----B-"
MIDDLE_GAME = "-a-B--E-B-a-dDB--b-bcb----"


def game_of(board, fields="0:0:1:00:0:0:0:0"):
    return read_id(f"XGID={board}:{fields}:10")


def throw(rng):
    return Roll(rng.randint(1, 6), rng.randint(1, 6))


@st.composite
def scored_games(draw, boards=positions, lengths=(None, 1, 3, 7, 25, 64)):
    """Before the roll, at any score and with any cube."""
    length = draw(st.sampled_from(lengths))
    score = ByColor(*(draw(st.integers(0, (length or 1) - 1)) for _ in Color))
    cubes = Cube(), Cube(2, Color.WHITE), Cube(2, Color.BLACK), Cube(64, Color.BLACK)
    return Game(draw(boards), cube=draw(st.sampled_from(cubes)), score=score, length=length)


def played_positions(engine, count, seed):
    """From the engine's own games, before the roll."""
    rng, game, positions = random.Random(seed), Game(), []
    while len(positions) < count:
        positions.append(game.position)
        game = game.roll(throw(rng))
        game = game.play(engine.rank_plays(game, Limit(0))[0].play)
        game = Game() if game.result else game
    return positions
