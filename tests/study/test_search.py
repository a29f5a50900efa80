"""Searching decisions over HTTP, held against what each review itself says."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from barpoint.coach import game_plans
from barpoint.evaluation import ERROR
from barpoint.formats import read_id
from barpoint.server.routes import search as routes
from barpoint.services import search as service
from barpoint.storage import search as storage
from tests.analysis.examples import BLUNDERS, MIDWAY
from tests.fixtures.accounts import PASSWORD, sign_in, sign_up
from tests.fixtures.jobs import finished, match_of, until, upload
from tests.fixtures.seats import local_match
from tests.fixtures.study import collect, link, say, search

ADA, BO = "Ada <b>", "Bo [red]"
FIRST_RELEASE = Path(__file__).parents[1] / "releases/94ebfa4"

# Ada on the other side, with no date: she passes twice, and doubles after the Crawford game.
SHORT = b"""\
 3 point match

 Game 1
 Cy : 0                          Ada <b> : 0
  1) 42: 8/4 6/4                 22: 13/11 13/11 6/4 6/4
  2)  Doubles => 2                Drops
      Wins 1 point

 Game 2
 Cy : 1                          Ada <b> : 0
  1) 31: 8/5 6/5                 31: 6/3 6/5
  2)  Doubles => 2                Drops
      Wins 1 point

 Game 3
 Cy : 2                          Ada <b> : 0
  1) 65: 24/13                   42: 6/2 6/4
                                  Wins 1 point

 Game 4
 Cy : 2                          Ada <b> : 1
  1) 61: 13/7 8/7                 Doubles => 2
  2)  Takes                      52: 13/8 13/11
  3) 21: 6/4 6/5
