"""Stored reviews: their verdicts, columns, closer looks and networks."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from barpoint.analysis import roll_out
from barpoint.evaluation import Judge, Limit, RolloutSettings
from barpoint.formats import read_match, write_match
from barpoint.services import stored_reviews
from barpoint.services.jobs import kinds
from barpoint.services.jobs.kinds import catalogue, rollout
from barpoint.services.lanes import load_engine as real_engine
from barpoint.storage import decisions as columns
from barpoint.storage import drafts, jobs, reviews
from tests.analysis.examples import BLUNDERS
from tests.fixtures.jobs import finished, job_in_state, job_of, match_of, until, upload
from tests.fixtures.seats import local_match

FIRST_RELEASE = Path(__file__).parents[1] / "releases/94ebfa4"


def rows(database, table):
    with database.transaction(writing=False) as connection:
        return connection.execute(table.select().order_by(*table.primary_key)).all()


def check_columns(database):
    """Each review's decisions add up to its totals."""
    decisions, tallied = rows(database, columns.decisions), rows(database, columns.tallies)
    for review in rows(database, reviews.reviews):
        summaries = stored_reviews.restore_summaries(review.summary)
        for color, summary in zip(("white", "black"), summaries, strict=True):
            losses = [d.loss for d in decisions if (d.review_id, d.color) == (review.id, color)]
            assert len(losses) == summary.total.decisions
            assert sum(losses) == pytest.approx(summary.total.equity_lost, abs=1e-9)
            side = review.white_side + (color == "black")
            own = [row for row in tallied if (row.review_id, row.side) == (review.id, side)]
            assert sum(row.decisions for row in own) == len(losses)
            assert sum(row.mistakes for row in own) == summary.errors + summary.blunders
            assert sum(row.loss for row in own) == pytest.approx(sum(losses), abs=1e-9)


def white_plays(review):
    return review["listing"]["players"][0]["summary"]["plays"]


@pytest.mark.parametrize("load_engine", [real_engine])
def test_the_engine_finds_the_blunders_of_a_file(api):
    path = upload(api)
    review = finished(api, path)
    listing, turns = review["listing"], review["findings"]["turns"]
    assert [player["summary"]["blunders"] for player in listing["players"]] == [2, 1]
    first = next(turn for turn in turns if turn["at"] == [0, 5])
    assert (first["label"], first["best"]["name"], first["dice"]) == ("blunder", "8/5 6/5", [3, 1])
    assert turns[0]["luck"] > 0  # for winning the start with 4-2
    assert 0.4 < first["standing"] < 0.55
    detail = api.get(f"{path}/turns/0/5").json()
    assert [reason["kind"] for reason in detail["reasons"][:2]] == ["plan", "point"]
    assert "5-point" in detail["reasons"][1]["text"]
    assert [a["name"] for a in detail["alternatives"] if a["made"]] == ["6/5 6/3"]


def test_a_file_is_reviewed_stored_and_removed(database_url, database, api):
    path = upload(api)
    listing = finished(api, path)["listing"]
    assert (listing["plies"], listing["you"], listing["played_on"]) == (2, None, "2026-03-01")
    assert listing["network"] == "fake"
    assert listing["result"] == {"length": 7, "score": {"white": 1, "black": 0}, "winner": None}
    check_columns(database)
    spoiled = next(row for row in rows(database, columns.decisions) if row.event == 5)
    assert spoiled[4:9] == ("white", "play", "opening", "6/5 6/3", "8/5 6/5")
    assert spoiled[10:16] == (31, 1, "nobody", 7, 7, False)

    assert upload(api, write_match(read_match(BLUNDERS), "sgf").encode()) == path
    assert api.get("/api/reviews").json() == {"reviews": [listing], "next": None}
    assert api.get(f"{path}/turns/0/{2**70}").status_code == 404
    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404
    assert rows(database, reviews.verdicts) == rows(database, columns.decisions) == []


def test_a_files_comments_and_what_was_skipped_are_shown(api):
    match = json.loads(write_match(read_match(BLUNDERS), "json"))
    said = {None: "<b>Final</b>", 4: "On the roll", 5: "On the play"}
    match["games"][0]["comments"] = [{"action": at, "text": text} for at, text in said.items()]
    findings = finished(api, upload(api, json.dumps(match).encode()))["findings"]
    assert findings["games"][0]["comments"] == ["<b>Final</b>"]
    assert [(turn["at"], turn["comments"]) for turn in findings["turns"] if turn["comments"]] == [
        ([0, 5], ["On the roll", "On the play"])
    ]
    second = BLUNDERS[BLUNDERS.index(b" Game 1") :].replace(b"Game 1", b"Game 2")
    spoiled = BLUNDERS + second.replace(b"<b> : 0", b"<b> : 1").replace(b"13/7", b"14/8")
    whole, cut = finished(api, upload(api, spoiled))["findings"]["games"]
    assert (whole["skipped"], "14/8 8/7 cannot be played" in cut["skipped"]) == (None, True)


