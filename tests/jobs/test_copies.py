"""One review for each match: however it is sent, and for no other match."""

import json
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa

from barpoint.formats import read_match, write_match
from barpoint.storage.trails import trails
from tests.analysis.examples import BLUNDERS, MIDWAY
from tests.fixtures.jobs import finished, until, upload
from tests.fixtures.seats import local_match

RELEASE = Path(__file__).parents[1] / "releases" / "94ebfa4"
RESIGNED = MIDWAY + b"      Wins 1 point\n"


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


def test_cancelling_a_batch_keeps_a_review_that_it_only_continued(api, evaluator):
    finished(api, path := upload(api, MIDWAY[: MIDWAY.index(b"  2)")]))
    evaluator.hold()
    api.post("/api/uploads", content=BLUNDERS)
    evaluator.wait_until_stopped()
    api.delete("/api/uploads")
    evaluator.release()
    assert finished(api, path)["findings"]["score"] == {"white": 1, "black": 0}


def count_trails(database):
    with database.transaction(writing=False) as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(trails))


def test_a_removed_review_that_counts_for_nothing_leaves_nothing(database_url, database, api):
    path = upload(api)
    assert count_trails(database) == 1
    api.delete(path)
    assert count_trails(database) == 0


class TestTheFirstRelease:
    @pytest.fixture
    def database_url(self, tmp_path):
        return f"sqlite:///{shutil.copyfile(RELEASE / 'database.sqlite3', tmp_path / 'old.db')}"

    def test_its_reviews_are_still_those_of_their_matches(self, database_url, database, api):
        stored = json.loads((RELEASE / "replies.json").read_text("utf-8"))
        api.cookies = {"barpoint": stored["cookie"]}
        old = {r["match_id"]: r["id"] for r in stored["replies"]["/api/reviews"]["reviews"]}
        until(lambda: count_trails(database) == len(old))
        for match_id in filter(None, old):
            assert api.post(f"/api/reviews/of-match/{match_id}").json()["id"] == old[match_id]
        assert api.get("/api/practice").json()["new_reviews"] == []
