import pytest
import sqlalchemy as sa

from barpoint.storage import ratings
from barpoint.storage.database import StorageError
from tests.fixtures.accounts import make_account
from tests.fixtures.seats import MATCH_RULES, online_match, start


@pytest.fixture
def pair(api, another_browser, database):
    """Ann's browser and Bora's, and a function that reads their ratings."""
    guest = another_browser()
    ids = [make_account(database, api, "Ann"), make_account(database, guest, "Bora")]

    def read():
        with database.transaction(writing=False) as connection:
            found = ratings.of_players(connection, ids)
        return [(round(found[each].points, 2), found[each].experience) for each in ids]

    return api, guest, read


def test_each_match_moves_both_ratings_and_leaves_its_mark(database_url, database, pair):
    ann, bora, read = pair
    with online_match(ann, bora, length=4, rules=MATCH_RULES, rated=True) as (white, black):
        assert white.view["rated"]
        black.act("concede")
        assert read() == [(1520, 4), (1480, 4)]
        white.act("rematch")  # an entry after the end
        assert read() == [(1520, 4), (1480, 4)]
    with online_match(ann, bora, rated=True) as (white, _):
        white.act("concede")
    assert read() == [(1509.85, 5), (1490.15, 5)]
    with database.transaction(writing=False) as connection:
        totals = connection.execute(sa.select(*ratings.ratings.c["wins", "losses"])).all()
        changes = connection.scalars(sa.select(ratings.changes.c.change)).all()
    assert totals == [(1, 1), (1, 1)]
    assert sorted(changes) == pytest.approx([-20, -10.15, 10.15, 20], abs=0.01)


@pytest.mark.parametrize("limits", [{"claim_after_seconds": 1}])
@pytest.mark.parametrize("ending", ["played", "timeout", "claimed"])
def test_every_ending_is_rated(pair, script_dice, ending):
    ann, bora, read = pair
    script_dice([(1, 2)])
    clock = {"reserve": 1, "delay": 0} if ending == "timeout" else None
    with online_match(ann, bora, rated=True, clock=clock) as (white, black):
        white.act("roll")
        if ending == "played":
            black.act("resign", kind="single")
            white.act("accept")
        elif ending == "claimed":
            black.close()
            white.until(lambda view: "claim" in view["can"])
            white.act("claim")
        assert white.until(lambda view: view["result"])["result"]["ending"] == ending
    assert read() == [(1510, 1), (1490, 1)]


def test_a_match_ends_with_its_rating_or_not_at_all(pair, monkeypatch):
    ann, bora, read = pair
    add = ratings.add

    def fail_at_the_loser(connection, change):
        if not change.won:
            raise StorageError("gone")
        add(connection, change)

    with online_match(ann, bora, rated=True) as (_, black):
        with monkeypatch.context() as patch:
            patch.setattr(ratings, "add", fail_at_the_loser)
            assert black.attempt("concede")["code"] == "storage_failed"
        assert read() == [(1500, 0), (1500, 0)]
        black.act("concede")
    assert read() == [(1510, 1), (1490, 1)]


def test_a_friendly_match_and_one_that_never_began_are_not_rated(pair):
    ann, bora, read = pair
    with online_match(ann, bora) as (white, _):
        white.act("concede")
    match_id = start(ann, "online", rated=True)
    assert bora.post(f"/api/matches/{match_id}/join", json={"name": ""}).is_success
    assert bora.delete(f"/api/matches/{match_id}").is_success
    assert read() == [(1500, 0), (1500, 0)]


def test_only_two_accounts_play_rated_and_neither_seat_leaves_its_account(pair, another_browser):
    ann, bora, _ = pair
    guest, rated = another_browser(), {"mode": "online", "rated": True}
    assert guest.post("/api/matches", json=rated).json()["code"] == "sign_in"
    joining = guest.post(f"/api/matches/{start(ann, **rated)}/join", json={"name": "Cem"})
    assert joining.json()["code"] == "sign_in"
    for terms in {"mode": "computer"}, {"length": None}:
        assert "can be rated" in ann.post("/api/matches", json=rated | terms).json()["message"]
    with online_match(ann, bora, rated=True) as (white, _):
        assert "your account" in ann.post(f"/api/matches/{white.id}/ticket").json()["message"]
