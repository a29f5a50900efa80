"""The lobby, challenges, quick matches by rating, profiles and the leaderboard."""

import pytest

from barpoint import dice
from barpoint.services.club import ladder
from barpoint.storage import accounts, postings, queue, ratings
from tests.fixtures.accounts import PASSWORD, make_account, sign_up
from tests.fixtures.jobs import finished, until
from tests.fixtures.seats import Page, online_match, seed, start

ODD_NAME = "Bora/.. <b>%"


@pytest.fixture
def club(api, another_browser, database):
    """Ann's browser, Bora's and Cem's."""
    clients = [api, another_browser(), another_browser()]
    for client, name in zip(clients, ["Ann", ODD_NAME, "Cem"], strict=True):
        client.player = make_account(database, client, name)
    return clients


def ids(posted):
    return [match["id"] for match in posted]


def join(client, match_id):
    return client.post(f"/api/matches/{match_id}/join", json={"name": "Guest"})


def beat(winner, loser, **terms):
    with online_match(winner, loser, **{"rated": True} | terms) as (_, black):
        black.act("concede")
    return black.id


def profile(client, name):
    return client.get("/api/profile", params={"name": name}).json()


def test_the_lobby_lists_only_what_was_offered_to_all(database_url, club, another_browser):
    (ann, bora, _), stranger = club, another_browser()
    private = [start(ann, "online"), start(ann, "online", challenged="cem", days=3), start(ann)]
    offered = start(ann, "online", public=True, rated=True)
    (challenge,) = stranger.get("/api/lobby").json()["challenges"]
    assert (challenge["id"], challenge["ratings"]) == (offered, {"white": 1500, "black": None})

    join(bora, offered)
    with online_match(ann, bora, rated=True) as (hidden, _), Page(ann, offered) as white:
        with Page(bora, offered) as black:
            seed(white, black)
        lobby = stranger.get("/api/lobby")
        assert (lobby.json()["challenges"], ids(lobby.json()["live"])) == ([], [offered])
        assert not any(match_id in lobby.text for match_id in [*private, hidden.id])
        white.act("concede")
    assert stranger.get("/api/lobby").json() == {"challenges": [], "live": []}


