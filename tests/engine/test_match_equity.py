from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from barpoint import Rules
from barpoint.engine.match_equity import MOST_AWAY, match_chance
from tests.fixtures.gnubg import GNUBG

RULES = Rules()
NO_CRAWFORD = Rules(crawford=False)


@pytest.fixture
def kazaross():
    """The table as GNU Backgammon installs it."""
    table = GNUBG and Path(GNUBG).parents[1] / "share/gnubg/met/Kazaross-XG2.xml"
    if not table or not table.exists():
        pytest.skip("GNU Backgammon, which has the Kazaross-XG2 table, is not installed")
    return [[float(cell.text) for cell in row] for row in ElementTree.parse(table).iter("row")]


def test_within_a_percentage_point_of_kazaross(kazaross):
    for away, other in product(range(1, 10), repeat=2):
        published = kazaross[away - 1][other - 1]
        assert match_chance(RULES, away, other) == pytest.approx(published, abs=0.01)
    for away in range(1, 10):
        ours = match_chance(RULES, away, 1, after_crawford=True)
        assert ours == pytest.approx(kazaross[-1][away - 1], abs=0.01)


@pytest.mark.parametrize("rules", [RULES, NO_CRAWFORD, Rules(cube=False, backgammons=False)])
def test_needing_more_points_is_worse(rules):
    for away, other in product(range(1, 25), repeat=2):
        assert match_chance(rules, away + 1, other) < match_chance(rules, away, other)


def test_without_crawford_the_trailer_is_better_off():
    assert match_chance(NO_CRAWFORD, 2, 1) == match_chance(RULES, 2, 1, after_crawford=True)
    assert match_chance(NO_CRAWFORD, 2, 1) > match_chance(RULES, 2, 1) + 0.15
    assert match_chance(NO_CRAWFORD, 5, 3) > match_chance(RULES, 5, 3)


def test_with_no_cube_and_no_gammons_games_are_coin_tosses():
    assert match_chance(Rules(cube=False, gammons=False), 1, 3) == pytest.approx(7 / 8)


def test_the_longest_match():
    assert 0.5 < match_chance(RULES, MOST_AWAY - 1, MOST_AWAY) < 0.53
    assert 0 < match_chance(RULES, MOST_AWAY, 1) < 1e-6
