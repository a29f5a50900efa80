"""One review for each match: however it is sent, and for no other match."""

import pytest

from barpoint.formats import read_match, write_match
from tests.analysis.examples import BLUNDERS, MIDWAY
from tests.fixtures.evaluator import load_fake
from tests.fixtures.jobs import finished, upload
from tests.fixtures.seats import local_match

RESIGNED = MIDWAY + b"      Wins 1 point\n"


@pytest.fixture
def load_engine():
    return load_fake


def send(api, data):
    return api.post("/api/reviews", content=data).json()


@pytest.mark.parametrize(
    ("match", "old", "new"),
    [
        (MIDWAY, b"13/7 8/7", b"24/18 8/7"),
        (BLUNDERS, b"Drops\n      Wins 1 point", b"Takes"),
        (BLUNDERS, b"Ada <b> : 0", b"Ada <b> : 3"),
        (RESIGNED, b"Wins 1 point", b"Wins 2 points"),
    ],
    ids=["last play", "cube", "score", "result"],
)
def test_matches_that_differ_in_one_thing_have_a_review_each(api, match, old, new):
    copies = match, match.replace(old, new)
    first, second = (send(api, data) for data in copies)
    assert first["id"] != second["id"]
    assert [send(api, data) for data in copies] == [
        started | {"repeated": True} for started in (first, second)
    ]


def test_a_match_sent_midway_goes_on_and_keeps_its_closer_looks(database_url, api):
    early = finished(api, path := upload(api, MIDWAY))
    turn = f"{path}/turns/{'/'.join(map(str, early['findings']['turns'][2]['at']))}"
    api.post(turn, json={"method": "deeper"})
    deeper = api.get(turn).json()
    assert deeper["plies"] == 3

    assert send(api, BLUNDERS)["continued"]
    whole = finished(api, path)
    assert [turn["made"]["name"] for turn in whole["findings"]["turns"][-2:]] == ["double", "pass"]
    assert whole["listing"]["result"]["score"] == {"white": 1, "black": 0}
    assert api.get(turn).json() == deeper
    assert send(api, MIDWAY)["repeated"]
    assert api.get("/api/reviews").json()["reviews"] == [whole["listing"]]


def test_a_later_copy_that_numbers_its_moves_otherwise_is_judged_afresh(api, script_dice):
    script_dice([(2, 2), (3, 1)])
    with local_match(api, length=3) as page:
        export = f"/api/matches/{page.id}/export"
        for _ in range(4):
            page.move_on()
        early = finished(api, path := upload(api, api.get(f"{export}?format=mat").content))
        for _ in range(2):
            page.move_on()
        page.act("concede")
    assert api.post(f"/api/reviews/of-match/{page.id}").json()["id"] == early["listing"]["id"]
    turns = [turn["made"] for turn in finished(api, path)["findings"]["turns"]]
    assert turns[:-1] == [turn["made"] for turn in early["findings"]["turns"]]
    for kind in "mat", "sgf", "json":
        assert send(api, api.get(f"{export}?format={kind}").content)["repeated"], kind


@pytest.mark.parametrize("kind", ["sgf", "json"])
def test_another_format_is_the_same_match(api, kind):
    upload(api)
    assert send(api, write_match(read_match(BLUNDERS), kind).encode())["repeated"]
