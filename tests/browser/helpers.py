"""Playing through the page, as a person does."""

import dataclasses
import functools
import os

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from barpoint import Preset

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}

# Only a failing test waits this long. It allows for a busy machine, and for compiling the engine.
PATIENCE_MS = int(os.environ.get("BARPOINT_PATIENCE_SECONDS", "90")) * 1000

MATCH_RULES = dataclasses.asdict(Preset.MATCH.rules)


def open_match(page, mode="computer", **request):
    """Create a match for this page's browser and open it. Returns its id."""
    body = {"mode": mode, **request}
    match = page.request.post("/api/matches", data=body).json()
    assert "id" in match, match
    page.goto(f"/match/{match['id']}")
    return match["id"]


def set_up(page, position, mode="device", **request):
    """Open a match at a position, and wait until the board takes input. Returns its id."""
    match = open_match(page, mode, position=position, **request)
    next_decision(page)
    return match


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, name):
    button(page, name).click()


def dismiss(page):
    """Close the open dialog, and the one that led to it."""
    expect(page.locator("dialog").first).to_be_visible()
    for _ in range(1 + page.locator("dialog .dialog-back").count()):
        page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def centre(page, selector):
    return page.locator(selector).first.evaluate(
        """element => {
            element.scrollIntoView({block: "nearest"});
            const box = element.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
    )


def _finger(page):
    """Presses at x, y: by touch on a phone, and with the mouse elsewhere."""
    return page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click


def point(number):
    """The selector of a point, numbered from the side on turn: 25 is the bar and 0 the tray."""
    return f'.place[data-point="{number}"]'


def tap(page, *points):
    press_at = _finger(page)
    for number in points:
        press_at(*centre(page, point(number)))


def drag(page, source, target):
    page.mouse.move(*centre(page, point(source)))
    page.mouse.down()
    page.mouse.move(*centre(page, point(target)))
    page.mouse.up()


def action(page, name):
    """A play button that can be pressed: roll, confirm, undo, ask-double, double, take, drop..."""
    return page.locator(f'[data-action="{name}"][aria-disabled="false"]')


def press(page, name):
    """Press a play button, and wait until the match has moved on if it sends an action."""
    offer = action(page, name)
    offer.wait_for()
    seq = page.locator(".play").get_attribute("data-seq")
    offer.press("Enter")
    if name not in ("undo", "ask-double", "cancel", "rematch"):
        expect(page.locator(".play")).not_to_have_attribute("data-seq", seq)


def checkers(page):
    """The position on the board, in words."""
    return page.locator('.board g[aria-label*="Point"][role="img"]').get_attribute("aria-label")


_NEXT_DECISION = """([after, which, patience]) => new Promise((resolve, reject) => {
    const deadline = performance.now() + patience;
    const look = () => {
        if (performance.now() > deadline) return reject(new Error("The player has nothing to do."));
        const play = document.querySelector('.play[data-busy="false"]');
        const main = play?.querySelector('.play-main[aria-disabled="false"]');
        const source = [...(play?.querySelectorAll(".place[data-targets]") ?? [])]
            .sort((a, b) => b.dataset.point - a.dataset.point)
            .at(which);
        if (!play || play.dataset.seq === after || !(main || source)) return setTimeout(look, 10);
        const centre = element => {
            const box = element?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        };
        const target = source?.dataset.targets.split(" ")[0];
        resolve({
            seq: play.dataset.seq,
            phase: play.dataset.phase,
            action: main?.dataset.action,
            may_double: Boolean(play.querySelector('[data-action="ask-double"]')),
            button: centre(main),
            dice: centre(play.querySelector('.dice[role="button"]')),
            source: centre(source),
            target: centre(play.querySelector(`.place[data-point="${target}"]`)),
        });
    };
    look();
})"""


REARMOST, FOREMOST = 0, -1


def next_decision(page, after=None, checker=REARMOST):
    """Wait until the player can do something, in a state other than the one numbered `after`."""
    return page.evaluate(_NEXT_DECISION, [after, checker, PATIENCE_MS])


def play_until(page, done, how="tap", checker=REARMOST):
    """Roll, move that checker, confirm, take and go on, until `done(decision)`.

    `how` is "tap", "drag" or "keyboard". Returns the decision that it stopped at.
    """
    press_at = _finger(page)
    answered = None
    while not done(now := next_decision(page, answered, checker)):
        assert now["phase"] != "finished", "the match ended first"
        answered = None if now["source"] else now["seq"]
        if how == "keyboard":
            page.keyboard.press("Enter")
        elif now["source"] and how == "drag":
            page.mouse.move(*now["source"])
            page.mouse.down()
            page.mouse.move(*now["target"])
            page.mouse.up()
        elif now["source"]:
            press_at(*now["source"])
        else:
            press_at(*now["dice" if now["action"] == "roll" else "button"])
    return now


def play_game(page, how="tap"):
    return play_until(page, lambda now: now["phase"] in ("over", "finished"), how)


@functools.cache
def _axe_script():
    return Axe().axe_script


def check_accessibility(page):
    """axe-core finds nothing serious, in either theme, and nothing sticks out sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_script())
    for theme, options in [("dark", {"runOnly": ["color-contrast"]}), ("light", {})]:
        page.emulate_media(color_scheme=theme)
        violations = page.evaluate(
            "options => axe.run({...options, resultTypes: ['violations']}).then(r => r.violations)",
            options,
        )
        serious = [
            (theme, violation["id"], node["html"], node["failureSummary"])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious, serious
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
