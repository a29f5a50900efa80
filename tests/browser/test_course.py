"""The course and the rules reference, as a beginner meets them on a phone."""

import re

from playwright.sync_api import expect

from barpoint.course import load_course
from tests.browser.helpers import (
    PATIENCE_MS,
    PHONE,
    PHONE_SIDEWAYS,
    check_accessibility,
    checkers,
    click,
    drag,
    point,
    set_up,
    tap,
)

COURSE = load_course()
CUBE_BUTTONS = {"double": "Double", "no_double": "Just roll", "take": "Take", "pass": "Pass"}


def plain(text):
    """As the page shows the course's markup."""
    text = re.sub(r"\[([^\]]+)\]\([\w-]+\)", r"\1", text.en)
    return re.sub(r"`([^`]+)`|\*+([^*]+)\*+", lambda found: found[1] or found[2], text)


def solution(step):
    """What the step asks, the gestures that solve it, and what it should then say."""
    drags, buttons, praise = [], [], getattr(step, "done", None)
    match step.task:
        case "tap":
            drags = [(at, at) for at in (step.answers if step.every else step.answers[:1])]
        case "place":
            drags = [(at, at) for at, count in step.put.items() for _ in range(count)]
        case "play":
            drags = [(move.source, move.target) for move in step.right_plays[-1].steps]
            buttons = ["Confirm"]
        case "cube":
            buttons = [CUBE_BUTTONS[step.answer]]
        case "choice":
            right = next(option for option in step.option if option.right)
            buttons, praise = [right.label.en], right.say
    return {"ask": plain(step.ask), "drags": drags, "buttons": buttons, "praise": plain(praise)}


# Inside the page, since a hundred steps through Playwright cost several times as much.
# The other tests here use real input.
TAKE_LESSON = """async ([steps, patience]) => {
    const until = async (selector, text, isWhole = true) => {
        const fits = ({textContent: all}) => isWhole ? all.trim() === text : all.includes(text);
        for (const deadline = performance.now() + patience; performance.now() < deadline; ) {
            const found = [...document.querySelectorAll(selector)].find(fits);
            if (found) return found;
            await new Promise(go => setTimeout(go, 10));
        }
        throw new Error(`No ${selector} says "${text}" in: ${document.body.innerText}`);
    };
    const pointer = async (type, point) => {
        const place = document.querySelector(`.place[data-point="${point}"]`);
        const {x, y, width, height} = place.getBoundingClientRect();
        const at = {clientX: x + width / 2, clientY: y + height / 2};
        const mouse = {pointerId: 1, pointerType: "mouse", isPrimary: true, bubbles: true};
        place.dispatchEvent(new PointerEvent(type, {...at, ...mouse}));
        await new Promise(go => setTimeout(go));
    };
    for (const {ask, drags, buttons, praise} of steps) {
        await until(".stage-panel:not(:has(.feedback)) .lesson-ask", ask, false);
        for (const [source, target] of drags) {
            await pointer("pointerdown", source);
            await pointer("pointermove", target);
            await pointer("pointerup", target);
        }
        for (const name of buttons) (await until(".stage-actions button:enabled", name)).click();
        await until(".feedback.right", praise);
        (await until(".onward button", "Continue")).click();
    }
}"""


def test_a_beginner_completes_the_course_and_starts_a_game(new_page):
    page = new_page(PHONE, reduced_motion="reduce")
    page.goto("/learn")
    page.get_by_role("link", name="Start the first lesson").click()
    for number, lesson in enumerate(COURSE.lessons.values()):
        if number:
            page.get_by_text(f"Next: {lesson.title.en}").dispatch_event("click")
        page.evaluate(TAKE_LESSON, [[solution(step) for step in lesson.steps], PATIENCE_MS])
    expect(page.get_by_text("You have finished the course")).to_be_visible()
    check_accessibility(page)

    page.get_by_role("link", name="All lessons").click()
    page.reload()
    expect(page.locator(".course-lessons .done")).to_have_count(len(COURSE.lessons))
    check_accessibility(page)
    click(page, "Play the computer")
    expect(page).to_have_url(re.compile("/match/"))


def test_each_kind_of_wrong_try_gets_its_own_answer(new_page):
    page = new_page(PHONE, reduced_motion="reduce")
    feedback = page.locator(".feedback.wrong")

    page.goto("/learn/board")
    tap(page, 13)
    expect(feedback).to_contain_text("That is the 13-point.")
    check_accessibility(page)

    page.goto("/learn/both-dice")
    drag(page, 9, 7)
    expect(page.locator(".board-notice")).to_contain_text("both dice")

    page.goto("/learn/mistakes")
    drag(page, 13, 6)
    click(page, "Confirm")
    expect(feedback).to_contain_text("six checkers on one point")

    page.goto("/learn/classic-openings")
    tap(page, 13, 24)
    click(page, "Confirm")
    expect(feedback).to_contain_text(re.compile("You played 24/23 13/10.*5-point"))
    check_accessibility(page)
    click(page, "Show me")
    expect(page.locator(".arrow")).to_have_count(2)
    tap(page, 8, 6)
    click(page, "Confirm")
    expect(page.locator(".feedback.right")).to_contain_text("makes your 5-point")

    page.goto("/learn/one-in-four")
    click(page, "6")
    expect(feedback).to_contain_text("don't forget the game you won")


def test_a_lesson_in_turkish_by_keyboard_resumes_after_a_reload(new_page):
    page = new_page(PHONE_SIDEWAYS, locale="tr", reduced_motion="reduce")
    first, second, _ = COURSE.lessons["moving"].steps
    page.goto("/learn/moving")
    expect(page.locator(".lesson-ask")).to_have_text(first.ask["tr"])
    for source in 8, 6:
        page.locator(point(source)).press("Enter")
    with page.expect_response("**/progress"):
        page.get_by_role("button", name="Onayla").press("Enter")
    expect(page.get_by_role("button", name="Devam")).to_be_focused()
    check_accessibility(page)
    page.reload()
    expect(page.locator(".lesson-ask")).to_have_text(second.ask["tr"])


def test_the_reference_opens_over_a_game_and_leaves_it_as_it_was(new_page):
    page = new_page(PHONE, reduced_motion="reduce")
    set_up(page, "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    tap(page, 8)
    begun = checkers(page)
    click(page, "Game menu")
    click(page, "Rules and glossary")
    reference = page.get_by_role("dialog", name="Rules and glossary")
    expect(reference.get_by_role("heading", name="Glossary", exact=True)).to_be_attached()
    check_accessibility(page)

    reference.get_by_role("searchbox").fill("RESIGN")
    expect(reference.get_by_text("Your opponent may refuse")).to_be_visible()
    expect(reference.locator("dt")).to_have_count(0)
    reference.get_by_role("searchbox").fill("")
    reference.get_by_role("link", name="blot").first.click()
    expect(reference.locator(".wanted dt")).to_have_text("Blot")
    expect(reference.locator(".wanted")).to_be_in_viewport()
    reference.get_by_role("button", name="Close").click()
    assert checkers(page) == begun


def test_a_term_can_be_linked_to_and_leads_to_its_lesson(page):
    page.goto("/reference#anchor")
    expect(page.locator(".wanted")).to_be_in_viewport()
    check_accessibility(page)
    page.get_by_role("link", name="Lesson: Anchor").click()
    page.get_by_role("link", name="anchor", exact=True).click()
    expect(page.get_by_role("dialog", name="Anchor")).to_contain_text("opponent's home board")
