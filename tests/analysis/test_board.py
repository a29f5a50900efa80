"""The analysis board's position, between IDs and set-ups."""

import pytest

BOARD = "XGID=-a-B--E-B-a-dDB--b-bcb----"


def read(api, text):
    return api.get("/api/analysis/position", params={"id": text})


def setup_of(game):
    return {
        **{name: game[name] for name in ("board", "turn", "dice", "cube", "length", "score")},
        "doubled": game["phase"] == "doubled",
        "crawford": game["crawford"] == "during",
        "jacoby": game["rules"]["jacoby"],
        "beavers": game["rules"]["beavers"],
    }


@pytest.mark.parametrize(
    "state",
    [
        "1:1:1:63:2:1:0:7:10",
        "1:1:-1:63:0:0:0:3:10",
        "0:0:1:63:6:2:1:7:10",
        "0:0:1:00:6:2:0:7:10",
        "0:0:1:00:0:0:3:0:10",
        "2:-1:-1:D:0:0:0:0:10",
    ],
)
def test_an_id_survives_the_editor(api, state):
    view = read(api, f"{BOARD}:{state}").json()
    assert view["xgid"] == f"{BOARD}:{state}"
    assert (view["legal"] is not None) == (":63:" in state)
    assert api.post("/api/analysis/position", json=setup_of(view["game"])).json() == view


def test_a_gnu_id_gives_the_same_position(api):
    view = read(api, f"{BOARD}:1:1:1:63:2:1:0:7:10").json()
    assert view["gnu_id"] == "2M3gCSCMz+ANAA:UQnvABAAEAAE"
    assert read(api, f"  {view['gnu_id']}\r\n").json() == view


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"board": {"white": [15] + [0] * 25, "black": [14, 1] + [0] * 24}}, "at least one"),
        ({"board": {"white": [0, 16] + [0] * 24, "black": [14, 1] + [0] * 24}}, "16 checkers"),
        ({"board": {"white": [1], "black": [1]}}, "26 counts"),
        ({"dice": [7, 1]}, "7"),
        ({"cube": {"value": 3, "owner": None}}, "power of 2"),
        ({"score": {"white": 7, "black": 0}}, "is over"),
        ({"crawford": True}, "Crawford"),
        ({"doubled": True}, "rolled"),
    ],
)
def test_an_impossible_setup_is_refused_with_its_cause(api, changes, cause):
    game = read(api, f"{BOARD}:1:1:1:63:2:1:0:7:10").json()["game"]
    reply = api.post("/api/analysis/position", json=setup_of(game) | changes)
    assert reply.is_client_error
    assert cause in reply.json()["message"]


@pytest.mark.parametrize("text", ["", "hello", "XGID=-b----E-C", "x" * 500])
def test_what_is_no_id_is_refused(api, text):
    assert read(api, text).status_code == 400
