import csv
import io
import re
import zipfile

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from barpoint.formats import read_match
from barpoint.server.app import create_app
from barpoint.server.settings import Settings
from barpoint.services.accounts.registry import Registry
from barpoint.services.events.service import Events
from barpoint.storage import accounts, ratings
from tests.fixtures.accounts import PASSWORD, make_account, sign_up
from tests.fixtures.events import Club, result_path
from tests.fixtures.seats import Page


@pytest.fixture
def organiser(api, database):
    return make_account(database, api, "Olga", organiser=True)


@pytest.fixture
def started(api, organiser, another_browser, database):
    def start(system, accounts=(), guests=(), unplugged=(), **terms):
        club = Club.open(api, system, **{"rated": True} | terms)
        for name in [*accounts, *guests]:
            client = another_browser()
            if name in accounts:
                make_account(database, client, name)
            club.join(client, name)
        club.add(*unplugged)
        club.do("POST", "/start")
        return club

    return start


def rated_matches(database):
    with database.transaction(writing=False) as connection:
        return sorted(connection.scalars(sa.select(ratings.changes.c.match_id)))


def ending_of(client, pairing):
    result = client.get(f"/api/matches/{pairing['match_id']}").json()["result"]
    return result and result["ending"]


def test_a_round_robin_runs_to_its_standings_and_rates_only_what_two_accounts_play(
    database_url, database, started
):
    club = started("round_robin", accounts="AB", guests="C", unplugged="D")
    while ready := club.pairings("ready"):
        names = {side: club.name(ready[0][side]) for side in ("white", "black")}
        assert bool(ready[0]["match_id"]) == ("D" not in names.values())
        (club.play if ready[0]["match_id"] else club.enter)(ready[0], min(names, key=names.get))
        if set(names.values()) == {"A", "B"}:
            between_accounts = ready[0]["match_id"]
    view = club.view()
    table = [(row["place"], club.name(row["entrant"]), row["wins"]) for row in view["standings"]]
    assert (view["status"], view["round"]) == ("finished", 3)
    assert table == [(1, "A", 3), (2, "B", 2), (3, "C", 1), (4, "D", 0)]
    assert rated_matches(database) == [between_accounts] * 2
    assert {each["round"] for each in club.view(round=2)["pairings"]} == {2}
    assert club.players["A"].get("/api/events").json()["events"][0]["status"] == "finished"
    assert club.players["A"].get("/api/events/summonses").json()["ask_again"] is None


def test_a_player_is_summoned_and_the_event_shows_who_has_come(started):
    club = started("swiss", guests="ABCD", length=3)
    pairing = club.pairings("ready")[0]
    white, black = club.client(pairing, "white"), club.client(pairing, "black")
    (summons,) = white.get("/api/events/summonses").json()["summonses"]
    assert summons["match_id"] == pairing["match_id"]
    assert summons["opponent"] == club.name(pairing["black"])
    unchanged = {"seen": club.view()["revision"]}
    assert white.get(club.path, params=unchanged).status_code == 204

    with Page(black, pairing["match_id"]) as page:
        assert page.view["can"] == []
        page.send(type="pledge", digest="0" * 64)
        page.sync()
    assert white.get(club.path, params=unchanged).json()["pairings"][0]["awaited"] == ["white"]
    assert black.delete(f"/api/matches/{pairing['match_id']}").json()["code"] == "illegal"


def test_the_organisers_result_calls_off_the_match_unrated(database_url, database, started):
    club = started("knockout", accounts="ABCD", length=5)
    first, second = club.pairings("ready")
    white, black = club.pages(first)
    with white, black:
        assert club.pairings("playing")[0]["score"] == {"white": 0, "black": 0}
        assert "concede" in club.attempt("POST", "/leave", white.client)["message"]
        club.enter(first, "black", loser_points=2)
        assert white.until(lambda view: view["result"])["result"]["ending"] == "abandoned"
    club.enter(second, "white", forfeit=True)
    first, second = club.pairings("decided")
    assert (first["decision"], first["score"]) == ("entered", {"white": 2, "black": 5})
    assert (second["decision"], second["match_id"]) == ("forfeit", None)
    (final,) = club.pairings("ready")
    assert (final["white"], final["black"]) == (first["black"], second["white"])
    assert rated_matches(database) == []


