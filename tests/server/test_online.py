import json

import pytest
import sqlalchemy as sa

from barpoint import dice
from barpoint.formats import read_match
from barpoint.match import seating
from barpoint.services.matches import room
from barpoint.services.matches.room import Room
from barpoint.services.matches.uptime import Uptime
from barpoint.storage.database import metadata
from tests.fixtures.seats import MATCH_RULES, Page, online_match, play_out, seed, start


@pytest.fixture
def guest(another_browser):
    return another_browser()


def test_a_match_is_played_watched_and_verified(api, guest, another_browser, database_url):
    with (
        online_match(api, guest, length=2, rules=MATCH_RULES) as (white, black),
        Page(another_browser(), white.id) as watcher,
    ):
        assert watcher.next("presence") == {
            "type": "presence",
            "stalled": False,
            "connected": ["white", "black"],
            "watchers": 1,
            "claim_in": None,
        }
        first, second = (white, black) if white.act("roll")["legal"] else (black, white)
        assert second.attempt("play", steps=[])["message"] == "It is not your turn."
        assert watcher.attempt("concede")["code"] == "forbidden"
        first.move_on()
        second.act("double")
        first.act("take")
        watcher.sync()
        live = json.dumps([white.heard, black.heard, watcher.heard]) + "".join(
            api.get(f"/api/matches{path}").text
            for path in ("", f"/{white.id}", f"/{white.id}/dice", f"/{white.id}/export")
        )
        watcher.close()
        play_out(white, black)
    record = read_match(guest.get(f"/api/matches/{white.id}/export").content)
    assert record.dice_proof.check(record.throws()) > 20
    assert record.dice_proof.entropy == (white.entropy, black.entropy)
    assert record.dice_proof.commitment == white.snapshot["view"]["dice"]["commitment"]
    assert record.dice_proof.seed not in live
    assert not any(m["view"]["legal"] or m["view"]["can"] for m in watcher.heard if "view" in m)


def test_nobody_can_choose_randomness_after_seeing_the_others(api, guest):
    match_id = start(api, "online")
    guest.post(f"/api/matches/{match_id}/join", json={"name": "Bora"})
    with Page(api, match_id) as white, Page(guest, match_id) as black:
        white.send(type="pledge", digest=dice.digest(white.entropy))
        white.send(type="contribute", entropy=white.entropy)
        assert "Both players pledge" in white.next("refused")["message"]
        black.send(type="pledge", digest=dice.digest(black.entropy))
        black.send(type="pledge", digest=dice.digest("0" * 64))
        black.send(type="contribute", entropy="0" * 64)
        assert "not the randomness that you pledged" in black.next("refused")["message"]
        seed(white, black)


def test_an_invitation_seats_one_guest(api, guest, another_browser):
    join = f"/api/matches/{start(api, 'online', color='black')}/join"
    assert api.post(join, json={"name": "Me again"}).json()["status"] == "inviting"
    assert guest.post(join, json={"name": " Bora\n"}).json()["players"]["white"]["name"] == "Bora"
    assert guest.post(join, json={"name": "Bora"}).json()["you"] == ["white"]
    assert another_browser().post(join, json={"name": "Cem"}).json()["code"] == "seat_taken"


@pytest.mark.parametrize("limits", [{"invitation_seconds": 1}])
def test_an_abandoned_invitation_expires_and_shows_its_seed(api, guest, database_url):
    with Page(api, start(api, "online")) as page:
        view = page.until(lambda view: view["result"])
    assert view["result"] == {"winner": None, "ending": "abandoned"}
    assert dice.digest(view["dice"]["seed"]) == view["dice"]["commitment"]
    assert guest.post(f"/api/matches/{page.id}/join", json={"name": "Late"}).status_code == 409


