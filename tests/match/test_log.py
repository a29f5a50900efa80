"""What another version stored."""

import json

import pytest
from pydantic import ValidationError

from barpoint import Color, Rules
from barpoint.match import log
from barpoint.match.state import MatchState


def setup_with(rules, version=1, **more):
    seats = {"white": {"name": "Ann", "browser": "f00d"}, "black": {"level": 3}}
    stored = {"mode": "computer", "length": None, "rules": rules, "seats": seats, "seed": "00"}
    return log.read_setup(json.dumps(stored | more), version)


def test_a_seat_that_names_a_browser_is_its_guests():
    assert log.colors_of(setup_with({}).seats, "f00d") == [Color.WHITE]


def test_a_missing_rule_takes_its_default_and_an_unknown_setting_is_passed_over():
    assert setup_with({"jacoby": True}, days_a_move=3).rules == Rules(jacoby=True)
    played = log.read_entry('{"type":"played","steps":[[8,3]],"forced":true}')
    assert played == log.Played(steps=[(8, 3)])


def test_an_unknown_rule_is_refused_if_it_is_in_force():
    assert setup_with({"acey_deucey": False}).rules == Rules()
    with pytest.raises(ValidationError, match="'acey_deucey' is unknown"):
        setup_with({"acey_deucey": True})


@pytest.mark.parametrize(("version", "may_double"), [(1, True), (log.VERSION, False)])
def test_a_positions_cube_limit_binds_no_match_that_began_without_it(version, may_double):
    at_its_limit = "XGID=-b----E-C---eE---c-e----B-:1:1:1:00:0:0:0:0:1"
    setup = setup_with({}, version, position=at_its_limit)
    assert MatchState.new("test", setup).game.may_double is may_double
