import random
import re
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pytest

from barpoint import ByColor, Color, Cube, Game, Play, Position, Roll, Rules, WinKind
from barpoint.engine import CubeAction, Engine, EngineError, Limit
from tests.engine.games import MIDDLE_GAME, OPENING, game_of, played_positions, throw
from tests.rules.samples import random_position


def best(engine, game, plies=2):
    return engine.rank_plays(game, Limit(plies))[0].play


def is_best(engine, game, notation, plies=2):
    return best(engine, game, plies) == Play.parse(notation, game.position, game.dice)


@pytest.mark.parametrize("plies", [0, 1, 2])
@pytest.mark.parametrize(
    ("dice", "play"),
    [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("53", "8/3 6/3"), ("65", "24/13")],
)
def test_the_classic_openings(engine, dice, play, plies):
    assert is_best(engine, game_of(OPENING, f"0:0:1:{dice}:0:0:0:0"), play, plies)


def test_bearing_off_two_is_far_better(engine):
    ranked = engine.rank_plays(game_of("-B---A-----------------bb-", "0:0:1:31:0:0:0:0"))
    assert str(ranked[0].play) == "5/2 1/off"
    assert ranked[0].evaluation.equity > ranked[1].evaluation.equity + 0.5


@pytest.mark.parametrize(
    ("board", "fields", "play"),
    [
        ("--A--A-------------j------", "0:0:1:52:0:0:0:0", "5/off 2/off"),
        ("-BBBBBB-----------------a-", "0:0:1:65:0:0:0:1", "6/off 5/off"),
        # The gammon costs nothing in a single game, but a person would still save it.
        ("-BBBCCBA---------------bb-", "0:0:1:21:0:0:0:1", "7/6 2/off|7/5 1/off"),
    ],
)
def test_natural_choices_among_equal_plays(engine, board, fields, play):
    assert any(is_best(engine, game_of(board, fields), option) for option in play.split("|"))


def test_doubling_at_the_start_is_a_blunder(engine):
    cube = engine.judge_cube(game_of(OPENING, "0:0:1:00:0:0:0:7"))
    assert cube.action is CubeAction.NO_DOUBLE
    assert cube.no_double - cube.double_take == pytest.approx(0.28, abs=0.06)


@pytest.mark.parametrize("plies", range(5))
def test_three_in_four_is_the_edge_of_a_take(engine, plies):
    cube = engine.judge_cube(
        game_of("------A-----------------a-", "1:1:1:00:0:0:0:0"), Limit(plies)
    )
    assert cube.double
    assert cube.evaluation.chances.win == pytest.approx(0.75)
    assert (cube.no_double, cube.double_take) == pytest.approx((0.5, 1), abs=1e-5)
    assert (cube.take_point, cube.score_take_point) == pytest.approx((0.25, 0.25), abs=1e-4)


def test_the_cube_follows_the_score(engine):
    crawford, after = (game_of(OPENING, f"0:0:1:00:3:4:{flag}:5") for flag in (1, 0))
    assert not engine.judge_cube(crawford).available
    assert engine.judge_cube(after).double
    leader = engine.judge_cube(game_of(OPENING, "0:0:1:00:4:3:0:5"))
    assert not leader.available and not leader.double


def test_too_good_unless_jacoby_says_otherwise(engine):
    game = Game(Position.from_points(dict.fromkeys(range(1, 7), 2) | {8: 3}, {25: 4, 6: 6, 8: 5}))
    assert engine.judge_cube(game).action is CubeAction.TOO_GOOD
    assert engine.judge_cube(replace(game, rules=Rules(jacoby=True))).double


@pytest.mark.parametrize("plies", [0, 1])
def test_without_gammons_nobody_is_too_good(engine, plies):
    for position in played_positions(engine, 400, seed=6):
        for rules in Rules(jacoby=True), Rules(gammons=False):
            decision = engine.judge_cube(Game(position, rules=rules), Limit(plies))
            assert decision.action is not CubeAction.TOO_GOOD


def test_a_double_from_behind_is_beavered_where_the_rules_allow(engine):
    behind = Game(Position.from_points({6: 8, 5: 7}, {3: 8, 2: 7}))
    assert not engine.judge_cube(behind).beaver
    assert engine.judge_cube(replace(behind, rules=Rules(beavers=True))).beaver


def test_one_ply_is_the_mean_of_each_rolls_best_play(engine):
    """The kernel judges only a shortlist, which should hardly ever miss the best play."""
    shortfalls = []
    for position in played_positions(engine, 150, seed=4):
        game = Game(position, length=7, score=ByColor(1, 3), cube=Cube(2, Color.BLACK))
        outcomes = engine.outcomes(game)
        full = sum(roll.ways / 36 * outcomes[roll].equities.max() for roll in Roll.ALL)
        shortfalls.append(full - engine.evaluate(game, Limit(1)).equity)
        rolls = engine.evaluate_rolls(game)
        by_roll = sum(roll.ways / 36 * rolls[roll].equity for roll in Roll.ALL)
        assert by_roll == pytest.approx(full - shortfalls[-1], abs=1e-5)
    assert min(shortfalls) > -1e-5
    assert np.mean(shortfalls) < 0.002


