"""Take points and race formulas, against published values, GNU Backgammon and brute force."""

import functools
import itertools
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from barpoint import ByColor, Color, Crawford, Cube, Game, Position, Roll, Rules
from barpoint.evaluation import Chances, Limit
from barpoint.evaluation.match_play import doubling_window, gammon_value, match_scale
from barpoint.evaluation.races import PIPS_PER_ROLL, keith, trice
from barpoint.formats import gnu_id
from tests.fixtures.gnubg import GNUBG, needs_gnubg

WHITE, BLACK = Color.WHITE, Color.BLACK
NO_TABLE = None


def side(*points):
    return (15 - len(points), *(points.count(point) for point in range(1, 26)))


def of_pips(pips):
    """A board that wastes little: the best one of 79 pips, with checkers off or further back."""
    points = [6, 5, 6, 4, 5, 6, 6, 5, 4, 6, 5, 6, 4, 5, 6]
    while sum(points) > pips:
        points.pop()
    for step in range(pips - sum(points)):
        points[step % (4 if pips < 100 else 6)] += 1
    return side(*points)


def race(pips, other):
    return Position(of_pips(pips), of_pips(other))


def at_score(own, other, **terms):
    return Game(race(79, 79), length=9, score=ByColor(9 - own, 9 - other), **terms)


def ask_gnubg(games, *commands):
    """Its answers about each game."""
    script = "".join(
        "\n".join([f"set gnubgid {gnu_id(game)}", "show prompt", *commands, ""]) for game in games
    )
    said = subprocess.run([GNUBG, "-tqr"], input=script, capture_output=True, text=True, check=True)
    answers = said.stdout.split("The prompt is set to")[1:]
    assert len(answers) == len(games)
    return answers


@pytest.fixture(scope="module")
def kazaross():
    file = Path(GNUBG).parents[1] / "share/gnubg/met/Kazaross-XG2.xml"
    rows = [[float(cell.text) for cell in row] for row in ElementTree.parse(file).iter("row")]

    def table(rules, away, other, *, after_crawford=False):
        if min(away, other) <= 0:
            return float(away <= 0)
        if after_crawford:
            return rows[-1][away - 1] if other == 1 else 1 - rows[-1][other - 1]
        return rows[away - 1][other - 1]

    return table


def test_the_figures_for_money_are_the_textbook_ones():
    window = doubling_window(NO_TABLE, Game(), WHITE)
    assert (window.doubling_point, window.dead_take_point) == (0.5, 0.25)
    assert window.live_take_point == pytest.approx(0.2)
    assert window.too_good_point is None
    assert gammon_value(NO_TABLE, Game(), WHITE) == 0.5
    assert gammon_value(NO_TABLE, Game(rules=Rules(jacoby=True)), WHITE) == 0


def test_a_trace_of_gammons_is_never_too_good():
    assert (
        doubling_window(NO_TABLE, Game(), WHITE, Chances(0.7, 1e-5, 0, 0, 0)).too_good_point is None
    )


def test_with_gammons_they_are_janowskis():
    chances = Chances(0.7, 0.28, 0.014, 0.03, 0.003)
    won, lost = 1.11, 1.42  # the taker's mean win and loss
    window = doubling_window(NO_TABLE, Game(), WHITE, chances)
    assert window.dead_take_point == pytest.approx((lost - 0.5) / (won + lost))
    assert window.live_take_point == pytest.approx((lost - 0.5) / (won + lost + 0.5))
    assert window.doubling_point == pytest.approx(won / (won + lost))
    assert window.too_good_point == pytest.approx((won + 1) / (won + lost))
    jacoby = doubling_window(NO_TABLE, Game(rules=Rules(jacoby=True)), WHITE, chances)
    assert jacoby.too_good_point is None
    assert jacoby.doubling_point == pytest.approx((won - 0.5) / (won + lost - 1))


@needs_gnubg
def test_windows_and_gammon_values_agree_with_gnu_backgammon(kazaross):
    scores = itertools.product([3, 4, 5, 9], [2, 3, 4, 7])
    games = [at_score(*s, cube=cube) for s in scores for cube in (Cube(), Cube(2, WHITE))]
    games += [at_score(away, 1) for away in (3, 4)]
    answers = ask_gnubg(games, "show gammonvalues", "show marketwindow")
    for game, answer in zip(games, answers, strict=True):
        window = doubling_window(kazaross, game, WHITE)
        ours = [100 * window.doubling_point, 100 * (1 - window.dead_take_point)]
        theirs = re.findall(r"Dead cube(?: \(opponent redoubles\))?: +(\S+)% - +(\S+)%", answer)
        assert pytest.approx(ours, abs=0.011) in [list(map(float, pair)) for pair in theirs], game
        values = [float(v) for v in re.findall(r"^\S+ +(\d\.\d{5}) +\d\.\d{5}", answer, re.M)]
        ours = sorted(gammon_value(kazaross, game, color) for color in Color)
        assert ours == pytest.approx(sorted(values), abs=1e-4), game


