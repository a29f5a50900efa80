"""The plan that opens an answer is true of the board, and the usual games get their names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint import Position
from barpoint.coach import Plan, explain_cube, explain_play, game_plans
from barpoint.formats import read_id
from tests.coach.brute_force import Seen
from tests.coach.games import QUICK, examples, positions
from tests.coach.plan_claims import PLANS
from tests.rules.samples import rolls

BOARD = {6: 2, 5: 2, 4: 2}
CASES = [
    ({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}, Plan.OPENING, Plan.OPENING),
    ({8: 3, 6: 6, 5: 6}, {9: 3, 6: 6, 4: 6}, Plan.RACE, Plan.RACE),
    ({20: 2, 13: 3, 6: 10}, {2: 3, 1: 3}, Plan.SAVING_GAMMON, Plan.RACE),
    ({20: 2, 13: 3, 8: 4} | BOARD, {13: 4, 8: 4, 6: 4, 4: 3}, Plan.HOLDING, Plan.BRINGING_HOME),
    ({24: 2, 8: 4, 7: 3} | BOARD, {3: 3, 2: 3, 6: 3, 5: 3, 4: 3}, Plan.ACE_POINT, Plan.BEARING_OFF),
    (
        {24: 2, 22: 2, 13: 3, 8: 2} | BOARD,
        {13: 3, 8: 3, 7: 3} | BOARD,
        Plan.BACK_GAME,
        Plan.BRINGING_HOME,
    ),
    (
        {24: 2, 13: 3, 8: 2, 6: 4, 3: 2, 1: 2},
        {25: 2, 13: 5, 8: 3, 6: 5},
        Plan.BLITZ,
        Plan.UNDER_ATTACK,
    ),
    ({13: 3, 8: 2, 7: 2, 22: 2} | BOARD, {24: 2, 13: 5, 8: 3, 6: 5}, Plan.PRIMING, Plan.ESCAPING),
    (
        {24: 2, 13: 3, 8: 2, 7: 2} | BOARD,
        {23: 2, 13: 3, 8: 2, 7: 2} | BOARD,
        Plan.PRIME_AGAINST_PRIME,
        Plan.PRIME_AGAINST_PRIME,
    ),
    (
        {20: 2, 13: 5, 8: 3, 6: 5},
        {21: 2, 13: 5, 8: 3, 6: 5},
        Plan.MUTUAL_HOLDING,
        Plan.MUTUAL_HOLDING,
    ),
    ({16: 2, 13: 3, 8: 4} | BOARD, {25: 1, 2: 3, 1: 4}, Plan.CONTAINMENT, Plan.ESCAPING),
]


@pytest.mark.parametrize(("mine", "theirs", "my_plan", "their_plan"), CASES)
def test_the_usual_games_are_named_for_both_sides(mine, theirs, my_plan, their_plan):
    position = Position.from_points(mine, theirs)
    assert game_plans(position) == (my_plan, their_plan)
    assert game_plans(position.flipped()) == (their_plan, my_plan)


def plans_checked(engine, game):
    """A plan is true of the board, or of the board after the best play, which may begin it."""
    if game.dice:
        advice = explain_play(engine, game, limit=QUICK)
        boards, evaluation = (
            [game.position, advice.best.play.result.flipped()],
            advice.best.evaluation,
        )
    else:
        advice = explain_cube(engine, game, limit=QUICK)
        boards, evaluation = [game.position], advice.decision.evaluation
    if not advice.plan:
        return set()
    seen = [Seen(board) for board in boards]
    for each in seen:
        each.chances, each.before, each.after = evaluation.chances, seen[0], seen[-1]
    assert advice.told[0] is advice.plan
    assert any(map(PLANS[advice.plan.text], seen)), advice.plan.text
    return {advice.plan.text}


@given(st.data(), st.none() | rolls)
def test_the_plan_of_any_game_is_true(engine, data, roll):
    game = data.draw(positions(engine))
    plans_checked(engine, game.roll(roll) if roll else game)


def test_every_plan_is_told_and_true(engine):
    games = [read_id(position) for (position,) in examples("plans.txt")]
    assert set().union(*(plans_checked(engine, game) for game in games)) == set(PLANS)
