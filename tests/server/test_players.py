import sqlalchemy as sa

from barpoint.services.players import fingerprint
from barpoint.storage.players import browsers, players
from tests.fixtures.accounts import make_account
from tests.fixtures.seats import Page, start


def test_a_newcomer_gets_a_row_with_their_first_change_and_not_before(api, database, database_url):
    def stored():
        with database.transaction(writing=False) as connection:
            return connection.execute(sa.select(players.c.id, players.c.name)).all()

    assert api.get("/api/matches").is_success
    assert stored() == []
    start(api)
    start(api)
    assert stored() == [(fingerprint(api.cookies["barpoint"]), None)]


def test_what_is_owned_follows_the_player_and_not_the_cookie(api, another_browser, database):
    match_id, phone = start(api), another_browser()
    assert api.put("/api/course/lessons/board/progress", json={"steps_done": 1}).is_success
    own, other = (fingerprint(client.cookies["barpoint"]) for client in (api, phone))
    assert phone.get("/api/course").json() != api.get("/api/course").json()
    with database.transaction() as connection:
        connection.execute(browsers.insert().values(fingerprint=other, player=own))
    second = start(phone)
    assert {m["id"] for m in api.get("/api/matches").json()["matches"]} == {match_id, second}
    assert phone.get("/api/course").json() == api.get("/api/course").json()
    with Page(phone, match_id) as page:
        assert page.view["you"] == ["white", "black"]


def test_a_browser_is_told_whose_account_it_is_signed_in_to(api, another_browser, database):
    make_account(database, api, "Işık", organiser=True)
    assert api.get("/api/account").json()["account"] == {"name": "Işık", "organiser": True}
    assert another_browser().get("/api/account").json()["account"] is None
