"""What becomes of a player's things in a merge, an export, a new name and a deletion."""

import asyncio
import importlib
import io
import json
import pkgutil
import re
import zipfile

import sqlalchemy as sa

from barpoint import storage
from barpoint.formats import read_match
from barpoint.services.accounts.holdings import HOLDINGS
from barpoint.services.jobs.runner import tidy
from barpoint.services.players import fingerprint
from barpoint.services.times import wall_time
from barpoint.storage.database import metadata
from barpoint.storage.holdings import pointers
from barpoint.storage.players import players as player_rows
from tests.analysis.examples import BLUNDERS, MIDWAY
from tests.fixtures.accounts import PASSWORD, make_account, name_of, sign_in, sign_up
from tests.fixtures.events import Club
from tests.fixtures.jobs import finished, match_of, upload
from tests.fixtures.seats import Page, local_match, online_match, start

LISTS = [
    "/api/matches",
    "/api/reviews",
    "/api/course",
    "/api/progress",
    "/api/practice/puzzles/next",
]


def everything(client):
    return {path: client.get(path).json() for path in LISTS}


def study(client, path, color="white"):
    finished(client, path)
    assert client.put(path.replace("/api", "/api/practice"), json={"color": color}).is_success
    return path


def learn(client, lesson, steps):
    assert client.put(
        f"/api/course/lessons/{lesson}/progress", json={"steps_done": steps}
    ).is_success


def conceded(host, guest, **terms):
    with online_match(host, guest, **terms) as pages:
        for _ in range(4):
            any(page.move_on() for page in pages)
        pages[0].act("concede")
    return pages[0].id


def review_of(client, match_id):
    return "/api/reviews/" + client.post(f"/api/reviews/of-match/{match_id}").json()["id"]


def names_in(client, review):
    return [player["name"] for player in finished(client, review)["listing"]["players"]]


def dump(database):
    """Every stored row as text, once the files that jobs have read are tidied away."""
    asyncio.run(tidy(database, wall_time()))
    with database.transaction(writing=False) as connection:
        return str([connection.execute(table.select()).all() for table in metadata.tables.values()])


def delete(client):
    return client.post("/api/account/deletion", json={"password": PASSWORD})


def test_every_column_that_points_at_a_player_is_declared():
    for module in pkgutil.iter_modules(storage.__path__):
        importlib.import_module(f"barpoint.storage.{module.name}")
    declared = sorted(str(holding.column) for holding in HOLDINGS)
    assert declared == sorted(map(str, pointers(player_rows))), "see services/accounts/holdings.py"
    named_so = (c for t in metadata.tables.values() for c in t.c if c.name in ("player", "owner"))
    assert [str(column) for column in named_so if not column.foreign_keys] == []


def test_a_guest_who_signs_up_keeps_everything_on_every_device(api, another_browser):
    start(api, "computer")
    api.delete(f"/api/matches/{start(api)}")
    study(api, review_of(api, conceded(api, another_browser())))
    study(api, upload(api))
    learn(api, "board", 2)
    before, phone = everything(api), another_browser()
    assert sign_up(api, "Cem").status_code == sign_in(phone, "Cem").status_code == 201
    assert everything(api) == everything(phone) == before


def test_two_histories_become_one_with_nothing_doubled(api, ann, database, database_url):
    def counts(client):
        now, practice = everything(client), client.get("/api/practice").json()
        figures = len(now["/api/reviews"]["reviews"]), len(now["/api/progress"]["matches"])
        return len(now["/api/matches"]["matches"]), *figures, practice["puzzles"], practice["due"]

    for client, steps in (ann, (1, 2)), (api, (2, 1)):
        start(client)
        study(client, upload(client))
        study(client, upload(client, match_of(f"Only {steps}")))
        learn(client, "board", steps[0])
        learn(client, "setup", steps[1])
    puzzle = api.get("/api/practice/puzzles/next").json()
    api.post(f"/api/practice/puzzles/{puzzle['id']}/answer", json={"action": "give_up"})
    assert (counts(ann), counts(api)) == ((1, 2, 2, 2, 2), (1, 2, 2, 2, 1))
    guest = fingerprint(api.cookies["barpoint"])
    sign_in(api, "Ann")
    assert counts(api) == counts(ann) == (2, 3, 3, 2, 1)
    lessons = [each for c in api.get("/api/course").json()["chapters"] for each in c["lessons"]]
    done = {each["id"]: each["steps_done"] for each in lessons if each["steps_done"]}
    assert done == {"board": 2, "setup": 2}
    with database.transaction(writing=False) as connection:
        assert not connection.execute(player_rows.select().filter_by(id=guest)).all()


