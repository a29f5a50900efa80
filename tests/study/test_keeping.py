"""Collections, the links to them and to reviews, and their files."""

import csv
import html
import xml.etree.ElementTree as ET
from dataclasses import replace

import pytest

from barpoint.formats import read_match
from barpoint.services import collections, sharing
from tests.analysis.examples import BLUNDERS
from tests.fixtures.evaluator import FakeEvaluator
from tests.fixtures.jobs import finished, upload
from tests.fixtures.study import collect, link, say, search
from tests.study.test_search import SHORT

THREE_ONE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
DOUBLED = "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:2:0:7:10"
HOSTILE = '<img src=x onerror=alert(1)>\t"[sound:a.mp3]"\n#deck:ğ'


def save(api, collection, position=THREE_ONE, **more):
    return api.post(f"/api/collections/{collection}/positions", json={"position": position, **more})


def positions(api, collection):
    return api.get(f"/api/collections/{collection}").json()["positions"]


def test_a_position_is_kept_once_and_loses_no_note(api, database_url):
    kept = collect(api, " Openings ")
    first = save(api, kept, note="Five point", tags=["opening", "opening"]).json()
    save(api, kept, DOUBLED)
    for note in HOSTILE, HOSTILE, "":
        assert save(api, kept, note=note, tags=["ş"]).json()["id"] == first["id"]
    one, other = positions(api, kept)
    assert (one["note"], one["tags"]) == (f"Five point\n\n{HOSTILE}", ["opening", "ş"])
    assert [each["game"]["xgid"] for each in (one, other)] == [THREE_ONE, DOUBLED]
    assert api.get("/api/collections").json() == [{"id": kept, "name": "Openings", "size": 2}]

    api.put(f"/api/positions/{one['id']}", json={"note": "Short"})
    api.delete(f"/api/positions/{other['id']}")
    api.put(f"/api/collections/{kept}", json={"name": "One"})
    now = {"name": "One", "positions": [one | {"note": "Short", "tags": []}]}
    assert api.get(f"/api/collections/{kept}").json() == now
    api.delete(f"/api/collections/{kept}")
    assert api.get("/api/collections").json() == []


def test_what_is_saved_from_a_review_outlives_it_with_its_verdict(api):
    path = upload(api)
    finished(api, path)
    say(api, {"Ada <b>": True})
    found = search(api, least_loss=0.02)["decisions"]
    whole, single = collect(api, search={"least_loss": 0.02}), collect(api)
    save(api, single, {"review": found[0]["review"], "at": found[0]["at"]})
    api.delete(path)
    expected = [(each["game"], each["verdict"]) for each in found]
    assert [(each["game"], each["verdict"]) for each in positions(api, whole)] == expected
    assert [(each["game"], each["verdict"]) for each in positions(api, single)] == expected[:1]


def test_tags_that_differ_in_case_are_one(api, database_url):
    kept = collect(api)
    first = save(api, kept, tags=["Blitz", "BLITZ", "Işık", "İkili", "kır"]).json()
    second = save(api, kept, DOUBLED, tags=["blitz", "ışık", "ikili", "kir", "own"]).json()
    assert first["tags"] == ["Blitz", "Işık", "İkili", "kır"]
    assert second["tags"] == ["Blitz", "Işık", "İkili", "kir", "own"]
    assert save(api, kept, tags=["blitz"]).json()["tags"] == first["tags"]
    api.put(f"/api/positions/{second['id']}", json={"tags": ["bLITZ", "Own"]})
    assert positions(api, kept)[1]["tags"] == ["Blitz", "Own"]


@pytest.mark.parametrize(("double_take", "best"), [(1.8, "Too good to double"), (0.9, "No double")])
def test_too_good_is_told_from_no_double(api, monkeypatch, double_take, best):
    judge = FakeEvaluator.judge_cube
    scripted = {"no_double": 1.2, "double_take": double_take}
    monkeypatch.setattr(
        FakeEvaluator, "judge_cube", lambda *given: replace(judge(*given), **scripted)
    )
    finished(api, upload(api, SHORT))
    say(api, {"Cy": True})
    asked = {"kind": "cube", "away": 3}
    (found,) = search(api, **asked)["decisions"]
    too_good = best != "No double"
    assert (found["topic"] == "too_good", found["verdict"]["too_good"]) == (too_good, too_good)

    def backs(collection):
        lines = api.get(f"/api/collections/{collection}/export?format=anki").text.splitlines()
        rows = csv.reader((line for line in lines if line[0] != "#"), delimiter="\t")
        return [row[1].split("<br>")[0] for row in rows]

    whole, single, unreviewed = collect(api, search=asked), collect(api), collect(api)
    save(api, single, found["game"]["xgid"])
    save(api, single, {"review": found["review"], "at": found["at"]})
    for kept in whole, single:
        assert positions(api, kept)[0]["verdict"] == found["verdict"]
        assert backs(kept) == [f"Best: {best}"]
    save(api, unreviewed, found["game"]["xgid"])
    save(api, unreviewed, DOUBLED)
    assert backs(unreviewed) == [f"Best: {best}", "Best: Pass" if too_good else "Best: Take"]


