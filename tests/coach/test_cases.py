"""What a teacher says in positions that need more than a fact on the board.

Each case comes with a second position of its kind, and with the colours exchanged.
"""

from dataclasses import replace

import pytest

from barpoint import ByColor, Crawford, Cube
from barpoint.coach import Kind, Plan, explain_cube, explain_play
from barpoint.evaluation import CubeChoice, cube_options
from barpoint.formats import read_id


def games(*ids):
    for position in ids:
        game = read_id(f"XGID={position}")
        owner = game.cube.owner and game.cube.owner.opponent
        score = ByColor(game.score.black, game.score.white)
        yield pytest.param(game, id=position)
        yield pytest.param(
            replace(game, turn=game.turn.opponent, score=score, cube=Cube(game.cube.value, owner)),
            id=f"{position} exchanged",
        )


def cases(*ids):
    return pytest.mark.parametrize("game", list(games(*ids)))


def text(advice):
    return " ".join(reason.text for reason in advice.told)


@cases(
    "--BBBBBBB--------------aA-:1:1:1:52:0:0:0:0:10",
    "--BBBBBBB--------------aA-:1:1:1:43:0:0:0:0:10",
)
def test_run_to_save_the_backgammon(engine, game):
    first = explain_play(engine, game).reasons[0]
    assert first.kind is Kind.SAVE_GAMMON
    assert "runs out of their home board" in first.text
    assert "backgammon" in first.text


@cases(
    "-b----E-C---eE---c-e----B-:0:0:1:64:5:6:1:7:10",
    "-DB-aBB-B-B----a-bbcbbb-A-:1:1:-1:52:4:2:0:5:10",
)
def test_the_score_is_the_reason_when_it_changes_the_play(engine, game):
    first = explain_play(engine, game).reasons[0]
    assert first.kind is Kind.PLAY_TO_SCORE
    assert first.text.startswith("At this score a gammon wins you the match, and losing one costs")
    unlimited = replace(game, length=None, score=ByColor(0, 0), crawford=Crawford.BEFORE)
    assert Kind.PLAY_TO_SCORE not in [each.kind for each in explain_play(engine, unlimited).reasons]


@cases(
    "--AC--CbB----E--Aabdbbb---:1:1:-1:64:1:2:0:7:10",
    "----BbDBB---eC---cBc-b----:0:0:1:52:0:0:0:7:10",
)
def test_paying_now_names_the_shots_and_why_later_is_worse(engine, game):
    (only,) = explain_play(engine, game).reasons
    assert (only.kind, only.own_rolls) == (Kind.PAY_NOW, False)
    assert f"leaving {sum(roll.ways for roll in only.rolls)} shots in 36" in only.text
    assert "Now is the time" in only.text or "Waiting uses up" in only.text


@cases(
    "-a--C-CCCA--------cd-cdB--:1:1:1:00:0:0:0:3:10",
    "--AaABDCBb------cc-bbbB---:0:0:-1:D:0:0:0:7:10",
)
def test_prime_against_prime_is_about_timing(engine, game):
    advice = explain_cube(engine, game)
    (timing,) = [reason for reason in advice.reasons if reason.kind is Kind.TIMING]
    assert advice.plan.plan is Plan.PRIME_AGAINST_PRIME
    assert "should break first" in timing.text
    assert timing.rolls
    assert timing.own_rolls == ("your prime" in timing.text)
    assert "race" not in text(advice)


@cases(
    "abBBBBBB--A-bB---cbe------:0:0:1:63:1:0:0:3:10",
    "-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10",
)
def test_equal_plays_get_no_reason(engine, game):
    advice = explain_play(engine, game)
    (only,) = advice.reasons
    assert only.kind is Kind.CLOSE
    assert advice.rival is advice.ranked[1]
    assert all(str(each.play) in only.text for each in advice.ranked[:2])


def test_the_best_three_opening_plays_of_four_three_are_named_and_no_other(engine):
    advice = explain_play(engine, read_id("XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10"))
    first, second, third = (each.play for each in advice.ranked[:3])
    assert advice.reasons[0].text == f"These plays are about equal: {first}, {second} and {third}."


@cases(
    "---Bc-D-C--Bc----b-ebBB---:0:0:1:53:0:1:0:3:10",
    "-b----E-C---eE---c-e----B-:0:0:1:54:0:0:0:0:10",
)
def test_a_play_that_can_be_hit_is_never_made_to_sound_safe(engine, game):
    ranked = engine.rank_plays(game)
    for rival in ranked[1:8]:
        said = text(explain_play(engine, game, rival.play, ranked=ranked))
        assert not any(words in said for words in ("no roll to hit", "no shot;", "cannot be hit"))


@cases(
    "-b----E-C---eE---c-e----B-:0:0:-1:D:0:0:3:0:10",
    "-b----E-C---eE---c-e----B-:0:0:1:D:0:0:2:0:10",
)
def test_a_beaver_is_one_answer_and_agrees_with_the_numbers(engine, game):
    advice = explain_cube(engine, game)
    beaver, take, _ = cube_options(game, advice.decision)
    assert (beaver.name, take.name) == (CubeChoice.BEAVER, CubeChoice.TAKE)
    assert beaver.equity == pytest.approx(2 * take.equity)
    assert advice.reasons[0].text.startswith("Beaver:")
    assert "Take" not in text(advice)
