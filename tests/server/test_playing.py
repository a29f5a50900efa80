"""Matches on one device and against the computer."""

import threading

import pytest

from barpoint.engine import judges
from barpoint.formats import read_match
from barpoint.services import lanes
from tests.fixtures.seats import MATCH_RULES, Page, local_match, play_out, seed, start

SESSION = MATCH_RULES | {"beavers": True, "raccoons": True, "automatic_doubles": 1}
RACE = "XGID=--AA-A-----------------bb-:0:0:1:61:0:0:0:0:10"


def test_a_whole_game_is_listed_and_exported(api, database_url):
    with local_match(api, name="Ayşe <b>", opponent_name='Bob "; 1 point match') as page:
        play_out(page)
    result = page.view["result"]
    assert result["ending"] == "played"
    assert page.view["score"][result["winner"]] == 1
    assert api.get("/api/matches?finished=false").json()["matches"] == []
    (listed,) = api.get("/api/matches?finished=true").json()["matches"]
    assert (listed["id"], listed["result"]) == (page.id, result)
    for format in "mat", "sgf", "json":
        record = read_match(api.get(f"/api/matches/{page.id}/export?format={format}").content)
        assert (record.winner, record.players.white) == (result["winner"], "Ayşe <b>")
    assert record.players.black == 'Bob "; 1 point match'


def test_the_computer_plays_a_match_with_the_cube(api):
    with local_match(api, "computer", length=2, rules=MATCH_RULES, level=3, color="black") as page:
        play_out(page)
    assert page.view["you"] == ["black"]
    assert page.view["score"][page.view["result"]["winner"]] >= 2
    assert {"type": "engine", "state": "ready", "message": None} in page.heard


def test_ties_are_thrown_again_and_can_double_the_stake(api, script_dice):
    script_dice([(2, 2), (4, 4), (1, 3)])
    with local_match(api, length=None, rules=SESSION) as page:
        game = page.act("roll")["game"]
    assert (game["turn"], game["dice"], game["cube"]) == (
        "black",
        [3, 1],
        {"value": 2, "owner": None},
    )
    assert [m["event"]["number"] for m in page.heard if m.get("event")] == [0, 1, 2]


def test_a_session_with_a_raccoon_and_a_resignation(api, script_dice):
    script_dice([(3, 1)])
    with local_match(api, length=None, rules=SESSION) as page:
        page.act("roll")
        page.act("play", steps=[[8, 3], [6, 1]])
        for call in "double", "beaver", "raccoon", "take":
            page.act(call)
        assert page.view["game"]["cube"] == {"value": 8, "owner": "white"}
        page.act("resign", kind="single")
        page.act("refuse")
        page.act("resign", kind="gammon")
        assert page.act("accept")["score"] == {"white": 16, "black": 0}
        assert page.act("end_session")["result"] == {"winner": "white", "ending": "stopped"}
    offers = [m["event"]["value"] for m in page.heard if "value" in (m.get("event") or {})]
    assert offers == [2, 4, 8, 8]


def test_a_position_keeps_its_cube_and_score_and_leads_to_crawford(api):
    with local_match(api, position="XGID=-A-----------------n------:1:1:1:21:0:1:0:5:10") as page:
        assert page.act("play", steps=[[1, 2]])["score"] == {"white": 2, "black": 1}
    with local_match(api, position="XGID=-A-----------------n------:1:1:1:21:2:1:0:5:10") as page:
        page.act("play", steps=[[1, 2]])
        game = page.act("next_game")["game"]
        assert (game["score"], game["crawford"]) == ({"white": 4, "black": 1}, "during")