def test_a_seat_moves_once_and_only_hashes_are_stored(
    api, guest, another_browser, database, database_url
):
    phone, thief = another_browser(), another_browser()
    with online_match(api, guest) as (white, _):
        path = f"/api/matches/{white.id}"
        assert thief.post(f"{path}/ticket").status_code == 403
        ticket, later = ({"ticket": api.post(f"{path}/ticket").json()["ticket"]} for _ in "ab")
        assert guest.post(f"{path}/seat", json=ticket).json()["code"] == "seat_taken"
        assert phone.post(f"{path}/seat", json=ticket).json()["you"] == ["white"]
        for spent in ticket, later:
            assert thief.post(f"{path}/seat", json=spent).status_code == 404
        assert white.attempt("roll")["code"] == "forbidden"
    assert [len(b.get("/api/matches").json()["matches"]) for b in (api, phone)] == [0, 1]
    with database.transaction() as connection:
        stored = str([connection.execute(sa.select(t)).all() for t in metadata.tables.values()])
    assert white.id in stored
    for secret in ticket["ticket"], api.cookies["barpoint"], phone.cookies["barpoint"]:
        assert secret not in stored


def test_a_ticket_expires(api, guest, another_browser, monkeypatch):
    monkeypatch.setattr(seating, "TICKET_MILLISECONDS", 0)
    with online_match(api, guest) as (white, _):
        ticket = {"ticket": api.post(f"/api/matches/{white.id}/ticket").json()["ticket"]}
    assert another_browser().post(f"/api/matches/{white.id}/seat", json=ticket).status_code == 404


def test_a_ticket_takes_no_finished_match_away(api, guest, another_browser):
    with online_match(api, guest) as (white, _):
        ticket = {"ticket": api.post(f"/api/matches/{white.id}/ticket").json()["ticket"]}
        white.act("concede")
    reply = another_browser().post(f"/api/matches/{white.id}/seat", json=ticket)
    assert "The match is over" in reply.json()["message"]
    assert api.get(f"/api/matches/{white.id}").json()["you"] == ["white"]


def test_a_quick_match_is_called_off_if_a_player_never_comes(api, guest, monkeypatch):
    monkeypatch.setattr(room, "QUICK_ARRIVAL", 0)
    wish = {"name": "Ann", "length": 1}
    api.put("/api/queue", json=wish)  # and the tab is closed
    with Page(guest, guest.put("/api/queue", json=wish).json()["match_id"]) as page:
        view = page.until(lambda view: view["result"])
    assert (view["result"]["ending"], view["ended_by"], view["quick"]) == ("abandoned", None, True)
    assert api.put("/api/queue", json=wish).json()["match_id"] is None
    assert guest.put("/api/queue", json=wish).json()["match_id"] not in (None, page.id)


def test_the_queue_starts_a_match_for_two_who_want_one_length(api, guest, database_url):
    def wait(browser, name, length):
        return browser.put("/api/queue", json={"name": name, "length": length}).json()["match_id"]

    assert wait(api, "Ann", 3) is wait(api, "Ann", 3) is wait(guest, "Bora", 5) is None
    assert guest.get("/api/queue").json() == {"lengths": [3]}
    match_id = wait(guest, "Bora", 3)
    assert wait(api, "Ann", 3) == match_id
    view = api.get(f"/api/matches/{match_id}").json()
    assert [player["name"] for player in view["players"].values()] == ["Ann", "Bora"]
    assert (view["you"], view["game"]["length"]) == (["white"], 3)
    assert wait(api, "Ann", 3) is api.delete("/api/queue").json()["match_id"] is None
    assert wait(guest, "Bora", 3) is None


def test_a_rematch_takes_both_and_phrases_are_rationed(api, guest, database_url):
    with online_match(api, guest) as (white, black):
        assert api.delete(f"/api/matches/{white.id}").status_code == 409
        assert black.act("concede")["result"] == {"winner": "white", "ending": "conceded"}
        assert white.act("rematch")["rematch"] is None
        assert white.attempt("rematch")["code"] == "illegal"
        rematch = black.act("rematch")["rematch"]
        assert white.until(lambda view: view["rematch"])["rematch"] == rematch
        assert guest.get(f"/api/matches/{rematch}").json()["you"] == ["black"]
        for _ in range(20):
            white.send(type="say", phrase="good_game")
        assert black.next("said") == {"type": "said", "color": "white", "phrase": "good_game"}
        assert white.next("refused")["code"] == "too_fast"


