import re

from playwright.sync_api import expect

from tests.analysis.examples import BLUNDERS
from tests.browser.helpers import (
    MATCH_RULES,
    PHONE,
    action,
    button,
    check_accessibility,
    checkers,
    click,
    dismiss,
    drag,
    open_match,
    press,
    set_up,
    tap,
)

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{dice}:0:0:0:0:10"
# A race lead that is a clear double and a clear pass.
FAR_AHEAD = "XGID=---CDDD---------b--ddcb---:0:0:1:00:0:0:0:0:10"


def teach(page):
    """Returns what the server advised."""
    with page.expect_response("**/teach") as reply:
        button(page, "Teach me").tap()
    return reply.value.json()


def numbers(candidate, equity):
    name = re.compile(f"^{re.escape(candidate['name'])}")
    # The page rounds a half up, and Python to the even.
    chances = {kind: chance + 1e-9 for kind, chance in candidate["chances"].items()}
    win = "{win:.1%}".format_map(chances)
    gammons = "{win_gammon:.0%}/{lose_gammon:.0%}".format_map(chances)
    return [name, win, gammons, equity]


def helped(page, match):
    return page.evaluate(f"fetch('/api/matches/{match}').then(r => r.json())")["helped"]


def test_teach_me_on_a_phone(new_page):
    page = new_page(PHONE)
    match = set_up(page, OPENING.format(dice="31"), "computer")
    tap(page, 13)
    advice = teach(page)

    coach = page.get_by_role("region", name="Best: 8/5 6/5")
    expect(coach.get_by_role("listitem").first).to_contain_text("It is still the opening")
    first = coach.get_by_role("listitem").nth(1)
    expect(first).to_contain_text("8/5 6/5 makes your 5-point")
    expect(page.locator(".arrow.good")).to_have_count(2)
    expect(page.locator(".arrow.bad")).to_have_count(1)
    expect(button(page, "Play it")).to_be_in_viewport(ratio=1)
    board, panel = page.locator(".board").bounding_box(), coach.bounding_box()
    assert board["y"] + board["height"] <= panel["y"]

    expect(page.locator(".highlight")).to_have_count(0)
    first.tap()
    expect(page.locator(".highlight")).to_have_count(1)
    check_accessibility(page)

    first.get_by_role("link").first.tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    dismiss(page)

    button(page, "Numbers").tap()
    best, second, *_ = advice["candidates"]
    rows = coach.locator("tbody tr")
    expect(rows.nth(0).locator("> *")).to_have_text(numbers(best, f"{best['equity']:+.3f}"))
    expect(rows.nth(1).locator("> *")).to_have_text(numbers(second, f"(-{second['loss']:.3f})"))
    check_accessibility(page)

    # The board shows the start, so a tap plays from there, and every step is then shown.
    tap(page, 24)
    assert "Point 24: 1 white. Point 21: 1 white" in checkers(page)
    tap(page, 24)
    assert "Point 23: 1 white. Point 21: 1 white" in checkers(page)

    button(page, "Play it").tap()
    expect(page.locator(".arrow")).to_have_count(0)
    press(page, "confirm")
    expect(coach).to_have_count(0)
    assert len(helped(page, match)) == 1


def test_the_tutor_stops_a_blunder_on_a_phone(new_page):
    page = new_page(PHONE, settings={"tutor": True})
    set_up(page, OPENING.format(dice="31"), "computer")
    start, seq = checkers(page), page.locator(".play").get_attribute("data-seq")
    tutor = page.get_by_role("region", name="There is a much better play")

    def blunder():
        tap(page, 8, 8)
        with page.expect_response("**/check") as reply:
            action(page, "confirm").press("Enter")
        fault = reply.value.json()["advice"]["fault"]
        expect(tutor.locator(".reason")).to_have_text([fault["text"]])
        return fault

    rolls = blunder()["rolls"]
    assert rolls
    expect(page.locator(".arrow")).to_have_count(0)
    tutor.get_by_role("listitem").first.tap()
    expect(tutor.get_by_role("list", name="The rolls").locator("li")).to_have_count(len(rolls))
    check_accessibility(page)
    button(page, "Try again").tap()
    expect(tutor).to_have_count(0)
    assert checkers(page) == start

    blunder()
    button(page, "See the answer").tap()
    expect(page.get_by_role("region", name="Best: 8/5 6/5")).to_be_visible()
    expect(page.locator(".play")).to_have_attribute("data-seq", seq)
    button(page, "Play it").tap()
    press(page, "confirm")
    expect(page.locator(".play-move").first).to_have_text("8/5 6/5")


