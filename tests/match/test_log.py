"""What another version stored."""

import json

import pytest
from pydantic import ValidationError

from barpoint import Color, Rules
from barpoint.match import log


def setup_with(rules, **more):
    seats = {"white": {"name": "Ann", "browser": "f00d"}, "black": {"level": 3}}
    stored = {"mode": "computer", "length": None, "rules": rules, "seats": seats, "seed": "00"}
    return log.Setup.model_validate_json(json.dumps(stored | more))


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
