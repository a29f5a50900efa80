"""No opinion of the engine's reaches a player on an online match that they are playing."""

import json
import re

import pytest

from tests.analysis.examples import BLUNDERS
from tests.fixtures.evaluator import load_fake
from tests.fixtures.jobs import finished, until, upload
from tests.fixtures.seats import local_match, online_match
from tests.fixtures.study import collect, link, say, search

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:1:10"
RACE = "XGID=----BBB------------bbb----:0:0:1:21:0:0:0:1:10"
# A new route whose reply holds an equity or a loss must ask `Help`, and be tried below.
GUARDED = {
    "/api/analysis/examinations",
    "/api/analysis/examinations/{job_id}",
    "/api/analysis/figures",
    "/api/coach/explain",
    "/api/coach/{match_id}/teach",
    "/api/coach/{match_id}/check",
    "/api/drills/{drill}/{exercise}/answer",
    "/api/practice/puzzles/{puzzle_id}/answer",
    "/api/reviews",
    "/api/reviews/{review_id}",
    "/api/reviews/{review_id}/turns/{game}/{event}",
    "/api/reviews/{review_id}/turns/{game}/{event}/compare",
    "/api/search/decisions",
    "/api/search/leaks",
    "/api/collections/{collection_id}",
    "/api/collections/{collection_id}/positions",
    "/api/shared/{token}/positions",
    "/api/shared/{token}/review",
    "/api/shared/{token}/turns/{game}/{event}",
}


@pytest.fixture
def load_engine():
    return load_fake


@pytest.fixture
def live(api, another_browser, script_dice):
    """White, whose browser is `api`, has 4-2 to play, as in `BLUNDERS`."""
    script_dice([(4, 2), (6, 5), (3, 1), (5, 2), (6, 1), (4, 3), (2, 1), (5, 4)])
    with online_match(api, another_browser(), length=3) as pages:
        pages[0].move_on()
        yield pages


def play_on(pages, actions):
    for _ in range(actions):
        assert any(page.move_on() for page in pages)
    pages[0].sync()
    return pages[0].view["game"]["xgid"]


def is_refused(reply):
    assert reply.is_success or reply.json()["code"] == "no_hints", reply.text
    return not reply.is_success


def is_explained(client, position):
    return not is_refused(client.post("/api/coach/explain", json={"position": position}))


def test_the_opening_roll_is_not_explained_but_other_things_are(api, live):
    assert not is_explained(api, OPENING.format(42))
    assert not is_explained(live[1].client, OPENING.format(24))
    assert is_explained(api, OPENING.format(31))
    assert is_explained(api, RACE)


def test_nor_is_the_board_from_either_side_one_play_on_or_earlier(api, live, another_browser):
    earlier, facing = play_on(live, 7), play_on(live, 3)
    with local_match(another_browser(), position=facing) as copy:
        one_play_on = play_on([copy], 1)
    turned = re.sub(r":(-?1):(\d\d):", lambda at: f":{-int(at[1])}:00:", facing, count=1)
    positions = earlier, facing, turned, one_play_on
    assert len(set(positions)) == len(positions)
    assert not any(is_explained(api, position) for position in positions)
    assert is_explained(api, OPENING.format(42))
    assert is_explained(another_browser(), facing)
    live[0].act("concede")
    assert all(is_explained(api, position) for position in positions)


def test_no_roll_is_shown_on_a_board_that_a_play_would_lead_to(api, live, another_browser):
    scene = {"position": OPENING.format(42), "rules": {}, "plays": ["8/4 6/4"], "own_rolls": False}
    for browser, is_live in (api, True), (another_browser(), False):
        assert is_refused(browser.post("/api/coach/show", json=scene | {"roll": [6, 5]})) == is_live