def test_the_tutor_watches_the_cube_and_lets_you_play_on(new_page):
    page = new_page(PHONE, settings={"tutor": True}, expected=["ERR_FAILED"])
    open_match(page, "device", position=FAR_AHEAD, rules=MATCH_RULES, length=None)
    action(page, "roll").press("Enter")
    expect(page.get_by_role("region", name="You should double first")).to_contain_text("you win")
    button(page, "Try again").tap()
    press(page, "ask-double")
    press(page, "double")

    button(page, "Teach me").tap()
    expect(page.get_by_role("region", name="Pass")).to_contain_text("They lead the race by")
    button(page, "Numbers").tap()
    expect(page.locator(".numbers .chosen")).to_have_text("Double, pass best-1.000")
    action(page, "take").press("Enter")
    expect(page.get_by_role("region", name="This take is a mistake")).to_be_visible()
    button(page, "Play on").tap()
    expect(page.locator(".play")).to_have_attribute("data-phase", "roll")

    open_match(page, "device", position=FAR_AHEAD)
    page.route("**/check", lambda route: route.abort())
    press(page, "roll")
    expect(page.get_by_text("The tutor could not check")).to_be_visible()


def test_a_newcomer_asks_why_not_sees_a_roll_and_is_told_of_the_match(new_page):
    page, equity = new_page(PHONE, settings={"plain": True}), re.compile(r"\d\.\d{3}")
    set_up(page, OPENING.format(dice="31"), "computer")
    teach(page)
    coach = page.locator(".coach")
    expect(coach).to_contain_text("Why not another play?")
    tap(page, 6, 6)
    expect(coach).to_contain_text("6/5 6/3 is much worse")
    expect(coach).not_to_contain_text(equity)
    expect(button(page, "Numbers")).to_have_count(0)

    shots = coach.locator(".reason", has=page.locator('a.new[href$="#shot"]')).first
    shots.locator(".reason-show").tap()
    shots.locator(".reason-rolls button").first.tap()
    after = [re.compile("^After 8/5 6/5, the best"), re.compile("^After 6/5 6/3")]
    expect(page.locator("dialog figcaption")).to_have_text(after)
    check_accessibility(page)
    dismiss(page)
    game = page.url
    shots.get_by_role("link", name="Lesson:").tap()
    expect(page).to_have_url(re.compile("/learn/shots"))
    page.locator(".stage-bar a").tap()
    expect(page).to_have_url(game)

    review = page.request.post("/api/reviews", data=BLUNDERS).json()["id"]
    page.goto(f"/review/{review}")
    page.get_by_role("link", name="6/5 6/3").click()
    click(page, "Why not this?")
    expect(button(page, "Back to the review")).to_be_visible()
    drag(page, 24, 23)
    drag(page, 24, 21)
    expect(page.locator(".why-not")).to_contain_text("24/23 24/21 is ")
    expect(page.locator(".review-turn .reasons")).not_to_contain_text(equity)

    page.get_by_role("link", name="Summary").click()
    page.get_by_role("radio", name="Ada <b>").check()
    expect(page.locator(".review-debrief")).to_contain_text("One habit to work on")
    click(page, "Practise this habit")
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".reason").first).to_be_visible()
    expect(page.locator(".stage-panel")).not_to_contain_text(equity)