def test_a_live_challenge_is_listed_while_its_host_is_about(api, database):
    live, by_days = start(api, "online", public=True), start(api, "online", public=True, days=1)
    with database.transaction() as connection:
        postings.touch(connection, [live, by_days], 0)
    assert ids(api.get("/api/lobby").json()["challenges"]) == [by_days]
    assert api.get("/api/inbox").json()["waiting"]
    assert set(ids(api.get("/api/lobby").json()["challenges"])) == {live, by_days}
    replies = [api.post("/api/matches", json={"mode": "online", "public": True}) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [201, 201, 201, 429]


def test_a_challenge_is_for_its_addressee_to_accept_or_decline(database_url, club):
    ann, bora, cem = club
    first = start(ann, "online", challenged="CEM")
    assert ids(cem.get("/api/inbox").json()["challenges"]) == [first]
    assert bora.get("/api/inbox").json()["challenges"] == []
    assert join(bora, first).json()["code"] == "forbidden"
    assert bora.post(f"/api/matches/{first}/decline").json()["code"] == "not_found"
    assert cem.post(f"/api/matches/{first}/decline").is_success
    view = ann.get(f"/api/matches/{first}").json()
    assert (view["result"]["ending"], view["ended_by"]) == ("abandoned", "black")

    second = start(ann, "online", challenged="Cem")
    assert join(cem, second).is_success
    assert cem.post(f"/api/matches/{second}/decline").json()["code"] == "seat_taken"
    assert cem.get("/api/inbox").json()["challenges"] == []
    assert ids(ann.get("/api/inbox").json()["accepted"]) == [second]


def test_a_pledge_left_on_one_device_does_not_hold_up_another(club):
    ann, bora, _ = club
    join(bora, match_id := start(ann, "online"))
    with Page(bora, match_id) as black:
        with Page(ann, match_id) as phone:
            phone.send(type="pledge", digest=dice.digest(phone.entropy))
            black.until(lambda view: view["dice"]["shares"][0]["pledge"])
        black.until(lambda view: not view["dice"]["shares"][0]["pledge"])
        with Page(ann, match_id) as desk:
            for page in desk, black:
                page.send(type="pledge", digest=dice.digest(page.entropy))
            desk.until(lambda view: all(share["pledge"] for share in view["dice"]["shares"]))
        # Black may show his randomness at any moment now, so this one stands.
        black.send(type="contribute", entropy=black.entropy)
        black.until(lambda view: view["dice"]["shares"][1]["entropy"])
        assert black.view["dice"]["shares"][0]["pledge"] == dice.digest(desk.entropy)


def test_challenges_that_are_refused(club, another_browser):
    ann, *_ = club

    def refusal(client=ann, **terms):
        return client.post("/api/matches", json={"mode": "online"} | terms).json().get("code")

    assert refusal(challenged="Nobody") == "no_such_player"
    assert refusal(another_browser(), challenged="Ann") == "sign_in"
    assert refusal(challenged="ann") == refusal(challenged=" ") == "malformed"
    assert (
        refusal(challenged="Cem", public=True) == refusal(mode="device", public=True) == "malformed"
    )
    assert [refusal(challenged="Cem") for _ in range(2)] == [None, "too_many_challenges"]


def test_a_quick_match_prefers_a_near_rating_and_then_takes_any(database_url, database, club):
    ann, bora, cem = club

    def ask(client, rated=True):
        wish = {"name": "", "length": 1, "rated": rated}
        return client.put("/api/queue", json=wish).json()["match_id"]

    beat(ann, bora)
    with database.transaction() as connection:
        connection.execute(
            ratings.ratings.update().filter_by(player=ann.player).values(points=2500)
        )
    assert ask(ann) is ask(bora) is ask(ann) is None
    near = ask(cem)
    assert ask(bora) == near and bora.get(f"/api/matches/{near}").json()["rated"]
    assert ask(cem, rated=False) is None
    with database.transaction() as connection:
        connection.execute(queue.queue.update().values(since=queue.queue.c.since - 10_000))
    far = ask(ann)
    assert ask(cem) == far and not ann.get(f"/api/matches/{far}").json()["rated"]


def test_profiles_and_the_leaderboard(database_url, database, club, monkeypatch):
    ann, bora, cem = club
    assert profile(ann, "ann")["standing"] is None
    first = beat(ann, bora)
    beat(bora, ann, rated=False), beat(ann, bora), beat(cem, ann)
    assert ann.get(f"/api/matches/{first}/stakes").json()["changes"] == {"white": 10, "black": -10}

    board = bora.get("/api/leaderboard?limit=2").json()
    assert [(p["place"], p["name"], p["wins"], p["losses"]) for p in board["players"]] == [
        (1, "Cem", 1, 0),
        (2, "Ann", 2, 1),
    ]
    assert board["more"] and board["you"]["place"] == 3
    assert ann.get("/api/players", params={"beginning": "bora/"}).json()["names"] == [ODD_NAME]
    assert ann.get("/api/players", params={"beginning": "%"}).json()["names"] == []

    monkeypatch.setattr(ladder, "RESULTS_A_PAGE", 2)
    monkeypatch.setattr(ladder, "CHART_POINTS", 2)
    seen = profile(bora, "Ann")
    assert seen["against_you"] == seen["rivals"][0] == {"name": ODD_NAME, "wins": 2, "losses": 0}
    assert [point["rating"] for point in seen["history"]] == [
        seen["best"],
        seen["standing"]["rating"],
    ]
    assert seen["best"] == pytest.approx(1519.87, abs=0.01)
    # Bora is given the id of his own match only.
    assert [(r["opponent"], bool(r["match_id"])) for r in seen["results"]] == [
        ("Cem", False),
        (ODD_NAME, True),
    ]
    older = bora.get(
        "/api/profile/results", params={"name": "Ann", "before": seen["before"]}
    ).json()
    assert ([result["match_id"] for result in older["results"]], older["before"]) == ([first], None)

    with database.transaction() as connection:
        accounts.change(connection, cem.player, suspended=True)
        connection.execute(ratings.ratings.update().values(points=1600))
    assert [p["place"] for p in ann.get("/api/leaderboard").json()["players"]] == [1, 1]
    assert profile(ann, "Cem")["code"] == "no_such_player"


def test_a_deleted_opponent_leaves_a_result_without_a_name(api, another_browser):
    bora = another_browser()
    sign_up(api, "Ann"), sign_up(bora, "Bora")
    beat(api, bora)
    challenge = start(api, "online", challenged="Bora")
    assert bora.post("/api/account/deletion", json={"password": PASSWORD}).is_success
    seen = profile(api, "Ann")
    assert ([result["opponent"] for result in seen["results"]], seen["rivals"]) == ([None], [])
    assert join(another_browser(), challenge).json()["code"] == "forbidden"


def test_rated_matches_are_judged_unasked_as_a_review_would(database_url, club, monkeypatch):
    ann, bora, _ = club
    monkeypatch.setattr(ladder, "FEWEST_DECISIONS", 3)
    monkeypatch.setattr("barpoint.services.jobs.kinds.SLICE_SECONDS", 0.005)
    with online_match(ann, bora, rated=True) as pages:
        while pages[0].view["seq"] < 24:
            any(page.move_on() for page in pages)
        pages[0].act("concede")
    beat(ann, bora)  # with no decision in it

    def judged():
        ann.portal.call(ann.app.state.services.chores.judge_a_match)
        return profile(ann, "Ann")["standing"]["pr"] is not None

    until(judged)
    assert ann.get("/api/reviews").json()["reviews"] == []
    review = ann.post(f"/api/reviews/of-match/{pages[0].id}").json()["id"]
    reviewed = finished(ann, f"/api/reviews/{review}")["listing"]["players"]
    for name, player in zip(["Ann", ODD_NAME], reviewed, strict=True):
        seen, pr = profile(ann, name), player["summary"]["total"]["pr"]
        assert [result["pr"] for result in seen["results"]] == [None, pytest.approx(pr, abs=0.05)]
        assert seen["standing"]["pr"] == pytest.approx(pr, abs=0.05)