def test_neither_the_match_nor_a_copy_of_it_has_a_coach(api, live):
    position = live[0].view["game"]["xgid"]
    assert is_refused(api.post("/api/matches", json={"mode": "computer", "position": position}))
    assert not is_refused(api.post("/api/matches", json={"mode": "computer", "position": RACE}))
    with local_match(api, position=position) as copy:
        for page in live[0], copy:
            seq = {"seq": page.view["seq"]}
            assert is_refused(api.post(f"/api/coach/{page.id}/teach", json=seq))
            intention = seq | {"action": "play", "steps": [[8, 4], [6, 2]]}
            assert is_refused(api.post(f"/api/coach/{page.id}/check", json=intention))


def test_the_old_browser_gets_none_after_the_seat_has_moved(
    database_url, api, live, another_browser
):
    path, new = f"/api/matches/{live[0].id}", another_browser()
    ticket = api.post(f"{path}/ticket").json()["ticket"]
    assert new.post(f"{path}/seat", json={"ticket": ticket}).is_success
    assert not any(is_explained(browser, OPENING.format(42)) for browser in (api, new))
    live[1].act("concede")
    assert is_explained(api, OPENING.format(42))


@pytest.mark.parametrize("actions", [1, 10])
def test_the_match_so_far_is_sealed_until_it_ends(api, live, actions):
    play_on(live, actions)
    so_far = api.get(f"/api/matches/{live[0].id}/export?format=mat").content
    path, other = upload(api, so_far.replace(b"Ann", b"Zed")), upload(api)
    finished(api, other)
    play_on(live, 2)

    def listed():
        reviews = api.get("/api/reviews").json()["reviews"]
        return not any(review["job"] for review in reviews) and reviews

    figures = [
        (review["sealed"], bool(review["players"][0]["summary"])) for review in until(listed)
    ]
    assert figures == [(False, True), (True, False)]
    assert len(api.get("/api/practice").json()["new_reviews"]) == 1
    turn, practice = f"{path}/turns/0/1", path.replace("/api", "/api/practice")
    requests = [
        lambda: api.get(path),
        lambda: api.get(turn),
        lambda: api.get("/api/account/export"),
        lambda: api.post(turn, json={"method": "deeper"}),
        lambda: api.post(f"{turn}/looks", json={"method": "deeper"}),
        lambda: api.post(f"{turn}/compare", json={"steps": [[8, 4], [6, 2]]}),
        lambda: api.get(f"{path}/debrief?color=white"),
        lambda: api.put(practice, json={"color": "white"}),
        lambda: api.post(f"{practice}/puzzles", json={"color": "black"}),
    ]
    assert all(is_refused(request()) for request in requests)
    live[0].act("concede")
    assert not any(is_refused(request()) for request in requests)


def test_another_review_withholds_only_the_position_at_hand(api, live):
    same_opening = BLUNDERS.replace(b"8/4 6/4", b"6/2 6/4")
    path = upload(api, same_opening)
    turns = finished(api, path)["findings"]["turns"]
    first, last = turns[0], turns[-1]
    assert (first["withheld"], first["best"], first["loss"]) == (True, None, 0)
    assert (first["kind"], first["made"]["name"]) == ("play", "6/4 6/2")
    assert (last["withheld"], last["label"]) == (False, "blunder")
    assert is_refused(api.get(f"{path}/turns/0/1"))
    assert is_refused(api.post(f"{path}/turns/0/1/looks", json={"method": "rollout"}))
    assert not is_refused(api.get(f"{path}/turns/0/{last['at'][1]}"))


def test_the_match_so_far_is_not_searched_nor_read_through_a_link(api, live, another_browser):
    play_on(live, 7)
    so_far, friend = (
        api.get(f"/api/matches/{live[0].id}/export?format=mat").content,
        another_browser(),
    )
    theirs = link(friend, "review", finished(friend, upload(friend, so_far))["listing"]["id"])
    own = link(api, "review", upload(api, so_far).split("/")[-1])
    until(lambda: not api.get("/api/search/coverage").json()["waiting"])
    say(api, {"Ann": True})
    requests = [
        lambda: friend.get(f"{own}/review"),
        lambda: friend.get(f"{own}/turns/0/1"),
        lambda: api.get(f"{theirs}/review"),
        lambda: live[1].client.get(f"{theirs}/turns/0/1"),
    ]
    assert all(is_refused(request()) for request in requests)
    assert not is_refused(another_browser().get(f"{theirs}/review"))
    assert search(api)["total"] == search(api, whose="others")["total"] == 0
    assert api.get("/api/search/leaks").json() == {"matches": 0, "leaks": []}
    live[0].act("concede")
    assert not any(is_refused(request()) for request in requests)
    assert search(api)["total"] and api.get("/api/search/leaks").json()["leaks"]