def test_a_repeat_from_another_tab_changes_nothing(api, script_dice):
    script_dice([(3, 1), (6, 5), (2, 2)])
    with local_match(api) as first:
        first.act("roll")
        seq = first.act("play", steps=[[8, 3], [6, 1]])["seq"]
        with Page(api, first.id) as second:
            assert [event["type"] for event in second.snapshot["events"]] == ["opening", "play"]
            for page in first, second, first:
                page.send(type="act", seq=seq, action={"type": "roll"})
            replies = first.sync() + second.sync()
            assert [m["code"] for m in replies if m["type"] == "refused"] == ["stale", "stale"]
            assert second.view["game"]["dice"] == [6, 5]
    assert api.get(f"/api/matches/{first.id}/dice").json()["throws"] == [[3, 1], [6, 5]]


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("play", {"steps": [[8, 3]]}, "You still have a die to play."),
        ("play", {"steps": [[13, 1], [8, 3]]}, "The way is blocked"),
        ("double", {}, "The dice are already rolled"),
        ("take", {}, "There is no double to answer."),
        ("roll", {}, "You cannot roll now."),
        ("auto_play", {}, "You cannot auto play now."),
    ],
)
def test_an_illegal_action_is_told_why(api, script_dice, action, fields, message):
    script_dice([(3, 1)])
    with local_match(api) as page:
        before = page.act("roll")
        assert page.attempt(action, **fields)["message"].startswith(message)
        assert api.get(f"/api/matches/{page.id}").json() == before


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"length": 26}, "length"),
        ({"name": "a\x00b"}, "control characters"),
        ({"name": "a" * 31}, "30 characters"),
        ({"rules": SESSION, "length": 3}, "unlimited sessions"),
        ({"clock": {"reserve": 20, "delay": 8}}, "online match"),
        ({"position": "nonsense"}, "not a position"),
        ({"position": "XGID=-P-----------------n------:0:0:1:00:0:0:0:0:10"}, "16 checkers"),
        ({"position": "XGID=-------------------n------:0:0:1:00:0:0:0:0:10"}, "already over"),
        ({"position": "XGID=-A-----------------n------:0:0:1:00:0:0:0:99:10"}, "25 points"),
        ({"seed": "00" * 32}, "seed"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(api, terms, cause):
    reply = api.post("/api/matches", json={"mode": "computer", **terms})
    assert (reply.status_code, reply.json()["code"]) == (400, "malformed")
    assert cause in reply.json()["message"]
    assert api.get("/api/matches").json()["matches"] == []


def test_no_die_is_thrown_before_the_browser_has_added_to_the_seed(api):
    with Page(api, start(api)) as page:
        assert page.attempt("roll")["message"] == "The match has not begun."
        seed(page)
        page.send(type="contribute", entropy="0" * 64)
        assert page.act("roll")["dice"]["shares"][0]["entropy"] == page.entropy


def test_the_engine_finishes_a_race_on_request(api):
    with local_match(api, position=RACE) as page:
        assert page.act("auto_play")["game"]["board"]["white"][0] == 13


def test_a_refused_resignation_is_not_offered_again(api, script_dice):
    script_dice([(2, 1)] * 9)
    hopeless = "XGID=-C-----------------j------:1:1:1:21:0:0:0:2:10"
    with local_match(api, "computer", position=hopeless) as page:
        page.act("play", steps=[[1, 2], [1, 1]])
        page.until(lambda view: "refuse" in view["can"])
        page.act("refuse")
        play_out(page)
    assert sum(m["event"]["type"] == "resign" for m in page.heard if m.get("event")) == 1


def test_the_computers_answer_to_an_ended_match_is_dropped(api, script_dice, monkeypatch):
    thinking, conceded = threading.Event(), threading.Event()

    def slow(engine, level, state):
        thinking.set()
        conceded.wait(60)
        return state.game.position.plays(state.game.dice)[0]

    monkeypatch.setattr("barpoint.services.matches.room._decision", slow)
    script_dice([(1, 3)])
    with local_match(api, "computer") as page:
        page.act("roll")
        assert thinking.wait(180)
        ended = page.act("concede")
        conceded.set()
        with local_match(api, position=RACE) as other:
            other.act("auto_play")  # queued behind the late answer
        assert api.get(f"/api/matches/{page.id}").json() == ended


@pytest.mark.parametrize("load_engine", [lanes.load_engine])
def test_a_damaged_network_is_reported_and_people_can_still_play(api, tmp_path, monkeypatch):
    (damaged := tmp_path / "network.npz").write_bytes(b"not a network")
    monkeypatch.setitem(judges._SHIPPED, "default", damaged)
    with local_match(api, position=RACE) as page:
        refusal = page.attempt("auto_play")
        assert refusal["code"] == "engine_failed"
        assert "network.npz" in refusal["message"]
        page.move_on()
    assert api.get("/api/status").json()["engine"]["state"] == "failed"


def test_a_rematch_has_the_same_terms_and_new_dice(api):
    with local_match(api, length=3, rules=MATCH_RULES, name="Ann") as page:
        page.act("concede")
        old = page.act("rematch")
    new = api.get(f"/api/matches/{old['rematch']}").json()
    assert (new["players"], new["game"]["length"], new["status"]) == (old["players"], 3, "seeding")
    assert new["dice"]["commitment"] != old["dice"]["commitment"]


def test_the_list_is_paged_with_the_last_played_first(api, script_dice, database_url):
    script_dice([(3, 1)])
    with local_match(api) as page:
        second, third = start(api), start(api)
        page.act("roll")
    assert api.delete(f"/api/matches/{second}").status_code == 204
    first_page = api.get("/api/matches?limit=1").json()
    assert [(m["id"], m["your_turn"]) for m in first_page["matches"]] == [(page.id, True)]
    rest = api.get("/api/matches?offset=1").json()
    assert ([m["id"] for m in rest["matches"]], first_page["more"], rest["more"]) == (
        [third],
        True,
        False,
    )
