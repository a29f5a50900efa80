"""Every route, tried on Olga's things by a stranger, a guest, another player and an organiser.

A new route needs a line in `ROUTES`. A new kind of id in a path needs one in `olgas_things`.
"""

import io
import re
import zipfile
from typing import NamedTuple

import pytest
import sqlalchemy as sa
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from barpoint.server.api import shared_api
from barpoint.storage.matches import matches
from tests.analysis.examples import BLUNDERS
from tests.fixtures.accounts import make_account
from tests.fixtures.events import Club
from tests.fixtures.jobs import finished, match_of, until, upload
from tests.fixtures.seats import MATCH_RULES, Page, local_match, online_match, start
from tests.fixtures.study import collect, link

# Who is not refused. Whoever is let in must still see and change nothing that is Olga's alone.
ANYONE = {"stranger", "guest", "player", "organiser", "Olga"}
ACCOUNTS = {"player", "organiser", "Olga"}
ORGANISERS = {"organiser", "Olga"}
OWNER = {"Olga"}
NOBODY = set()

REFUSALS = {"sign_in", "organisers_only", "forbidden", "not_found", "no_hints"}
SOCKET = "SOCKET /api/matches/{match_id}/socket"
RACE = "XGID=----BBB------------bbb----:0:0:1:21:0:0:0:1:10"
SEARCH = {"position": RACE, "question": {"type": "search"}}
GUESS = {"name": "Olga", "password": "only a guess"}
EVENT = {"name": "Tuesday", "system": "swiss", "length": 1}
STEPS = {"steps": [[8, 3], [6, 1]]}
SETUP = {"board": {"white": [14, 1] + [0] * 24, "black": [14, 1] + [0] * 24}, "turn": "white"}
SETUP |= {"dice": None, "doubled": False, "cube": {"value": 1, "owner": None}, "length": None}
SETUP |= {"score": {"white": 0, "black": 0}, "crawford": False, "jacoby": False, "beavers": False}
DRAFT = {"version": 1, "white": "", "black": "", "event": "", "date": "", "length": 1}
DRAFT |= {"rules": MATCH_RULES, "games": [[{"by": "white", "deed": "roll", "dice": [1, 1]}]]}


class Try(NamedTuple):
    """For a match, `who` is about an online one. Any other match is its owner's alone."""

    who: set[str]
    body: object = None
    query: str = ""
    ids: dict[str, str] | None = None
    """In place of the usual ones. Each may name another, as `{name}`."""


