import asyncio
import threading

import pytest
from starlette.websockets import WebSocketDisconnect

from barpoint.formats import read_id
from barpoint.server import pages
from barpoint.services.errors import Refusal
from barpoint.services.lanes import Lanes
from barpoint.services.players import fingerprint
from barpoint.services.tasks import Tasks
from tests.fixtures.seats import Page, local_match, online_match, start

SOLO = {"mode": "computer"}


def test_one_browser_cannot_see_or_play_anothers_match(api, another_browser):
    match_id, other = start(api), another_browser()
    assert other.get("/api/matches").json()["matches"] == []
    paths = api.get("/api/openapi.json").json()["paths"]
    for path in [path for path in paths if "{match_id}" in path]:
        for method in paths[path]:
            reply = other.request(method, path.replace("{match_id}", match_id), json={})
            assert reply.status_code in (400, 404), (method, path)
    assert other.get(f"/api/matches/{match_id}").json() == other.get("/api/matches/none").json()
    with pytest.raises(WebSocketDisconnect) as closed:
        Page(other, match_id)
    assert closed.value.code == 4404


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://testserver:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_page_can_change_nothing(api, headers):
    assert api.post("/api/matches", json=SOLO, headers=headers).status_code == 403
    own = api.post("/api/matches", json=SOLO, headers={"Origin": "http://testserver"}).json()
    path = f"/api/matches/{own['id']}/socket"
    with pytest.raises(WebSocketDisconnect), api.websocket_connect(path, headers=headers):
        pass


def test_the_cookie_is_hidden_from_scripts_and_secure_over_tls(api):
    api.cookies.clear()
    cookie = api.get("https://testserver/healthz").headers["set-cookie"]
    assert {"HttpOnly", "SameSite=Lax", "Secure"} <= set(cookie.split("; "))


def test_sizes_are_limited(api):
    assert api.post("/api/matches", content=b" " * 64_001).json()["code"] == "too_large"
    assert api.post("/api/matches", content=iter([b" " * 40_000] * 2)).status_code == 413
    with local_match(api) as page:
        page.send_text(" " * 4001)
        assert page.next("refused")["code"] == "too_large"


@pytest.mark.parametrize("limits", [{"requests_per_second": 1, "messages_per_second": 1}])
def test_rates_are_limited(api):
    with Page(api, start(api)) as page:
        for _ in range(40):
            page.send(type="ping")
        assert page.next("refused")["code"] == "too_fast"
    assert 429 in [api.get("/api/matches").status_code for _ in range(40)]
    assert api.get("/healthz").status_code == 200


@pytest.mark.parametrize("limits", [{"open_matches": 2, "new_matches_per_hour": 4, "sockets": 1}])
def test_matches_and_sockets_are_limited(api, another_browser):
    first, second = start(api), start(api)
    assert api.post("/api/matches", json=SOLO).json()["code"] == "too_many_matches"
    api.delete(f"/api/matches/{first}")
    start(api)
    assert another_browser().post("/api/matches", json=SOLO).json()["code"] == "too_fast"
    with Page(api, second), pytest.raises(WebSocketDisconnect):
        Page(api, second)


def test_a_full_lane_refuses_at_once_and_leaves_the_others_free():
    release = threading.Event()

    async def scenario():
        tasks = Tasks()
        lanes = Lanes(2, tasks, lambda on_compiling: "engine")
        waiting = [tasks.spawn(lanes.hint(lambda _: release.wait(60))) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="too much to do"):
            await lanes.hint(str)
        assert await lanes.move(str) == await lanes.job(str) == "engine"
        release.set()
        await asyncio.gather(*waiting)
        assert await lanes.hint(str) == "engine"
        lanes.close()

    asyncio.run(scenario())


def test_help_is_recorded_once_and_does_not_move_the_match_on(api):
    async def note(match_id):
        matches = api.app.state.services.matches
        match = await matches.seen_by(fingerprint(api.cookies["barpoint"]), match_id)
        await matches.note_help(match, match.you[0])

    with local_match(api, "computer", color="black") as page:
        seq = page.view["seq"]
        for _ in range(2):
            api.portal.call(note, page.id)
        page.sync()
        assert (page.view["helped"], page.view["seq"]) == (["black"], seq)
    assert api.get(f"/api/matches/{page.id}/export").json()["help_used"] == [False, True]


def test_a_player_cannot_ask_about_their_live_position_by_its_id(
    api, another_browser, script_dice, database_url
):
    script_dice([(3, 1)])
    refuse_if_live = api.app.state.services.lobby.refuse_if_live
    with online_match(api, another_browser()) as (white, _):
        white.move_on()
        white.move_on()
        browser, game = fingerprint(api.cookies["barpoint"]), read_id(white.view["game"]["xgid"])
        with pytest.raises(Refusal, match="hints"):
            api.portal.call(refuse_if_live, browser, game)
        api.portal.call(refuse_if_live, "somebody else", game)
        white.act("concede")
        api.portal.call(refuse_if_live, browser, game)


@pytest.fixture
def built_client(tmp_path, monkeypatch):
    (tmp_path / "static" / "assets").mkdir(parents=True)
    (tmp_path / "static" / "index.html").write_text("<!doctype html>")
    (tmp_path / "static" / "assets" / "main-1a2b.js").write_text("play();" * 1000)
    monkeypatch.setattr(pages, "STATIC", tmp_path / "static")


def test_pages_are_served_compressed_and_under_a_strict_policy(built_client, api):
    page = api.get("/match/anything")
    assert page.text == "<!doctype html>"
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    api.cookies.clear()
    script = api.get("/assets/main-1a2b.js")
    assert script.headers["content-encoding"] == "gzip"
    assert "immutable" in script.headers["cache-control"]
    assert "set-cookie" not in script.headers
    for missing in "/assets/old.js", "/api/nothing", "/assets/%2e%2e/%2e%2e/barpoint.sqlite3":
        assert api.get(missing).json()["code"] == "not_found"


def test_the_api_page_and_the_metrics(api):
    start(api)
    page = api.get("/api/docs").text
    assert "/api/matches/{match_id}/join" in page
    assert 'id="Snapshot"' in page
    assert "//" not in page
    assert 'barpoint_matches_created_total{mode="device"}' in api.get("/metrics").text