def test_a_review_is_private(api, another_browser):
    path, other = upload(api), another_browser()
    finished(api, path)
    assert other.get("/api/reviews").json()["reviews"] == []
    deeper = {"method": "deeper"}
    for method, tail, body in [
        ("GET", "", None),
        ("GET", "/turns/0/5", None),
        ("POST", "/turns/0/5", deeper),
        ("POST", "/turns/0/5/looks", deeper),
        ("POST", "/again", {}),
        ("DELETE", "", None),
    ]:
        assert other.request(method, path + tail, json=body).status_code == 404
        assert api.request(method, path + tail, json=body).is_success


def test_the_list_comes_in_pages(database_url, database, api):
    paths = [upload(api, match_of(name)) for name in "ABCDE"]
    with database.transaction() as connection:  # some within one millisecond
        same = reviews.reviews.update().where(reviews.reviews.c.white.in_(["B", "C", "D"]))
        connection.execute(same.values(created=1))

    def ids(**query):
        page = api.get("/api/reviews", params=query).json()
        return [review["id"] for review in page["reviews"]], page["next"]

    whole, end = ids()
    assert (len(whole), end, paths[-1].endswith(whole[0])) == (5, None, True)
    first, after = ids(limit=3)
    api.delete(f"/api/reviews/{first[-1]}")
    assert (first, ids(limit=2, before=after)) == (whole[:3], (whole[3:], None))
    assert api.get("/api/reviews?before=nonsense").status_code == 400


def test_a_closer_look_is_kept_and_changes_the_totals(api, evaluator, database):
    path = upload(api)
    before, turn = white_plays(finished(api, path)), f"{path}/turns/0/5"
    evaluator.bias = lambda game, play, limit: -0.1 * (str(play) == "6/5 6/3" and limit.plies == 3)
    assert api.post(turn, json={"method": "deeper"}).status_code == 204
    assert evaluator.asked[-1] == ("rank_plays", Limit(3, judge=Judge.LARGE))
    assert (api.get(turn).json()["plies"], api.get(turn).json()["judge"]) == (3, "large")
    lost = white_plays(api.get(path).json())["equity_lost"]
    assert lost == pytest.approx(before["equity_lost"] + 0.1, abs=1e-4)
    check_columns(database)

    assert api.post(turn, json={"method": "rollout"}).status_code == 204
    detail = api.get(turn).json()
    assert (detail["rollout_games"], detail["may_deepen"]) == (rollout.GAMES, False)

    assert api.post(f"{path}/again", json={"plies": 3}).status_code == 204
    again = finished(api, path)
    assert (again["listing"]["plies"], api.get(turn).json()["rollout_games"]) == (3, None)
    check_columns(database)


@pytest.mark.usefixtures("one_moment_a_slice")
@pytest.mark.parametrize("load_engine", [real_engine])
def test_a_rollout_in_slices_plays_each_game_once_and_equals_a_whole_one(api, engine, monkeypatch):
    asked = []

    def watched(evaluator, decision, settings, log):
        asked.append((decision, log.games, settings.games))
        return roll_out(evaluator, decision, settings, log=log)

    monkeypatch.setattr(rollout, "roll_out", watched)
    monkeypatch.setattr(rollout, "GAMES", 14)
    path = upload(api)
    finished(api, path)
    api.post(f"{path}/turns/0/8", json={"method": "rollout"})
    assert [games for _, *games in asked] == [[0, 6], [6, 12], [12, 14]]
    whole = roll_out(engine, asked[0][0], RolloutSettings(14))
    assert api.get(f"{path}/turns/0/8").json()["cube"] == pytest.approx(whole.cube, abs=1e-5)


def test_a_rollout_ends_once_its_answer_is_clear(api, evaluator):
    path, play_all = upload(api), evaluator.roll_out_cube
    finished(api, path)

    def stop_at_ten(game, settings, *arguments, **options):
        return play_all(game, RolloutSettings(min(settings.games, 10)))

    evaluator.roll_out_cube = stop_at_ten
    api.post(f"{path}/turns/0/8", json={"method": "rollout"})
    assert [asked.games for method, asked in evaluator.asked if "roll_out" in method] == [6, 10]