def test_a_rematch_can_be_withdrawn_declined_and_offered_again(api, guest):
    with online_match(api, guest) as (white, black):
        black.act("concede")
        for canceller in white, black:
            assert white.act("rematch")["can"] == ["cancel_rematch"]
            assert canceller.act("cancel_rematch")["rematch_offers"] == []
        assert black.act("rematch")["rematch"] is None
        assert white.act("rematch")["rematch"]
        assert black.attempt("cancel_rematch")["code"] == "illegal"


@pytest.mark.parametrize("limits", [{"open_matches": 1, "new_matches_per_hour": 4}])
def test_a_rematch_is_held_to_the_limits_on_new_matches(api, guest):
    with online_match(api, guest) as (white, black):
        black.act("concede")
        white.act("rematch")
        for browser, words in (api, "Your opponent has too many"), (guest, "You have 1 unfinished"):
            other = start(browser)
            assert words in black.attempt("rematch")["message"]
            browser.delete(f"/api/matches/{other}")
        assert black.attempt("rematch")["code"] == "too_fast"
        assert black.view["rematch"] is None


def test_a_called_off_match_says_by_whom(api, guest):
    match_id = start(api, "online")
    guest.post(f"/api/matches/{match_id}/join", json={"name": "Bora"})
    guest.delete(f"/api/matches/{match_id}")
    assert api.get(f"/api/matches/{match_id}").json()["ended_by"] == "black"


@pytest.mark.parametrize("limits", [{"claim_after_seconds": 1}])
def test_the_match_of_an_absent_opponent_can_be_claimed(api, guest):
    with online_match(api, guest) as (white, black):
        assert white.attempt("claim")["code"] == "illegal"
        black.close()
        assert white.next("presence")["connected"] == ["white"]
        white.until(lambda view: "claim" in view["can"])
        with Page(guest, white.id):
            white.until(lambda view: "claim" not in view["can"])
        white.until(lambda view: "claim" in view["can"])
        assert white.act("claim")["result"] == {"winner": "white", "ending": "claimed"}
        assert white.view["dice"]["seed"]


def test_running_out_of_time_loses_the_match(api, guest, script_dice, database_url):
    script_dice([(3, 1)])
    with online_match(api, guest, clock={"reserve": 1, "delay": 0}) as (white, black):
        assert white.view["clock"]["running"] is None
        white.act("roll")
        view = black.until(lambda view: view["result"])
    assert view["result"] == {"winner": "black", "ending": "timeout"}
    assert view["clock"]["reserve"] == {"white": 0, "black": 1000}
    assert read_match(api.get(f"/api/matches/{white.id}/export").content).winner == "black"


def test_rolls_are_counted_for_the_player_who_threw_them(api, guest, script_dice, database_url):
    script_dice([(3, 1), (6, 6), (1, 2)])
    with online_match(api, guest) as (white, black):
        for page in white, white, black, black, white:
            page.move_on()
    rolls = [r for r in api.get("/api/dice").json()["rolls"] if r["yours"] or r["opponents"]]
    assert rolls == [
        {"dice": [2, 1], "yours": 1, "opponents": 0},
        {"dice": [6, 6], "yours": 0, "opponents": 1},
    ]


def test_a_move_that_comes_too_late_loses_on_time(api, guest, script_dice, monkeypatch):
    script_dice([(3, 1)])
    monkeypatch.setattr(Room, "tick", lambda room: None)
    with online_match(api, guest, clock={"reserve": 60, "delay": 0}) as (white, _):
        white.act("roll")
        monkeypatch.setattr(Uptime, "now", lambda uptime: 10**9)
        view = white.act("play", steps=[[8, 3], [6, 1]])
    assert (view["result"]["winner"], view["game"]["phase"]) == ("black", "play")


@pytest.mark.parametrize("limits", [{"open_matches": 1}])
def test_the_limit_on_matches_holds_for_invitations_and_the_queue(api, guest):
    start(guest)
    join = guest.post(f"/api/matches/{start(api, 'online')}/join", json={"name": "Bora"})
    wait = guest.put("/api/queue", json={"name": "Bora", "length": 1})
    assert join.json()["code"] == wait.json()["code"] == "too_many_matches"