def test_a_match_left_standing_by_a_crash_is_called_off_with_nobody_asking(
    database, started, load_engine, monkeypatch
):
    async def crash(*_):
        pass

    club = started("knockout", guests="ABC")
    (pairing,) = club.pairings("ready")
    with monkeypatch.context() as patch:
        patch.setattr(Events, "_call_off", crash)
        club.enter(pairing)
    assert ending_of(club.organiser, pairing) is None
    restarted = TestClient(create_app(database, Settings(), load_engine=load_engine))
    with restarted, Page(restarted, pairing["match_id"]) as page:
        assert page.until(lambda view: view["result"])["result"]["ending"] == "abandoned"


def test_a_correction_in_a_knockout_redraws_the_final_and_leaves_the_ratings(database, started):
    club = started("knockout", accounts="ABC")
    (semi,) = club.pairings("ready")
    club.play(semi, "white")
    (wrong_final,) = club.pairings("ready")
    assert club.attempt("PUT", result_path(semi), winner=semi["black"])["code"] == "stale"
    club.enter(semi, "black", correcting=True)
    (final,) = club.pairings("ready")
    assert final["black"] == semi["black"]
    assert ending_of(club.organiser, wrong_final) == "abandoned"
    club.play(final)
    assert club.view()["status"] == "finished"
    assert rated_matches(database) == sorted([semi["match_id"], final["match_id"]] * 2)

    club.do("DELETE", result_path(final))
    (again,) = club.pairings("ready")
    assert again["match_id"] not in (None, final["match_id"])
    assert club.view()["status"] == "running"


def test_a_no_show_can_be_withdrawn_before_the_next_round_and_brought_back(started):
    club = started("swiss", unplugged="ABCDEF")
    *others, last = club.pairings("ready")
    for pairing in others:
        club.enter(pairing)
    club.enter(last, forfeit=True, withdraw=True)

    def paired(round_):
        return {p[side] for p in club.view(round=round_)["pairings"] for side in ("white", "black")}

    assert last["black"] not in paired(2)
    club.do("PUT", f"/entrants/{last['black']}", withdrawn=False)
    for pairing in club.pairings("ready"):
        club.enter(pairing)
    assert last["black"] in paired(3)


def test_leaving_forfeits_and_stopping_can_be_taken_back(started):
    club = started("knockout", guests="ABCD")
    first, second = club.pairings("ready")
    club.do("POST", "/leave", club.client(first, "white"))
    assert [(p["decision"], p["winner"]) for p in club.pairings("decided")] == [
        ("forfeit", first["black"])
    ]
    assert "Stop it first" in club.attempt("DELETE")["message"]
    club.do("POST", "/stop")
    assert ending_of(club.organiser, first) == ending_of(club.organiser, second) == "abandoned"
    club.do("POST", "/start")
    club.play(club.pairings("ready")[0])
    club.do("POST", "/stop")
    club.do("DELETE")
    assert club.view()["code"] == "not_found"


def test_bad_entries_and_results_name_their_cause(api, organiser, another_browser, monkeypatch):
    def cause(*request, **body):
        return club.attempt(*request, **body)["message"]

    club, late = Club.open(api, "knockout", length=3), another_browser()
    club.join(another_browser(), "Işık")
    club.join(club.players["Işık"], "Işık")
    assert "already called" in cause("POST", "/join", late, name="IŞIK")
    assert "needs a letter" in cause("POST", "/join", late, name=" ")
    assert "3 to 128 players, and this has 1" in cause("POST", "/start")
    club.add("B", "C", "D")
    monkeypatch.setattr("barpoint.services.events.entries.MAX_ENTRANTS", 4)
    assert "is full" in cause("POST", "/entrants", name="E")
    club.do("DELETE", f"/entrants/{club.view()['entrants'][-1]['number']}")
    club.do("POST", "/start")

    assert "no more players" in cause("POST", "/join", late, name="Late")
    assert "Only its name" in cause("PUT", name="Tuesday", system="swiss", length=3)
    (bye,), (pairing,) = club.pairings("decided"), club.pairings("ready")
    path, winner = result_path(pairing), pairing["white"]
    assert "one of the two" in cause("PUT", path, winner=bye["winner"])
    assert "one of the two" in cause("PUT", path, winner=None)
    assert "fewer than 3" in cause("PUT", path, winner=winner, loser_points=3)
    assert "bye" in cause("DELETE", result_path(bye))
    assert "not been made" in cause("PUT", "/results/2/1", winner=winner)
    wish = {"name": "Money", "system": "swiss", "length": 3, "rules": {"jacoby": True}}
    assert "Jacoby" in api.post("/api/events", json=wish).json()["message"]


