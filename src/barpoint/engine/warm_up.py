"""Compiling, or loading, the kernels that a game needs before anybody waits for them."""

from barpoint.engine.engine import Engine
from barpoint.engine.values import Limit
from barpoint.rules import Game


def warm_up(engine: Engine) -> None:
    engine.evaluate(Game(), Limit(plies=0))
    engine.judge_cube(Game(), Limit(plies=0))
    engine.outcomes(Game())
