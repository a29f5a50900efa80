from collections import Counter
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from barpoint import (
    Accept,
    Beaver,
    Double,
    Drop,
    IllegalActionError,
    Match,
    Open,
    Position,
    Raccoon,
    Refuse,
    Roll,
    Rules,
    SetupError,
    Take,
    Throw,
)
from barpoint.environment import env
from barpoint.formats import read_id
from tests.rules.samples import positions, records

MONEY = Rules(crawford=False, beavers=True, raccoons=True)
CALLS = Throw(), Double(), Take(), Drop(), Beaver(), Raccoon(), Accept(), Refuse()


@pytest.mark.parametrize("match", [Match(3), Match(None, MONEY)])
@settings(max_examples=5)
@given(data=st.data())
def test_the_legal_actions_are_exactly_those_that_apply(match, data):
    def applies(game, action):
        try:
            return bool(game.apply(action, Random(1)))
        except IllegalActionError:
            return False

    for played in data.draw(records(match)).games:
        for game in played.states:
            plays = set(game.position.plays(game.dice)) if game.phase == "move" else set()
            assert set(game.legal_actions()) == plays | {c for c in CALLS if applies(game, c)}


def test_random_dice_are_fair_and_repeatable():
    rng = Random(1)
    counts = Counter(Roll.random(rng) for _ in range(7200))
    chi_squared = sum(
        (counts[roll] - 200 * roll.ways) ** 2 / (200 * roll.ways) for roll in Roll.ALL
    )
    assert chi_squared < 45.3  # 1 in 1,000 at 20 degrees of freedom
    game = read_id("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10")
    assert (
        game.apply(Throw(), Random(5))
        == game.apply(None, Random(5))
        == game.roll(Roll.random(Random(5)))
    )


@pytest.mark.parametrize("generator", [np.random.RandomState, np.random.default_rng])
def test_numpys_generators_throw_every_face(generator):
    rng = generator(1)
    assert {Roll.random(rng) for _ in range(500)} == set(Roll.ALL)
    assert {repr(Open.random(rng).white) for _ in range(100)} == set("123456")


@pytest.mark.parametrize("mistake", ["8/5 6/5", 0, Throw])
def test_what_is_no_action_is_named(mistake):
    with pytest.raises(TypeError, match="is not an action"):
        Match(1).new_game().open(3, 1).apply(mistake)


def drawn(value, tag):
    return list(
        ElementTree.fromstring(value._repr_svg_()).iter(f"{{http://www.w3.org/2000/svg}}{tag}")
    )


@given(positions)
def test_a_picture_shows_each_checker_in_a_place_of_its_own(position):
    places = {(circle.get("cx"), circle.get("cy")) for circle in drawn(position, "circle")}
    assert len(places) == sum(min(n, 5) for n in position.mover[1:] + position.opponent[1:])


def test_a_games_picture_says_what_is_awaited():
    words = [
        text.text
        for text in drawn(read_id("XGID=-b----H-----eB---c-e----B-:1:-1:-1:64:2:4:0:7:10"), "text")
    ]
    assert words[-7:] == [
        "8",
        "3 off",
        "2",
        "6",
        "4",
        "White: score 2, 122 pips · Match to 7",
        "Black: score 4, 167 pips · Black to play 6-4",
    ]


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on names and on masks in a Dict
@pytest.mark.parametrize(("length", "rules"), [(3, Rules()), (None, MONEY)])
def test_the_environment_passes_pettingzoos_tests(length, rules):
    api_test(env(length, rules), num_cycles=200)
    seed_test(lambda: env(length, rules), num_cycles=50)


@pytest.mark.parametrize("length", [5, None])
def test_the_environment_plays_by_the_rules_and_pays_the_winner(length):
    table, rng, paid = env(length, Rules() if length else MONEY), Random(1), {}
    for seed in range(6):
        table.reset(seed=seed)
        for agent in table.agent_iter():
            seen, paid[agent], finished, _, _ = table.last()
            game, legal = table.unwrapped.game, seen["action_mask"].nonzero()[0]
            assert finished or (agent == game.actor and len(legal) and not paid[agent])
            table.step(None if finished else rng.choice(legal))
        winner, stake = game.result.winner, 1 if length else game.result.points
        assert paid == {winner: stake, winner.opponent: -stake}
        assert not length or game.score[winner] + game.result.points >= length


def test_the_environments_numbers_are_as_documented():
    table = env(length=5)
    table.reset(seed=1)
    game, seen = table.unwrapped.game, table.last()[0]["observation"]
    dice = [game.dice.dice.count(die) for die in range(1, 7)]
    assert list(seen) == [*Position.START.mover * 2, *dice, 1, 1, 0, 0, 0, 5, 5, 0]
    with pytest.raises(SetupError, match="not in the mask"):
        table.step(151)
    play = game.legal_actions()[-1]
    for step in play.steps:
        table.step(6 * (step.source - 1) + step.die - 1)
    assert table.unwrapped.game == game.play(play)
    assert list(table.last()[0]["action_mask"].nonzero()[0]) == [150, 151]
