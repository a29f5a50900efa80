import itertools
import re
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import ByColor, Color, Cube, Game, Play, Position, Roll, Rules, WinKind
from barpoint.engine import CubeAction, Engine, EngineError, Judge, Limit, searcher
from tests.engine.games import MIDDLE_GAME, OPENING, game_of, played_positions, scored_games
from tests.rules.samples import rolls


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


def test_a_beaver_doubles_the_cost_of_a_wrong_double(engine):
    behind = Game(Position.from_points({6: 8, 5: 7}, {6: 4, 5: 7, 4: 4}))
    plain = engine.judge_cube(behind)
    assert -1 < plain.double_take < -0.2 and not plain.beaver
    beavered = engine.judge_cube(replace(behind, rules=Rules(beavers=True)))
    assert beavered.beaver and beavered.plain_take == plain.double_take
    assert beavered.double_take == pytest.approx(2 * plain.double_take)
    no_room = replace(behind, rules=Rules(beavers=True), cube_limit=2)
    assert not engine.judge_cube(no_room).beaver


def test_a_beaver_is_wrong_where_passing_it_would_save_a_gammon(engine):
    lost = Game(Position.from_points({13: 15}, {1: 4}), rules=Rules(beavers=True))
    decision = engine.judge_cube(lost)
    assert decision.double_take == pytest.approx(-4, abs=0.01) and not decision.beaver


def test_with_jacoby_a_beaver_can_change_the_verdict_and_its_numbers(engine):
    changed = 0
    for position in played_positions(engine, 1500, seed=7):
        plain, beavers = (
            engine.judge_cube(Game(position, rules=Rules(jacoby=True, beavers=allowed)), Limit(0))
            for allowed in (False, True)
        )
        doubled = min(beavers.double_take, 1)
        assert beavers.evaluation.equity == pytest.approx(max(beavers.no_double, doubled), abs=1e-4)
        value = engine.evaluate(Game(position, rules=Rules(jacoby=True, beavers=True)), Limit(0))
        assert value.equity == pytest.approx(beavers.evaluation.equity, abs=1e-4)
        changed += beavers.double_take < plain.double_take
    assert changed > 300


@pytest.mark.parametrize("plies", [0, 2])
def test_the_cubes_limit_is_in_the_equities(engine, plies):
    game, limit = game_of(MIDDLE_GAME, "1:1:1:00:0:0:0:0"), Limit(plies)
    cubeless = engine.evaluate(game, Limit(plies, cubeful=False)).equity
    at_limit = engine.judge_cube(replace(game, cube_limit=2), limit)
    assert not at_limit.available and at_limit.no_double == pytest.approx(cubeless, abs=1e-4)
    one_left = engine.judge_cube(replace(game, cube_limit=4), limit)
    assert one_left.double_take == pytest.approx(2 * cubeless, abs=2e-3)
    assert engine.judge_cube(game, limit).double_take < one_left.double_take - 0.1


@pytest.mark.parametrize("limit", [Limit(1), Limit(2), Limit(1, judge=Judge.LARGE)], ids=str)
def test_chances_do_not_depend_on_the_cube(engine, limit):
    cubes = Cube(), Cube(2, Color.WHITE), Cube(4, Color.BLACK)
    for position in played_positions(engine, 120, seed=8)[::4]:
        games = [Game(position, cube=cube) for cube in cubes]
        games.append(Game(position, rules=Rules(jacoby=True, beavers=True)))
        cubeless = engine.evaluate(games[0], replace(limit, cubeful=False)).chances
        for game in games:
            chances = engine.evaluate(game, limit).chances
            assert astuple(chances) == pytest.approx(astuple(cubeless), abs=1e-6)


def test_where_the_opponent_will_cash_the_best_chances_still_come_first(engine):
    ties = 0
    for position in played_positions(engine, 800, seed=9):
        game = Game(position, dice=Roll(6, 4), cube=Cube(2, Color.BLACK))
        ranked = engine.rank_plays(game, Limit(0))
        tied = {entry.play for entry in ranked if abs(entry.evaluation.equity + 1) < 1e-6}
        if len(tied) > 1 and ranked[0].play in tied:
            cubeless = engine.rank_plays(game, Limit(0, cubeful=False))
            points = {each.play: each.evaluation.equity for each in cubeless if each.play in tied}
            assert points[ranked[0].play] > max(points.values()) - 0.005
            ties += 1
    assert ties > 30


