import functools
from collections import Counter
from dataclasses import astuple
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import Color, Crawford, Cube, Game, Position, Roll, Rules
from barpoint.engine import CubeAction, Judge, Limit, RolloutSettings, solving
from barpoint.engine.bearoffs import bearoff_tables
from barpoint.engine.match_equity import match_chance
from tests.engine.games import game_of, scored_games
from tests.rules.samples import rolls

LIMITS = [*map(Limit, range(5)), Limit(2, judge=Judge.LARGE), Limit(seconds=1e-9)]


def homes(fewest, most, highest=6):
    checkers = st.lists(st.integers(1, highest), min_size=fewest, max_size=most)
    return checkers.map(Counter)


def bear_offs(*size):
    return st.builds(Position.from_points, homes(*size), homes(*size))


@functools.cache
def results(position, roll):
    return [play.result for play in position.plays(roll)]


@functools.cache
def results_by_roll(position):
    """Each result once, and for each roll its chance and the indexes of its results."""
    indexes = {}
    choices = [
        (roll.ways / 36, [indexes.setdefault(p, len(indexes)) for p in results(position, roll)])
        for roll in Roll.ALL
    ]
    return list(indexes), choices


class Referee:
    """A game's bear-offs by brute force. Values are White's, per unit of the first cube."""

    def __init__(self, game):
        self.game = game
        self.rolled, self.value = functools.cache(self.rolled), functools.cache(self.value)
        self.even, self.unit = 0, game.cube.value
        if game.length:
            won, lost = (self.prize(color, game.cube.value) for color in Color)
            self.even, self.unit = (won + lost) / 2, (won - lost) / 2

    def prize(self, winner, points):
        game = self.game
        if not game.length:
            return points if winner is Color.WHITE else -points
        away = [game.length - game.score[color] for color in Color]
        after = [
            needed - points * (color is winner) for needed, color in zip(away, Color, strict=True)
        ]
        return match_chance(game.rules, *after, after_crawford=1 in away)

    def won(self, winner, points):
        return (self.prize(winner, points) - self.even) / self.unit

    def rolled(self, position, turn, cube):
        """If the player on roll does not double."""
        best, other = max if turn is Color.WHITE else min, turn.opponent
        after, choices = results_by_roll(position)
        values = [self.value(result, other, cube) for result in after]
        return sum(share * best(values[index] for index in each) for share, each in choices)

    def value(self, position, turn, cube):
        if position.is_over:
            return self.won(turn.opponent, cube.value * (1 if position.mover[0] else 2))
        held, game = self.rolled(position, turn, cube), self.game
        is_dead = game.length and game.score[turn] + cube.value >= game.length
        is_barred = game.crawford is Crawford.DURING or not game.rules.cube
        if cube.owner is turn.opponent or cube.value >= game.cube_limit or is_dead or is_barred:
            return held
        best, reply = (max, min) if turn is Color.WHITE else (min, max)
        taken = self.rolled(position, turn, Cube(2 * cube.value, turn.opponent))
        return best(held, reply(taken, self.won(turn, cube.value)))


CUBELESS = Referee(Game(rules=Rules(cube=False)))


def winning_chance(position):
    return (1 + CUBELESS.value(position, Color.WHITE, Cube())) / 2


def assert_exact_cube(engine, game):
    referee, win = Referee(game), winning_chance(game.position)
    no_double = referee.rolled(game.position, game.turn, game.cube)
    double_take = referee.rolled(game.position, game.turn, Cube(2 * game.cube.value, Color.BLACK))
    for limit in LIMITS:
        decision = engine.judge_cube(game, limit)
        assert decision.evaluation.chances.win == pytest.approx(win, abs=1e-5)
        assert decision.no_double == pytest.approx(no_double, abs=1e-4)
        if decision.available:
            assert decision.double_take == pytest.approx(double_take, abs=1e-4)