def test_a_link_shows_one_thing_until_it_is_revoked(api, another_browser, database_url):
    kept, reader = collect(api, "Private name"), another_browser()
    position = save(api, kept, note="Look").json()
    second = save(api, kept, DOUBLED).json()
    own = finished(api, path := upload(api))
    api.put(path.replace("/api", "/api/practice"), json={"color": "white"})
    subjects = {"position": position["id"], "collection": kept, "review": own["listing"]["id"]}
    one, whole, review = (link(api, *subject) for subject in subjects.items())
    assert link(api, "collection", kept) == whole
    link(api, "position", second["id"])
    listed = {each["subject"]: each for each in api.get("/api/links").json()}
    assert [
        (listed[subject]["title"], listed[subject]["place"])
        for subject in (kept, position["id"], second["id"])
    ] == [("Private name", None), ("Private name", 1), ("Private name", 2)]
    match = listed[subjects["review"]]
    assert "Bo [red]" in match["title"]
    score = list(read_match(BLUNDERS).games[-1].score_after)
    assert (match["played_on"], match["score"]) == ("2026-03-01", score)

    assert reader.get(f"{one}/positions").json() == {"name": None, "positions": [position]}
    assert reader.get(f"{whole}/positions").json() == api.get(f"/api/collections/{kept}").json()
    shown = reader.get(f"{review}/review")
    assert shown.json()["findings"] == own["findings"]
    assert subjects["review"] not in shown.text and shown.json()["listing"]["claimed"] is None
    assert reader.get(f"{review}/turns/0/5").json() == api.get(f"{path}/turns/0/5").json()
    assert reader.get(f"{one}/review").status_code == 404
    assert reader.get(f"{review}/positions").status_code == 404
    assert reader.delete(whole.replace("shared", "links")).status_code == 404

    assert api.delete(whole.replace("shared", "links")).status_code == 204
    assert link(api, "collection", kept) != whole
    api.delete(f"/api/positions/{position['id']}")
    api.delete(path)
    for gone in f"{whole}/positions", f"{one}/positions", f"{review}/review":
        assert "revoked" in reader.get(gone).json()["message"]


def test_a_collection_as_files(api):
    kept = collect(api, 'A "deck"')
    save(api, kept, note=HOSTILE, tags=["a", "b"])
    save(api, kept, DOUBLED)
    path = f"/api/collections/{kept}/export?format="
    assert api.get(f"{path}xgid").text == f"{THREE_ONE}\n{DOUBLED}\n"
    lines = api.get(f"{path}anki", headers={"Accept-Language": "tr"}).text.splitlines()
    assert lines[:2] == ["#separator:Tab", "#html:true"]
    play, take = csv.reader((line for line in lines if line[0] != "#"), delimiter="\t")
    assert play[2:] == ["a b", 'A "deck"'] and play[0].startswith("<svg") and THREE_ONE in play[0]
    best, *note = play[1].split("<br>")
    assert best == "En iyisi: 8/5 6/5" and take[1] == "En iyisi: Kabul"
    assert not set("<[") & set("".join(note)) and html.unescape("\n".join(note)) == HOSTILE


def test_a_picture_is_seen_by_whoever_must_decide(api):
    reply = api.get("/api/diagram", params={"id": DOUBLED})
    picture = ET.fromstring(reply.content)
    assert reply.headers["content-type"] == "image/svg+xml"
    assert len(picture.findall(".//{*}circle")) == 30
    assert picture.findtext("{*}title").startswith("Black: score 2, 167 pips · take or pass at 2?")
    assert api.get("/api/diagram?id=<script>").status_code == 400


@pytest.mark.parametrize(
    "bad",
    [{"note": "\0"}, {"note": "x" * 2001}, {"tags": ["two words"]}, {"position": "XGID=nonsense"}],
)
def test_bad_input_saves_nothing(api, bad):
    kept = collect(api)
    assert save(api, kept, **bad).status_code == 400 and positions(api, kept) == []


def test_limits(api, monkeypatch):
    for module, limit in (
        (collections, "COLLECTIONS"),
        (collections, "POSITIONS"),
        (sharing, "LINKS"),
    ):
        monkeypatch.setattr(module, f"MOST_{limit}", 1)
    kept = collect(api)
    position = save(api, kept, note="x" * 1500).json()
    link(api, "collection", kept)
    refused = [
        api.post("/api/collections", json={"name": "More"}),
        save(api, kept, DOUBLED),
        save(api, kept, note="y" * 1500),
        api.post("/api/links", json={"kind": "position", "subject": position["id"]}),
    ]
    assert [reply.status_code for reply in refused] == [413] * 4
    assert positions(api, kept) == [position]