def test_of_two_copies_the_longer_stays_with_the_others_closer_look(api, ann):
    short, whole = study(ann, upload(ann, MIDWAY)), study(api, upload(api))
    look = ann.post(f"{short}/turns/0/5", json={"method": "deeper"})
    assert look.is_success
    looked, plain = ann.get(f"{short}/turns/0/5").json(), api.get(f"{whole}/turns/0/5").json()
    figures = api.get("/api/progress").json()
    assert looked["plies"] > plain["plies"]
    sign_in(api, "Ann")
    assert [f"/api/reviews/{r['id']}" for r in ann.get("/api/reviews").json()["reviews"]] == [whole]
    assert ann.get(f"{whole}/turns/0/5").json() == looked
    assert ann.get("/api/progress").json()["matches"] == figures["matches"]
    assert upload(ann, MIDWAY) == upload(ann) == whole


def test_two_matches_that_only_share_a_key_both_stay(api, ann):
    other = MIDWAY.replace(b"13/7 8/7", b"24/18 8/7")
    own, guests = study(ann, upload(ann, MIDWAY)), study(api, upload(api, other))
    sign_in(api, "Ann")
    assert (upload(ann, MIDWAY), upload(ann, other)) == (own, guests)
    assert len(ann.get("/api/progress").json()["matches"]) == 2


def test_a_review_that_is_being_made_is_finished_for_the_account(api, ann, evaluator):
    evaluator.hold()
    path = upload(api, BLUNDERS)
    evaluator.wait_until_stopped()
    sign_in(api, "Ann")
    evaluator.release()
    assert finished(ann, path)


def test_a_live_match_goes_on_under_the_accounts_name(api, another_browser, script_dice):
    script_dice([(4, 2), (6, 5)])
    with online_match(api, another_browser(), length=3) as (white, black):
        white.act("roll")
        listed = api.get("/api/matches").json()["matches"][0]
        sign_up(api, "Cem")
        black.sync()
        assert black.view["players"]["white"] == {"name": "Cem", "level": None, "account": True}
        assert white.attempt("concede")["code"] == "forbidden"
        assert api.get("/api/matches").json()["matches"][0] | {"players": 0} == listed | {
            "players": 0
        }
        with Page(api, white.id) as again:
            assert again.move_on() and black.move_on()


def test_matches_against_that_very_account_are_kept_once_and_a_live_one_ends(api, ann):
    over = conceded(api, ann)
    ann.delete(f"/api/matches/{over}")
    with online_match(ann, api) as (white, _):
        sign_in(api, "Ann")
    listed = {each["id"]: each for each in ann.get("/api/matches").json()["matches"]}
    assert {key: (each["you"], each["result"]["winner"]) for key, each in listed.items()} == {
        over: (["black"], "black"),
        white.id: (["white"], None),
    }


