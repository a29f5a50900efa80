"""Setting up a position, reading the advice on it, and playing on."""

import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    check_accessibility,
    checkers,
    click,
    dismiss,
    drag,
    next_decision,
    tap,
)

OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
CLIPBOARD = "Position ID: 4HPwATDgc/ABMA\n  Match ID: cIkFAAAAAAAE\n" + "and so on\n" * 300


def test_a_position_set_up_by_touch_is_judged_shared_and_played_on(engine_server, new_page):
    page = new_page(PHONE, url=engine_server.url, reduced_motion="reduce")
    page.goto("/analysis")
    tap(page, 5)
    expect(page.get_by_text("All 15 are on the board")).to_be_visible()
    click(page, "Clear")
    click(page, "Analyse")
    expect(page.get_by_text("at least one checker")).to_be_visible()

    tap(page, 3, 6, 4)
    drag(page, 6, 2)
    page.get_by_role("radio", name="Black").check()
    tap(page, 24, 24, 20)
    page.get_by_role("radio", name="Remove").check()
    tap(page, 4, 20)
    page.get_by_label("Cube owner").select_option("White")
    set_up = checkers(page)
    click(page, "Clear")
    click(page, "Undo")
    page.reload()
    assert checkers(page) == set_up
    page.get_by_label("Match to").select_option("9")
    page.get_by_role("combobox", name="White", exact=True).select_option("1")
    check_accessibility(page)
    click(page, "Analyse")

    xgid = "XGID=--AA--------------------b-:1:1:1:00:1:0:0:9:10"
    expect(page.locator(".verdict")).to_contain_text("Double, take")
    expect(page.locator(".reasons")).to_contain_text("last roll")
    assert page.url.endswith(quote(xgid, safe=""))
    check_accessibility(page)
    position = checkers(page)
    page.go_back()
    expect(page.get_by_label("Match to")).to_have_value("9")
    assert checkers(page) == set_up
    page.go_forward()

    click(page, "Share this position")
    expect(page.get_by_role("textbox", name="XGID")).to_have_value(xgid)
    expect(page.get_by_role("textbox", name="Link")).to_have_value(page.url)
    click(page, "Copy: XGID")
    expect(page.get_by_text("Copied")).to_be_visible()
    dismiss(page)

    click(page, "Play on")
    click(page, "Start")
    assert next_decision(page)["may_double"]
    assert checkers(page) == position


def test_a_pasted_id_ranks_the_plays_and_a_line_can_be_followed(new_page):
    page = new_page(expected=["400"], reduced_motion="reduce")
    verdict = page.locator(".verdict")
    page.goto("/analysis")
    click(page, "Paste an ID")
    page.keyboard.type("<b>nonsense\n")
    expect(page.get_by_role("alert")).to_contain_text("'<b>nonsense' is not a position")
    page.get_by_role("textbox").fill(CLIPBOARD)
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("Best: 8/5 6/5")
    assert page.url.endswith(quote(OPENING_31, safe=""))
    check_accessibility(page)

    tap(page, 13, 24)
    expect(page.get_by_text(re.compile(r"24/23 13/10 is .+ \(-0\.\d+\)"))).to_be_visible()
    expect(page.locator(".reasons")).to_contain_text("your play")

    click(page, "Make this play and go on")
    expect(verdict).to_contain_text("No double")
    click(page, "Dice")
    click(page, "4-2")
    expect(verdict).to_contain_text("Best: 8/4 6/4")
    page.go_back()
    expect(verdict).to_contain_text("No double")
    page.go_back()
    expect(verdict).to_contain_text("Best: 8/5 6/5")


def test_a_late_answer_to_an_earlier_question_is_dropped(page):
    held = []
    page.route("**/explain", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/explain"):
        page.goto(f"/analysis?id={OPENING_31}")
    click(page, "Change the roll, now 3-1")
    click(page, "4-2")
    expect(page.locator(".verdict")).to_contain_text("Best: 8/4 6/4")

    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    page.evaluate("fetch('/healthz').then(reply => reply.text())")  # for the page to read it
    expect(page.locator(".verdict")).to_contain_text("Best: 8/4 6/4")


def test_the_expert_view_tabulates_a_pass_and_keeps_a_rollout_through_a_reload(
    engine_server, new_page
):
    page = new_page(PHONE, url=engine_server.url, reduced_motion="reduce")
    # White is off with 26 rolls of 36, and otherwise loses.
    page.goto("/analysis?id=XGID=--B---------------------a-:0:0:1:D:0:0:0:5:10")
    page.get_by_role("switch", name="Expert view").check()
    expect(page.locator(".verdict")).to_contain_text("Best: Take")

    click(page, "Score table")
    page.get_by_role("button", name="White needs 2, Black 3: ").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".score-detail")).to_contain_text("White needs 2, Black 2: Pass")
    check_accessibility(page)
    page.get_by_role("link", name="Open at this score").click()
    expect(page.locator(".verdict")).to_contain_text("Best: Pass")

    page.get_by_role("radio", name="Match chance").check()
    click(page, "Rollout")
    click(page, "Start")
    taken = page.get_by_role("row", name="Double, take")
    expect(taken).to_contain_text("72.22%±0.00%, 1,296 games")
    page.reload()
    expect(taken).to_contain_text("72.22%±0.00%, 1,296 games")

    click(page, "Dice map")
    expect(page.get_by_role("row", name="Mean")).to_contain_text("72.22%")
    expect(page.get_by_role("row", name="6-1").get_by_text("0.00%", exact=True)).to_be_visible()
