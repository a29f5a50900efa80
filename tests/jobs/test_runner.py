"""Taking turns, restarts and failures, seen through reviews."""

import asyncio
import contextlib

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from barpoint.evaluation import EngineError
from barpoint.server.app import create_app
from barpoint.server.settings import Settings
from barpoint.services.jobs import runner
from barpoint.services.times import wall_time
from barpoint.storage import job_files, jobs, reviews
from barpoint.storage.database import Database, DiskFullError, LockedError
from tests.fixtures.jobs import finished, job_in_state, job_of, match_of, until, upload
from tests.fixtures.seats import local_match

pytestmark = pytest.mark.usefixtures("one_moment_a_slice")

DAY = 24 * 60 * 60_000


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(runner, "POLL_SECONDS", 0.02)


def count(database, table, *conditions):
    with database.transaction(writing=False) as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(table).where(*conditions))


@contextlib.contextmanager
def writes_failing(monkeypatch, error):
    async def refuse(*_, **__):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", refuse)
        yield


def test_a_review_does_not_wait_for_another_players_queue(
    api, another_browser, evaluator, monkeypatch, database
):
    monkeypatch.setattr(runner, "SLICES_AT_ONCE", 2)  # so one review's at a time
    evaluator.hold()
    for number in range(5):
        upload(api, match_of(f"Ada {number}"))
    other = another_browser()
    path = upload(other)
    ended, save_summary = [], reviews.save_summary

    def note(connection, review_id, summary):
        ended.append(f"/api/reviews/{review_id}")
        save_summary(connection, review_id, summary)

    monkeypatch.setattr(reviews, "save_summary", note)
    evaluator.release()
    finished(other, path)
    assert ended.index(path) <= 1


def test_slices_that_never_end_hold_up_no_other_kind_of_job(api, another_browser, evaluator):
    players = [api, another_browser(), another_browser()]
    evaluator.hold()
    paths = [upload(player) for player in players]
    evaluator.wait_until_stopped(threads=2)
    assert upload(api, match_of("Eve")) != paths[0]
    states = [job_of(player, path)["state"] for player, path in zip(players, paths, strict=True)]
    assert sorted(states) == ["running", "running", "waiting"]


def test_the_computer_plays_on_while_a_review_is_stuck(api, evaluator):
    evaluator.hold()
    path = upload(api)
    evaluator.wait_until_stopped()
    evaluator.rank_plays = super(type(evaluator), evaluator).rank_plays
    with local_match(api, mode="computer") as page:
        for _ in range(4):
            page.until(lambda view: {"roll", "play"} & set(view["can"]))
            page.move_on()
    assert api.get(path).json()["findings"] is None


