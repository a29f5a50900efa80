import functools
import random

import pytest

from barpoint import Color, Cube, Game, Position, Roll
from barpoint.engine import Limit
from barpoint.engine.bearoffs import bearoff_tables


def home(rng, checkers):
    points = rng.choices(range(1, 7), k=checkers)
    return {point: points.count(point) for point in set(points)}


@functools.cache
def without_doubling(position, owner):
    """Money equity by brute force. `owner` is 1 for the mover, -1, 0, or None with no cube."""
    return sum(
        roll.ways
        / 36
        * max(-equity(play.result, owner and -owner) for play in position.plays(roll))
        for roll in Roll.ALL
    )


def equity(position, owner):
    if position.is_over:
        return -1
    held = without_doubling(position, owner)
    return max(held, min(1, 2 * without_doubling(position, -1))) if owner in (0, 1) else held


@pytest.mark.parametrize("seed", range(10))
def test_short_endings_are_exact_with_the_cube(engine, seed):
    rng = random.Random(seed)
    position = Position.from_points(home(rng, rng.randint(1, 4)), home(rng, rng.randint(1, 3)))
    for owner, cube in (0, Cube()), (1, Cube(2, Color.WHITE)), (-1, Cube(2, Color.BLACK)):
        decision = engine.judge_cube(Game(position, cube=cube), Limit(0))
        assert decision.no_double == pytest.approx(without_doubling(position, owner), abs=1e-4)
        assert decision.double_take == pytest.approx(2 * without_doubling(position, -1), abs=1e-4)
    win = (1 + without_doubling(position, None)) / 2
    assert decision.evaluation.chances.win == pytest.approx(win, abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_long_bear_offs_agree_with_a_look_ahead(engine, seed):
    rng = random.Random(seed)
    game = Game(Position.from_points(home(rng, rng.randint(9, 15)), home(rng, rng.randint(9, 15))))
    direct, ahead = (engine.evaluate(game, Limit(n, cubeful=False)).chances for n in (0, 2))
    assert direct.win == pytest.approx(ahead.win, abs=3e-4)


def test_the_gammon_in_a_bear_off_is_exact(engine):
    position = Position.from_points({6: 15}, {1: 1})
    saving = sum(
        roll.ways for roll in Roll.ALL if any(p.result.opponent[0] for p in position.plays(roll))
    )
    chances = engine.evaluate(Game(position), Limit(0)).chances
    assert chances.lose_gammon == pytest.approx(1 - saving / 36, abs=1e-6)
    other_way = engine.evaluate(Game(position.flipped()), Limit(0)).chances
    assert other_way.win_gammon == pytest.approx(1)


def test_the_longest_bear_off_takes_the_known_number_of_rolls():
    assert bearoff_tables()["unfinished"][-1].sum() == pytest.approx(12.266, abs=1e-3)