@settings(max_examples=30)
@given(scored_games(bear_offs(1, 3, 5), lengths=(None, None, 3, 5, 9)))
def test_a_small_bear_off_is_exact_at_every_depth_and_score(engine, game):
    assert_exact_cube(engine, game)


@settings(max_examples=6)
@given(bear_offs(2, 3, 5), st.sampled_from([2, 4]))
def test_a_small_bear_off_is_exact_below_a_cube_limit(engine, position, cube_limit):
    assert_exact_cube(engine, Game(position, cube_limit=cube_limit))


@settings(max_examples=5)
@given(scored_games(bear_offs(7, 10, 2), lengths=(None, 7)))
def test_stacked_homes_beyond_the_tables_are_exact_too(engine, game):
    assert_exact_cube(engine, game)


@settings(max_examples=25)
@given(scored_games(bear_offs(2, 4, 5), lengths=(None, 5)), rolls)
def test_every_play_of_a_small_bear_off_gets_its_exact_equity(engine, game, roll):
    referee = Referee(game)
    for limit in LIMITS:
        for entry in engine.rank_plays(game.roll(roll), limit):
            exact = referee.value(entry.play.result, Color.BLACK, game.cube)
            assert entry.evaluation.equity == pytest.approx(exact, abs=1e-4)
    best = max(referee.value(p, Color.BLACK, game.cube) for p in results(game.position, roll))
    assert engine.evaluate_rolls(game)[roll].equity == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize(
    ("board", "cube", "win", "equities", "action"),
    [
        ("-BAAAA-------------aa-a-b-", "0:0", 0.7396, (0.679, 0.885), CubeAction.DOUBLE_TAKE),
        ("--A--A-------------a------", "0:0", 0.6451, (0.056, 0.111), CubeAction.DOUBLE_TAKE),
        ("-J----------------------j-", "1:1", 0.7175, (0.753, 0.727), CubeAction.NO_DOUBLE),
    ],
)
def test_known_endings(engine, board, cube, win, equities, action):
    game = game_of(board, f"{cube}:1:00:0:0:0:0")
    rolled_out = engine.roll_out_cube(game, RolloutSettings(36))
    assert rolled_out.no_double_error == 0
    for decision in [rolled_out.decision, *(engine.judge_cube(game, each) for each in LIMITS)]:
        assert decision.evaluation.chances.win == pytest.approx(win, abs=5e-5)
        assert (decision.no_double, decision.double_take) == pytest.approx(equities, abs=5e-4)
        assert decision.action is action


def test_the_quickest_plays_give_nearly_the_exact_cube(engine, monkeypatch):
    game = game_of("-EDC------------------cde-", "1:1:1:00:0:0:0:0")
    exact = engine.judge_cube(game)
    monkeypatch.setattr(solving, "MOST_POSITIONS", 0)
    near = engine.judge_cube(game)
    assert near != exact
    assert (near.no_double, near.double_take) == pytest.approx(
        (exact.no_double, exact.double_take), abs=0.002
    )


@settings(max_examples=20)
@given(bear_offs(5, 6))
def test_search_keeps_the_tables_chances_at_any_score(engine, position):
    exact = astuple(engine.evaluate(Game(position), Limit(0)).chances)
    game = Game(position, length=7, cube=Cube(2, Color.BLACK))
    for limit in Limit(2), Limit(3):
        assert astuple(engine.evaluate(game, limit).chances) == pytest.approx(exact, abs=1e-5)


def test_long_bear_offs_agree_with_a_look_ahead(engine):
    """Not exactly: the table takes each side to bear off as quickly as it can, whoever leads."""
    rng = Random(0)
    sides = [Counter(rng.choices(range(1, 7), k=rng.randint(9, 15))) for _ in range(400)]
    batch = [
        astuple(Position.from_points(*pair)) for pair in zip(sides[::2], sides[1::2], strict=True)
    ]
    direct, ahead = (engine.evaluate_batch(batch, plies=plies)[:, 0] for plies in (0, 2))
    assert abs(direct - ahead).mean() < 1e-4
    assert abs(direct - ahead).max() < 2e-3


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
