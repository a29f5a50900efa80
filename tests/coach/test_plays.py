import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint import Game, Play, Position, Roll
from barpoint.coach import Kind, Plan, explain_play
from barpoint.errors import BarpointError
from barpoint.evaluation import Judge, Limit
from barpoint.i18n import LANGUAGES
from barpoint.rules import PartialPlay
from tests.coach.games import QUICK, positions
from tests.fixtures.evaluator import ScriptedEvaluator
from tests.rules.samples import rolls


def game_of(mine, theirs, dice):
    return Game(Position.from_points(mine, theirs), dice=Roll(*dice))


def explain(engine, game, played=None, **options):
    played = played and Play.parse(played, game.position, game.dice)
    return explain_play(engine, game, played, **options)


@pytest.mark.parametrize(
    ("dice", "play", "opening"),
    [
        ((3, 1), "8/5 6/5", "makes your 5-point."),
        ((4, 2), "8/4 6/4", "makes your 4-point."),
        ((6, 1), "13/7 8/7", "makes your bar point."),
        ((5, 3), "8/3 6/3", "makes your 3-point."),
        ((6, 5), "24/13", "runs a back checker to your mid-point;"),
    ],
)
def test_the_classic_openings_are_explained_by_name(engine, dice, play, opening):
    advice = explain(engine, Game(dice=Roll(*dice)))
    assert str(advice.best.play) == play
    assert advice.reasons[0].text.startswith(f"{play} {opening}")
    assert advice.plan.plan is Plan.OPENING


def test_reasons_are_against_the_play_made(engine):
    advice = explain(engine, Game(dice=Roll(3, 1)), "24/23 13/10")
    first = advice.reasons[0]
    assert first.text.startswith("8/5 6/5 makes your 5-point; your play does not.")
    assert (first.kind, first.points) == (Kind.POINT, (5,))
    assert [span.term for span in first.spans if span.term] == ["point"]
    assert advice.played is advice.rival
    assert advice.loss > 0.08
    assert advice.fault.text.startswith("A better play makes your 5-point; your play does not")


def test_a_named_rival_is_not_called_yours(engine):
    game = Game(dice=Roll(3, 1))
    rival = Play.parse("13/9", game.position, game.dice)
    advice = explain(engine, game, "8/5 6/5", against=rival)
    assert advice.rival.play == rival
    assert "your play" not in " ".join(reason.text for reason in advice.told)


def test_the_best_play_made_is_contrasted_with_another(engine):
    advice = explain(engine, Game(dice=Roll(3, 1)), "8/5 6/5")
    assert advice.played is advice.best
    assert advice.rival.play != advice.best.play
    assert advice.fault is None


@pytest.mark.parametrize(("step", "is_on_track"), [((8, 3), True), ((13, 3), False)])
def test_a_begun_play_is_finished_in_the_best_way(engine, step, is_on_track):
    game = Game(dice=Roll(3, 1))
    advice = explain_play(engine, game, PartialPlay(game.position, game.dice).step(*step))
    assert (advice.played is advice.best) == is_on_track
    assert advice.played.play.result.opponent[step[0]] < game.position.mover[step[0]]


def test_shots_are_counted_and_listed(engine):
    game = game_of({6: 2, 5: 3, 4: 3, 3: 3, 2: 2, 1: 2}, {25: 1, 6: 4, 5: 4, 4: 3, 3: 3}, (6, 5))
    first = explain(engine, game, "6/off 5/off").reasons[0]
    assert first.text.startswith(
        "6/1 6/off clears your 6-point; your play leaves a blot there that 11 "
    )
    assert first.points == (6,)
    assert set(first.rolls) == {Roll(6, die) for die in range(1, 7)}


def test_a_forced_play_has_no_rival(engine):
    closed = dict.fromkeys(range(1, 7), 2)
    blocked = explain(engine, game_of({25: 1, 6: 14}, closed, (4, 2)))
    assert blocked.rival is None
    assert [r.text for r in blocked.reasons] == ["You have no legal play: every move is blocked."]
    only = explain(engine, game_of({6: 15}, closed, (6, 6)))
    assert [reason.kind for reason in only.reasons] == [Kind.FORCED]


def test_a_play_of_another_roll_is_refused(engine):
    other = Play.parse("24/13", Position.START, Roll(6, 5))
    with pytest.raises(BarpointError):
        explain_play(engine, Game(dice=Roll(3, 1)), other)
    with pytest.raises(BarpointError):
        explain_play(engine, Game())


@given(st.data(), rolls, st.sampled_from(LANGUAGES))
def test_every_answer_is_short_and_free_of_markup(engine, data, roll, language):
    game = data.draw(positions(engine)).roll(roll)
    advice = explain_play(engine, game, limit=QUICK, language=language)
    assert 1 <= len(advice.reasons) <= 3 - bool(advice.idea)
    assert not advice.reasons[0].drawback
    for reason in advice.told:
        assert len(reason.text) < 300
        assert not re.search(r"\b0[.,]\d{3}", reason.text), "no equities"
        assert not set(reason.text) & set("[]{}")


@pytest.mark.parametrize(
    ("deeper", "order"),
    [
        (0.0, ["8/5 6/5", "13/9", "24/20", "24/23 13/10"]),
        (0.17, ["8/5 6/5", "24/23 13/10", "13/9", "24/20"]),
        (0.3, ["24/23 13/10", "8/5 6/5", "13/9", "24/20"]),
    ],
)
def test_a_play_searched_again_takes_its_place_in_the_order(deeper, order):
    class Deeper(ScriptedEvaluator):
        def evaluate(self, game, limit):
            found = super().evaluate(game, limit)
            return replace(found, equity=-deeper) if limit.plies else found

    engine = Deeper({"8/5 6/5": 0.2, "13/9": 0.15, "24/23 13/10": 0.1, "24/20": 0.05})
    game, limit = Game(dice=Roll(3, 1)), Limit(3, judge=Judge.LARGE)
    ranked = [
        replace(each, plies=0) if str(each.play) == "24/23 13/10" else each
        for each in engine.rank_plays(game, limit)
    ]
    advice = explain(engine, game, "24/23 13/10", ranked=ranked, limit=limit)
    assert [str(each.play) for each in advice.ranked[:4]] == order
    assert (advice.best.plies, advice.played.evaluation.equity) == (3, deeper)
    assert (advice.fault is None) == (advice.played is advice.best)
    assert {asked.judge for _, asked in engine.asked if asked.plies} == {Judge.LARGE}


def test_the_example_in_the_docs_runs():
    page = (Path(__file__).resolve().parents[2] / "docs/coach.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(example, {})