@pytest.mark.parametrize("plies", [0, 1, 2])
def test_a_play_is_worth_what_the_opponent_is_left_with(engine, plies):
    for fields in "0:0:1:63:0:0:0:0", "1:1:1:63:2:1:0:7", "1:-1:-1:41:0:3:0:7", "0:0:1:52:4:1:1:5":
        game = game_of(MIDDLE_GAME, fields)
        top = engine.rank_plays(game, Limit(plies))[0]
        reply = engine.evaluate(game.play(top.play), Limit(plies)).pov(game.turn)
        assert reply.equity == pytest.approx(top.evaluation.equity, abs=1e-4)
        assert reply.match_chance == pytest.approx(top.evaluation.match_chance, abs=1e-4)
        assert astuple(reply.chances) == pytest.approx(astuple(top.evaluation.chances), abs=1e-4)


def test_any_position_and_score_gets_a_sound_answer(engine):
    rng = random.Random(5)
    for _ in range(300):
        length = rng.choice([None, 1, 3, 7, 25, 64])
        score = ByColor(*(rng.randrange(length or 1) for _ in range(2)))
        cube = rng.choice([Cube(), Cube(2, Color.WHITE), Cube(64, Color.BLACK)])
        game = Game(random_position(rng), cube=cube, score=score, length=length)
        ranked = engine.rank_plays(game.roll(throw(rng)), Limit(1))
        equities = [entry.evaluation.equity for entry in ranked]
        assert np.isfinite(equities).all() and equities == sorted(equities, reverse=True)
        assert ranked[0].plies == 1
        decision = engine.judge_cube(game, Limit(0))
        assert np.isfinite([decision.no_double, decision.double_take, decision.take_point]).all()


def test_an_included_play_gets_the_full_depth(engine):
    game = game_of(OPENING, "0:0:1:31:0:0:0:0")
    worst = engine.rank_plays(game)[-1]
    again = {entry.play: entry for entry in engine.rank_plays(game, include=[worst.play])}
    assert (worst.plies, again[worst.play].plies) == (0, 2)


def test_neither_threads_nor_the_cache_change_an_answer(engine):
    game, limit = game_of(MIDDLE_GAME, "0:0:1:63:2:1:0:7"), Limit(3)
    engine.rank_plays(game_of(MIDDLE_GAME, "1:1:1:63:0:0:0:0"), limit)
    assert engine.rank_plays(game, limit) == Engine.load(threads=3).rank_plays(game, limit)


def test_a_time_limit_answers_from_the_depth_it_finished(engine):
    game = game_of(MIDDLE_GAME, "0:0:1:63:0:0:0:0")
    assert engine.rank_plays(game, Limit(seconds=1e-9)) == engine.rank_plays(game, Limit(0))
    assert engine.rank_plays(game, Limit(1, seconds=600)) == engine.rank_plays(game, Limit(1))
    assert engine.judge_cube(game_of(MIDDLE_GAME), Limit(seconds=1e-9)).plies == 0


def test_resignations(engine):
    game = game_of("------L------C----------b-", "1:-1:1:00:0:0:0:7")
    assert not engine.accepts_resignation(game.resign(WinKind.SINGLE))
    assert engine.accepts_resignation(game.resign(WinKind.GAMMON))
    assert engine.accepts_resignation(game.roll(Roll(6, 6)).resign(WinKind.SINGLE, Color.BLACK))
    last_game = replace(game, score=ByColor(0, 5))
    assert engine.accepts_resignation(last_game.resign(WinKind.SINGLE))


def test_a_finished_game_is_worth_its_result(engine):
    backgammon = Position.from_points({}, {25: 1, 6: 14})
    assert engine.evaluate(Game(backgammon)).equity == pytest.approx(3)
    assert engine.evaluate(Game(backgammon.flipped())).equity == pytest.approx(-3)


START = [Position.START.mover, Position.START.opponent]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda e: e.rank_plays(Game()), "not been rolled"),
        (lambda e: e.judge_cube(Game(Position.from_points({6: 1}, {}))), "game is over"),
        (lambda e: e.evaluate(Game(length=99)), "up to 64 points"),
        (lambda e: e.accepts_resignation(Game()), "Nobody has offered"),
        (lambda e: e.evaluate(Game(), Limit(5)), "0 to 4 plies"),
        (lambda e: e.evaluate(Game(), Limit(seconds=0)), "more than 0 seconds"),
        (lambda e: e.evaluate_batch(np.zeros((3, 52), int)), "shape"),
        (lambda e: e.evaluate_batch([START, np.array(START) * 2]), "position 1 .* 15 checkers"),
        (lambda e: e.evaluate_batch([[START[0], START[0][::-1]]]), "one point"),
        (lambda e: Engine.load(threads=0), "threads"),
    ],
)
def test_bad_questions_name_their_fault(engine, ask, cause):
    with pytest.raises(EngineError, match=cause):
        ask(engine)


@pytest.mark.parametrize("page", ["README.md", "docs/engine.md"])
def test_the_documented_examples_run(page):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.S)
    assert examples
    exec("\n".join(examples), {})
