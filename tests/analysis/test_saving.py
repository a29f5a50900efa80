"""A verdict as it is kept beside its match."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

from barpoint import BarpointError, Drop, Game, Match, Rules
from barpoint.analysis import analyze
from barpoint.analysis.matches import Moment, moments_of
from barpoint.analysis.saving import restore_verdict, save_verdict
from barpoint.evaluation import Judge, Limit
from tests.fixtures.evaluator import FakeEvaluator
from tests.rules.samples import records

PASSED = Moment((0, 0), Game().double(), Drop())
CHANCES = [0.4, 0.1, 0, 0.2, 0]
FIRST_RELEASE = {
    "version": 1,
    "luck": None,
    "options": [["take", -0.4, CHANCES, 2, None, None], ["pass", -1, CHANCES, 2, None, None]],
    "made": 1,
    "counted": True,
    "cube": [0.5, 0.4, 1],
    "rollout_games": None,
}


def restored(verdict):
    return restore_verdict(PASSED, json.dumps(verdict)).decision


def figures(moment):
    found = [moment.luck, moment.standing]
    if decision := moment.decision:
        found += [decision.loss, *(decision.cube or ())]
        for option in decision.options:
            found += [option.equity, *option.chances, option.plies, option.match_chance]
    return found


@settings(max_examples=settings().max_examples // 10)
@given(records(Match(5), most_games=1) | records(Match(None, Rules(beavers=True)), most_games=1))
def test_every_verdict_survives_saving(record):
    analysis = analyze(FakeEvaluator(), record, Limit(0))
    for bare, judged in zip(moments_of(record), analysis.moments, strict=True):
        again = restore_verdict(bare, save_verdict(judged))
        assert figures(again) == pytest.approx(figures(judged), abs=1e-4)
        if before := judged.decision:
            after = again.decision
            assert (after.made.action, after.best.action) == (
                before.made.action,
                before.best.action,
            )
            assert (after.counted, after.judge) == (before.counted, before.judge)


def test_a_verdict_without_a_judge_is_the_default_ones():
    decision = restored(FIRST_RELEASE)
    assert (decision.made.name, decision.loss, decision.judge) == ("pass", 0.6, Judge.DEFAULT)
    large = replace(decision, judge=Judge.LARGE, rollout_games=72)
    assert restore_verdict(PASSED, save_verdict(replace(PASSED, decision=large))).decision == large


def test_fields_may_be_missing_or_unknown():
    decision = restored(FIRST_RELEASE)
    longer = [[*option, "new"] for option in FIRST_RELEASE["options"]]
    assert (
        restored(FIRST_RELEASE | {"options": longer, "cube": [0.5, 0.4, 1, 9], "new": 1})
        == decision
    )
    shorter = [option[:4] for option in FIRST_RELEASE["options"]]
    assert restored({"version": 1, "options": shorter, "made": 1}) == replace(decision, cube=None)


def test_a_newer_version_is_refused_in_words():
    with pytest.raises(BarpointError, match="newer barpoint"):
        restored(FIRST_RELEASE | {"version": 2})
