"""Many files at once, the pages of the list, and a review that has failed."""

import contextlib
import sqlite3

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, check_accessibility, click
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


def test_a_failed_review_shows_its_cause_and_is_retried(start_server, new_page):
    server = start_server(fake=True)
    page = new_page(url=server.url)
    page.goto("/review")
    choose(page, ["Ada"])
    expect(page.locator(".review-player")).to_have_count(2)
    file = server.database.removeprefix("sqlite:///")
    with contextlib.closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE reviews SET summary = NULL")
        database.execute(
            "UPDATE jobs SET state = 'failed', progress = 0.5, failure = 'storage_failed',"
            " reason = 'The disk is full.' WHERE kind = 'review'"
        )

    page.goto("/review")
    page.locator(".review-entry", has_text="Failed").click()
    expect(page.get_by_role("alert")).to_contain_text("stopped at 50%. The disk is full.")
    check_accessibility(page)
    click(page, "Try again")
    expect(page.locator(".review-player")).to_have_count(2)
