import asyncio
import threading
from collections import Counter

import pytest
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocketDisconnect

from barpoint.server import pages, socket
from barpoint.server.guards import address_of
from barpoint.server.protocol.match import Pong
from barpoint.services.errors import Refusal
from barpoint.services.lanes import Lanes
from barpoint.services.players import fingerprint
from barpoint.services.tasks import Tasks
from tests.fixtures.seats import Page, local_match, start

SOLO = {"mode": "computer"}


# For each route that takes one. A body that is refused as malformed would prove nothing.
BODIES = {
    "join": {"name": "Bora"},
    "seat": {"ticket": "none"},
    "teach": {"seq": 0},
    "check": {"seq": 0, "action": "roll"},
}


def test_one_browser_cannot_see_or_play_anothers_match(api, another_browser):
    match_id, other = start(api), another_browser()
    assert other.get("/api/matches").json()["matches"] == []
    paths = api.get("/api/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths if "{match_id}" in path for method in paths[path]]
    assert len(routes) >= 10
    no_such_match = {"code": "not_found", "message": "There is no such match."}
    for method, path in routes:
        request = {"method": method, "url": path.replace("{match_id}", match_id)}
        request["json"] = BODIES.get(path.rpartition("/")[2])
        reply = other.request(**request)
        assert (reply.status_code, reply.json()) == (404, no_such_match), (method, path)
        assert api.request(**request).content != reply.content, (method, path)
    assert other.get("/api/matches/none").json() == no_such_match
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
        assert await lanes.move(str) == "engine"
        release.set()
        await asyncio.gather(*waiting)
        assert await lanes.hint(str) == "engine"
        lanes.close()

    asyncio.run(scenario())


def test_the_lanes_are_sized_by_the_cores_that_may_be_used(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(6), raising=False)
    before = set(threading.enumerate())
    lanes = Lanes(1, Tasks(), str)
    started = Counter(thread.name for thread in set(threading.enumerate()) - before)
    lanes.close()
    assert started == {"moves": 3, "requests": 3}


def test_a_page_that_falls_far_behind_is_dropped():
    page = socket._Page("ann", "")
    for _ in range(1000):
        page.send(Pong())
    waiting = list(page.outbox)
    assert waiting == ['{"type":"pong"}'] * 200 + [None]


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("192.0.2.1", "192.0.2.2", False),
    ],
)
def test_one_subscriber_counts_as_one_address(one, other, shared):
    first, second = (HTTPConnection({"type": "http", "client": (a, 1)}) for a in (one, other))
    assert (address_of(first) == address_of(second)) is shared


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


def test_the_api_page_lists_routes_and_messages_and_needs_no_other_host(api):
    page = api.get("/api/docs").text
    assert "/api/matches/{match_id}/join" in page
    assert 'id="Snapshot"' in page
    assert "//" not in page


def test_the_metrics_count_what_happened(api, script_dice):
    def figures():
        lines = [line for line in api.get("/metrics").text.splitlines() if line[0] != "#"]
        return Counter({name: float(n) for name, _, n in (line.rpartition(" ") for line in lines)})

    script_dice([(3, 1)])
    before = figures()
    start(api)
    api.get("/api/matches/none")
    with local_match(api) as page:
        page.act("roll")
        page.attempt("roll")
        added = figures() - before
    expected = {
        'barpoint_matches_created_total{mode="device"}': 2,
        'barpoint_requests_total{status="201"}': 2,
        'barpoint_requests_total{status="404"}': 1,
        'barpoint_refusals_total{code="not_found"}': 1,
        'barpoint_refusals_total{code="illegal"}': 1,
        "barpoint_log_entries_total": 2,
        "barpoint_commit_seconds_count": 2,
        "barpoint_sockets": 1,
    }
    assert {name: added[name] for name in expected} == expected