ROUTES = {
    "GET /healthz": Try(ANYONE),
    "GET /metrics": Try(ANYONE),
    "GET /api/openapi.json": Try(ANYONE),
    "GET /api/docs": Try(ANYONE),
    "GET /api/docs.css": Try(ANYONE),
    "GET /api/standards": Try(ANYONE),
    "GET /api/status": Try(ANYONE),
    "POST /api/qr": Try(ANYONE, {"text": "a"}),
    # Accounts
    "GET /api/account": Try(ANYONE),
    "POST /api/account": Try({"stranger", "guest"}, GUESS),
    "GET /api/account/export": Try(ANYONE),
    "GET /api/account/sessions": Try(ACCOUNTS),
    "POST /api/account/sessions": Try(ANYONE, GUESS),
    "DELETE /api/account/sessions": Try(ACCOUNTS),
    "DELETE /api/account/sessions/{session}": Try(OWNER),
    "POST /api/account/recovery": Try(ANYONE, GUESS | {"code": ""}),
    "POST /api/account/link": Try(ACCOUNTS),
    "POST /api/account/link/owner": Try(ANYONE, {"code": ""}),
    "POST /api/account/link/session": Try(ANYONE, {"code": ""}),
    "PUT /api/account/password": Try(ACCOUNTS, {"password": "", "new_password": "long enough"}),
    "POST /api/account/recovery-code": Try(ACCOUNTS, {"password": ""}),
    "POST /api/account/deletion": Try(ACCOUNTS, {"password": ""}),
    # Matches
    "GET /api/matches": Try(ANYONE),
    "POST /api/matches": Try(ANYONE, {"mode": "device"}),
    "GET /api/matches/{match_id}": Try(ANYONE),
    "DELETE /api/matches/{match_id}": Try(OWNER),
    "GET /api/matches/{match_id}/dice": Try(ANYONE),
    "GET /api/matches/{match_id}/export": Try(ANYONE, query="format=json"),
    "POST /api/matches/{match_id}/join": Try(ANYONE, {"name": "Olga"}),
    "POST /api/matches/{match_id}/ticket": Try(OWNER),
    "POST /api/matches/{match_id}/seat": Try(NOBODY, {"ticket": ""}),
    "GET /api/queue": Try(ANYONE),
    "PUT /api/queue": Try(ANYONE, {"name": "Olga", "length": 1}),
    "DELETE /api/queue": Try(ANYONE),
    "GET /api/matches/{match_id}/stakes": Try(ANYONE),
    "POST /api/matches/{match_id}/decline": Try(NOBODY),
    "GET /api/lobby": Try(ANYONE),
    "GET /api/inbox": Try(ANYONE),
    "GET /api/leaderboard": Try(ANYONE),
    "GET /api/players": Try(ANYONE, query="beginning=O"),
    "GET /api/profile": Try(ANYONE, query="name=Olga"),
    "GET /api/profile/results": Try(ANYONE, query="name=Olga&before=9"),
    "GET /api/dice": Try(ANYONE),
    # The coach and the course
    "GET /api/analysis/examinations": Try(ANYONE, query=f"id={RACE}"),
    "POST /api/analysis/examinations": Try(ANYONE, SEARCH),
    "GET /api/analysis/examinations/{job_id}": Try(OWNER, ids={"job_id": "{examination}"}),
    "GET /api/analysis/figures": Try(ANYONE, query=f"id={RACE}"),
    "GET /api/analysis/match-equities": Try(ANYONE),
    "GET /api/analysis/position": Try(ANYONE, query=f"id={RACE}"),
    "POST /api/analysis/position": Try(ANYONE, SETUP),
    "POST /api/coach/explain": Try(ANYONE, {"position": RACE}),
    "POST /api/coach/show": Try(
        ANYONE,
        {
            "position": RACE,
            "rules": MATCH_RULES,
            "plays": ["6/3"],
            "own_rolls": False,
            "roll": [2, 1],
        },
    ),
    "POST /api/coach/{match_id}/teach": Try(NOBODY, {"seq": 0}),
    "POST /api/coach/{match_id}/check": Try(NOBODY, {"seq": 0, "action": "roll"}),
    "GET /api/course": Try(ANYONE),
    "GET /api/course/reference": Try(ANYONE),
    "GET /api/course/lessons/{name}": Try(ANYONE),
    "PUT /api/course/lessons/{name}/progress": Try(ANYONE, {"steps_done": 2}),
    "DELETE /api/course/progress": Try(ANYONE),
    "POST /api/course/lessons/{name}/steps/{index}/try": Try(ANYONE, STEPS),
    "POST /api/course/lessons/{name}/steps/{index}/explain": Try(ANYONE, STEPS),
    "GET /api/drills": Try(ANYONE),
    "GET /api/drills/{drill}/next": Try(ANYONE, ids={"drill": "races"}),
    "POST /api/drills/{drill}/{exercise}/answer": Try(
        ANYONE, {}, ids={"drill": "races", "exercise": "0"}
    ),
    "POST /api/transcripts/look": Try(ANYONE, {"draft": DRAFT, "game": 0, "turn": 0}),
    "POST /api/transcripts/export": Try(ANYONE, DRAFT),
    # Reviews
    "GET /api/reviews": Try(ANYONE),
    "POST /api/reviews": Try(ANYONE, match_of("Cem")),
    "POST /api/reviews/of-match/{match_id}": Try(ANYONE),
    "GET /api/reviews/{review_id}": Try(OWNER),
    "DELETE /api/reviews/{review_id}": Try(OWNER),
    "POST /api/reviews/{review_id}/again": Try(OWNER, {}, ids={"review_id": "{spare_review}"}),
    "GET /api/reviews/{review_id}/debrief": Try(OWNER, query="color=white"),
    "GET /api/reviews/{review_id}/turns/{game}/{event}": Try(OWNER),
    "POST /api/reviews/{review_id}/turns/{game}/{event}": Try(OWNER, {"method": "deeper"}),
    "POST /api/reviews/{review_id}/turns/{game}/{event}/looks": Try(OWNER, {"method": "deeper"}),
    "POST /api/reviews/{review_id}/turns/{game}/{event}/compare": Try(OWNER, STEPS),
    "GET /api/uploads": Try(ANYONE),
    "POST /api/uploads": Try(ANYONE, b"no match"),
    "DELETE /api/uploads": Try(ANYONE),
    "POST /api/uploads/retry": Try(ANYONE),
    "POST /api/uploads/dismiss": Try(ANYONE),
    "GET /api/jobs/{job_id}": Try(OWNER),
    "POST /api/jobs/{job_id}/cancel": Try(OWNER),
    "POST /api/jobs/{job_id}/retry": Try(OWNER),
    # Practice. Everybody has their own puzzle of a position, under one id.
    "GET /api/practice": Try(ANYONE),
    "PUT /api/practice/reviews/{review_id}": Try(OWNER, {"color": "white"}),
    "POST /api/practice/reviews/{review_id}/puzzles": Try(OWNER, {"color": "black"}),
    "GET /api/practice/puzzles/next": Try(ANYONE),
    "POST /api/practice/puzzles/{puzzle_id}/answer": Try(OWNER, {"action": "give_up"}),
    "DELETE /api/practice/puzzles/{puzzle_id}": Try(ANYONE),
    "POST /api/practice/puzzles/{puzzle_id}/restore": Try(ANYONE),
    "GET /api/progress": Try(ANYONE),
    "DELETE /api/progress/matches/{key}": Try(OWNER),
    "POST /api/progress/matches/{key}/restore": Try(OWNER),
    # Study. Anyone who has a link's token may read what it leads to.
    "GET /api/search/decisions": Try(ANYONE, query="whose=others"),
    "GET /api/search/leaks": Try(ANYONE),
    "GET /api/search/coverage": Try(ANYONE),
    "PUT /api/search/names": Try(ANYONE, {"own": {"Dee": True}}),
    "POST /api/search/puzzles": Try(ANYONE, {}),
    "POST /api/search/unreviewed": Try(ANYONE),
    "GET /api/collections": Try(ANYONE),
    "POST /api/collections": Try(ANYONE, {"name": "Mine", "search": {}}),
    "GET /api/collections/{collection_id}": Try(OWNER),
    "PUT /api/collections/{collection_id}": Try(OWNER, {"name": "Mine"}),
    "DELETE /api/collections/{collection_id}": Try(OWNER, ids={"collection_id": "{spare_set}"}),
    "GET /api/collections/{collection_id}/export": Try(OWNER, query="format=anki"),
    "POST /api/collections/{collection_id}/positions": Try(OWNER, {"position": RACE}),
    "PUT /api/positions/{position_id}": Try(OWNER, {"note": "Mine"}),
    "DELETE /api/positions/{position_id}": Try(OWNER),
    "GET /api/diagram": Try(ANYONE, query=f"id={RACE}"),
    "GET /api/links": Try(ANYONE),
    "POST /api/links": Try(OWNER, {"kind": "review", "subject": "{review_id}"}),
    "DELETE /api/links/{token}": Try(OWNER),
    "GET /api/shared/{token}/positions": Try(ANYONE, ids={"token": "{position_token}"}),
    "GET /api/shared/{token}/review": Try(ANYONE),
    "GET /api/shared/{token}/turns/{game}/{event}": Try(ANYONE),
    # Events
    "GET /api/events": Try(ANYONE),
    "POST /api/events": Try(ORGANISERS, EVENT),
    "GET /api/events/summonses": Try(ANYONE),
    "GET /api/events/{event_id}": Try(ANYONE),
    "PUT /api/events/{event_id}": Try(OWNER, EVENT),
    "DELETE /api/events/{event_id}": Try(OWNER),
    "POST /api/events/{event_id}/join": Try(ANYONE, {"name": "Olga"}),
    "POST /api/events/{event_id}/leave": Try(OWNER),
    "GET /api/events/{event_id}/standings.csv": Try(ANYONE),
    "GET /api/events/{event_id}/results.csv": Try(ANYONE),
    "GET /api/events/{event_id}/matches.zip": Try(ANYONE),
    "POST /api/events/{event_id}/start": Try(OWNER),
    "POST /api/events/{event_id}/stop": Try(OWNER),
    "POST /api/events/{event_id}/entrants": Try(OWNER, {"name": "Eda"}),
    "PUT /api/events/{event_id}/entrants/{number}": Try(OWNER, {"name": "Eda"}),
    "DELETE /api/events/{event_id}/entrants/{number}": Try(OWNER),
    "PUT /api/events/{event_id}/results/{round}/{number}": Try(
        OWNER, {"winner": 1}, ids={"number": "{board}"}
    ),
    "DELETE /api/events/{event_id}/results/{round}/{number}": Try(OWNER, ids={"number": "{board}"}),
}


