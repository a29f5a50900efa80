"""Real server processes that are killed, run out of disk, or lose their database."""

import sys
import time

import pytest

from barpoint.services.players import fingerprint
from tests.fixtures.seats import MATCH_RULES, Page, browser_of, online_match, seed, start


def test_a_killed_server_resumes_and_charges_no_clock_for_the_outage(start_server, database_url):
    server = start_server(database_url, dice=[(3, 1)], fake=True)
    host, guest = browser_of(server), browser_of(server)
    terms = {"length": 3, "rules": MATCH_RULES, "clock": {"reserve": 600, "delay": 0}}
    with online_match(host, guest, **terms) as (white, black):
        for page in white, white, black:
            page.move_on()
        before = black.view
        seen = time.monotonic()
        server.kill()
    killed = time.monotonic()
    time.sleep(1.5)
    server.start()
    restarted = time.monotonic()
    with Page(guest, white.id) as black:
        time_up = killed - seen + time.monotonic() - restarted
        assert black.view | {"clock": None} == before | {"clock": None}
        charged = before["clock"]["reserve"]["black"] - black.view["clock"]["reserve"]["black"]
        assert charged / 1000 < time_up + 1
        assert black.move_on()
        assert guest.get("/api/matches").json()["matches"][0]["id"] == white.id
        seed_of_dice = black.act("concede")["dice"]["seed"]
    server.stop()
    assert "is finished" in server.log
    cookie = guest.cookies["barpoint"]
    for secret in seed_of_dice, cookie, fingerprint(cookie), white.id:
        assert secret not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_full_disk_refuses_the_action_and_play_resumes(start_server):
    import resource

    server = start_server(dice=[(3, 1)], fake=True)
    with online_match(browser_of(server), browser_of(server)) as (white, black):
        before = white.act("roll")
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20_000, usual[1]))
        refusal = white.attempt("play", steps=[[8, 3], [6, 1]])
        assert refusal["code"] == "storage_failed"
        assert "disk is full" in refusal["message"]
        assert white.client.post("/api/matches", json={"mode": "device"}).status_code == 503
        black.sync()
        assert white.view["seq"] == black.view["seq"] == before["seq"]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert white.move_on()
        assert black.move_on()


def test_two_processes_share_a_match_and_outlive_their_database(start_server, postgresql):
    database = postgresql.new_database()
    one, other = start_server(database, dice=[(3, 1)], fake=True), start_server(database, fake=True)
    host, guest = browser_of(one), browser_of(other)
    match_id = start(host, "online", length=3, rules=MATCH_RULES)
    with Page(host, match_id) as white:
        guest.post(f"/api/matches/{match_id}/join", json={"name": "Bora"})
        with Page(guest, match_id) as black:
            seed(white, black)
            for page in white, black:
                while ["white", "black"] not in [m.get("connected") for m in page.heard]:
                    page.receive()
            white.send(type="say", phrase="hello")
            assert black.next("said")["phrase"] == "hello"
            white.act("roll")
            white.move_on()
            seq = black.until(lambda view: "double" in view["can"])["seq"]

            # The same player, through both processes at once.
            guest_again = browser_of(one)
            guest_again.cookies = guest.cookies
            with Page(guest_again, match_id) as second_tab:
                for page in black, second_tab:
                    page.send(type="act", seq=seq, action={"type": "roll"})
                replies = black.sync() + second_tab.sync()
            assert [m["code"] for m in replies if m["type"] == "refused"] == ["stale"]
            assert len(host.get(f"/api/matches/{match_id}/dice").json()["throws"]) == 2

            postgresql.stop()
            try:
                assert black.attempt("resign", kind="single")["code"] == "storage_failed"
                assert guest.get("/healthz").status_code == 503
            finally:
                postgresql.start()
            assert black.move_on()
            white.until(lambda view: "roll" in view["can"])
            white.sync()

            other.kill()
            while white.next("presence")["connected"] != ["white"]:
                pass