@needs_gnubg
def test_famous_scores(kazaross):
    assert doubling_window(kazaross, at_score(2, 2), WHITE).live_take_point == pytest.approx(
        0.32264
    )
    # The trailer redoubles at once for the match, so needs only what a pass leaves.
    leader = doubling_window(kazaross, at_score(2, 4), WHITE)
    assert [leader.dead_take_point, leader.live_take_point] == pytest.approx([0.1856] * 2, abs=1e-4)
    assert gammon_value(kazaross, at_score(1, 1), WHITE) == 0
    assert gammon_value(kazaross, at_score(2, 1, crawford=Crawford.DURING), WHITE) == 1


def test_owning_a_live_cube_never_raises_the_take_point(engine):
    gammonish = [Chances(0.7, 0.4, 0.02, 0.05, 0), Chances(0.7, 0, 0, 0.3, 0)]
    for own, other, chances in itertools.product(range(2, 10), range(1, 10), gammonish):
        window = doubling_window(engine.match_chance, at_score(own, other), WHITE, chances)
        assert 0 <= window.live_take_point <= window.dead_take_point + 1e-9 < 1


def test_there_is_no_window_without_the_use_of_the_cube(engine):
    for game in (
        at_score(5, 1, crawford=Crawford.DURING),
        at_score(1, 5),
        at_score(2, 5, cube=Cube(2, WHITE)),
        at_score(5, 5, cube=Cube(2, BLACK)),
        Game(cube=Cube(4, WHITE), cube_limit=4),
    ):
        assert doubling_window(engine.match_chance, game, WHITE) is None


@pytest.mark.parametrize("score", [(3, 5), (7, 7), (4, 1), (5, 3)])
def test_the_engine_uses_the_same_scale_and_its_take_point_lies_between_dead_and_live(
    engine, score
):
    game = at_score(*score)
    decision, scale = engine.judge_cube(game, Limit(0)), match_scale(engine.match_chance, game)
    now = decision.evaluation
    assert scale.even + scale.per_point * now.equity == pytest.approx(now.match_chance)
    window = doubling_window(engine.match_chance, game, WHITE)
    assert window.live_take_point - 0.005 < decision.take_point < window.dead_take_point + 0.005


@needs_gnubg
def test_keith_and_effective_counts_agree_with_gnu_backgammon(engine):
    sides = [
        side(*[1] * 5, *[2] * 3, *[3] * 5, 6),
        side(6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1),
        side(5, 5, 5, 3, 2),
        side(6, 4, 1),
    ]
    positions = [Position(*pair) for pair in itertools.pairwise(sides)]
    answers = ask_gnubg([Game(p) for p in positions], "show keith", "show onesidedrollout")
    for position, answer in zip(positions, answers, strict=True):
        roller, other = re.findall(r"Keith Count.* [LT]: (\d+)", answer)
        assert (keith(position).roller, keith(position).other) == (int(roller), int(other))
        theirs = sorted(map(float, re.findall(r"^\S+ +(\d+\.\d{3}) +\d+\.\d{3}$", answer, re.M)))
        ours = sorted(engine.effective_pips(s).count for s in (position.mover, position.opponent))
        assert ours == pytest.approx(theirs, abs=0.003)


def test_keiths_thresholds():
    verdicts = {other: keith(race(79, other)) for other in range(85, 90)}
    assert {verdict.roller for verdict in verdicts.values()} == {90}
    assert [(v.double, v.redouble, v.take) for v in verdicts.values()] == [
        (False, False, True),
        (True, False, True),
        (True, True, True),
        (True, True, True),
        (True, True, False),
    ]


@pytest.mark.parametrize(
    ("pips", "last_take"), [(43, 48), (58, 65), (64, 72), (75, 84), (85, 95), (100, 112)]
)
def test_trices_last_take_is_the_engines_to_a_pip(engine, pips, last_take):
    verdicts = [trice(race(pips, last_take + more)) for more in range(-4, 2)]
    assert [v.double + v.redouble + (not v.take) for v in verdicts] == [0, 1, 2, 2, 2, 3]
    assert engine.judge_cube(Game(race(pips, last_take - 1))).take
    assert not engine.judge_cube(Game(race(pips, last_take + 2))).take


@pytest.mark.parametrize("rolls", range(2, 8))
def test_a_stack_on_the_ace_point_counts_seven_a_roll_and_one(engine, rolls):
    found = engine.effective_pips(side(*[1] * 2 * rolls))
    assert found.exact
    assert found.count == pytest.approx(7 * rolls + 1, abs=0.05)


@pytest.mark.parametrize("points", [(13,), (11, 8, 3), (9, 8, 6, 1)])
def test_the_count_from_outside_is_close_to_the_best_play(engine, points):
    far_off = side(1)

    @functools.cache
    def mean_rolls(own):
        if own[0] == 15:
            return 0
        plays = ((roll, Position(own, far_off).plays(roll)) for roll in Roll.ALL)
        return 1 + sum(
            roll.ways / 36 * min(mean_rolls(play.result.opponent) for play in each)
            for roll, each in plays
        )

    found = engine.effective_pips(side(*points))
    assert not found.exact
    assert found.count == pytest.approx(mean_rolls(side(*points)) * PIPS_PER_ROLL, abs=0.3)