def test_a_look_can_be_followed_cancelled_and_retried(api, evaluator):
    path = upload(api)
    before, turn, deeper = finished(api, path), f"{path}/turns/0/5", {"method": "deeper"}
    assert api.post(f"{path}/turns/0/0/looks", json=deeper).status_code == 409
    evaluator.hold()
    job = api.post(f"{turn}/looks", json=deeper).json()
    evaluator.wait_until_stopped()
    look = api.get(path).json()["look"]
    assert (look["method"], look["at"], look["job"]["state"]) == ("deeper", [0, 5], "running")
    assert api.post(f"{turn}/looks", json={"method": "rollout"}).status_code == 503

    api.post(f"/api/jobs/{job['id']}/cancel")
    evaluator.release()
    assert api.get(path).json() | {"look": None} == before
    api.post(f"/api/jobs/{job['id']}/retry")
    job_in_state(api, job, "done")
    assert (api.get(path).json()["look"], api.get(turn).json()["plies"]) == (None, 3)


def test_a_new_look_replaces_one_that_was_cancelled(api, evaluator):
    path = upload(api)
    finished(api, path)
    evaluator.hold()
    job = api.post(f"{path}/turns/0/5/looks", json={"method": "deeper"}).json()
    api.post(f"/api/jobs/{job['id']}/cancel")
    assert api.post(f"{path}/turns/0/7/looks", json={"method": "deeper"}).status_code == 202
    assert api.post(f"/api/jobs/{job['id']}/retry").status_code == 404


@pytest.mark.usefixtures("one_moment_a_slice")
def test_an_unfinished_review_gets_no_closer_look(api, evaluator):
    evaluator.hold(after=3)
    path = upload(api)
    evaluator.wait_until_stopped()
    refused = api.post(f"{path}/turns/0/1/looks", json={"method": "deeper"})
    assert (refused.status_code, "not been finished" in refused.json()["message"]) == (404, True)


@pytest.mark.usefixtures("one_moment_a_slice")
def test_a_rollout_starts_over_on_another_network(api, evaluator, monkeypatch):
    monkeypatch.setattr(rollout, "GAMES", 18)
    path, play = upload(api), evaluator.roll_out_cube
    finished(api, path)

    def play_and_upgrade(*arguments, **options):
        evaluator.network_id = "newer"
        return play(*arguments, **options)

    evaluator.roll_out_cube = play_and_upgrade
    api.post(f"{path}/turns/0/8", json={"method": "rollout"})
    games = [asked.games for method, asked in evaluator.asked if "roll_out" in method]
    assert games == [6, 6, 12, 18]


def test_cataloguing_describes_no_verdict_that_has_gone_meanwhile(api, database):
    review = finished(api, upload(api))["listing"]["id"]
    job = jobs.Job(rows(database, reviews.reviews)[0].owner, "catalogue", 0, review)
    with database.transaction() as connection:
        described = catalogue.prepare(connection, job)(None)
        reviews.begin_again(connection, review, 2, None)
        catalogue.keep(connection, job, described)
    assert described.decisions and rows(database, columns.decisions) == []


def test_a_look_does_not_outlive_a_fresh_start(api, evaluator):
    path = upload(api)
    before, turn = finished(api, path), f"{path}/turns/0/5"
    evaluator.hold()
    job = api.post(f"{turn}/looks", json={"method": "deeper"}).json()
    evaluator.wait_until_stopped()
    api.post(f"{path}/again", json={})
    evaluator.release()
    assert finished(api, path) == before
    assert api.get(f"/api/jobs/{job['id']}").status_code == 404


