"""Games played to the end through the page, by each means of input."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    DESKTOP,
    PHONE,
    PHONE_SIDEWAYS,
    action,
    check_accessibility,
    checkers,
    click,
    dismiss,
    next_decision,
    play_game,
    play_until,
    press,
    set_up,
)

# White's 3-3 must enter with a hit.
ONE_TO_BRING_ROUND = "XGID=-BB-------------------abbA:0:0:1:33:0:0:0:1:10"


def stored_match(page):
    return page.request.get(page.url.replace("/match/", "/api/matches/")).json()


def assert_nothing_scrolls(page):
    width, height = page.viewport_size.values()
    for selector in [".board", ".play-main", ".play-seat.near", ".play-seat.far"]:
        box = page.locator(selector).bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= width, selector
        assert 0 <= box["y"] <= box["y"] + box["height"] <= height, selector
    assert page.evaluate("document.documentElement.scrollHeight") <= height


def finish_and_check(page, how):
    assert_nothing_scrolls(page)
    play_game(page, how)
    match = stored_match(page)
    assert match["result"]["ending"] == "played"
    title = "You win the game" if match["result"]["winner"] == "white" else "Computer wins the game"
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    assert_nothing_scrolls(page)
    return match


def test_a_single_game_against_the_computer_from_the_first_screen(server, new_page):
    server.script_dice([(3, 1)])
    page = new_page(PHONE)
    page.goto("/")
    page.get_by_role("button", name="Play the computer").tap()
    next_decision(page)
    match = finish_and_check(page, "tap")
    assert match["score"][match["result"]["winner"]] == 1


@pytest.mark.parametrize(
    ("screen", "how"),
    [(PHONE_SIDEWAYS, "tap"), (DESKTOP, "drag"), (DESKTOP, "keyboard")],
    ids=["touch-sideways", "drag", "keyboard"],
)
def test_entering_hitting_and_bearing_off_by_other_means(server, new_page, screen, how):
    server.script_dice([(6, 5), (6, 6), (6, 5), (6, 6), (2, 1), (6, 5)])
    page = new_page(screen)
    set_up(page, ONE_TO_BRING_ROUND, "computer", level=5)
    if how == "keyboard":
        page.keyboard.press("s")  # any key, after which the focus follows the turn
        page.locator('.place[tabindex="0"]').focus()
    finish_and_check(page, how)
    expect(page.locator(".play-moves")).to_contain_text(re.compile(r"bar/22\*.*/off"))


def test_a_three_point_match_with_a_double_and_a_reload(server, page):
    server.script_dice([(3, 1), (6, 5), (4, 2)])
    page.goto("/new")
    page.get_by_role("radio", name="Tournament rules").check()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("button", name="Start").click()

    play_until(page, lambda now: now["may_double"])
    press(page, "ask-double")
    press(page, "double")
    expect(page.get_by_role("img", name="owned by Black")).to_be_visible()
    play_until(page, lambda now: now["source"])

    pips = stored_match(page)["game"]["pips"]
    assert pips["white"] != pips["black"]
    for side, count in pips.items():
        expect(page.locator(f'.play-seat[data-side="{side}"]')).to_contain_text(f"{count} pips")

    before = checkers(page)
    page.reload()
    next_decision(page)
    assert checkers(page) == before
    expect(page.locator(".play-moves")).to_contain_text("Doubles to")

    # The computer accepts a backgammon, which at this cube is the match.
    click(page, "Game menu")
    click(page, "Resign this game")
    page.get_by_role("radio", name="Backgammon").check()
    click(page, "Offer to resign")
    expect(page.get_by_role("heading", name="Computer wins the match")).to_be_visible()
    match = stored_match(page)
    assert [(game["cube"], game["points"]) for game in match["results"]] == [(2, 6)]
    expect(page.locator(".play-standing")).to_have_text("You0 – 6Computer")
    expect(page.locator(".play-score")).to_have_text(["6/3", "0/3"])

    page.get_by_role("button", name="Game menu").click()
    page.get_by_role("button", name="Download the match").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=".json").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == len(match["results"])
    dismiss(page)

    press(page, "rematch")
    expect(action(page, "roll")).to_have_text("Throw for the start")
    assert stored_match(page)["id"] != match["id"]
    page.get_by_role("link", name="Back to the start").click()
    expect(page.locator(f'a[href="/match/{match["id"]}"]')).to_contain_text(re.compile("0–6.*Lost"))


def test_two_people_with_a_cube_on_one_device(server, new_page):
    server.script_dice([(3, 1)])
    page = new_page(PHONE)
    page.goto("/")
    page.get_by_role("link", name="Play on this device").tap()
    page.get_by_label("White").fill("Ann")
    page.get_by_label("Black").fill("<b>Bora</b>")
    page.get_by_role("switch", name="Turn the board").check()
    page.get_by_role("radio", name="Unlimited session").check()
    page.get_by_role("button", name="Start").tap()
    near = page.locator(".play-seat.near.active")

    play_until(page, lambda now: now["may_double"])
    expect(near).to_contain_text("<b>Bora</b>")
    press(page, "ask-double")
    press(page, "double")
    expect(near).to_contain_text("Ann")
    expect(page.locator(".play-status")).to_have_text(
        "Ann: <b>Bora</b> doubles. Take to play for 2, or pass and lose 1 point."
    )
    check_accessibility(page)
    press(page, "take")
    expect(page.get_by_role("img", name="Cube at 2, owned by White")).to_be_visible()

    play_until(page, lambda now: now["may_double"])
    expect(near).to_contain_text("Ann")
    press(page, "ask-double")
    press(page, "double")
    press(page, "drop")
    (result,) = stored_match(page)["results"]
    assert (result["ending"], result["points"]) == ("dropped", 2)
    expect(page.get_by_role("heading", name="Ann wins the game")).to_be_visible()
    expect(page.locator(".play-sum")).to_contain_text("2 points")
    press(page, "end_session")
    expect(page.get_by_role("heading", name="Ann wins the session")).to_be_visible()
