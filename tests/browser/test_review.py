"""Reviewing a match, from a file or from its last screen."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from barpoint import Play
from barpoint.formats import read_id
from tests.analysis.examples import BLUNDERS
from tests.browser.helpers import (
    DESKTOP,
    PHONE,
    check_accessibility,
    drag,
    next_decision,
    open_match,
    play_game,
)
from tests.fixtures.shared import SHARED, needs_shared


def upload(page, data, name="match.mat"):
    page.goto("/review")
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def next_mistake(page):
    shown = page.locator(".review-moves [aria-current]").element_handle()
    page.get_by_role("button", name="Next mistake").click()
    page.wait_for_function("turn => !(turn.isConnected && turn.ariaCurrent)", arg=shown)


@needs_shared
def test_a_real_file_is_reviewed_and_its_blunder_solved_as_a_puzzle(new_page):
    page = new_page(PHONE)
    upload(page, (SHARED / "matches/galaxy-03.txt").read_bytes())
    page.get_by_role("link", name="Every move").click()
    page.get_by_role("radio", name="bravo").check()
    turn = page.locator(".review-turn")
    while not ("Blunder" in turn.inner_text() and page.locator(".arrow.bad").count()):
        next_mistake(page)
    expect(turn.locator("h2")).to_contain_text("bravo")
    expect(turn.locator(".reasons")).to_contain_text("your play")
    best = turn.locator("dd").last.inner_text()
    link = turn.get_by_role("link", name="Analyse").get_attribute("href")
    game = read_id(unquote(link.partition("id=")[2]))

    page.get_by_role("link", name="Summary").click()
    bravo = page.locator(".review-player", has_text="bravo")
    bravo.get_by_role("link", name="Practise these blunders").click()
    onward = page.get_by_role("link", name="Start")
    while True:
        with page.expect_response("**/puzzles/next") as puzzle:
            onward.click()
        if read_id(puzzle.value.json()["game"]["xgid"]) == game:
            break
        page.get_by_role("button", name="Show the answer").click()
        onward = page.get_by_role("button", name="Next puzzle")
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
    for step in Play.parse(best, game.position, game.dice).steps:
        drag(page, step.source, step.target)
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text(f"Right: {best}")).to_be_visible()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_review_from_start_to_removal(new_page, screen):
    page = new_page(screen)
    upload(page, BLUNDERS)
    expect(page.locator(".review-player").first).to_contain_text("2 blunders")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada <b> – Bo [red]")
    check_accessibility(page)

    page.get_by_role("link", name="6/5 6/3").click()
    turn = page.locator(".review-turn")
    expect(turn.locator(".reasons")).to_contain_text("your play")
    expect(page.locator(".arrow.bad")).to_have_count(2)
    expect(page.locator(".arrow.good")).to_have_count(2)
    turn.get_by_role("button", name="Show on the board").first.click()
    expect(page.locator(".highlight").first).to_be_visible()
    held = []
    page.route("**/api/jobs/*", lambda route: held.append(route))
    turn.get_by_role("button", name="Search deeper").click()
    # A quick search may have ended before the page can follow it.
    ended = turn.locator("summary", has_text="3-ply")
    expect(turn.locator(".review-looking").or_(ended).first).to_be_visible()
    for key in "ArrowRight", "ArrowLeft":  # it ends after a step away and back
        with page.expect_response("**/turns/*/*"):
            page.keyboard.press(key)
    page.unroute("**/api/jobs/*")
    expect(turn.locator("summary")).to_contain_text("3-ply")
    check_accessibility(page)

    page.keyboard.press("ArrowLeft")
    expect(turn.locator("h2")).not_to_contain_text("Blunder")
    page.locator(".review-moves").get_by_role("button", name="Pass").click()
    page.reload()
    expect(turn.locator("dd")).to_have_text(["Pass", "Take"])
    page.get_by_role("button", name="Back to the summary").click()

    page.goto("/review")
    expect(page.locator(".review-entry")).to_have_count(1)
    expect(page.locator(".review-entry")).to_contain_text("Match to 7 · 1–0")
    check_accessibility(page)
    if screen is PHONE:
        upload(page, BLUNDERS)
        expect(page.get_by_text("already in your list")).to_be_visible()
        expect(page.locator(".review-player")).to_have_count(2)
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove the review", exact=True).click()
    expect(page.get_by_text("No reviews yet")).to_be_visible()


def test_a_finished_match_is_one_tap_from_its_review_and_rolls_out(engine_server, new_page):
    page = new_page(url=engine_server.url)
    open_match(page, position="XGID=-B---A------------------b-:0:0:1:31:0:0:0:1:10")
    next_decision(page)
    play_game(page)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".review-player", has_text="You")).to_have_count(1)
    page.get_by_role("link", name="Every move").click()
    page.get_by_role("button", name="Roll out").click()
    expect(page.locator(".review-turn summary")).to_contain_text("rolled out")


def test_files_dropped_on_any_page_are_reviewed_or_refused_in_turkish(new_page):
    page = new_page(settings={"language": "tr"})
    page.goto("/settings")
    page.wait_for_selector("h1")
    page.evaluate(
        """texts => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of texts) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [["bad.mat", BLUNDERS.decode().replace("8/4", "9/4")], ["good.mat", BLUNDERS.decode()]],
    )
    expect(page.get_by_role("alert")).to_contain_text("bad.mat")
    expect(page.get_by_role("alert")).to_contain_text("Satır 7: 9/4 6/4, 42 ile oynanamaz")
    page.locator(".review-entry").click()
    page.get_by_role("link", name="6/5 6/3").click()
    expect(page.locator(".review-turn h2")).to_contain_text("Büyük hata")
    expect(page.locator(".reasons")).to_contain_text("sizin hamleniz")


def test_what_ends_late_pulls_nobody_away_and_a_failed_refresh_keeps_the_list(new_page):
    page, held = new_page(expected=["500"]), []

    def leave_until_it_ends(request, start):
        page.route(
            request, lambda r: held.append(r) if r.request.method == "POST" else r.fallback()
        )
        with page.expect_request(lambda sent: sent.method == "POST"):
            start()
        page.locator("header a[href='/']").first.click()
        expect(page.locator(".review-drop, .loading")).to_have_count(0)
        with page.expect_response(lambda reply: reply.request.method == "POST") as ended:
            held.pop().continue_()
        ended.value.finished()
        page.evaluate("fetch('/healthz')")
        assert page.evaluate("location.pathname") == "/"

    leave_until_it_ends("**/api/reviews", lambda: upload(page, BLUNDERS))
    page.goto("/review")
    page.locator(".review-entry").click()
    practise = page.get_by_role("link", name="Practise these blunders").first
    leave_until_it_ends("**/puzzles", practise.click)

    page.goto("/review")
    expect(page.locator(".review-entry")).to_have_count(1)
    failure = {"code": "busy", "message": "Not now."}
    page.route("**/api/reviews?*", lambda route: route.fulfill(status=500, json=failure))
    page.route("**/api/reviews/*", lambda route: route.fulfill(status=204))
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove the review", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Not now.")
    expect(page.locator(".review-entry")).to_have_count(1)
