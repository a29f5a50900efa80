"""The ways in and out of an account."""

import asyncio
import json
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from barpoint.server.app import create_app
from barpoint.server.settings import Settings
from barpoint.services.accounts import attempts, passwords, service, watch
from barpoint.services.errors import Refusal
from barpoint.services.times import wall_time
from barpoint.storage.accounts import accounts
from tests.fixtures.accounts import PASSWORD, name_of, sign_in, sign_up
from tests.fixtures.seats import Page, local_match, online_match, start


def code_of(reply):
    return reply.json()["code"]


def from_address(api, address):
    client = TestClient(api.app, client=(address, 1))
    client.portal = api.portal
    return client


def copy_of(client, another_browser):
    other = another_browser()
    other.cookies = client.cookies
    return other


def is_closed(page):
    with pytest.raises(WebSocketDisconnect):
        page.next("never")
    return True


def test_a_password_is_hashed_by_argon2id_off_the_event_loop_and_only_so_many_wait(monkeypatch):
    real, threads = passwords.hasher(), []
    monkeypatch.setattr(passwords, "MOST_WAITING", 1)
    monkeypatch.setattr(passwords, "hasher", lambda: threads.append(threading.get_ident()) or real)

    async def two_at_once():
        hashing = passwords.Passwords()
        return await asyncio.gather(*map(hashing.hash, "ab"), return_exceptions=True)

    hashed, refused = asyncio.run(two_at_once())
    assert hashed.startswith("$argon2id$v=19$m=65536,t=3,p=1$")
    assert isinstance(refused, Refusal) and refused.code == "busy"
    assert threads and threading.get_ident() not in threads


def test_no_secret_is_stored_as_it_is(ann, database):
    with database.transaction(writing=False) as connection:
        stored = str(connection.execute(sa.select(accounts)).all())
    assert "$argon2id$" in stored
    assert PASSWORD not in stored and ann.recovery_code.replace("-", "") not in stored


def test_a_name_and_a_password_are_recognised_however_they_are_typed(api, another_browser):
    assert sign_up(api, " Işık ").json()["account"] == {"name": "Işık", "organiser": False}
    other = another_browser()
    assert code_of(sign_up(other, "IŞIK")) == "name_taken"
    assert code_of(sign_in(other, "Işık", PASSWORD.upper())) == "wrong_password"
    assert code_of(sign_in(other, "Nobody")) == "wrong_password"
    assert name_of(other) is None
    assert sign_in(other, "ışık", unicodedata.normalize("NFD", PASSWORD)).status_code == 201
    assert name_of(other) == "Işık"


def test_bad_input_is_told_its_cause(api, ann):
    assert "8 characters" in sign_up(api, "Bora", "short").json()["message"]
    assert "your name" in sign_up(api, "Bora Kaya", "bora kaya").json()["message"]
    assert code_of(sign_up(api, "Bo\u200bra")) == "bad_name"
    assert "200 characters" in sign_up(api, "Bora", "x" * 201).json()["message"]
    lone = json.dumps({"name": "\ud800", "password": "\ud800" * 9})
    headers = {"Content-Type": "application/json"}
    assert api.post("/api/account/sessions", content=lone, headers=headers).status_code == 400
    assert code_of(sign_in(api, "\x00")) == "wrong_password"
    assert "Sign out first" in sign_up(ann, "Second").json()["message"]


