import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from barpoint import (
    AmbiguousPlayError,
    Game,
    IllegalPlayError,
    NotationError,
    PartialPlay,
    Play,
    Position,
    Refusal,
    Roll,
    SetupError,
)
from barpoint.formats import read_id
from barpoint.rules import step_graph
from tests.fixtures.shared import SHARED, needs_shared
from tests.rules.samples import positions, rolls


def set_up(board, dice):
    game = read_id(f"XGID={board}:0:0:1:{dice}:0:0:0:0:10")
    return game.position, game.dice


@pytest.mark.parametrize(
    ("board", "dice", "plays"),
    [
        ("-b-b--M--A-----b--cf---A--", 53, {"23/20 9/4"}),
        ("------B-----f-----beb----A", 52, {"bar/23 6/1"}),
        ("-N--b--------A-----edd----", 63, {"13/7"}),
        ("---A-------------------bb-", 61, {"3/off"}),
        ("-B---A-----------------bb-", 31, {"5/2 1/off", "5/1"}),
        ("--AA-A-----------------bb-", 61, {"5/off 3/2", "5/off 2/1", "5/4 4/off"}),
        ("-aA--------------------bb-", 51, {"2/1* 1/off"}),
        ("-A-----------------bbbbbbA", 66, {""}),
    ],
)
def test_the_legal_plays(board, dice, plays):
    position, roll = set_up(board, dice)
    assert {str(play) for play in position.plays(roll)} == plays


def test_the_last_checker_leaves_in_one_step_or_two():
    position, roll = set_up("---A-------------------bb-", 61)
    plays = {
        Play.parse("3/off", position, roll),
        Play.parse("3/2 2/off", position, roll),
        Play.from_steps([(3, 6)], position, roll),
        Play.from_steps([(3, 1), (2, 6)], position, roll),
    }
    assert plays == set(position.plays(roll))


def test_a_route_through_a_blot_hits():
    position, roll = set_up("-GG-----a--A-------eed----", 31)
    (hit,) = {Play.parse(text, position, roll) for text in ("11/8 8/7", "11/8/7", "11/8*/7")}
    quiet = Play.parse("11/7", position, roll)
    assert (str(hit), hit.result.mover[25]) == ("11/8*/7", 1)
    assert (str(quiet), quiet.result.mover[25], quiet.steps[0].target) == ("11/7", 0, 10)
    assert {route.finish() for route in PartialPlay(position, roll).routes(11, 7)} == {hit, quiet}


def test_a_hit_need_not_be_written_unless_there_are_two():
    position, roll = set_up("-GG-----a-bA-------ccd----", 31)
    assert str(Play.parse("11/7", position, roll)) == "11/8*/7"
    position, roll = set_up("-GG-----a-aA-------ccd----", 31)
    with pytest.raises(AmbiguousPlayError, match=r"11/8\*/7 or 11/10\*/7"):
        Play.parse("11/7", position, roll)


def test_the_open_die_enters_and_the_other_is_then_free():
    partial = PartialPlay(Position.from_points({25: 1, 13: 2}, {4: 2}), Roll(4, 2))
    assert [str(step) for step in partial.next_steps] == ["bar/23"]
    assert [str(step) for step in partial.step(25, 2).next_steps] == ["23/19", "13/9"]


@pytest.mark.parametrize(
    ("board", "dice", "text", "refusal"),
    [
        ("-b-b--M--A-----b--cf---A--", 53, "9/6", Refusal.MUST_PLAY_BOTH),
        ("-N--b--------A-----edd----", 63, "13/10", Refusal.MUST_PLAY_HIGHER),
        ("------B-----f-----beb----A", 52, "6/1 6/4", Refusal.ENTER_FIRST),
        ("------B-----f-----beb----A", 52, "bar/20 6/4", Refusal.ENTRY_BLOCKED),
        ("-b----E-C---eE---c-e----B-", 51, "24/19 6/5", Refusal.BLOCKED),
        ("-b----E-C---eE---c-e----B-", 61, "6/off 6/5", Refusal.NOT_ALL_HOME),
        ("-b----E-C---eE---c-e----B-", 31, "9/6 6/5", Refusal.NO_CHECKER),
        ("-b----E-C---eE---c-e----B-", 31, "6/9 6/5", Refusal.WRONG_DIRECTION),
        ("-b----E-C---eE---c-e----B-", 31, "13/11 6/5", Refusal.WRONG_DISTANCE),
        ("-b----E-C---eE---c-e----B-", 31, "8/5", Refusal.PLAY_INCOMPLETE),
        ("-b----E-C---eE---c-e----B-", 31, "8/5 6/5(2)", Refusal.NO_DICE_LEFT),
        ("--B---C----------------bb-", 54, "6/1 2/off", Refusal.HIGHER_POINT_FIRST),
    ],
)
def test_a_refusal_says_why(board, dice, text, refusal):
    with pytest.raises(IllegalPlayError) as error:
        Play.parse(text, *set_up(board, dice))
    assert error.value.refusal is refusal
    assert str(pickle.loads(pickle.dumps(error.value))) == refusal.sentence


