import json

import pytest

from tests.fixtures.seats import local_match


@pytest.fixture
def exports(api):
    """A short match's export while it is live, and after it has been conceded."""
    with local_match(api) as page:
        for _ in range(8):
            page.move_on()
        live = api.get(f"/api/matches/{page.id}/export").json()
        page.act("concede")
    return live, api.get(f"/api/matches/{page.id}/export").json()


@pytest.fixture
def verify(tmp_path, barpoint):
    def run(document, *options):
        (file := tmp_path / "match.json").write_text(json.dumps(document))
        status, output, errors = barpoint("verify", file, *options)
        return status, output + errors

    return run


def throws(document):
    return [action for action in document["games"][0]["actions"] if "dice" in action]


def test_an_export_verifies_once_the_match_has_ended(exports, verify):
    live, ended = exports
    code, text = verify(ended, "--commitment", live["dice_proof"]["commitment"])
    assert code == 0
    assert f"{len(throws(ended))} of {len(throws(ended))} rolls" in text
    assert verify(live) == (1, "barpoint: the match has not ended, so its seed is still secret\n")
    assert "not the one that you noted" in verify(ended, "--commitment", "0" * 64)[1]
    assert "no proof" in verify(ended | {"dice_proof": None})[1]


def test_any_changed_roll_is_named(exports, verify):
    _, document = exports
    for number, throw in enumerate(throws(document), 1):
        right = throw["dice"]
        for wrong in [6, 5], [1, 2], [4, 4]:
            if sorted(wrong) != sorted(right):
                throw["dice"] = wrong
                code, text = verify(document)
                assert code == 1
                assert f"in game 1, roll {number} is recorded as" in text
        throw["dice"] = right


def test_right_rolls_do_not_excuse_a_play_of_other_numbers(exports, verify):
    _, document = exports
    actions = document["games"][0]["actions"]
    first_play = [action["type"] for action in actions].index("play")
    actions[first_play:] = [actions[first_play] | {"play": "24/2"}]
    assert verify(document) == (1, "barpoint: in game 1, the checkers did not move by the dice\n")
