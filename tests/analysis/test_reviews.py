import threading
import time

import pytest

from barpoint.formats import read_match, write_match
from barpoint.server import reviewing
from barpoint.storage import reviews
from tests.analysis.examples import BLUNDERS
from tests.fixtures.seats import local_match


def upload(api, data=BLUNDERS):
    reply = api.post("/api/reviews", content=data)
    assert reply.status_code == 200, reply.text
    return f"/api/reviews/{reply.json()['id']}"


def finished(api, path):
    deadline = time.monotonic() + 180
    while not (review := api.get(path).json())["findings"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return review


def test_a_file_is_reviewed_stored_and_removed(database_url, api):
    path = upload(api)
    review = finished(api, path)
    listing, turns = review["listing"], review["findings"]["turns"]
    assert (listing["plies"], listing["you"], listing["played_on"]) == (2, None, "2026-03-01")
    assert listing["network"]
    assert [player["summary"]["blunders"] for player in listing["players"]] == [2, 1]
    first = next(turn for turn in turns if turn["at"] == [0, 5])
    assert (first["label"], first["best"]["name"], first["dice"]) == ("blunder", "8/5 6/5", [3, 1])
    assert turns[0]["luck"] > 0  # for winning the start with 4-2
    assert 0.4 < first["standing"] < 0.55
    detail = api.get(f"{path}/turns/0/5").json()
    assert "5-point" in detail["reasons"][0]["text"]
    assert [a["name"] for a in detail["alternatives"] if a["made"]] == ["6/5 6/3"]

    assert upload(api, write_match(read_match(BLUNDERS), "sgf").encode()) == path
    assert api.get("/api/reviews").json()["reviews"] == [listing]
    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404


def test_a_review_is_private(api, another_browser):
    path, other = upload(api), another_browser()
    assert other.get("/api/reviews").json() == {"reviews": []}
    for reply in other.get(path), other.delete(path), other.get(f"{path}/turns/0/5"):
        assert reply.status_code == 404


def test_a_closer_look_is_kept_and_changes_the_totals(api, monkeypatch):
    monkeypatch.setattr(reviewing, "ROLLOUT_GAMES", 4)
    path = upload(api)
    before = finished(api, path)["listing"]["players"][0]["summary"]["plays"]
    turn = f"{path}/turns/0/5"
    assert api.post(turn, json={"method": "deeper"}).status_code == 204
    assert api.get(turn).json()["plies"] == 3
    assert api.get(path).json()["listing"]["players"][0]["summary"]["plays"] != before
    assert api.post(turn, json={"method": "rollout"}).status_code == 204
    detail = api.get(turn).json()
    assert (detail["rollout_games"], detail["may_deepen"]) == (4, False)

    assert api.post(f"{path}/again", json={}).status_code == 204
    assert finished(api, path)["listing"]["players"][0]["summary"]["plays"] == before


@pytest.mark.parametrize("network", [None, "an older network"])
def test_an_interrupted_review_resumes(api, database, network):
    path = upload(api)
    whole = finished(api, path)
    with database.transaction() as connection:
        connection.execute(reviews.verdicts.delete().where(reviews.verdicts.c.event > 3))
        connection.execute(reviews.reviews.update().values(summary=None))
        if network:
            connection.execute(reviews.reviews.update().values(network=network))
            connection.execute(reviews.verdicts.update().values(verdict='{"version":1,"luck":9}'))
    assert finished(api, path) == whole


def test_a_match_played_here_is_reviewed_only_once_it_has_ended(api):
    with local_match(api) as page:
        for _ in range(4):
            page.move_on()
        assert api.post(f"/api/reviews/of-match/{page.id}").status_code == 409
        page.act("concede")
        first, second = (api.post(f"/api/reviews/of-match/{page.id}").json() for _ in range(2))
    assert first == second
    review = finished(api, f"/api/reviews/{first['id']}")
    assert review["listing"]["match_id"] == page.id
    assert review["findings"]["winner"]
    assert len(review["findings"]["turns"]) == 2


def test_the_computer_plays_on_while_a_review_holds_its_thread(api, monkeypatch):
    begun, released, judge_some = threading.Event(), threading.Event(), reviewing._judge_some

    def held(*arguments, **options):
        begun.set()
        released.wait(180)
        return judge_some(*arguments, **options)

    monkeypatch.setattr(reviewing, "_judge_some", held)
    path = upload(api)
    assert begun.wait(180)
    with local_match(api, mode="computer") as page:
        for _ in range(4):
            page.until(lambda view: {"roll", "play"} & set(view["can"]))
            page.move_on()
    assert api.get(path).json()["progress"] == 0
    released.set()
    assert finished(api, path)["progress"] == 1


def test_a_position_file_gives_its_position(api):
    sgf = b"(;GM[6];PL[W]AE[a:y]AW[f]AB[x];PL[W]DI[21])"
    position = "XGID=------A-----------------a-:0:0:1:21:0:0:0:0:10"
    assert api.post("/api/reviews", content=sgf).json() == {"id": None, "position": position}


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (BLUNDERS.replace(b"8/4", b"9/4"), 400, "Line 7"),
        (b"3 point match\nGame 1\na : 0  b : 0\n", 400, "nothing to review"),
        (BLUNDERS.replace(b"7 point", b"99 point"), 413, "64 points"),
    ],
    ids=["broken", "empty", "long"],
)
def test_a_bad_file_is_refused_and_nothing_is_stored(api, data, status, cause):
    reply = api.post("/api/reviews", content=data)
    assert reply.status_code == status
    assert cause in reply.json()["message"]
    assert api.get("/api/reviews").json() == {"reviews": []}


def test_the_number_of_reviews_is_limited(api, monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_REVIEWS", 1)
    assert upload(api) == upload(api)
    assert api.post("/api/reviews", content=BLUNDERS.replace(b"Ada", b"Eve")).status_code == 429
