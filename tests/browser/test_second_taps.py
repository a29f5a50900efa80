"""A second tap does nothing, and a quick player is not held up."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.analysis.examples import BLUNDERS
from tests.browser.helpers import PATIENCE_MS, PHONE, action, centre, click, set_up, tap
from tests.fixtures.events import Club, organiser_on
from tests.fixtures.seats import MATCH_RULES, browser_of, online_match, start

GAPS_MS = [100, 200, 300, 400, 500, 600]
START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"
# After White's play the computer, far ahead in the race, doubles.
FAR_BEHIND = "XGID=---BCDD--B---------dddc---:0:0:1:21:0:0:0:0:10"
TABLE = ".play-actions, .play-board"


@pytest.fixture
def open_phone(new_page):
    def open_page(**settings):
        page = new_page(PHONE, settings={"ignoreStrayTaps": True} | settings)
        page.emulate_media(reduced_motion="reduce")
        script = Path(__file__).with_name("second_taps.js").read_text("utf-8")
        page.add_init_script(f"const PATIENCE_MS = {PATIENCE_MS};\n{script}")
        page.goto("/settings")
        return page

    return open_page


def in_match(within, *then, position=None, mode="device"):
    match = {"mode": mode, "level": 5, "position": position or START.format("00")}
    return {"match": match, "within": within, "then": then}


def at(address, within, *then):
    return {"address": address, "within": within, "then": then}


def harm_on(page, *screens):
    return [
        f"{name} after {screen['then']}, {harm}"
        for screen in screens
        for name, harms in page.evaluate("tapEachTwice", [screen, GAPS_MS]).items()
        for harm in harms
    ]


def test_every_button_of_a_match_is_tapped_twice(open_phone):
    doubled, offers = ["Double", "Double to 2"], ".play-offers"
    harm = harm_on(
        open_phone(),
        in_match(TABLE),
        in_match(TABLE, 8, 6, position=START.format(31)),
        in_match(".play-main", 9, 9, position=FAR_BEHIND, mode="computer") | {"answer": "Take"},
        in_match(offers, "Double"),
        in_match(offers, *doubled),
        in_match(f"{offers}, .play-outcome", *doubled, "Pass"),
        in_match(".play-header"),
        in_match("dialog", "Game menu"),
        in_match("dialog", "Game menu", "Resign this game"),
        in_match("dialog", "Game menu", "End the session"),
    )
    blunder = {"position": START.format(31)}
    harm += harm_on(
        open_phone(tutor=True),
        in_match(".coach footer", 6, 6, "Confirm", **blunder),
        in_match(".coach footer", 6, 6, "Confirm", "See the answer", **blunder),
    )
    assert not harm, "\n".join(harm)


def test_every_button_of_the_other_main_screens_is_tapped_twice(open_phone):
    page = open_phone()
    page.goto("/review")
    file = {"name": "match.mat", "mimeType": "text/plain", "buffer": BLUNDERS}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".review-player")).to_have_count(2)
    review = urlsplit(page.url).path
    page.goto("/practice")
    page.get_by_role("button", name="Ada <b>").wait_for()
    page.evaluate("now += 5000")
    click(page, "Ada <b>")
    expect(page.get_by_role("heading", name="2 puzzles to solve")).to_be_visible()
    page.request.post("/api/matches", data={"mode": "device"})

    page.evaluate("replies = {}")
    harm = harm_on(
        page,
        at("/progress", "main"),
        at("/review", "main"),
        at(review, "main"),
        at(review, ".review-tools", "Go through the mistakes"),
        at(review, "dialog", "Remove"),
        at("/account/new", "main"),
        at("/practice/puzzles", ".stage-actions"),
        at("/practice/puzzles", ".stage-actions", "Show the answer"),
        at("/learn/classic-openings", ".stage-actions", 8, 6),
        at("/analysis", ".stage-actions, .setup-boards"),
        at("/", "main"),
        at("/", "dialog", "Remove"),
    )
    assert not harm, "\n".join(harm)


def test_every_button_of_the_screens_for_meeting_others_is_tapped_twice(server, open_phone):
    page = open_phone()
    host = organiser_on(page, server, "Twice Tapper")
    with online_match(host, browser_of(server), length=3, rules=MATCH_RULES) as (white, black):
        match = f"/match/{white.id}"
        harm = harm_on(page, at(match, ".play-tools"), at(match, "dialog", "Game menu"))
        black.act("concede")
        harm += harm_on(page, at(match, ".play-offers"))
    club = Club.open(host, "knockout")
    club.add("Ada", "Bo")
    event = club.path.removeprefix("/api")

    page.evaluate("replies = {}")
    harm += harm_on(
        page,
        at("/online", "main"),
        at(f"/match/{start(host, 'online')}", "main"),
        at("/account", ".account-menu"),
        at("/account", "dialog", "Delete the account"),
        at(event, "main"),
        at(event, "dialog", "More"),
        at(event, "dialog", "Start the event"),
    )
    page.evaluate("replies = {}")
    harm += harm_on(page, at(event, ".event-pairings"))
    assert not harm, "\n".join(harm)


def test_a_quick_finger_never_waits_and_enter_twice_counts_once(server, open_phone):
    server.script_dice([(3, 1), (6, 5), (4, 2)])
    page = open_phone()
    # No time passes at all between these.
    page.get_by_role("radio", name="Walnut").focus()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("radio", name="Harbour")).to_be_checked()
    set_up(page, START.format("00"))
    page.touchscreen.tap(*centre(page, '.dice[role="button"]'))
    page.locator(".place[data-targets]").first.wait_for()
    tap(page, 24, 24)
    for _ in range(2):
        action(page, "undo").tap()
    tap(page, 8, 6)
    action(page, "confirm").tap()
    expect(page.locator(".play-move")).to_have_text(["8/5 6/5"])

    for name in "ask-double", "double":
        action(page, name).wait_for()
        page.evaluate("now += 1000")
        action(page, name).press("Enter")
    action(page, "take").wait_for()
    page.evaluate("now += 600")
    page.keyboard.press("Enter")
    page.evaluate("settle()")
    expect(page.locator(".play")).to_have_attribute("data-phase", "doubled")
    page.evaluate("now += 200")
    page.keyboard.press("Enter")
    expect(page.locator(".play")).to_have_attribute("data-phase", "roll")