def olgas_things(olga, another_browser, database):
    """The ids that go into paths, and the texts that nobody else may be shown."""
    player = make_account(database, olga, "Olga", organiser=True)
    another_browser().post(
        "/api/account/link/session", json={"code": olga.post("/api/account/link").json()["code"]}
    )
    sessions = olga.get("/api/account/sessions").json()["sessions"]
    with (
        local_match(olga, name="Her secret") as private,
        online_match(olga, another_browser()) as pages,
    ):
        pages[0].act("roll")
    review, spare, shared = (
        finished(olga, upload(olga, data))["listing"]["id"]
        for data in (BLUNDERS, match_of("Ada 2"), match_of("Ada 3"))
    )
    olga.put(f"/api/practice/reviews/{review}", json={"color": "white"})
    olga.put("/api/course/lessons/classic-openings/progress", json={"steps_done": 1})
    kept = collect(olga, "Her secret")
    position = olga.post(f"/api/collections/{kept}/positions", json={"position": RACE}).json()["id"]
    job = olga.post("/api/uploads", content=b"", params={"name": "Her secret"}).json()["id"]
    club = Club.open(olga, "round_robin")
    club.join(olga, "Olga")
    club.join(another_browser(), "Bora")
    club.join(another_browser(), "Dan")
    club.do("POST", "/start")
    club.play(played := club.pairings("ready")[0])
    ids = {
        "session": next(each["id"] for each in sessions if not each["current"]),
        "match_id": pages[0].id,
        "private_match": private.id,
        "review_id": review,
        "spare_review": spare,
        "game": 0,
        "event": 5,
        "job_id": job,
        "examination": olga.post("/api/analysis/examinations", json=SEARCH).json()["job"]["id"],
        "collection_id": kept,
        "spare_set": collect(olga),
        "position_id": position,
        "token": link(olga, "review", shared).split("/")[-1],
        "position_token": link(olga, "position", position).split("/")[-1],
        "puzzle_id": olga.get("/api/practice/puzzles/next").json()["id"],
        "key": olga.get("/api/progress").json()["matches"][0]["key"],
        "name": "classic-openings",
        "index": 0,
        "event_id": club.view()["id"],
        "number": played["white"],
        "round": played["round"],
        "board": played["number"],
    }
    with database.transaction(writing=False) as connection:
        live = connection.scalars(sa.select(matches.c.setup).filter_by(status="playing"))
        seeds = re.findall(r'"seed":"(\w+)"', "".join(live))
    hers = [ids[name] for name in ("session", "private_match", "review_id", "job_id", "key")]
    hers.append(kept)
    return ids, [*hers, *seeds, player, "Her secret", "Ada <b>", "Ada \\u003cb"]