def test_another_organiser_takes_over_only_from_one_who_no_longer_is(
    api, organiser, another_browser, database
):
    club, other = Club.open(api, "swiss"), another_browser()
    make_account(database, other, "Pia", organiser=True)
    assert club.attempt("POST", "/entrants", other, name="A")["code"] == "forbidden"
    with database.transaction() as connection:
        accounts.change(connection, organiser, organiser=False)
    club.do("POST", "/entrants", other, name="A")
    assert [client.get(club.path).json()["organising"] for client in (api, other)] == [False, True]


def rows_of(club, name):
    content = club.organiser.get(f"{club.path}/{name}").content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_results_tell_a_match_played_out_from_one_conceded(started):
    club = started("knockout", guests="ABCD")
    first, second = club.pairings("ready")
    white, black = club.pages(first)
    with white, black:
        white.act("roll")
        black.sync()
        mover, other = (white, black) if "play" in white.view["can"] else (black, white)
        mover.move_on()
        other.act("resign", kind="single")
        mover.act("accept")
    club.play(second)
    assert [row["decision"] for row in rows_of(club, "results.csv")] == ["played", "ended_early"]


def test_a_deleted_winner_is_not_an_empty_cell(started):
    club = started("knockout", guests="ABCD")
    pairing = club.pairings("ready")[0]
    club.play(pairing)
    winner = club.client(pairing, "white")
    assert sign_up(winner, "Zeki").is_success
    assert winner.post("/api/account/deletion", json={"password": PASSWORD}).is_success
    assert rows_of(club, "results.csv")[0]["winner"] == f"Deleted player {pairing['white']}"


def test_names_stay_text_in_the_files(started):
    names = ["=1+1", "007", '../Çağ, "x"; =2']
    club = started("round_robin", guests=names)
    assert club.attempt("GET", "/matches.zip")["code"] == "not_found"
    while ready := club.pairings("ready"):
        white, black = club.pages(ready[0])
        with white, black:
            white.act("roll")
            black.act("concede")

    texts = {f"'{name}" for name in names}
    assert {row["name"] for row in rows_of(club, "standings.csv")} == texts
    results = [row for row in rows_of(club, "results.csv") if row["decision"] == "ended_early"]
    assert [row["winner"] in texts & {row["white"]} for row in results] == [True] * 3

    content = club.organiser.get(f"{club.path}/matches.zip?format=json").content
    archive = zipfile.ZipFile(io.BytesIO(content))
    assert ["/" in name for name in archive.namelist()] == [False] * 3
    records = [read_match(archive.read(name)) for name in archive.namelist()]
    assert [f"'{record.players.white}" for record in records] == [row["white"] for row in results]


def test_a_match_conceded_before_its_first_throw_is_in_the_zip(started):
    club = started("knockout", guests="ABC", rules={"nackgammon": True})
    club.play(club.pairings("ready")[0])
    for format in "mat", "sgf":
        reply = club.organiser.get(f"{club.path}/matches.zip", params={"format": format})
        assert reply.is_success, reply.text
        (name,) = zipfile.ZipFile(io.BytesIO(reply.content)).namelist()
        assert re.fullmatch(rf"round01-02-[ABC]-[ABC]\.{format}", name)


def test_the_organiser_alone_is_told_of_a_suspension_at_once(started, database):
    club = started("round_robin", accounts=["Ann", "Bora"], guests=["Cem"])

    def suspended(client, **query):
        entrants = client.get(club.path, params=query).json()["entrants"]
        return [each["name"] for each in entrants if each["suspended"]]

    for wanted in True, False:
        seen = club.view()["revision"]
        Registry(database).suspend("Ann", wanted)
        assert suspended(club.organiser, seen=seen) == ["Ann"] * wanted
        assert suspended(club.players["Bora"]) == []
