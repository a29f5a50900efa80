"""Files that a request waits for, and batches of them."""

import asyncio
import io
import random
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from barpoint.services import uploads
from barpoint.services.jobs import files
from barpoint.services.jobs.kinds import upload as reading
from barpoint.services.jobs.workshop import WorkshopLostError
from barpoint.storage import job_files
from tests.analysis.examples import BLUNDERS
from tests.fixtures.jobs import finished, match_of, until, upload

POSITION = b"(;GM[6];PL[W]AE[a:y]AW[f]AB[x];PL[W]DI[21])"
BROKEN = BLUNDERS.replace(b"8/4", b"9/4")


def send(api, name, data=None):
    return api.post("/api/uploads", params={"name": name}, content=data or match_of(name))


def batch(api):
    return api.get("/api/uploads").json()


def settled(api):
    return until(lambda: not (now := batch(api))["waiting"] and now)


def listed(api):
    reviews = api.get("/api/reviews").json()["reviews"]
    return {review["players"][0]["name"]: review["job"] is None for review in reviews}


def test_a_position_file_gives_its_position(api):
    position = "XGID=------A-----------------a-:0:0:1:21:0:0:0:0:10"
    reply = api.post("/api/reviews", content=POSITION).json()
    assert (reply["id"], reply["position"]) == (None, position)


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (BROKEN, 400, "Line 7"),
        (b"", 400, "empty"),
        (b"hello", 400, "like '7 point match'"),
        (b"3 point match\nGame 1\na : 0  b : 0\n", 400, "nothing to review"),
        (BLUNDERS.replace(b"7 point", b"99 point"), 413, "64 points"),
    ],
    ids=["broken", "empty", "other", "unplayed", "long"],
)
def test_a_bad_file_is_refused_and_nothing_is_stored(api, data, status, cause):
    reply = api.post("/api/reviews", content=data)
    assert reply.status_code == status
    assert cause in reply.json()["message"]
    assert (listed(api), batch(api)["files"]) == ({}, 0)


def test_too_many_moves_are_refused_before_any_is_replayed(api, monkeypatch):
    monkeypatch.setattr(reading, "MOST_MOMENTS", 9)
    reply = api.post("/api/reviews", content=BROKEN)
    assert (reply.status_code, "more than 9" in reply.json()["message"]) == (413, True)
    monkeypatch.setattr(reading, "MOST_MOMENTS", 10)
    upload(api)


def test_the_number_of_reviews_is_limited(api, monkeypatch):
    monkeypatch.setattr(reading, "MOST_REVIEWS", 1)
    assert upload(api) == upload(api)
    assert api.post("/api/reviews", content=match_of("Eve")).status_code == 429
    assert list(listed(api)) == ["Ada <b>"]


def enlarged(data):
    comments = b"".join(b"; %x\n" % random.Random(n).getrandbits(4000) for n in range(1200))
    return data.replace(b"  2)", comments + b"  2)")


def stored_bytes(database):
    with database.transaction(writing=False) as connection:
        return sum(map(len, connection.scalars(sa.select(job_files.pieces.c.data))))


def test_a_large_file_is_read_without_being_stored(database_url, database, api):
    refused = api.post("/api/reviews", content=enlarged(BLUNDERS.replace(b"7 point", b"99 point")))
    assert (refused.status_code, "64 points" in refused.json()["message"]) == (413, True)
    finished(api, path := upload(api, enlarged(BLUNDERS)))
    assert stored_bytes(database) == 0
    assert upload(api) == path


def test_a_large_file_queues_behind_its_owners_other_one(database_url, database, api, monkeypatch):
    workshop, held = api.app.state.services.jobs.runner.workshop, threading.Barrier(2, timeout=60)
    data = enlarged(BLUNDERS)

    async def run(work, run=workshop.run):
        monkeypatch.setattr(workshop, "run", run)
        for _ in "arrived", "released":
            await asyncio.to_thread(held.wait)
        return await run(work)

    batch(api)  # for the cookie
    monkeypatch.setattr(workshop, "run", run)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(upload, api, data)
        held.wait()
        second = threads.submit(upload, api, data)
        until(lambda: stored_bytes(database) == len(data))
        assert not second.done()
        held.wait()
    assert first.result() == second.result() == upload(api)


def test_a_large_file_queues_if_its_process_is_lost(api, monkeypatch):
    workshop, losses = api.app.state.services.jobs.runner.workshop, [WorkshopLostError]

    async def run(work, run=workshop.run):
        if losses:
            raise losses.pop()
        return await run(work)

    monkeypatch.setattr(workshop, "run", run)
    assert upload(api, enlarged(BLUNDERS)) == upload(api)