def files_of(reply):
    if not reply.content.startswith(b"PK"):
        return {"": reply.content}
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def all_of(olga, ids):
    files = files_of(olga.get("/api/account/export"))
    del files["player.json"]  # it has the time of day
    paths = [
        "/api/account/sessions",
        f"/api/events/{ids['event_id']}",
        f"/api/jobs/{ids['job_id']}",
    ]
    return files | {path: olga.get(path).json() for path in paths}


def attempts(ids):
    """Each route, who may use it, and its request. What takes things away comes last."""
    order = {"GET": 0, "DELETE": 2}
    for route in sorted(ROUTES, key=lambda route: (order.get(route.split()[0], 1), -len(route))):
        (method, path), (who, body, query, own_ids) = route.split(), ROUTES[route]
        own_ids = ids | {name: text.format(**ids) for name, text in (own_ids or {}).items()}
        if isinstance(body, dict) and "subject" in body:
            body = body | {"subject": body["subject"].format(**ids)}
        request = {"method": method, "content" if isinstance(body, bytes) else "json": body}
        yield route, who, request | {"url": f"{path.format(**own_ids)}?{query}"}
        if "{match_id}" in path:
            url = path.format(**own_ids | {"match_id": ids["private_match"]})
            owner = NOBODY if path.endswith(("/seat", "/decline")) else OWNER
            yield f"{route}, private", owner, request | {"url": f"{url}?{query}"}