@pytest.mark.parametrize("killed", [False, True], ids=["stopped", "killed"])
def test_a_restart_resumes_unasked_and_repeats_one_slice(database, load_engine, evaluator, killed):
    def server():
        return TestClient(create_app(database, Settings(), load_engine=load_engine))

    with server() as first:
        finished(first, upload(first, match_of("Whole")))
        whole = len(evaluator.ranked)
        evaluator.hold(after=whole // 2)
        upload(first)
        evaluator.wait_until_stopped()
        judged, evaluator.error = count(database, reviews.verdicts), EngineError("Gone.")
        services = first.app.state.services
        first.portal.call(services.tasks.cancel)
        evaluator.release()
    assert count(database, reviews.verdicts) == judged
    assert count(database, jobs.jobs, jobs.in_state("running")) == 0
    if killed:
        with database.transaction() as connection:
            jobs.take(connection, jobs.next_up(connection, 0, ["review"]), wall_time(), DAY)

    evaluator.error, before = None, len(evaluator.ranked)
    with server():
        until(lambda: not count(database, reviews.reviews, reviews.reviews.c.summary.is_(None)))
    # One play is ranked at most three times: shallowly, deeply, and by the large judge.
    assert 0 <= len(evaluator.ranked) - before - (whole - whole // 2) < 3


def test_a_long_slice_keeps_its_lease(api, evaluator, database, monkeypatch):
    monkeypatch.setattr(runner, "LEASE_MS", 60)
    evaluator.hold()
    upload(api)
    evaluator.wait_until_stopped()
    later = wall_time() + 200
    until(lambda: count(database, jobs.jobs, jobs.in_state("running"), jobs.jobs.c.until > later))


def test_reading_starts_nothing_and_a_retry_goes_on(api, evaluator, database):
    evaluator.hold(after=3)
    path = upload(api)
    evaluator.wait_until_stopped()
    job = api.post(f"/api/jobs/{job_of(api, path)['id']}/cancel").json()
    assert (job["state"], job["may_retry"]) == ("cancelled", True)
    assert 0 < job["progress"] < 1
    judged = count(database, reviews.verdicts)
    evaluator.release()

    # By the end of another review, the slice in hand has ended, and reads have had their chance.
    api.get("/api/reviews"), api.get(path)
    other = upload(api, match_of("Eve"))
    finished(api, other), api.delete(other)
    assert (job_of(api, path), count(database, reviews.verdicts)) == (job, judged)

    assert api.post(f"/api/jobs/{job['id']}/retry").json()["progress"] >= job["progress"]
    assert finished(api, path)["listing"]["job"] is None


def test_a_job_is_private(api, another_browser, evaluator):
    evaluator.hold()
    path, other = f"/api/jobs/{job_of(api, upload(api))['id']}", another_browser()
    for action in "cancel", "retry":
        before = api.get(path).json()["may_retry"]
        assert other.get(path).status_code == other.post(f"{path}/{action}").status_code == 404
        assert api.get(path).json()["may_retry"] == before
        assert api.post(f"{path}/{action}").json()["may_retry"] != before


def test_a_full_disk_fails_the_job_in_hand_with_the_cause(api, evaluator, monkeypatch):
    evaluator.hold(after=3)
    path, behind = upload(api), upload(api, match_of("Eve"))
    evaluator.wait_until_stopped()
    with writes_failing(monkeypatch, DiskFullError("database or disk is full")):
        evaluator.release()
        failed = job_in_state(api, job_of(api, path), "failed")
        assert "disk" in failed["failure"]["message"]
        assert failed["may_retry"]
        waiting = job_of(api, behind)
        assert (waiting["state"], waiting["failure"]) == ("waiting", failed["failure"])
        assert api.post(f"/api/jobs/{failed['id']}/retry").status_code >= 500
    finished(api, behind)
    assert job_of(api, path) == failed
    api.post(f"/api/jobs/{failed['id']}/retry")
    finished(api, path)


def test_a_disk_that_is_full_between_slices_fails_the_next(api, evaluator, monkeypatch):
    def refuse(*_):
        raise DiskFullError("database or disk is full")

    evaluator.hold()
    path = upload(api)
    evaluator.wait_until_stopped()
    monkeypatch.setattr(jobs, "take", refuse)
    evaluator.release()
    assert "disk" in job_in_state(api, job_of(api, path), "failed")["failure"]["message"]


def test_a_locked_database_only_delays_a_job(api, evaluator, monkeypatch):
    monkeypatch.setattr(runner, "LEASE_MS", DAY)
    evaluator.hold(after=3)
    path = upload(api)
    evaluator.wait_until_stopped()
    with writes_failing(monkeypatch, LockedError("database is locked")):
        evaluator.release()
        until(lambda: not api.app.state.services.jobs.runner._in_hand)
        assert job_of(api, path)["failure"] is None
    finished(api, path)


def test_a_fault_fails_only_its_job_and_tells_no_secrets(api, evaluator, capsys):
    evaluator.error = ZeroDivisionError("a secret")
    path = upload(api)
    failed = job_in_state(api, job_of(api, path), "failed")
    assert "secret" not in failed["failure"]["message"]
    assert "a secret" in capsys.readouterr().err
    evaluator.error = None
    assert upload(api) == path  # which tries it again
    finished(api, path)


def without_an_engine(_):
    raise EngineError("The network is missing.")


@pytest.mark.parametrize("load_engine", [without_an_engine])
def test_files_are_read_with_no_engine_and_the_review_says_why_it_failed(api):
    failed = job_in_state(api, job_of(api, upload(api)), "failed")
    assert failed["failure"] == {
        "code": "engine_failed",
        "message": "The engine cannot start: The network is missing.",
        "translated": None,
    }


def test_what_has_ended_is_tidied_away(database_url, database, api, evaluator):
    finished(api, upload(api))
    refused = api.post("/api/uploads", content=b"no match").json()
    job_in_state(api, refused, "failed")
    evaluator.error = EngineError("No.")
    job_in_state(api, job_of(api, upload(api, match_of("Eve"))), "failed")

    def left_after(days):
        asyncio.run(runner.tidy(database, wall_time() + days * DAY))
        return count(database, jobs.jobs), count(database, job_files.pieces)

    assert left_after(6) == (5, 1)
    assert left_after(8) == (1, 0), "a review's job stays, to say why it is unfinished"