def test_a_batch_queues_and_names_the_files_that_failed(database_url, api, evaluator):
    evaluator.hold()
    sent = {"A": None, "<bad>\0": BROKEN, "B": None, "spot": POSITION, "again": match_of("A")}
    assert {send(api, name, data).status_code for name, data in sent.items()} == {202}
    evaluator.wait_until_stopped()
    during = until(lambda: (now := batch(api))["waiting"] == 2 and now)
    assert [during[n] for n in ("files", "reviewed", "repeated", "failed")] == [5, 0, 1, 2]
    assert during["progress"] < 1 / 4
    bad, spot = during["failures"]
    assert (bad["name"], bad["may_retry"]) == ("<bad>\0", False)
    assert "Line 7" in bad["failure"]["message"]
    assert (spot["name"], spot["failure"]["code"]) == ("spot", "only_position")

    evaluator.release()
    assert settled(api) == during | {"waiting": 0, "reviewed": 2, "progress": 2 / 4}
    api.delete("/api/uploads")
    assert (batch(api)["files"], listed(api)) == (0, {"A": True, "B": True})


def archive(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        for name, contents in members.items():
            packed.writestr(name, contents or match_of(name))
    return data.getvalue()


def test_each_match_of_an_archive_is_queued(database_url, api, monkeypatch):
    monkeypatch.setattr(files, "MEMBERS_IN_A_SLICE", 2)
    inner = archive(X=None, Y=None)
    send(api, "club.zip", archive(A=None, notes=b"hello", B=None, bad=BROKEN, C=None, inner=inner))
    done = settled(api)
    assert (done["files"], listed(api)) == (5, {"A": True, "B": True, "C": True})
    assert {job["name"] for job in done["failures"]} == {"bad", "inner"}


def test_an_archive_that_finds_no_room_goes_on_when_retried(api, monkeypatch):
    monkeypatch.setattr(files, "MEMBERS_IN_A_SLICE", 2)
    monkeypatch.setattr(files, "MOST_FILES", 3)
    send(api, "club.zip", archive(A=None, B=None, C=None))
    assert (settled(api)["retryable"], listed(api)) == (1, {"A": True, "B": True})
    api.post("/api/uploads/retry")
    assert [settled(api)[count] for count in ("files", "reviewed")] == [3, 3]


def test_dismissing_a_batch_drops_no_review(database_url, api, evaluator):
    send(api, "Done"), send(api, "bad", BROKEN), settled(api)
    evaluator.hold()
    send(api, "Stopped")
    evaluator.wait_until_stopped()
    job = api.get("/api/reviews").json()["reviews"][0]["job"]
    api.post(f"/api/jobs/{job['id']}/cancel")
    evaluator.release()
    assert api.post("/api/uploads/dismiss").status_code == 204
    assert (batch(api)["files"], listed(api)) == (0, {"Done": True, "Stopped": False})
    api.post(f"/api/jobs/{job['id']}/retry")
    finished(api, f"/api/reviews/{job['review']}")
    assert batch(api)["files"] == 0


def test_cancelling_a_batch_drops_only_its_unfinished_reviews(
    database_url, api, another_browser, evaluator, monkeypatch
):
    monkeypatch.setattr(uploads, "_DROPPED_AT_ONCE", 1)
    send(api, "Done"), settled(api)
    evaluator.hold()
    other = another_browser()
    send(other, "Theirs")
    alone = upload(api, match_of("Alone"))
    for name in "Alone", "B", "C", "Wanted":
        send(api, name)
    until(lambda: len(listed(api)) == 5)
    wanted = upload(api, match_of("Wanted"))
    assert api.delete("/api/uploads").status_code == 204
    evaluator.release()
    finished(api, alone), finished(api, wanted)
    assert listed(api) == {"Done": True, "Alone": True, "Wanted": True}
    assert (batch(api)["files"], settled(other)["files"], listed(other)) == (0, 1, {"Theirs": True})


@pytest.mark.usefixtures("one_moment_a_slice")
def test_a_single_match_goes_ahead_of_its_owners_batch(api, evaluator):
    finished(api, upload(api, match_of("Measure")))
    evaluator.hold()
    send(api, "A"), send(api, "B")
    evaluator.wait_until_stopped()
    path = upload(api)
    # Enough for one whole review, and for the slice that was in hand.
    evaluator.hold(after=len(evaluator.ranked) + 3)
    finished(api, path)
    assert not listed(api)["A"]


def test_a_batch_is_retried_where_the_file_was_not_at_fault(api, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reading, "MOST_REVIEWS", 0)
        patch.setattr(uploads, "_FAILURES_LISTED", 1)
        send(api, "bad", BROKEN), send(api, "A")
        assert [job["may_retry"] for job in settled(api)["failures"]] == [True, False]
        assert (batch(api)["failed"], batch(api)["retryable"]) == (2, 1)
    api.post("/api/uploads/retry")
    assert batch(api)["failed"] == 1
    assert [job["name"] for job in settled(api)["failures"]] == ["bad"]
    assert listed(api) == {"A": True}


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 1), ("MOST_BYTES", 250)])
def test_what_waits_to_be_read_is_limited(api, another_browser, monkeypatch, limit, value):
    monkeypatch.setattr(files, limit, value)
    assert send(api, "bad", BROKEN).status_code == 202
    refused = send(api, "A")
    assert (refused.status_code, "can wait" in refused.json()["message"]) == (503, True)
    assert send(another_browser(), "A").status_code == 202
