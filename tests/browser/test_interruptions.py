"""Nothing is lost or repeated by a double tap, a reload, a second tab or a lost connection."""

from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    action,
    button,
    checkers,
    click,
    dismiss,
    next_decision,
    press,
    set_up,
    tap,
)

THREE_ONE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
LOST = ["WebSocket connection"]


def plays(page):
    return page.locator(".play-move")


def test_enter_held_on_confirm_does_not_roll_for_the_other_player(page):
    set_up(page, THREE_ONE)
    tap(page, 8, 6)
    action(page, "confirm").focus()
    page.keyboard.down("Enter")
    expect(action(page, "roll")).to_be_focused()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    press(page, "ask-double")
    press(page, "double")


def test_a_double_tap_on_the_first_screen_starts_one_game(page):
    page.goto("/")
    page.get_by_role("button", name="Play the computer").evaluate("b => (b.click(), b.click())")
    next_decision(page)
    assert len(page.request.get("/api/matches?finished=false").json()["matches"]) == 1


def test_escape_and_back_close_only_what_is_on_top(page):
    page.goto("/settings")
    set_up(page, THREE_ONE)
    match, dialog, coach = page.url, page.get_by_role("dialog"), page.locator(".coach")
    click(page, "Teach me")
    coach.get_by_role("button", name="Numbers").click()
    for leave in page.go_back, lambda: page.keyboard.press("Escape"):
        click(page, "Game menu")
        click(page, "Settings")
        leave()
        expect(dialog).to_have_accessible_name("Game menu")
        leave()
        expect(dialog).to_have_count(0)
        expect(button(page, "Game menu")).to_be_focused()
        expect(coach).to_be_visible()
    # This dialog takes the menu's place, and so outlives the button that opened it.
    click(page, "Game menu")
    click(page, "Fair dice")
    expect(dialog).to_have_accessible_name("Fair dice")
    page.keyboard.press("Escape")
    expect(button(page, "Game menu")).to_be_focused()
    coach.get_by_role("button", name="Reasons").press("Escape")
    expect(coach).to_have_count(0)
    expect(button(page, "Teach me")).to_be_focused()

    # The dialogs have left no extra step in the history, either way.
    page.get_by_role("link", name="Back to the start").click()
    page.go_back()
    expect(page).to_have_url(match)
    click(page, "Game menu")
    dismiss(page)
    page.evaluate("history.back()")
    expect(page.get_by_role("heading", name="Settings", level=1)).to_be_visible()


def test_a_reload_keeps_the_steps_made_so_far(page):
    set_up(page, THREE_ONE)
    tap(page, 8)
    halfway = checkers(page)
    page.reload()
    action(page, "undo").wait_for()
    assert checkers(page) == halfway
    tap(page, 6)
    press(page, "confirm")
    expect(plays(page)).to_have_text(["8/5 6/5"])


def test_a_second_tab_follows_the_first_and_drops_its_own_steps(page):
    set_up(page, THREE_ONE)
    second = page.context.new_page()
    second.goto(page.url)
    next_decision(second)
    tap(second, 24, 24)
    assert "Point 23: 1 white. Point 21: 1 white" in checkers(second)
    page.bring_to_front()
    tap(page, 8, 6)
    press(page, "confirm")
    expect(plays(second)).to_have_text(["8/5 6/5"])
    assert checkers(second) == checkers(page)
    expect(action(second, "confirm")).to_have_count(0)


def test_a_play_confirmed_while_the_server_is_down_is_made_once(start_server, new_page):
    server = start_server(fake=True)
    page = new_page(PHONE, url=server.url, expected=LOST)
    set_up(page, THREE_ONE)
    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("Connection lost")

    tap(page, 8, 6)
    assert "Point 5: 2 white" in checkers(page)
    action(page, "confirm").tap()
    server.start()
    expect(plays(page)).to_have_text(["8/5 6/5"])
    expect(page.get_by_role("alert")).to_be_empty()
    assert next_decision(page)["may_double"]
