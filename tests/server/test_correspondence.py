"""Matches with days for each move, between players who are never there together."""

import pytest

from barpoint import dice
from barpoint.services.matches.deadlines import DAY
from barpoint.services.times import wall_time
from barpoint.storage import deadlines
from barpoint.storage.database import Database
from tests.fixtures.accounts import make_account
from tests.fixtures.deadlines import age
from tests.fixtures.jobs import until
from tests.fixtures.seats import MATCH_RULES, Page, browser_of, start

HOUR = DAY // 24


def add_randomness(client, match_id):
    with Page(client, match_id) as page:
        page.send(type="pledge", digest=dice.digest(page.entropy))
        page.send(type="contribute", entropy=page.entropy)
        assert "refused" not in [message["type"] for message in page.sync()]


def turns(client):
    return client.get("/api/inbox").json()["correspondence"]


def view_of(client, match_id):
    return client.get(f"/api/matches/{match_id}").json()


def on_turn(clients):
    """Whoever's move it is, once the forced ones are made."""
    return until(lambda: [c for c in clients if any(turn["your_turn"] for turn in turns(c))])[0]


def begin(ann, bora, **terms):
    match_id = start(ann, "online", **{"days": 2, "length": 3, "rules": MATCH_RULES} | terms)
    add_randomness(ann, match_id)
    assert bora.post(f"/api/matches/{match_id}/join", json={"name": "Bora"}).is_success
    add_randomness(bora, match_id)
    on_turn([ann, bora])
    return match_id


@pytest.fixture
def pair(api, another_browser, script_dice):
    script_dice([(3, 1), (6, 5)])
    return api, another_browser()


@pytest.fixture
def wait(api, database):
    def pass_time(milliseconds, *, watched=True):
        age(database, milliseconds, watched=watched)
        api.portal.call(api.app.state.services.chores.enforce_deadlines)

    return pass_time


def hours_left(client):
    (turn,) = turns(client)
    return round(turn["seconds_left"] / 3600)


def test_the_next_game_begins_with_nobody_there(pair):
    ann, bora = pair
    match_id = begin(ann, bora, length=2)
    for client, action, fields in (ann, "resign", {"kind": "single"}), (bora, "accept", {}):
        with Page(client, match_id) as page:
            page.act(action, **fields)
    with Page(on_turn(pair), match_id) as page:
        assert page.view["game"]["crawford"] == "during"
        page.move_on()
    with Page(on_turn(pair), match_id) as page:
        assert page.view["game"]["phase"] == "play"  # with no cube to turn, the roll was made


def test_a_missed_deadline_loses_and_is_rated(database_url, database, pair, wait):
    ann, bora = pair
    make_account(database, ann, "Ann"), make_account(database, bora, "Bora")
    match_id = begin(ann, bora, rated=True)
    wait(47 * HOUR)
    with Page(ann, match_id) as page:
        page.move_on()
    assert [turns(each)[0]["your_turn"] for each in pair] == [False, True]
    wait(47 * HOUR)
    with Page(bora, match_id) as page:
        page.act("roll")
    assert hours_left(bora) == 1  # a roll and its play are one turn
    wait(HOUR)
    view = view_of(ann, match_id)
    assert (view["result"], view["ended_by"]) == ({"winner": "white", "ending": "timeout"}, "black")
    assert ann.get(f"/api/matches/{match_id}/stakes").json()["changes"]["white"] > 0
    assert turns(ann) == turns(bora) == []
    assert [each["result"] for each in bora.get("/api/inbox").json()["ended"]] == [view["result"]]
    wait(7 * DAY)
    assert bora.get("/api/inbox").json()["ended"] == []


def test_an_outage_is_given_back(database_url, pair, wait):
    ann, _ = pair
    begin(*pair)
    wait(DAY)
    wait(5 * DAY, watched=False)
    assert hours_left(ann) == 24
    wait(0)
    assert hours_left(ann) == 24


def test_a_move_made_as_the_deadline_is_enforced_stands(pair, database, api, monkeypatch):
    match_id = begin(*pair)
    age(database, 3 * DAY)
    with database.transaction() as connection:
        overdue = deadlines.passed(connection, wall_time())
    with Page(api, match_id) as page:
        page.move_on()
    monkeypatch.setattr(deadlines, "passed", lambda *_: overdue)
    api.portal.call(api.app.state.services.chores.enforce_deadlines)
    assert overdue and view_of(api, match_id)["result"] is None


def test_a_match_that_has_not_begun_has_no_loser(pair, wait):
    ann, bora = pair
    unanswered, unseeded = (start(ann, "online", days=1) for _ in range(2))
    bora.post(f"/api/matches/{unseeded}/join", json={"name": "Bora"})
    add_randomness(bora, unseeded)
    assert [turn["your_turn"] for turn in turns(ann) + turns(bora)] == [True, False, False]
    wait(DAY)
    assert view_of(ann, unanswered)["status"] == "inviting"
    wait(6 * DAY)
    for match_id in unanswered, unseeded:
        assert view_of(ann, match_id)["result"] == {"winner": None, "ending": "abandoned"}


@pytest.mark.parametrize("limits", [{"claim_after_seconds": 0}])
def test_no_claim_no_help_and_no_stalling_by_resignations(pair):
    ann, bora = pair
    match_id = begin(ann, bora)
    xgid = view_of(ann, match_id)["game"]["xgid"]
    for client in pair:
        assert (
            client.post("/api/coach/explain", json={"position": xgid}).json()["code"] == "no_hints"
        )
    with Page(ann, match_id) as page:
        assert page.attempt("claim")["code"] == "illegal"
        page.act("resign", kind="single")
    with Page(bora, match_id) as page:
        page.act("refuse")
    with Page(ann, match_id) as page:
        assert page.attempt("resign", kind="single")["code"] == "illegal"
        assert page.move_on()


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"mode": "computer"}, "Only an online match"),
        ({"length": None}, "with a length"),
        ({"clock": {"reserve": 20, "delay": 8}}, "not both"),
        ({"days": 15}, "days"),
    ],
)
def test_terms_that_do_not_go_with_days(api, terms, cause):
    reply = api.post("/api/matches", json={"mode": "online", "days": 1} | terms)
    assert cause in reply.json()["message"]


def test_a_new_process_enforces_a_deadline_with_nobody_connected(start_server):
    server = start_server(fake=True, dice=[(3, 1)])
    ann, bora = browser_of(server), browser_of(server)
    begin(ann, bora)
    server.kill()
    database = Database(server.database)
    age(database, 2 * DAY)
    database.close()
    server.start()
    (ended,) = until(lambda: bora.get("/api/matches?finished=true").json()["matches"])
    assert ended["result"] == {"winner": "black", "ending": "timeout"}