"""


def review(api, match=BLUNDERS):
    return finished(api, upload(api, match))


def places(found):
    return [(each["review"], *each["at"]) for each in found["decisions"]]


def coverage(api):
    return api.get("/api/search/coverage").json()


def check_totals(api, *sides):
    """The search and the leaks hold these sides of these reviews, each decision once."""
    listed = {each["id"]: each for each in api.get("/api/reviews").json()["reviews"]}
    totals = [listed[id]["players"][color == "black"]["summary"]["total"] for id, color in sides]
    found, leaks = search(api), api.get("/api/search/leaks").json()
    assert {(each["review"], each["game"]["actor"]) for each in found["decisions"]} == set(sides)
    count, lost = (sum(total[name] for total in totals) for name in ("decisions", "equity_lost"))
    assert found["total"] == len(set(places(found))) == count
    assert sum(each["verdict"]["loss"] for each in found["decisions"]) == pytest.approx(lost)
    assert leaks["matches"] == coverage(api)["matches"] == len(sides)
    assert sum(leak["decisions"] for leak in leaks["leaks"]) == count
    assert sum(leak["pr"] for leak in leaks["leaks"]) == pytest.approx(count and 500 * lost / count)


def test_a_leak_counts_what_a_search_for_its_mistakes_finds(api):
    review(api), review(api, SHORT)
    say(api, {ADA: True})
    leaks = api.get("/api/search/leaks").json()["leaks"]
    assert any(leak["mistakes"] for leak in leaks)
    for leak in leaks:
        plan = {"plan": leak["plan"]} if leak["plan"] else {}
        assert (
            search(api, kind=leak["topic"], least_loss=ERROR, **plan)["total"] == leak["mistakes"]
        )


def test_every_filter_finds_what_the_reviews_say(api, database_url):
    first, second = review(api), review(api, SHORT)
    say(api, {ADA: True})
    check_totals(api, (first["listing"]["id"], "white"), (second["listing"]["id"], "black"))
    turns = {
        (each["listing"]["id"], *turn["at"]): turn
        for each in (first, second)
        for turn in each["findings"]["turns"]
    }
    today = datetime.now(UTC).date().isoformat()

    def away(game):
        return [game.length - game.score[side] for side in (game.actor, game.actor.opponent)]

    def did(turn, choice):
        return turn["made"]["name"] == choice != turn["best"]["name"]

    def plan(game):
        return game_plans(game.position_for(game.actor))[0]

    tests = [
        ({"kind": "play"}, lambda turn, game: game.dice),
        ({"kind": "cube"}, lambda turn, game: not game.dice),
        ({"kind": "wrong_pass"}, lambda turn, game: did(turn, "pass")),
        ({"kind": "early_double"}, lambda turn, game: did(turn, "double")),
        ({"least_loss": 0.08}, lambda turn, game: turn["label"] == "blunder"),
        ({"most_loss": 0.019}, lambda turn, game: turn["label"] == "good"),
        ({"away": 3, "opponent_away": 2}, lambda turn, game: away(game) == [3, 2]),
        ({"crawford": True}, lambda turn, game: game.crawford == "during"),
        ({"cube": 2}, lambda turn, game: game.cube.value == 2),
        ({"cube_owner": "opponent"}, lambda turn, game: game.cube.owner == game.actor.opponent),
        ({"cube_owner": "decider"}, lambda turn, game: game.cube.owner == game.actor),
        ({"plan": "opening"}, lambda turn, game: plan(game) == "opening"),
        ({"dice": "13"}, lambda turn, game: turn["dice"] == [3, 1]),
        ({"dice": "doubles"}, lambda turn, game: game.dice and game.dice.is_double),
        ({"race": False, "money": False}, lambda turn, game: True),
        ({"until": "2026-03-01"}, lambda turn, game: game.length == 7),
        ({"since": today}, lambda turn, game: game.length == 3),
    ]
    everything = {whose: places(search(api, whose=whose)) for whose in ("mine", "others")}
    assert not set(everything["mine"]) & set(everything["others"])
    for criteria, holds in tests:
        counts = []
        for whose, all_found in everything.items():
            expected = [at for at in all_found if holds(turns[at], read_id(turns[at]["xgid"]))]
            found = search(api, whose=whose, **criteria)
            assert (places(found), found["total"]) == (expected, len(expected)), criteria
            counts.append(len(expected))
        assert any(counts), criteria
    for nothing in {"race": True}, {"money": True}, {"plan": "blitz"}, {"opponent": "%"}:
        assert search(api, **nothing)["total"] == 0
    assert {each["opponent"] for each in search(api, opponent="Cy")["decisions"]} == {"Cy"}

    for each in search(api)["decisions"]:
        turn = turns[each["review"], *each["at"]]
        assert (each["name"], each["game"]["xgid"]) == (ADA, turn["xgid"])
        assert [each["verdict"][k] for k in ("loss", "label")] == [turn["loss"], turn["label"]]
        assert each["verdict"]["best"]["name"] == turn["best"]["name"]
    losses = [turns[at]["loss"] for at in everything["mine"]]
    assert losses == sorted(losses, reverse=True)
    by_date = sorted(everything["mine"], key=lambda at: (at[0] == first["listing"]["id"], at))
    for order, expected in ("loss", everything["mine"]), ("date", by_date):
        pages = [search(api, order=order, skip=n, limit=1) for n in range(len(expected) + 1)]
        assert [at for page in pages for at in places(page)] == expected
        assert {page["total"] for page in pages} == {len(expected)}


def test_counting_stops_where_paging_does(api, monkeypatch):
    review(api, SHORT)
    for module in storage, service, routes:
        monkeypatch.setattr(module, "MOST_FOUND", 2)
    many, few = (search(api, whose="others", kind=kind) for kind in ("play", "wrong_pass"))
    assert [(found["total"], found["more"]) for found in (many, few)] == [(2, True), (2, False)]


def test_decisions_follow_all_that_happens_to_a_match(api, database_url):
    id = review(api, MIDWAY)["listing"]["id"]
    path, claim = f"/api/reviews/{id}", f"/api/practice/reviews/{id}"
    check_totals(api)
    assert coverage(api)["undecided"] == 1
    say(api, {ADA: True})
    check_totals(api, (id, "white"))
    assert coverage(api)["undecided"] == 0
    before = search(api)["total"]
    review(api)
    check_totals(api, (id, "white"))
    assert search(api)["total"] > before

    assert api.post(f"{path}/turns/0/5", json={"method": "rollout"}).is_success
    check_totals(api, (id, "white"))
    api.post(f"{path}/again", json={"plies": 3})
    until(lambda: api.get(path).json()["listing"]["plies"] == 3)
    check_totals(api, (id, "white"))
    api.put(claim, json={"color": "black"})
    check_totals(api, (id, "black"))
    key = api.get("/api/progress").json()["matches"][0]["key"]
    api.delete(f"/api/progress/matches/{key}")
    check_totals(api)
    api.post(f"/api/progress/matches/{key}/restore")
    check_totals(api, (id, "black"))
    api.delete(path)
    check_totals(api)


def test_a_name_holds_for_progress_too_and_can_be_taken_back(api):
    one, other = review(api)["listing"]["id"], review(api, SHORT)["listing"]["id"]
    review(api, match_of("Dee"))
    assert [tuple(name.values()) for name in coverage(api)["names"][:2]] == [
        (ADA, 2, False),
        (BO, 2, False),
    ]
    say(api, {ADA: True})
    offered = {new["id"]: new["color"] for new in api.get("/api/practice").json()["new_reviews"]}
    assert (offered.pop(one), offered.pop(other), *offered.values()) == ("white", "black", None)
    api.put(f"/api/practice/reviews/{one}", json={"color": "white"})
    assert api.get("/api/practice").json()["puzzles"]
    say(api, {ADA: False})
    check_totals(api)
    assert api.get("/api/practice").json()["puzzles"] == 0
    assert api.get("/api/progress").json()["matches"] == []
    say(api, {ADA: True, BO: True, "Dee": True})
    check_totals(api, (other, "black"))


def test_claiming_one_side_says_that_name_for_the_other_files(api):
    one, other = review(api)["listing"]["id"], review(api, SHORT)["listing"]["id"]
    api.put(f"/api/practice/reviews/{one}", json={"color": "white"})
    check_totals(api, (one, "white"), (other, "black"))


def test_a_merge_doubles_nothing_and_a_deletion_leaves_nothing(api, another_browser, database):
    guest, reader = another_browser(), another_browser()
    sign_up(api, "Ada")
    kept, twin = review(api)["listing"]["id"], review(guest)["listing"]["id"]
    other = review(guest, SHORT)["listing"]["id"]
    say(guest, {ADA: True})
    links = [
        f"{link(guest, 'review', twin)}/review",
        f"{link(guest, 'collection', collect(guest, search={}))}/positions",
    ]
    sign_in(guest, "Ada")
    check_totals(api, (kept, "white"), (other, "black"))
    assert len(api.get("/api/collections").json()) == 1
    assert [reader.get(path).status_code for path in links] == [200, 200]
    assert api.post("/api/account/deletion", json={"password": PASSWORD}).is_success
    assert [reader.get(path).status_code for path in links] == [404, 404]
    with database.transaction() as connection:
        for table in "decisions", "decision_tallies", "own_names", "kept_positions":
            assert connection.exec_driver_sql(f"SELECT * FROM {table}").all() == []


def test_matches_played_here_are_reviewed_on_request(api, database_url, monkeypatch, script_dice):
    monkeypatch.setattr(service, "_QUEUED_AT_ONCE", 1)
    script_dice([(3, 1), (4, 2), (5, 3)] * 9)
    for actions in 0, 3, 5:
        with local_match(api, mode="computer") as page:
            for _ in range(actions):
                page.until(lambda view: set(view["can"]) - {"concede"})
                page.move_on()
            page.act("concede")
    waiting = coverage(api)["unreviewed"]
    assert waiting == 2, "nothing was played in the first"
    left = [api.post("/api/search/unreviewed").json()["left"] for _ in range(waiting + 1)]
    assert left == [*reversed(range(waiting)), 0]
    until(lambda: not coverage(api)["waiting"])
    assert (coverage(api)["unreviewed"], coverage(api)["matches"]) == (0, waiting)
    assert search(api)["total"]


def test_the_mistakes_found_are_practised_even_if_not_yet_due(api):
    review(api, SHORT)
    say(api, {ADA: True})
    passes = {each["game"]["xgid"] for each in search(api, kind="wrong_pass")["decisions"]}
    for _ in range(2):
        ids = api.post("/api/search/puzzles", json={"kind": "wrong_pass"}).json()["puzzles"]
        asked = set()
        while puzzle := api.get("/api/practice/puzzles/next", params={"only": ids}).json():
            asked.add(puzzle["game"]["xgid"])
            api.post(f"/api/practice/puzzles/{puzzle['id']}/answer", json={"action": "take"})
        assert asked == passes != set()
    assert api.get("/api/practice").json()["puzzles"] == len(passes)


@pytest.mark.parametrize(
    "query", ["opponent=%00", "away=0", "cube=99999999999", "least_loss=nan", "skip=1000", "x=1"]
)
def test_a_bad_filter_is_named(api, query):
    reply = api.get(f"/api/search/decisions?{query}")
    assert reply.status_code == 400 and query.split("=")[0] in reply.json()["message"]


class TestAfterAnUpgrade:
    @pytest.fixture(params=["sqlite", "postgresql"])
    def database_url(self, request, tmp_path):
        if request.param == "postgresql":
            return request.getfixturevalue("postgresql").new_database(
                FIRST_RELEASE / "postgresql.sql"
            )
        return f"sqlite:///{shutil.copyfile(FIRST_RELEASE / 'database.sqlite3', tmp_path / 'old')}"

    def test_the_first_releases_reviews_are_searched(self, database_url, api):
        old = json.loads((FIRST_RELEASE / "replies.json").read_bytes())
        api.cookies = {"barpoint": old["cookie"]}
        until(lambda: not coverage(api)["waiting"])
        check_totals(
            api, *((m["review"], "white") for m in old["replies"]["/api/progress"]["matches"])
        )