def test_of_two_who_want_a_name_at_once_one_gets_it(another_browser, database_url):
    clients = [another_browser() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(sign_up, clients, ["Ann", "ANN", "ann", "Ａnn"])
    assert sorted(reply.status_code for reply in replies) == [201, 409, 409, 409]


@pytest.mark.parametrize("way_in", [sign_up, sign_in])
def test_a_cookie_known_beforehand_opens_nothing_afterwards(api, ann, another_browser, way_in):
    with local_match(api) as page:
        thief = copy_of(api, another_browser)
        assert way_in(api, "Ann" if way_in is sign_in else "Bora").is_success
        assert api.cookies["barpoint"] != thief.cookies["barpoint"]
        assert is_closed(page)
    assert name_of(thief) is None
    assert thief.get(f"/api/matches/{page.id}").status_code == 404
    assert api.get(f"/api/matches/{page.id}").json()["you"] == ["white", "black"]


def test_a_refused_sign_in_leaves_the_guest_as_they_were(api, ann):
    match_id, cookie = start(api), api.cookies["barpoint"]
    assert sign_in(api, "Ann", "not her password").status_code == 401
    assert api.cookies["barpoint"] == cookie
    assert api.get(f"/api/matches/{match_id}").is_success


def test_signing_in_to_a_second_account_takes_nothing_from_the_first(api, ann, another_browser):
    sign_up(api, "Bora")
    match_id, old = start(api), copy_of(api, another_browser)
    sign_in(api, "Ann")
    assert (name_of(api), name_of(old)) == ("Ann", None)
    assert api.get(f"/api/matches/{match_id}").status_code == 404
    sign_in(api, "Bora")
    assert api.get(f"/api/matches/{match_id}").is_success


def test_sessions_are_listed_and_an_ended_one_loses_its_open_socket(api, ann, another_browser):
    phone = another_browser()
    phone.headers["User-Agent"] = "Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Safari/537.36"
    sign_in(phone, "Ann")
    listed = ann.get("/api/account/sessions").json()["sessions"]
    assert [(each["device"], each["current"]) for each in listed] == [
        ("Chrome, Android", False),
        ("", True),
    ]
    with online_match(phone, api) as (white, _), Page(ann, white.id) as laptop:
        assert ann.delete(f"/api/account/sessions/{listed[0]['id']}").status_code == 204
        assert is_closed(white)
        laptop.act("roll")
    assert name_of(phone) is None
    assert phone.get(f"/api/matches/{white.id}").json()["you"] == []


def test_signing_out_ends_the_cookie_and_gives_a_new_one(ann, another_browser):
    start(ann)
    thief = copy_of(ann, another_browser)
    assert ann.delete("/api/account/sessions/current").status_code == 204
    assert ann.cookies["barpoint"] != thief.cookies["barpoint"]
    for client in ann, thief:
        assert name_of(client) is None
        assert client.get("/api/matches").json()["matches"] == []


def test_another_process_follows_a_sign_in_and_an_ended_session(
    api, ann, database, database_url, load_engine, monkeypatch
):
    monkeypatch.setattr(watch, "LOOK_SECONDS", 0.02)
    with TestClient(create_app(database, Settings(), load_engine=load_engine)) as there:
        there.cookies = api.cookies
        with local_match(there) as page:
            sign_in(api, "Ann")
            assert is_closed(page)
        there.cookies = api.cookies
        with Page(there, page.id) as page:
            page.act("roll")
            assert ann.delete("/api/account/sessions").status_code == 204
            assert is_closed(page)
    assert (name_of(ann), name_of(api)) == ("Ann", None)


def test_a_new_password_needs_the_old_and_ends_the_other_sessions(api, ann):
    sign_in(api, "Ann")
    change = {"password": "not her password", "new_password": "a better one"}
    assert code_of(ann.put("/api/account/password", json=change)) == "wrong_password"
    assert ann.put("/api/account/password", json=change | {"password": PASSWORD}).is_success
    assert (name_of(ann), name_of(api)) == ("Ann", None)
    assert not sign_in(api, "Ann").is_success
    assert sign_in(api, "Ann", "a better one").is_success


def recover(client, code, name="Ann"):
    body = {"name": name, "code": code, "password": "a better one"}
    return client.post("/api/account/recovery", json=body)


def test_a_recovery_code_works_once_and_ends_every_session(api, ann, another_browser):
    sign_up(another_browser(), "Bora")
    assert code_of(recover(api, ann.recovery_code, "Bora")) == "wrong_code"
    reply = recover(api, ann.recovery_code.lower().replace("-", " ").replace("0", "o"))
    assert (name_of(api), name_of(ann)) == ("Ann", None)
    assert code_of(recover(ann, ann.recovery_code)) == "wrong_code"
    renewed = api.post("/api/account/recovery-code", json={"password": "a better one"})
    assert code_of(recover(ann, reply.json()["recovery_code"])) == "wrong_code"
    assert recover(ann, renewed.json()["recovery_code"]).is_success


def test_a_link_signs_in_one_device_while_it_and_its_session_last(
    api, ann, another_browser, monkeypatch
):
    def link():
        return {"code": ann.post("/api/account/link").json()["code"]}

    def is_dead(code):
        reply = another_browser().post("/api/account/link/session", json=code)
        return code_of(reply) == "wrong_code"

    replaced, code = link(), link()
    assert api.post("/api/account/link/owner", json=code).json()["name"] == "Ann"
    assert name_of(api) is None
    assert api.post("/api/account/link/session", json=code).status_code == 201
    assert name_of(api) == "Ann"
    assert is_dead(code) and is_dead(replaced)
    code = link()
    with monkeypatch.context() as later:
        later.setattr(service, "wall_time", lambda: wall_time() + 1000 * service.LINK_SECONDS)
        assert is_dead(code)
    api.delete("/api/account/sessions")
    assert is_dead(code)


def test_guesses_are_limited_even_at_once_and_shut_out_only_their_address(
    api, ann, database_url, monkeypatch
):
    guesser = from_address(api, "192.0.2.1")
    with ThreadPoolExecutor(4) as pool:
        codes = list(pool.map(lambda n: code_of(sign_in(guesser, "ANN", str(n))), range(13)))
    assert codes.count("wrong_password") == attempts.AT_ONE_NAME
    assert code_of(sign_in(guesser, "Ann")) == "too_many_attempts"
    assert sign_in(api, "Ann").is_success
    assert recover(from_address(api, "192.0.2.1"), ann.recovery_code).is_success
    monkeypatch.setattr(service, "wall_time", lambda: wall_time() + 15 * 60_000)
    assert sign_in(guesser, "Ann", "a better one").is_success


def test_many_addresses_get_one_guess_each_and_so_does_the_owner(api, ann, monkeypatch):
    monkeypatch.setattr(attempts, "UNDER_SIEGE", 3)
    for number in range(4):
        guesser = from_address(api, f"192.0.2.{number}")
        assert code_of(sign_in(guesser, "Ann", "guess")) == "wrong_password"
    assert code_of(sign_in(guesser, "Ann", "guess")) == "too_many_attempts"
    assert sign_in(api, "Ann").is_success


def test_one_address_cannot_try_every_name(api, monkeypatch):
    monkeypatch.setattr(attempts, "AT_ALL_NAMES", 2)
    assert [sign_in(api, name).status_code for name in "abc"] == [401, 401, 429]


@pytest.mark.parametrize("limits", [{"new_accounts_per_hour": 1}])
def test_new_accounts_are_limited(api, ann, limits):
    assert code_of(sign_up(api, "Bora")) == "too_fast"


def test_an_account_plays_under_its_name_and_a_guest_cannot(api, ann, another_browser):
    def seats(match_id):
        players = api.get(f"/api/matches/{match_id}").json()["players"]
        return [(seat["name"], seat["account"]) for seat in players.values()]

    for host, guest, order in (ann, api, 1), (api, ann, -1):
        match_id = start(host, "online", name="ANN")
        guest.post(f"/api/matches/{match_id}/join", json={"name": "ANN"})
        assert seats(match_id)[::order] == [("Ann", True), ("ANN (2)", False)]
    for client in ann, api:
        place = client.put("/api/queue", json={"name": "A\u200bnn", "length": 1}).json()
    assert seats(place["match_id"]) == [("Ann", True), ("A\u200bnn (2)", False)]


def test_an_accounts_seat_is_not_handed_to_a_guest(api, ann):
    with online_match(ann, api) as (white, _):
        assert "Sign in there" in ann.post(f"/api/matches/{white.id}/ticket").json()["message"]


def test_the_help_rule_follows_an_account_to_its_other_devices(api, ann, another_browser):
    with online_match(api, another_browser()) as (white, _):
        position = {"position": white.act("roll")["game"]["xgid"]}
        assert ann.post("/api/coach/explain", json=position).is_success
        sign_in(api, "Ann")
        assert code_of(ann.post("/api/coach/explain", json=position)) == "no_hints"


def test_the_host_lists_renames_and_appoints(api, ann, players):
    sign_up(api, "Bora")
    assert players("organiser", "ANN").status == 0
    assert "is taken" in players("rename", "Ann", "bora").stderr
    assert "no account named 'Cem'" in players("suspend", "Cem").stderr
    assert players("rename", "Ann", "[b]Anne").status == 0
    assert ann.get("/api/account").json()["account"] == {"name": "[b]Anne", "organiser": True}
    assert players("list").stdout.splitlines()[1].endswith("organiser  [b]Anne")
    players("organiser", "[b]anne", "--undo")
    listed = json.loads(players("list", "--json").stdout)["accounts"]
    assert [(each["name"], each["organiser"]) for each in listed] == [
        ("[b]Anne", False),
        ("Bora", False),
    ]


def test_the_host_resets_a_password(api, ann, players):
    code = players("reset", "Ann").stdout.split()[-1]
    assert name_of(ann) is None
    assert not sign_in(api, "Ann").is_success
    assert not recover(api, ann.recovery_code).is_success
    assert recover(api, code).is_success


def test_a_suspended_player_is_put_out_of_a_running_server_and_loses_nothing(ann, players):
    with local_match(ann) as page:
        players("suspend", "Ann")
        assert is_closed(page)
    assert code_of(sign_in(ann, "Ann")) == code_of(recover(ann, ann.recovery_code)) == "suspended"
    players("suspend", "Ann", "--undo")
    assert sign_in(ann, "Ann").is_success
    assert ann.get(f"/api/matches/{page.id}").is_success


def test_registration_by_invitation(api, another_browser, players, monkeypatch):
    assert "by invitation" in players("registration", "invitation").stdout
    assert api.get("/api/account").json()["by_invitation"]
    assert code_of(sign_up(api, "Ann")) == "not_invited"
    start(api)
    code = players("invite", "--uses", 2).stdout.split()[-1]
    with monkeypatch.context() as later:
        later.setattr(service, "wall_time", lambda: wall_time() + 14 * 24 * 3_600_000)
        assert code_of(sign_up(api, "Ann", invitation=code)) == "not_invited"
    replies = [sign_up(another_browser(), name, invitation=code) for name in "AABC"]
    assert [reply.status_code for reply in replies] == [201, 409, 201, 403]
    code = players("invite").stdout.split()[-1]
    players("invite", "--withdraw")
    assert code_of(sign_up(api, "Ann", invitation=code)) == "not_invited"
    players("registration", "open")
    assert sign_up(api, "Ann").is_success
