"""Compiling, or loading, the kernels that a game needs before anybody waits for them."""

from collections.abc import Callable

from barpoint.engine.engine import Engine
from barpoint.evaluation import Limit
from barpoint.kernels.compiler import noticing_compilation
from barpoint.rules import Game, Position

_SMALL_BEAR_OFF = Game(Position.from_points({1: 7}, {1: 7}))


def warm_up(engine: Engine, on_compile: Callable[[], object] = lambda: None) -> None:
    """`on_compile` is called first if this is going to take a while."""
    with noticing_compilation(on_compile):
        engine.evaluate(Game(), Limit(plies=0))
        engine.judge_cube(Game(), Limit(plies=0))
        engine.judge_cube(_SMALL_BEAR_OFF, Limit(plies=0))
        engine.outcomes(Game())
