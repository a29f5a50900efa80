"""The score table and the dice map, held against the engine's other answers."""

from dataclasses import replace

import pytest

from barpoint import ByColor, Color, Crawford, Cube, Roll, Rules
from barpoint.analysis import dice_map, score_table, verdicts
from barpoint.analysis.figures import figures
from barpoint.evaluation import Limit
from barpoint.formats import read_id

HOLDING = read_id("XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:00:0:0:0:0:10")
OPENING_43 = read_id("XGID=-b----E-C---eE---c-e----B-:0:0:-1:43:2:4:0:7:10")
# One roll each: the roller is off with 26 of the 36, and otherwise loses.
LAST_ROLL = read_id("XGID=--B---------------------a-:0:0:1:00:0:0:0:0:10")


def table(engine, game, length, plies=0):
    games = score_table.at_every_score(game, length)
    cells = [score_table.judge_at(engine, each, Limit(plies), None) for each in games]
    return {(cell.away, cell.crawford, cell.jacoby): cell for cell in cells}


def mean(found):
    return sum(Roll(*cell.roll).ways * cell.equity for cell in found.rolls) / 36


def test_every_score_comes_once_and_the_boards_own_first():
    games = score_table.at_every_score(OPENING_43, 7)
    assert games[0] == OPENING_43
    assert len(set(games)) == len(games) == 2 + 7 * 7 + 2 * 6
    assert {(g.position, g.turn, g.dice) for g in games} == {
        (OPENING_43.position, Color.BLACK, Roll(4, 3))
    }


@pytest.mark.parametrize("game", [replace(HOLDING, cube=Cube(2, Color.WHITE)), HOLDING.double()])
def test_a_game_in_which_somebody_has_doubled_is_never_the_crawford_game(game):
    assert all(g.crawford is not Crawford.DURING for g in score_table.at_every_score(game, 5))


def test_each_cell_is_what_the_board_says_at_its_score(engine):
    cells = table(engine, OPENING_43, 3, plies=1)
    assert next(iter(cells)) == ((3, 5), False, False)
    for (away, crawford, _), cell in cells.items():
        game = read_id(cell.position)
        assert (game.crawford is Crawford.DURING) == crawford
        assert not away or away == (game.length - game.score.black, game.length - game.score.white)
        best = engine.rank_plays(game, Limit(1))[0]
        assert cell.lines[0].name == str(best.play)
        assert cell.lines[0].equity == pytest.approx(best.evaluation.equity, abs=1e-5)


def test_the_opening_four_three_builds_when_it_needs_a_gammon_and_splits_to_save_one(engine):
    cells = table(engine, OPENING_43, 2, plies=2)
    assert cells[(2, 1), True, False].lines[0].name == "13/10 13/9"
    assert cells[(1, 2), True, False].lines[0].name.startswith("24/")


def test_a_last_roll_at_each_score_is_plain_arithmetic(engine):
    cells, win = table(engine, LAST_ROLL, 5), 26 / 36
    assert [line.equity for line in cells[None, False, False].lines] == pytest.approx(
        [2 * win - 1, 4 * win - 2, 1]
    )
    for (away, crawford, _), cell in cells.items():
        if away and (crawford or away[0] == 1):
            assert (cell.action, len(cell.lines)) == (None, 1)
        elif away:
            own, other, later = *away, {"after_crawford": 1 in away}
            expected = [
                win * engine.match_chance(Rules(), own - cube, other, **later)
                + (1 - win) * engine.match_chance(Rules(), own, other - cube, **later)
                for cube in (1, 2)
            ]
            chances = [cell.scale.even + cell.scale.per_point * n.equity for n in cell.lines[:2]]
            assert chances == pytest.approx(expected, abs=1e-5)
    assert cells[(2, 2), False, False].action == "double_pass"
    assert cells[(3, 1), False, False].action == "double_take"


@pytest.mark.parametrize("plies", [0, 1])
@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"rules": Rules(jacoby=True)},
        {"length": 7, "score": ByColor(4, 2)},
        {"length": 9, "score": ByColor(1, 3), "cube": Cube(2, Color.WHITE)},
    ],
)
def test_a_cubes_maps_average_to_its_equities_a_ply_deeper(engine, terms, plies):
    game = replace(HOLDING, **terms)
    branches = dice_map.branches(game.double(), [])
    maps = [dice_map.map_rolls(engine, game, branch, Limit(plies)) for branch in branches]
    deeper = engine.judge_cube(game, Limit(plies + 1))
    assert list(map(mean, maps)) == pytest.approx([deeper.no_double, deeper.double_take], abs=0.02)


def test_the_maps_of_two_plays_average_to_their_equities_a_ply_deeper(engine):
    for ranked in engine.rank_plays(OPENING_43, Limit(1))[:2]:
        (branch,) = dice_map.branches(OPENING_43, [ranked.play])
        found = dice_map.map_rolls(engine, OPENING_43, branch, Limit(0))
        assert (found.roller, found.doubles_first) == (Color.WHITE, False)
        assert mean(found) == pytest.approx(ranked.evaluation.equity, abs=0.003)
        best = engine.rank_plays(branch.after.roll(Roll(6, 1)), Limit(0))[0]
        assert dice_map.RollCell((6, 1), str(best.play), -best.evaluation.equity) in found.rolls


def test_a_map_says_when_the_opponent_doubles_first_and_when_the_game_is_over(engine):
    def after(xgid):
        game = read_id(xgid)
        branch, *_ = dice_map.branches(game, list(game.position.plays(game.dice)))
        return dice_map.map_rolls(engine, game, branch, Limit(0))

    assert after("XGID=--B---------------------c-:0:0:-1:21:0:0:0:0:10").doubles_first
    assert after("XGID=--B---------------------b-:0:0:-1:21:0:0:0:0:10").rolls == ()


def test_the_figures_of_a_race_at_a_score(engine):
    game = replace(LAST_ROLL, length=5, score=ByColor(3, 3))
    found = figures(engine, game)
    assert found.verdict == found.race.at_score == verdicts.search(engine, game, Limit())
    assert (found.race.for_money.action, found.verdict.action) == ("double_take", "double_pass")
    assert found.race.effective[0].count == pytest.approx((1 + 10 / 36) * 49 / 6)
    assert [side.doubled_gammon_value for side in found.sides] == [0, 0]
    assert figures(engine, HOLDING).race is None
