"""Every button of the main screens is tapped twice, and the second tap changes nothing.

The page's timers run, but the time that it reads is the test's, so a gap is exact and free.
"""

import pytest

from tests.browser.helpers import MATCH_RULES, PHONE, button, next_decision, tap

GAPS_MS = 100, 200, 350, 500, 600
START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"

WATCH = """
window.now = 0;
performance.now = () => now;
Object.defineProperty(Event.prototype, "timeStamp", {get: () => now});

window.sent = [];
let waiting = 0;
const {fetch: ask} = window, {send} = WebSocket.prototype;
window.fetch = (request, ...more) => {
    if (request.method !== "GET" && !request.url.includes("/coach/")) sent.push(request.url);
    waiting++;
    return ask(request, ...more).finally(() => waiting--);
};
WebSocket.prototype.send = function (text) {
    if ("seq" in JSON.parse(text)) sent.push(text);
    send.call(this, text);
};

window.settle = async () => {
    for (let calm = 0; calm < 3; await new Promise(go => setTimeout(go, 8)))
        calm = waiting || document.querySelector('[data-busy="true"], .loading') ? 0 : calm + 1;
};
window.visit = async address => {
    for (const step of ["/nowhere", address]) {
        const before = document.querySelector("main");
        history.pushState(null, "", step);
        dispatchEvent(new PopStateEvent("popstate"));
        while (before?.isConnected) await new Promise(go => setTimeout(go, 2));
    }
    await settle();
};
"""

TAP_AGAIN = """async ([x, y, gaps]) => {
    await settle();
    const start = now, harm = [];
    for (const gap of gaps) {
        now = start + gap;
        const target = document.elementFromPoint(x, y), before = sent.length;
        let isHeard = false;
        const hear = () => isHeard = true;
        document.addEventListener("click", hear, true);
        const tap = {bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y};
        target.dispatchEvent(new MouseEvent("click", tap));
        document.removeEventListener("click", hear, true);
        if (!isHeard || !target.closest('button, a, [role="button"]')) continue;
        await settle();
        if (sent.length > before) harm.push(`after ${gap} ms: ${sent.at(-1)}`);
    }
    return harm;
}"""


def pause(page):
    """Long enough to have read the screen."""
    page.evaluate("settle().then(() => now += 5000)")


def choose(page, *names):
    for name in names:
        button(page, name).last.wait_for()
        pause(page)
        button(page, name).last.dispatch_event("click")


def visit(page, address):
    page.evaluate("visit", address)


def playing(page, dice="00", mode="device", points=(), then=()):
    body = {"mode": mode, "position": START.format(dice), "rules": MATCH_RULES, "length": None}
    visit(page, f"/match/{page.request.post('/api/matches', data=body).json()['id']}")
    next_decision(page)
    tap(page, *points)
    choose(page, *then)


@pytest.fixture
def page(new_page):
    page = new_page(PHONE, settings={"ignoreStrayTaps": True}, reduced_motion="reduce")
    page.add_init_script(WATCH)
    page.goto("/settings")
    page.locator("main").wait_for()
    return page


def harm_of_second_taps(page, arrive, within):
    """Arrives afresh for each button `within` that part of the screen."""
    buttons = page.locator(within).locator(
        ':is(button, a.button, .dice[role="button"]):visible:not(:disabled, [aria-disabled="true"])'
    )
    arrive()
    pause(page)
    count, harm = buttons.count(), []
    assert count, within
    for index in range(count):
        if index:
            arrive()
            pause(page)
        chosen = buttons.nth(index)
        chosen.scroll_into_view_if_needed()
        name, box = (
            chosen.get_attribute("aria-label") or chosen.text_content(),
            chosen.bounding_box(),
        )
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.click(*spot)
        harm += [f"{name}, {found}" for found in page.evaluate(TAP_AGAIN, [*spot, GAPS_MS])]
    return harm


def test_a_second_tap_in_a_match_does_nothing(page):
    table, doubled = ".play-actions, .play-board", ["Double", "Double to 2"]
    screens = [
        (table, {}),
        (table, {"dice": "31", "points": (8, 6)}),
        (table, {"then": ["Double"]}),
        (table, {"then": doubled}),
        (table, {"then": [*doubled, "Pass"]}),
        ("dialog", {"then": ["Game menu"]}),
        ("dialog", {"then": ["Game menu", "Resign this game"]}),
    ]
    harm = []
    for within, how in screens:
        harm += harm_of_second_taps(page, lambda how=how: playing(page, **how), within)
    assert not harm, "\n".join(harm)
