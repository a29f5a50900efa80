"""Entering a play, and seeing the opponent's."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    action,
    button,
    centre,
    checkers,
    click,
    drag,
    next_decision,
    open_match,
    point,
    press,
    set_up,
    tap,
)

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:7:10"
BLOT_ON_THE_WAY = "XGID=-GG-----a--A-------eed----:0:0:1:31:0:0:0:0:10"


def moves(page):
    return page.locator(".play-moves")


def test_a_tap_plays_the_first_die_and_the_dice_can_be_swapped(new_page):
    page = new_page(PHONE)
    set_up(page, OPENING.format(31))
    start = checkers(page)
    expect(page.locator(point(8))).to_have_attribute("data-targets", "5 4 7")

    tap(page, 8)
    assert "Point 5: 1 white" in checkers(page)
    expect(page.locator(".die.used")).to_have_count(1)
    expect(action(page, "confirm")).to_have_count(0)
    press(page, "undo")
    assert checkers(page) == start

    page.get_by_role("button", name="Dice: 3, 1").tap()
    tap(page, 6, 8)
    press(page, "confirm")
    expect(moves(page)).to_contain_text("8/5 6/5")


def test_a_checker_can_be_picked_up_and_sent_with_both_dice(new_page):
    page = new_page(PHONE, settings={"tapMode": "select"})
    set_up(page, OPENING.format(65))
    tap(page, 24)
    expect(page.locator(".target-slot")).to_have_count(2)
    tap(page, 13)
    press(page, "confirm")
    expect(moves(page)).to_contain_text("24/13")


def test_a_finger_drags_or_holds_a_checker_and_confirms_on_the_dice(new_page):
    page = new_page(PHONE)
    set_up(page, OPENING.format(31))
    screen = page.context.new_cdp_session(page)
    now = time.time()

    def touch(kind, at_second, number=None):
        spots = [dict(zip("xy", centre(page, point(number)), strict=True))] if number else []
        event = {"type": kind, "touchPoints": spots, "timestamp": now + at_second}
        screen.send("Input.dispatchTouchEvent", event)

    touch("touchStart", 0, 6)
    touch("touchMove", 0.1, 5)
    expect(page.locator(".target-slot")).to_have_count(3)
    touch("touchEnd", 0.2)
    touch("touchStart", 1, 8)
    touch("touchEnd", 2)
    expect(page.locator(".ring.selected")).to_have_count(1)
    tap(page, 5)
    page.locator(".dice-confirm").tap()
    expect(moves(page)).to_contain_text("8/5 6/5")


def test_a_screen_readers_bare_click_moves_one_checker(page):
    set_up(page, OPENING.format(31))
    page.locator(point(8)).dispatch_event("click")
    assert "Point 8: 2 white. Point 6: 5 white. Point 5: 1 white" in checkers(page)


def test_two_routes_that_differ_by_a_hit_are_asked_about_and_undo_restores_the_blot(page):
    set_up(page, BLOT_ON_THE_WAY)
    start = checkers(page)
    drag(page, 11, 7)
    page.get_by_role("button", name="Hit on 8 on the way").click()
    assert "Bar: 1 black" in checkers(page)
    press(page, "undo")
    press(page, "undo")
    assert checkers(page) == start

    drag(page, 11, 7)
    page.get_by_role("button", name="By 10, without hitting").click()
    assert "Point 8: 1 black. Point 7: 1 white" in checkers(page)


def test_a_refused_move_says_why_and_changes_nothing(page):
    for position, attempts in {
        OPENING.format(55): [
            (24, 19, "That point is blocked"),
            (13, 9, "Your dice do not take that checker there"),
            (8, 13, "Checkers only move forwards"),
            (24, 14, "the stop on the way is blocked"),
            (6, 0, "Bring all your checkers home"),
        ],
        "XGID=------B-----f-----beb----A:0:0:1:52:0:0:0:0:10": [(6, 1, "enter from the bar first")],
        "XGID=-b-b--M--A-----b--cf---A--:0:0:1:53:0:0:0:0:10": [(9, 6, "You must play both dice")],
        "XGID=-N--b--------A-----edd----:0:0:1:63:0:0:0:0:10": [(13, 10, "must be the higher")],
    }.items():
        set_up(page, position)
        start = checkers(page)
        for source, target, why in attempts:
            drag(page, source, target)
            expect(page.locator(".board-notice")).to_contain_text(why)
            assert checkers(page) == start


def test_the_keyboard_reaches_any_play_and_both_turns_are_announced(server, page):
    server.script_dice([(6, 4), (2, 1)])
    set_up(page, OPENING.format("00"), "computer")
    focused = page.locator(".place:focus")
    page.keyboard.press("r")
    expect(focused).to_have_attribute("aria-label", "Point 24: 2 white. Can move to 18, 14, 20")

    for key in ["ArrowLeft", "4", "u", "Space"]:
        page.keyboard.press(key)
    expect(focused).to_have_attribute("aria-label", "Point 7: empty. Move here")
    for key in ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(action(page, "confirm")).to_be_focused()
    page.keyboard.press("Enter")

    announced = page.get_by_role("log")
    expect(announced).to_contain_text("You played 13 to 7, 7 to 3.")
    expect(announced).to_contain_text("Computer rolled 2 and 1.")
    expect(announced).to_contain_text("Computer played")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_opponents_play_is_acted_out_and_stays_marked(server, new_page, motion):
    server.script_dice([(1, 3)])
    page = new_page(settings={"speed": "fast", "sound": True}, reduced_motion=motion)
    open_match(page, level=5)
    page.evaluate(
        """() => {
            window.moved = [];
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...given) {
                if (this.dataset.seat) moved.push(this.dataset.seat);
                return animate.apply(this, given);
            };
        }"""
    )
    press(page, "roll")
    expect(moves(page)).to_contain_text("8/5 6/5")
    assert page.evaluate("moved") == ([] if motion == "reduce" else ["black-5-0", "black-5-1"])
    expect(page.locator(".trail-from")).to_have_count(2)
    expect(page.locator(".trail-to")).to_have_count(2)


def test_a_roll_with_no_legal_play_is_shown_and_passes_by_itself(page):
    page.clock.install()
    open_match(page, "device", position="XGID=-----N-------------bbbbbbA:0:0:1:00:0:0:0:0:10")
    action(page, "roll").wait_for()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    press(page, "roll")
    page.clock.run_for(1400)
    expect(page.locator(".board-notice")).to_have_text("No legal play")
    page.clock.resume()
    expect(page.locator(".play-status")).to_contain_text("White had no legal play.")


def test_the_options_roll_and_play_a_forced_move(server, new_page):
    server.script_dice([(5, 3)])
    page = new_page(settings={"autoRoll": True, "autoForced": True})
    open_match(page, "device", position="XGID=-b-b--M--A-----b--cf---A--:1:-1:1:00:0:0:0:0:10")
    expect(moves(page)).to_contain_text("23/20 9/4")
    # Black may double, so the dice wait.
    assert next_decision(page)["may_double"]


def test_a_race_finishes_by_itself_and_the_gammon_is_explained(new_page):
    page = new_page(settings={"autoRace": True})
    open_match(page, "device", position="XGID=-BB----------o------------:1:1:1:21:0:0:0:7:10")
    # White may double, and so must roll.
    press(page, "roll")
    outcome = page.get_by_role("region", name="Result")
    expect(outcome).to_contain_text("White wins the game")
    expect(outcome).to_contain_text("2 gammon × 2 cube = 4 points")


def test_on_one_device_the_page_asks_who_gives_up_and_lists_the_winner(page):
    open_match(page, "device", length=5, name="Ann", opponent_name="Bora")
    action(page, "roll").wait_for()
    click(page, "Game menu")
    click(page, "Concede the match")
    expect(button(page, "Concede the match")).to_be_disabled()
    page.get_by_text("Ann wins the whole match").click()
    click(page, "Concede the match")
    expect(page.get_by_text("Bora gave up.")).to_be_visible()
    page.goto("/")
    expect(page.locator(".home-matches")).to_contain_text("Ann won")


def test_a_resignation_is_an_offer_and_the_next_game_is_crawford(page):
    set_up(page, "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:3:10")
    for kind, answer in [("Single game", "refuse"), ("Gammon You lose 2 points", "accept")]:
        page.get_by_role("button", name="Game menu").click()
        page.get_by_role("button", name="Resign this game").click()
        page.get_by_role("radio", name=kind).check()
        page.get_by_role("button", name="Offer to resign").click()
        press(page, answer)
    expect(page.get_by_role("region", name="Result")).to_contain_text("Next is the Crawford game")
    press(page, "next_game")
    expect(page.locator(".play-header")).to_contain_text("Crawford game")
    expect(page.get_by_role("img", name="Cube at")).to_have_count(0)
