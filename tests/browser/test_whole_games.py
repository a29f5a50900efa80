"""Games played to the end through the page, by each means of input."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    DESKTOP,
    PHONE,
    PHONE_SIDEWAYS,
    action,
    check_accessibility,
    checkers,
    next_decision,
    play_game,
    play_until,
    press,
)


def stored_match(page):
    return page.request.get(page.url.replace("/match/", "/api/matches/")).json()


def assert_nothing_scrolls(page):
    width, height = page.viewport_size.values()
    for selector in [".board", ".play-main", ".play-seat.near", ".play-seat.far"]:
        box = page.locator(selector).bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= width, selector
        assert 0 <= box["y"] <= box["y"] + box["height"] <= height, selector
    assert page.evaluate("document.documentElement.scrollHeight") <= height


@pytest.mark.parametrize(
    ("screen", "how"),
    [(PHONE, "tap"), (PHONE_SIDEWAYS, "tap"), (DESKTOP, "drag"), (DESKTOP, "keyboard")],
    ids=["touch-upright", "touch-sideways", "drag", "keyboard"],
)
def test_a_single_game_against_the_computer(server, new_page, screen, how):
    server.script_dice([(3, 1)])
    page = new_page(screen)
    page.goto("/")
    start = page.get_by_role("button", name="Play the computer")
    start.press("Enter") if how == "keyboard" else start.click()
    next_decision(page)
    assert_nothing_scrolls(page)

    play_game(page, how)

    match = stored_match(page)
    winner = match["result"]["winner"]
    assert (match["result"]["ending"], match["score"][winner]) == ("played", 1)
    title = "You win the game" if winner == "white" else "Computer wins the game"
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    assert_nothing_scrolls(page)


def test_a_three_point_match_with_a_double_and_a_reload(server, page):
    server.script_dice([(3, 1)])
    page.goto("/new")
    page.get_by_role("radio", name="Tournament rules").check()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("button", name="Start").click()

    play_until(page, lambda now: now["may_double"])
    press(page, "ask-double")
    press(page, "double")
    expect(page.get_by_role("img", name="owned by Black")).to_be_visible()
    play_until(page, lambda now: now["source"])

    before = checkers(page)
    page.reload()
    next_decision(page)
    assert checkers(page) == before
    expect(page.locator(".play-moves")).to_contain_text("Doubles to")

    play_until(page, lambda now: now["phase"] == "finished")
    match = stored_match(page)
    assert match["score"][match["result"]["winner"]] >= 3
    assert match["results"][0]["cube"] >= 2
    expect(page.get_by_role("heading", name="the match")).to_be_visible()

    page.get_by_role("button", name="Game menu").click()
    page.get_by_role("button", name="Download the match").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=".json").click()
    assert len(json.loads(download.value.path().read_text())["games"]) == len(match["results"])
    page.keyboard.press("Escape")

    press(page, "rematch")
    expect(action(page, "roll")).to_have_text("Throw for the start")
    assert stored_match(page)["id"] != match["id"]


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

    play_game(page)
    (result,) = stored_match(page)["results"]
    assert (result["ending"], result["cube"]) == ("borne_off", 2)
    expect(page.locator(".play-sum")).to_contain_text(f"× 2 cube = {result['points']} points")
    press(page, "end_session")
    expect(page.get_by_role("heading", name="wins the session")).to_be_visible()
