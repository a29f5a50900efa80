import json
from pathlib import Path

import pytest

from tests.fixtures.seats import MATCH_RULES, local_match

OLD_EXPORT = Path(__file__).parents[1] / "releases" / "94ebfa4" / "match.json"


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


@pytest.fixture
def three_games(api):
    """A match to 3 in which White drops each double."""
    with local_match(api, length=3, rules=MATCH_RULES | {"crawford": False}) as page:
        while not page.view["result"]:
            if "double" in page.view["can"] and page.view["game"]["turn"] == "black":
                page.act("double")
                page.act("drop")
            else:
                page.move_on()
    return api.get(f"/api/matches/{page.id}/export").json()


def without_count(document):
    """As the first release wrote it."""
    proof = {key: value for key, value in document["dice_proof"].items() if key != "throws"}
    return document | {"dice_proof": proof}


def test_games_that_are_missing_are_missed(three_games, verify):
    for document in three_games, without_count(three_games):
        assert "to the end of the match at 0-3" in verify(document)[1]
        for kept in range(3):
            code, text = verify(document | {"games": document["games"][:kept]})
            assert (code, "its games lead to" in text) == (1, True), text


def test_rolls_cut_from_a_conceded_game_are_missed(exports, verify):
    _, document = exports
    (game,), rolls = document["games"], len(throws(document))
    del game["actions"][-2:], game["final_xgid"]
    assert f"the match had {rolls} rolls, but the file holds {rolls - 1}" in verify(document)[1]


def test_a_header_is_held_to_its_games(three_games, verify):
    shortened = without_count(three_games) | {"games": three_games["games"][:2], "score": [0, 2]}
    assert verify(shortened) == (
        1,
        "barpoint: the file's games do not lead to the winner that it states\n",
    )
    code, text = verify(shortened | {"winner": None})
    assert code == 0
    assert "stop at 0-2.\nNot proved: that play really stopped there." in text
    nothing = shortened | {"games": [], "score": [0, 0], "winner": None}
    assert verify(nothing) == (1, "barpoint: the file holds no rolls, so it proves nothing\n")

    three_games["games"][1]["score_before"] = [1, 0]
    assert "game 2 does not start at the score that game 1 left" in verify(three_games)[1]


def test_an_older_export_verifies_whole_and_not_with_its_last_rolls_cut(verify):
    document = json.loads(OLD_EXPORT.read_text("utf-8"))
    code, text = verify(document, "--commitment", document["dice_proof"]["commitment"])
    assert (code, "--commitment" in text) == (0, False)
    assert "give it as --commitment" in verify(document)[1]
    del document["games"][-1]["actions"][-6:]
    assert "do not lead to the end that the file states" in verify(document)[1]