def test_a_found_or_kept_position_at_hand_keeps_its_verdict_back(api, another_browser, request):
    friend, shared = another_browser(), {}
    for client in api, friend:
        review = finished(client, upload(client, BLUNDERS.replace(b"8/4 6/4", b"6/2 6/4")))
        say(client, {"Ada <b>": True})
        kept = collect(client, search={"dice": "42"})
        shared[client] = (
            link(client, "collection", kept),
            link(client, "review", review["listing"]["id"]),
        )
    own = f"/api/collections/{api.get('/api/collections').json()[0]['id']}"
    request.getfixturevalue("live")
    assert search(api, dice="42") == {"total": 0, "more": False, "decisions": []}
    assert is_refused(api.get(f"{own}/export?format=anki"))
    seen = [api.get(own)]
    for reader, owner in (api, friend), (friend, api):
        collection, review = shared[owner]
        seen.append(reader.get(f"{collection}/positions"))
        assert reader.get(f"{review}/review").json()["findings"]["turns"][0]["best"] is None
        assert is_refused(reader.get(f"{review}/turns/0/1"))
    for reply in seen:
        (position,) = reply.json()["positions"]
        assert (position["withheld"], position["verdict"]) == (True, None)
    assert friend.get(f"{shared[friend][0]}/positions").json()["positions"][0]["verdict"]


def test_a_puzzle_on_the_position_at_hand_waits(api, request):
    path = upload(api, BLUNDERS.replace(b"8/4 6/4", b"6/2 6/4"))
    finished(api, path)
    api.put(path.replace("/api", "/api/practice"), json={"color": "white"})
    while (puzzle := api.get("/api/practice/puzzles/next").json())["game"]["dice"] != [4, 2]:
        api.delete(f"/api/practice/puzzles/{puzzle['id']}")
    request.getfixturevalue("live")
    assert puzzle != api.get("/api/practice/puzzles/next").json()
    answer = f"/api/practice/puzzles/{puzzle['id']}/answer"
    assert is_refused(api.post(answer, json={"action": "give_up"}))


def test_the_analysis_board_examines_no_live_position_even_if_it_was_asked_before(
    api, another_browser, script_dice
):
    def examine(position):
        body = {"position": position, "question": {"type": "scores", "length": 2}}
        return api.post("/api/analysis/examinations", json=body)

    earlier = examine(OPENING.format(42)).json()["job"]["id"]
    script_dice([(4, 2)])
    with online_match(api, another_browser()) as pages:
        pages[0].move_on()
        assert is_refused(examine(OPENING.format(42)))
        assert is_refused(api.get(f"/api/analysis/examinations/{earlier}"))
        assert is_refused(api.get("/api/analysis/figures", params={"id": OPENING.format(42)}))
        assert not is_refused(examine(RACE))


def test_every_route_that_gives_an_equity_is_known_here(api):
    document = api.get("/api/openapi.json").json()
    models = document["components"]["schemas"]

    def reachable(part, seen):
        for name in set(re.findall(r"schemas/([\w-]+)", json.dumps(part))) - seen:
            seen.add(name)
            reachable(models[name], seen)
        return seen

    judging = {
        path
        for path, methods in document["paths"].items()
        for name in reachable([method["responses"] for method in methods.values()], set())
        if {"equity", "equity_lost", "loss"} & models[name].get("properties", {}).keys()
    }
    assert judging == GUARDED
