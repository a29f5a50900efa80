"""Many files at once, the pages of the list, and jobs that stop or lose the server."""

import contextlib
import io
import json
import sqlite3
import zipfile

import pytest
from playwright.sync_api import expect

from barpoint.formats import read_match, write_match
from tests.browser.helpers import DESKTOP, PHONE, button, check_accessibility, click
from tests.fixtures.jobs import match_of


def choose(page, names):
    files = [{"name": name, "mimeType": "text/plain", "buffer": match_of(name)} for name in names]
    page.locator("input[type=file]").set_input_files(files)


def test_files_queue_can_be_cancelled_and_are_listed_in_pages(start_server, new_page):
    page = new_page(PHONE, url=start_server(fake=True).url)
    held = []
    page.route("**/api/uploads?name=Slow", lambda route: held.append(route))
    page.goto("/review")
    choose(page, [*(f"Ada {number}" for number in range(31)), "Slow", "Never"])
    batch, entries = page.locator(".review-batch"), page.locator(".review-entry")
    expect(batch).to_contain_text("2 files to go")
    expect(batch.get_by_role("progressbar")).to_have_js_property("value", 31 / 33)
    check_accessibility(page)

    click(page, "Cancel")
    click(page, "Cancel the rest")
    held[0].fulfill(status=202, json={})
    expect(batch).to_have_count(0)
    expect(entries).to_have_count(30)
    expect(entries.first).to_contain_text("Ada 30")
    page.get_by_role("link", name="Older").click()
    expect(entries).to_have_count(1)
    expect(entries).to_contain_text("Ada 0")


def undo_the_review(server, page, job):
    """Sets these columns of the job of the page's one review, which then has no summary."""
    (review,) = page.request.get("/api/reviews").json()["reviews"]
    file = server.database.removeprefix("sqlite:///")
    with contextlib.closing(sqlite3.connect(file, timeout=60)) as database, database:
        database.execute("UPDATE reviews SET summary = NULL WHERE id = :id", review)
        database.execute(f"UPDATE jobs SET {job} WHERE kind = 'review' AND subject = :id", review)


def test_a_failed_review_shows_its_cause_and_is_retried(server, page):
    page.goto("/review")
    choose(page, ["Ada"])
    expect(page.locator(".review-player")).to_have_count(2)
    failed = "state = 'failed', failure = 'storage_failed', reason = 'The disk is full.'"
    undo_the_review(server, page, f"{failed}, progress = 0.5")

    page.goto("/review")
    page.locator(".review-entry", has_text="Failed").click()
    expect(page.get_by_role("alert")).to_contain_text("stopped at 50%. The disk is full.")
    check_accessibility(page)
    click(page, "Try again")
    expect(page.locator(".review-player")).to_have_count(2)


def test_files_to_retry_stand_apart(server, new_page):
    page = new_page(PHONE)
    page.goto("/review")
    bad = [{"name": f"{n}.txt", "mimeType": "text/plain", "buffer": b"hello"} for n in range(5)]
    page.locator("input[type=file]").set_input_files(bad)
    expect(page.get_by_role("alert")).to_contain_text("5 files cannot be reviewed")
    choose(page, ["Ada", "Ada"])
    batch = page.locator(".review-batch")
    expect(batch.get_by_role("status")).to_have_text("Files reviewed: 1 of 6")
    expect(batch).to_contain_text("1 file holds a match that is already in your list")
    undo_the_review(server, page, "state = 'cancelled'")

    page.reload()
    stopped, refused = page.get_by_role("alert").first, page.get_by_role("alert").last
    expect(stopped).to_contain_text("Ada: CancelledTry again")
    expect(refused.get_by_role("listitem")).to_have_count(3)
    expect(refused).to_contain_text("2 more files")
    check_accessibility(page)
    click(page, "Try again")
    expect(batch.get_by_role("status")).to_have_text("Files reviewed: 1 of 6")
    click(page, "Dismiss")
    expect(batch).to_have_count(0)
    expect(page.locator(".review-entry")).to_have_count(1)


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_rollout_stays_in_view_and_its_review_outlasts_the_server(new_page, screen):
    page = new_page(screen, settings={"review.numbers": True}, expected=["ERR_FAILED"])
    page.goto("/review")
    choose(page, ["Ada"])
    page.get_by_role("link", name="6/5 6/3").click()
    job = {"id": "held", "kind": "rollout", "state": "running", "progress": 0.4, "failure": None}

    def with_a_rollout(route):
        look = {"method": "rollout", "at": [0, 5], "job": job}
        route.fulfill(json=route.fetch().json() | {"look": look})

    def cancel(route):
        job["state"] = "cancelled"
        route.fulfill(json=job)

    page.route("**/api/reviews/*", with_a_rollout)
    page.route("**/api/jobs/held", lambda route: route.fulfill(json=job))
    page.route("**/api/jobs/held/cancel", cancel)
    page.reload()
    expect(page.locator(".review-numbers")).to_be_visible()
    expect(button(page, "Cancel")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("progressbar")).to_be_in_viewport(ratio=1)

    page.route("**/api/jobs/**", lambda route: route.abort())
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.route("**/api/reviews/**", lambda route: route.abort())
    page.unroute("**/api/jobs/**")
    expect(page.get_by_role("alert")).to_have_count(0)
    click(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator(".arrow.bad")).to_have_count(2)
    page.unroute("**/api/reviews/**")
    expect(button(page, "Roll out")).to_be_enabled()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_archive_is_a_batch_and_comments_stay_text(new_page):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in "Ada", "Eve":
            match = json.loads(write_match(read_match(match_of(name)), "json"))
            match["games"][0]["comments"] = [
                {"action": at, "text": "<b>Hm</b>"} for at in (None, 5)
            ]
            archive.writestr(name, json.dumps(match))
    page = new_page(PHONE)
    page.goto("/review")
    file = {"name": "club.ZIP", "mimeType": "application/zip", "buffer": data.getvalue()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".review-batch [role=status]")).to_have_text("Files reviewed: 2 of 2")
    page.locator(".review-entry").first.click()
    expect(page.locator(".review-overview .review-comments p")).to_have_text("<b>Hm</b>")
    page.get_by_role("link", name="6/5 6/3").click()
    expect(page.locator(".review-turn .review-comments p")).to_have_text("<b>Hm</b>")
