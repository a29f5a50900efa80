"""From files to a wrong pass at one score, and on to a note that a friend can read."""

from playwright.sync_api import expect

from tests.analysis.examples import BLUNDERS
from tests.browser.helpers import DESKTOP, PHONE, button, check_accessibility, click
from tests.study.test_search import SHORT

NOTE = "<b>An easy take</b>"


def test_a_wrong_pass_is_found_saved_and_shared(new_page):
    page, friend = new_page(PHONE), new_page(DESKTOP, expected=["400", "404"])
    page.goto("/review")
    files = [{"name": "m.mat", "mimeType": "text/plain", "buffer": m} for m in (BLUNDERS, SHORT)]
    page.locator("input[type=file]").set_input_files(files)
    expect(page.locator(".review-entry")).to_have_count(2)
    friend.goto("/study/search?away=99")
    expect(friend.get_by_role("alert")).to_contain_text("a filter or a page that does not exist")
    page.goto("/study")
    page.get_by_role("link", name="Search my decisions").click()
    click(page, "My names")
    page.get_by_role("checkbox", name="Ada <b>").check()
    page.keyboard.press("Escape")
    click(page, "Cancel")
    click(page, "Done")
    page.get_by_label("Decision").first.select_option(label="Wrong passes")
    expect(page.locator(".study-found h2")).to_have_text("2 decisions")
    page.get_by_label("Opponent needs").select_option(label="2 points")
    expect(page.locator(".study-position")).to_have_count(1)
    check_accessibility(page)

    page.get_by_role("link", name="Open in its match").click()
    expect(page.locator(".review-turn")).to_contain_text("Game 2")
    click(page, "Save")
    page.get_by_label("Note").fill(NOTE)
    page.locator("dialog [type=submit]").click()
    with page.expect_download() as picture:
        click(page, "PNG")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    click(page, "Share a link")
    friend.goto(page.locator(".shared-address input").input_value())
    expect(friend.locator(".study-note")).to_have_text(NOTE)
    expect(friend.locator(".study-verdict")).to_contain_text("Best Take")
    click(page, "Revoke the link")
    page.locator("dialog .danger").click()
    expect(page.locator("dialog")).to_have_count(0)
    friend.reload()
    expect(friend.locator("main")).to_contain_text("has been revoked")

    page.get_by_role("link", name="Summary").click()
    click(page, "Share a link")
    friend.goto(page.locator(".shared-address input").input_value())
    friend.locator(".review-costliest a").first.click()
    expect(friend.locator(".review-turn .reason").first).to_be_visible()
    expect(button(friend, "Roll out")).to_have_count(0)
