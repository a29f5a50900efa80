"""A match after a restart, and what is kept beside its log."""

import contextlib
import dataclasses
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from barpoint import Rules
from barpoint.formats import read_match
from barpoint.match.state import MatchState
from barpoint.server.app import create_app
from barpoint.server.settings import Settings
from barpoint.services.matches import lobby
from barpoint.storage import matches, uptime
from tests.fixtures.evaluator import load_fake
from tests.fixtures.seats import MATCH_RULES, Page, local_match, online_match, start


@pytest.fixture
def restarted(api, database):
    """Makes `api`'s browser a client of a new server, which has only the database to go by."""
    with contextlib.ExitStack() as stack:

        def restart():
            app = create_app(database, Settings(), load_engine=load_fake)
            return stack.enter_context(TestClient(app, cookies=api.cookies))

        yield restart


@pytest.fixture
def replayed(monkeypatch):
    entries, apply = [], MatchState.apply
    monkeypatch.setattr(MatchState, "apply", lambda s, e, t: entries.append(e) or apply(s, e, t))
    return entries


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_every_rule_survives_the_wire_the_database_and_a_rematch(api, restarted):
    """The rules are found by reflection, so that a new one is tried the day that it is added."""
    asked = {}
    for rule in dataclasses.fields(Rules):
        switches = {
            "beavers": rule.name == "raccoons",
            rule.name: type(rule.default)(not rule.default),
        }
        with local_match(api, length=None, rules=switches) as page:
            page.act("end_session")
            asked[page.act("rematch")["rematch"]] = Rules(**switches)
    later = restarted()
    for match_id, rules in asked.items():
        shown = later.get(f"/api/matches/{match_id}").json()["game"]["rules"]
        assert shown == dataclasses.asdict(rules) != dataclasses.asdict(Rules())
        assert read_match(later.get(f"/api/matches/{match_id}/export").content).rules == rules


def test_an_unknown_rule_is_refused_by_name(api):
    reply = api.post("/api/matches", json={"mode": "device", "rules": {"acey_deucey": True}})
    assert reply.status_code == 400
    assert "rules.acey_deucey" in reply.json()["message"]


@pytest.mark.parametrize("damage", [None, '{"head": 9'])
def test_only_the_last_game_is_replayed(api, restarted, database, database_url, replayed, damage):
    def checkpoint():
        with database.transaction(writing=False) as connection:
            return connection.scalar(sa.select(matches.matches.c.checkpoint))

    def reload():
        replayed.clear()
        with Page(restarted(), page.id) as again:
            assert again.snapshot["view"] == page.view
        return len(replayed)

    with local_match(api, length=None, rules=MATCH_RULES) as page:
        for _ in range(3):
            page.act("roll")
            page.act("resign", kind="gammon")
            page.act("accept")
            began = page.act("next_game")["seq"]
        page.move_on()
        page.move_on()
    whole, saved = page.view["seq"], checkpoint()
    assert reload() == whole - began
    with database.transaction() as connection:
        connection.execute(matches.matches.update().values(checkpoint=damage))
    assert reload() == whole
    wait_until(lambda: checkpoint() == saved)


def test_a_match_that_cannot_be_read_spoils_no_other(api, restarted, database):
    newer, other = start(api), start(api)
    with database.transaction() as connection:
        connection.execute(matches.matches.update().filter_by(id=newer).values(version=99))
    later = restarted()
    with ThreadPoolExecutor() as pool:
        replies = pool.map(later.get, [f"/api/matches/{each}" for each in (newer, other, "none")])
    assert [reply.status_code for reply in replies] == [503, 200, 404]


def test_a_deadline_ends_a_match_that_nobody_has_open(
    database, database_url, script_dice, monkeypatch, replayed
):
    script_dice([(3, 1)])
    monkeypatch.setattr(lobby, "_BETWEEN_SWEEPS", 0.1)

    def server():
        return TestClient(create_app(database, Settings(), load_engine=load_fake))

    with server() as host:
        guest = TestClient(host.app)
        guest.portal = host.portal
        ids = []
        for reserve in 600, 100:
            with online_match(host, guest, clock={"reserve": reserve, "delay": 0}) as (white, _):
                white.act("roll")
            ids.append(white.id)
    with database.transaction() as connection:
        connection.execute(uptime.uptime.update().values(total=uptime.uptime.c.total + 101_000))
    with server() as later:
        later.cookies = host.cookies
        replayed.clear()
        assert [m["your_turn"] for m in later.get("/api/matches").json()["matches"]] == [True] * 2
        start(later, "online")  # uptime passes only while some match is open
        wait_until(lambda: later.get("/api/matches?finished=true").json()["matches"])
        (ended,) = later.get("/api/matches?finished=true").json()["matches"]
    assert (ended["id"], ended["result"]) == (ids[1], {"winner": "black", "ending": "timeout"})
    assert sum(entry.type == "thrown" for entry in replayed) == 1


def test_reads_go_on_while_another_program_holds_the_write_lock(
    api, another_browser, restarted, database, script_dice
):
    script_dice([(3, 1)])
    with online_match(api, another_browser()) as (white, _):
        before = white.act("roll")
    later = restarted()
    with contextlib.closing(sqlite3.connect(database.place)) as other:
        other.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(40) as pool, Page(later, white.id) as page:
            writes = [
                pool.submit(later.post, "/api/matches", json={"mode": "device"}) for _ in range(40)
            ]
            assert page.view == before
            for path in "", f"/{white.id}", f"/{white.id}/export":
                assert later.get(f"/api/matches{path}").status_code == 200
            assert another_browser().get("/api/matches").status_code == 200
            refusal = page.attempt("play", steps=[[8, 3], [6, 1]])
            assert refusal["code"] == "storage_failed"
            assert "Another program is writing" in refusal["message"]
            assert "try again" in refusal["message"]
            replies = [write.result() for write in writes]
            assert {(r.status_code, r.headers["retry-after"]) for r in replies} == {(503, "1")}
            other.rollback()
            page.act("play", steps=[[8, 3], [6, 1]])