def test_every_route_has_its_line(api):
    served = {
        f"{method} {route.path}"
        for route in iter_route_contexts([*api.app.routes, *shared_api().routes])
        for method in getattr(route, "methods", None) or ["SOCKET"]
        if method != "HEAD"
    }
    assert served == {*ROUTES, SOCKET}


def test_each_reaches_only_what_is_theirs(api, another_browser, database, script_dice):
    # With a 3-1 to play online, Olga would rightly be refused help on the lesson about it.
    script_dice([(6, 5)])

    def stranger():
        client = TestClient(api.app)
        client.portal = api.portal
        return client

    def walk(name, new_client):
        for route, who, request in attempts(ids):
            reply = new_client().request(**request)
            code = None if reply.is_success else reply.json()["code"]
            if code == "malformed" or reply.is_server_error or (code in REFUSALS) == (name in who):
                faults.append(f"{name}, {route}: {reply.status_code} {reply.text[:100]}")
            shown = b"".join(files_of(reply).values()).decode()
            if name != "Olga" and (seen := [secret for secret in secrets if secret in shown]):
                faults.append(f"{name}, {route}: saw {seen}")

    ids, secrets = olgas_things(api, another_browser, database)
    guest, player, organiser = (another_browser() for _ in range(3))
    start(guest)
    make_account(database, player, "Cem")
    make_account(database, organiser, "Oya", organiser=True)
    until(lambda: api.get(f"/api/jobs/{ids['job_id']}").json()["state"] == "failed")
    before, faults = all_of(api, ids), []

    visitors = {"guest": lambda: guest, "player": lambda: player, "organiser": lambda: organiser}
    for name, new_client in (visitors | {"stranger": stranger}).items():
        walk(name, new_client)
        with pytest.raises(WebSocketDisconnect):
            Page(new_client(), ids["private_match"])
        with Page(new_client(), ids["match_id"]) as watching:
            assert (watching.view["you"], watching.attempt("concede")["code"]) == ([], "forbidden")
            assert not any(secret in str(watching.heard) for secret in secrets)
    assert not faults, "\n".join(faults)
    assert all_of(api, ids) == before
    # The same requests are good ones, so it is for who they are that the others were refused.
    walk("Olga", lambda: api)
    assert not faults, "\n".join(faults)