@pytest.mark.parametrize("judge", Judge)
@pytest.mark.parametrize("board", ["--------a--BBBBBBAA-A--gg-", "------------a-BBBBBBBA-gg-"])
def test_a_full_prime_far_from_home_wins(engine, board, judge):
    chances = engine.evaluate(game_of(board, "1:1:1:00:0:0:0:0"), Limit(2, judge=judge)).chances
    assert chances.win > 0.85 and chances.lose_gammon < 0.08


@pytest.mark.parametrize("plies", range(4))
def test_the_large_judge_has_the_last_word_on_the_contenders(engine, plies):
    game = game_of(OPENING, "0:0:1:21:0:0:0:0")
    worst = engine.rank_plays(game, Limit(0))[-1].play
    ranked = engine.rank_plays(game, Limit(plies, judge="large"), include=[worst])
    looks = {entry.play: (entry.plies, entry.judge) for entry in ranked}
    assert looks[ranked[0].play] == looks[worst] == (plies, Judge.LARGE)
    assert (0, Judge.DEFAULT) in looks.values()
    usual, large = engine.rank_plays(game, Limit(plies))[0].evaluation, ranked[0].evaluation
    assert large != usual and large.equity == pytest.approx(usual.equity, abs=0.02)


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


@settings(max_examples=200)
@given(scored_games(), rolls, st.sampled_from(Judge))
def test_any_position_and_score_gets_a_sound_answer(engine, game, roll, judge):
    ranked = engine.rank_plays(game.roll(roll), Limit(1, judge=judge))
    equities = [entry.evaluation.equity for entry in ranked]
    assert np.isfinite(equities).all() and equities == sorted(equities, reverse=True)
    assert (ranked[0].plies, ranked[0].judge) == (1, judge)
    decision = engine.judge_cube(game, Limit(0, judge=judge))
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


@pytest.mark.parametrize("judge", Judge)
def test_a_time_limit_answers_from_the_last_look_that_it_finished(engine, monkeypatch, judge):
    """The clock gains a second each time that it is read, so each limit stops at another task."""
    game, looks = game_of(MIDDLE_GAME, "0:0:1:63:0:0:0:0"), searcher.stages(Limit(2, judge=judge))
    whole = [engine.rank_plays(game, Limit(plies, judge=by))[0] for plies, by in looks]
    cubes = [engine.judge_cube(game, Limit(plies, judge=by)) for plies, by in looks]
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)
    limits = [Limit(2, seconds + 0.5, judge=judge) for seconds in range(45)]
    for answers, ask in (
        (whole, lambda *asked: engine.rank_plays(*asked)[0]),
        (cubes, engine.judge_cube),
    ):
        reached = [answers.index(ask(game, limit)) for limit in limits]
        assert reached == sorted(reached) and set(reached) == set(range(len(looks)))
        assert reached.count(1) > 1, "no search was stopped midway"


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
        (lambda e: e.evaluate(Game(), Limit(judge="huge")), "default or large, not huge"),
        (lambda e: e.evaluate_batch(np.zeros((3, 52), int)), "shape"),
        (lambda e: e.evaluate_batch([START, np.array(START) * 2]), "position 1 .* 15 checkers"),
        (lambda e: e.evaluate_batch([[START[0], START[0][::-1]]]), "one point"),
        (lambda e: Engine.load(threads=0), "threads"),
    ],
)
def test_bad_questions_name_their_fault(engine, ask, cause):
    with pytest.raises(EngineError, match=cause):
        ask(engine)


@pytest.mark.parametrize("page", ["README.md", "docs/engine.md", "docs/programming.md"])
def test_the_documented_examples_run(page):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.S)
    assert examples
    exec("\n".join(examples), {})