def test_a_place_in_an_event_follows_the_player_and_ends_with_them(
    api, ann, another_browser, database, database_url
):
    make_account(database, api, "Olga", organiser=True)
    club, cem, twin = Club.open(api, "round_robin"), another_browser(), another_browser()
    for client, name in (ann, "Ann"), (cem, "Cem"), (twin, "Twin"), (another_browser(), "Dan"):
        club.join(client, name)
    club.do("POST", "/start")
    assert sign_up(cem, "Cemal").is_success and sign_in(twin, "Ann").is_success
    assert club.name(cem.get(club.path).json()["you"]) == "Cem"
    assert club.name(twin.get(club.path).json()["you"]) == "Ann"
    assert delete(cem).is_success
    withdrawn = {each["name"]: each["withdrawn"] for each in club.view()["entrants"]}
    assert withdrawn == {"Ann": False, "Dan": False, "Twin": True, "": True}
    assert not re.search(r"\bCem", dump(database))


def test_an_export_holds_all_of_the_players_own_and_no_secret(api, ann, database):
    with online_match(ann, api) as (white, _):
        white.act("roll")
    review = finished(ann, study(ann, upload(ann)))["listing"]["id"]
    learn(ann, "board", 2)
    upload(api, match_of("Not hers"))
    with zipfile.ZipFile(io.BytesIO(ann.get("/api/account/export").content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert json.loads(files["player.json"])["account"]["name"] == "Ann"
    assert list(read_match(files[f"matches/{white.id}.json"]).players) == ["Ann", "Bora"]
    assert json.loads(files["lesson_progress.jsonl"]) == {"lesson": "board", "steps_done": 2}
    stored = json.loads(files["reviews.jsonl"])
    assert stored["id"] == review and len(stored["verdicts"]) == stored["moments"]
    assert len(files["puzzles.jsonl"].splitlines()) == 2
    with database.transaction(writing=False) as connection:
        (setup,) = connection.scalars(sa.select(metadata.tables["matches"].c.setup))
        ids = list(connection.scalars(sa.select(player_rows.c.id)))
    whole = b"".join(files.values()).decode()
    hidden = [json.loads(setup)["seed"], "argon2", "Not hers", *ids]
    assert [secret for secret in hidden if secret in whole] == []


def test_a_new_name_reaches_an_opponents_match_and_review(api, ann, players, database):
    match_id = conceded(ann, api)
    path = study(api, review_of(api, match_id), "black")
    players("rename", "Ann", "Zeynep")
    assert names_in(api, path) == ["Zeynep", "Bora"]
    assert not re.search(r"\bAnn\b", dump(database))


def test_a_deleted_account_leaves_its_opponents_their_matches_without_its_name(
    api, another_browser, database, database_url
):
    leaver, bystander = another_browser(), another_browser()
    as_guest = conceded(leaver, api)
    sign_up(leaver, "Zeynep Kaya")
    as_joiner = conceded(api, leaver)
    kept, removed = (
        study(api, review_of(api, m), c) for m, c in [(as_guest, "black"), (as_joiner, "white")]
    )
    api.delete(removed)
    finished(bystander, review_of(bystander, as_joiner))
    study(leaver, upload(leaver))
    with local_match(leaver, name="Zeynep Kaya") as private, online_match(leaver, api) as (_, live):
        wrong = leaver.post("/api/account/deletion", json={"password": "not her password"})
        assert wrong.status_code == 401 and name_of(leaver)
        assert delete(leaver).status_code == 204
        live.sync()
        assert (live.view["result"]["winner"], live.view["players"]["white"]["name"]) == (
            "black",
            "",
        )

    stored = dump(database)
    assert [word for word in ("Zeynep", "Ada <b>", private.id) if word in stored] == []
    assert len(api.get("/api/matches").json()["matches"]) == 3
    exported = api.get(f"/api/matches/{as_guest}/export", params={"format": "mat"})
    assert list(read_match(exported.content).players) == ["White", "Bora"]
    assert names_in(api, kept) == ["White", "Bora"]
    assert review_of(api, as_guest) == kept
    figures = api.get("/api/progress").json()["matches"]
    assert sorted(match["opponent"] for match in figures) == ["Black", "White"]
    assert name_of(leaver) is None and sign_up(leaver, "Zeynep Kaya").is_success
    assert leaver.get("/api/matches").json()["matches"] == []