def test_every_refusal_has_its_own_sentence():
    assert len({refusal.sentence for refusal in Refusal}) == len(Refusal)
    assert Refusal.ENTER_FIRST.sentence == "You must enter from the bar first."


@pytest.mark.parametrize("text", ["8-5", "26/23", "8/", "8/5(9)", "eight/five"])
def test_unreadable_notation(text):
    with pytest.raises(NotationError):
        Play.parse(text, Position.START, Roll(3, 1))


@pytest.mark.parametrize(
    ("dice", "written", "standard"),
    [
        ((6, 5), "24/18 18/13", "24/13"),
        ((3, 3), "6/3, 8/5, 6/3, 8/5", "8/5(2) 6/3(2)"),
        ((5, 5), "8/3 (2) 13/8 (2)", "13/3(2)"),
        ((4, 4), "13/9(2) 9/5(2)", "13/5(2)"),
    ],
)
def test_notation_is_written_the_standard_way(dice, written, standard):
    assert str(Play.parse(written, Position.START, Roll(*dice))) == standard


def test_undo_restores_a_hit_checker():
    position, roll = set_up("-GG-----a--A-------eed----", 31)
    hit = PartialPlay(position, roll).step(11, 3)
    assert (hit.board.opponent[25], hit.dice_left) == (1, (1,))
    assert hit.undo().board == position


@pytest.mark.parametrize(
    ("mover", "opponent", "cause"),
    [
        ({6: 16}, {6: 1}, "16 checkers"),
        ({6: 1}, {19: 1}, "Both sides"),
        ({}, {}, "empty"),
        ({26: 1}, {6: 1}, "not 26"),
        ({6: -1, 5: 2}, {6: 1}, "must have 15"),
    ],
)
def test_impossible_positions(mover, opponent, cause):
    with pytest.raises(SetupError, match=cause):
        Position.from_points(mover, opponent)


def test_rolls():
    assert Roll(1, 3) == Roll(3, 1)
    assert (len(set(Roll.ALL)), sum(roll.ways for roll in Roll.ALL)) == (21, 36)
    with pytest.raises(SetupError, match="not 7"):
        Roll(7, 1)


@needs_shared
def test_the_reference_counts_of_legal_plays():
    for line in (SHARED / "reference/legal.jsonl").read_text().splitlines():
        case = json.loads(line)
        game = read_id(case["xgid"])
        assert len({play.result for play in game.position.plays(game.dice)}) == case["count"], case


@settings(max_examples=300)
@given(positions, rolls, st.data())
def test_plays_conserve_checkers_and_round_trip(position, roll, data):
    assert Position.from_id(position.id) == position
    play = data.draw(st.sampled_from(position.plays(roll)))
    assert Position(play.result.mover, play.result.opponent) == position.after(play)
    moved = sum(step.source - step.target for step in play.steps)
    assert play.result.pips[1] == position.pips[0] - moved
    assert play.result.mover[25] == position.opponent[25] + sum(s.hit for s in play.steps)
    assert Play.parse(str(play), position, roll) == play
    steps = [(step.source, step.die) for step in play.steps]
    assert Play.from_steps(steps, position, roll).steps == play.steps


@settings(max_examples=300)
@given(positions, rolls)
# The last checker may not leave at once where the other die would hit first.
@example(*set_up("-aA--------------------bb-", 51))
@example(*set_up("-A-----------------bbbbbbA", 65))
@example(*set_up("-N--b--------A-----edd----", 63))
@example(*set_up("-b-b--M--A-----b--cf---A--", 53))
def test_stepping_reaches_exactly_the_generated_plays_and_agrees_with_the_graph(position, roll):
    graph, reached, seen = step_graph(position, roll), set(), set()
    start = PartialPlay(position, roll)
    pending = [(start, 0)]
    for partial, node in pending:
        assert partial.is_complete == (not partial.next_steps)
        assert partial.is_complete == (node == 0) or partial is start
        if partial.is_complete:
            reached.add(partial.finish())
        elif node not in seen:
            seen.add(node)
            for source, die, outcome in graph[node]:
                refusal = partial.refusal(source, die)
                assert refusal == (outcome if isinstance(outcome, Refusal) else None)
                pending += [] if refusal else [(partial.step(source, die), outcome)]
    assert reached == set(position.plays(roll))


def test_a_changed_copy_of_a_checked_play_is_checked_again():
    game = Game(dice=Roll(3, 1))
    play = Play.from_steps([(8, 3), (6, 1)], game.position, game.dice)
    assert game.play(replace(play, result=Position.START)) == game.play(play)
    with pytest.raises(IllegalPlayError):
        game.play(replace(play, steps=play.steps[:1]))