@pytest.mark.usefixtures("one_moment_a_slice")
@pytest.mark.parametrize("end", ["cancelled", "failed"])
def test_a_review_stands_until_its_repeat_is_whole(database_url, database, api, evaluator, end):
    path = upload(api)
    finished(api, path)
    api.post(f"{path}/turns/0/5", json={"method": "deeper"})
    before, verdicts = api.get(path).json(), rows(database, reviews.verdicts)
    evaluator.hold(after=3)
    api.post(f"{path}/again", json={"plies": 3})
    evaluator.wait_until_stopped()
    (listed,) = api.get("/api/reviews").json()["reviews"]
    job = listed["job"]
    assert (listed | {"job": None}, job["progress"] > 0) == (before["listing"], True)

    if end == "cancelled":
        api.post(f"/api/jobs/{job['id']}/cancel")
    else:
        evaluator.error = RuntimeError("broken")
    evaluator.release()
    stopped = job_in_state(api, job, end)
    before["listing"]["job"] = stopped if end == "failed" else None
    assert (api.get(path).json(), rows(database, reviews.verdicts)) == (before, verdicts)

    evaluator.error, evaluator.network_id = None, "newer"
    api.post(f"/api/jobs/{job['id']}/retry")
    listing = finished(api, path)["listing"]
    assert (listing["plies"], listing["network"], job_of(api, path)) == (3, "newer", None)
    assert rows(database, drafts.drafts) == []
    check_columns(database)


def test_a_read_does_not_see_a_review_change_under_it(database_url, database, api):
    review = finished(api, upload(api))["listing"]["id"]
    with database.transaction(writing=False) as reading:
        before = reviews.verdicts_of(reading, review)
        api.delete(f"/api/reviews/{review}")
        assert before and reviews.verdicts_of(reading, review) == before


def test_a_look_by_a_newer_network_says_so(database_url, api, evaluator):
    path = upload(api)
    before = finished(api, path)
    evaluator.network_id = "newer"
    assert api.get(path).json() == before
    api.post(f"{path}/turns/0/5", json={"method": "deeper"})
    after = api.get(path).json()
    assert (after["listing"]["network"], after["other_networks"]) == ("fake", {"newer": 1})
    networks = [api.get(f"{path}/turns/0/{event}").json()["network"] for event in (5, 7)]
    assert networks == ["newer", "fake"]

    api.post(f"{path}/again", json={})
    again = finished(api, path)
    assert (again["listing"]["network"], again["other_networks"]) == ("newer", {})


def test_a_match_played_here_is_reviewed_only_once_it_has_ended(api):
    with local_match(api) as page:
        for _ in range(4):
            page.move_on()
        assert api.post(f"/api/reviews/of-match/{page.id}").status_code == 409
        page.act("concede")
        first, second = (api.post(f"/api/reviews/of-match/{page.id}").json() for _ in range(2))
    assert first == second
    review = finished(api, f"/api/reviews/{first['id']}")
    assert review["listing"]["match_id"] == page.id
    assert review["listing"]["result"]["winner"] == review["findings"]["winner"] is not None
    assert len(review["findings"]["turns"]) == 2


class TestAfterAnUpgrade:
    HALF_DONE = "Ts1B8cofrUStEezz"

    @pytest.fixture
    def database_url(self, tmp_path, monkeypatch):
        monkeypatch.setattr(catalogue, "VERDICTS_IN_A_SLICE", 30)
        monkeypatch.setattr(kinds, "SLICE_SECONDS", 1000)
        file = shutil.copyfile(FIRST_RELEASE / "database.sqlite3", tmp_path / "old.db")
        with contextlib.closing(sqlite3.connect(file)) as old, old:
            old.execute("UPDATE reviews SET summary = NULL WHERE id = ?", [self.HALF_DONE])
            old.execute("DELETE FROM verdicts WHERE review_id = ? AND event > 20", [self.HALF_DONE])
            self.stored = old.execute("SELECT * FROM verdicts ORDER BY 1, 2, 3").fetchall()
        return f"sqlite:///{file}"

    def test_old_reviews_stand_and_a_half_done_one_is_all_the_new_networks(
        self, database_url, database, api
    ):
        until(lambda: all(job.state == "done" for job in rows(database, jobs.jobs)))
        check_columns(database)
        networks = {row.id: row.network for row in rows(database, reviews.reviews)}
        assert networks.pop(self.HALF_DONE) == "fake"
        assert list(networks.values()) == ["a7db20cde35a"] * 2
        kept = set(self.stored) & {row[:4] for row in rows(database, reviews.verdicts)}
        assert kept == {row for row in self.stored if row[0] != self.HALF_DONE}
        results = {row[-4:] for row in rows(database, reviews.reviews)}
        assert results == {(2, 0, 2, "black"), (3, 3, 0, "white"), (None, 1, 16, None)}

        api.cookies = {
            "barpoint": json.loads((FIRST_RELEASE / "replies.json").read_bytes())["cookie"]
        }
        again = api.post("/api/reviews/of-match/g5c4vjbhr4cnud").json()
        assert again["id"] in networks, "the same match must keep its key"
