import functools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint import Drop, Game, Match, Open, Phase, Position, Resign, Roll, Rules, Take, WinKind
from barpoint.engine import Computer, Level, Limit
from barpoint.engine.resigning import certain_loss
from tests.engine.games import OPENING, game_of, played_positions, throw
from tests.fixtures.evaluator import FakeEvaluator


@pytest.mark.parametrize("level", list(Level)[:-1])
def test_each_level_plays_a_legal_session(engine, level):
    rng, computer = random.Random(level), Computer(engine, level, seed=1)
    match = Match(None, Rules(beavers=True, raccoons=True, jacoby=True))
    for _ in range(3):
        game = match.new_game()
        while not game.result:
            dice = Open(rng.randint(1, 6), rng.randint(1, 6))
            game = game.apply(
                computer.act(game) or (dice if game.phase is Phase.OPENING else throw(rng))
            )
        match = match.record(game)
    assert sum(match.score) >= 3


def test_weaker_levels_lose_more_but_never_absurdly(engine):
    rng = random.Random(1)
    games = [Game(position, dice=throw(rng)) for position in played_positions(engine, 300, 1)]
    equities = [
        {entry.play: entry.evaluation.equity for entry in engine.rank_plays(game, Limit(0))}
        for game in games
    ]
    totals = []
    for level in Level.EASY, Level.MEDIUM, Level.HARD:
        computer = Computer(engine, level, seed=2)
        losses = [
            max(worth.values()) - worth[computer.act(game)]
            for game, worth in zip(games, equities, strict=True)
        ]
        assert max(losses) <= 0.4
        totals.append(sum(losses))
    assert totals[0] > totals[1] > totals[2] > 0


@pytest.mark.parametrize("level", Level)
def test_no_level_does_the_absurd(engine, level):
    for seed in range(3 if level is Level.MASTER else 30):
        computer = Computer(engine, level, seed=seed)
        assert computer.act(game_of(OPENING)) is None
        assert computer.act(game_of(OPENING).double()) == Take()
        assert computer.act(Game(Position.from_points({1: 4}, {6: 10})).double()) == Drop()
        bear_off = game_of("--A--A-------------j------", "0:0:1:52:0:0:0:0")
        assert str(computer.act(bear_off)) == "5/off 2/off"


def test_it_resigns_only_a_certain_result(engine):
    computer = Computer(engine, Level.HARD)
    gammon_unlikely = game_of("------NA----------------c-", "1:-1:1:00:0:0:0:7")
    assert computer.act(gammon_unlikely) is None
    assert engine.evaluate(gammon_unlikely).chances.lose_gammon == pytest.approx(0.14, abs=0.01)
    lost = Game(Position.from_points({6: 10}, {1: 2}))
    assert computer.act(lost) == Resign(WinKind.SINGLE)
    assert computer.act(lost, may_resign=False) is None
    assert computer.act(Game(Position.from_points({13: 15}, {1: 2}))) == Resign(WinKind.GAMMON)


@functools.cache
def slowest_finish(side):
    """Rolls needed with the worst dice and the best plays."""
    position = Position(side, Position.from_points({1: 1}, {1: 1}).opponent)
    return 1 + max(
        min(0 if p.result.is_over else slowest_finish(p.result.opponent) for p in position.plays(r))
        for r in Roll.ALL
    )


@given(st.lists(st.integers(1, 6), min_size=1, max_size=3), st.integers(1, 15))
def test_no_dice_can_save_a_certain_loss(winner, checkers):
    position = Position.from_points({1: checkers}, {p: winner.count(p) for p in winner})
    hopeless = checkers > 4 * slowest_finish(position.opponent)
    assert hopeless or not certain_loss(position)
    assert certain_loss(position) or not (hopeless and winner == [1])


def test_master_asks_the_large_judge():
    evaluator = FakeEvaluator()
    Computer(evaluator, Level.MASTER).act(game_of(OPENING, "0:0:1:31:0:0:0:0"))
    assert [limit.judge for _, limit in evaluator.asked] == ["large"]
