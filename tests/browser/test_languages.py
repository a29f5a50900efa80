"""A language that is added by files alone reaches every page, and leaves no English on any."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from barpoint import dice
from tests.analysis.examples import BLUNDERS
from tests.browser import pseudo as language
from tests.browser.helpers import MATCH_RULES, action, dismiss, open_match, press, set_up, tap
from tests.browser.pseudo import pseudo
from tests.fixtures.accounts import sign_up
from tests.fixtures.events import Club, organiser_on
from tests.fixtures.seats import Page, browser_of

THREE_ONE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
RACE = "XGID=----BBB------------bbb----:0:0:1:21:0:0:0:3:10"
CRAWFORD = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:6:0:1:7:10"
LAST_ROLL = "XGID=-A-----a-----------n------:1:1:1:21:0:0:0:1:10"

ALIKE_EVERYWHERE = re.compile(
    r"""barpoint( serve .*)? | XGID | GNU\ ID | English | Türkçe | \bbar/ | /off\b | \b[A-Z]\b
    | SVG | PNG | Chrome,\ Linux | Ada\ <b> | Bo\ \[red\] | fake | [0-9a-f]{64}""",
    re.VERBOSE,
)
ALL_WORDS = """() => {
    const words = [document.title];
    for (const element of document.querySelectorAll("#app *")) {
        for (const name of ["aria-label", "aria-roledescription", "title", "placeholder", "alt"])
            words.push(element.getAttribute(name) ?? "");
        if (element.closest("code")) continue;
        for (const node of element.childNodes) if (node instanceof Text) words.push(node.data);
    }
    return words;
}"""


class Tour:
    """Gathers the Latin words of each screen that it is shown."""

    def __init__(self, page):
        self.page, self.untranslated = page, set()

    def look(self, selector):
        self.page.locator(selector).first.wait_for(state="attached")
        self.untranslated |= self.latin_words()

    def latin_words(self):
        texts = self.page.evaluate(ALL_WORDS)
        return {text for text in texts if re.search("[A-Za-z]", ALIKE_EVERYWHERE.sub("", text))}

    def visit(self, address, selector):
        self.page.goto(address)
        self.look(selector)

    def click(self, english, selector, role="button"):
        self.page.get_by_role(role, name=pseudo(english), exact=True).last.press("Enter")
        self.look(selector)


def test_a_language_added_by_files_alone_leaves_nothing_untranslated(
    tmp_path, start_server, new_page
):
    if not (shutil.which("node") and (language.ROOT / "client/node_modules").is_dir()):
        pytest.skip("the client cannot be built: run npm ci in client/")
    server = start_server(environment=language.build(tmp_path / "copy"), fake=True)
    page = new_page(url=server.url, locale="uk-UA", settings={"tutor": True})
    tour = Tour(page)

    tour.visit("/settings", ".settings-group")
    expect(page.get_by_role("radio", name="українська")).to_be_checked()
    page.evaluate("document.querySelector('h1').title = 'Left in English'")
    assert "Left in English" in tour.latin_words()

    tour.visit("/online", ".online-ways")
    for count, form in (1, "one"), (3, "few"), (5, "many"):
        points = pseudo(f"{count} points") + language.FORMS[form]
        expect(page.get_by_role("radio", name=points)).to_be_visible()

    for screens in playing, playing_online, analysing, learning, reviewing:
        screens(tour, page)
    transcribing(tour, page)
    drilling(tour)
    tour.visit("/", ".home-matches")
    tour.visit("/new", ".rules-switches")
    tour.visit("/fair-dice", ".dice-matches")
    tour.visit("/nowhere", "h1")
    organising(tour, organiser_on(page, server, "Ольга"))
    in_the_club(tour, page, server)
    keeping_an_account(tour, page)
    assert not tour.untranslated, "\n".join(tour.untranslated)


def playing(tour, page):
    set_up(page, THREE_ONE, "computer")
    tour.click("Teach me", ".reason")
    tour.click("Numbers", ".numbers")
    tour.click("Close the advice", ".play")
    tap(page, 8, 8)
    action(page, "confirm").press("Enter")
    tour.look(".coach.warn")
    page.locator(".reason-show").click()
    page.locator(".reason-rolls button").first.click()
    tour.look(".roll-boards figure")
    dismiss(page)
    for sheet in (
        "Moves",
        "How to move",
        "Download the match",
        "Resign this game",
        "Concede the match",
    ):
        tour.click("Game menu", ".menu")
        tour.click(sheet, f'dialog h2:text-is("{pseudo(sheet)}")')
        dismiss(page)

    set_up(page, LAST_ROLL, "computer")
    tap(page, 1)
    press(page, "confirm")
    tour.click("Verify the dice", "dialog details")


def playing_online(tour, page):
    match_id = open_match(page, "online", name="Ada <b>", length=5, rules=MATCH_RULES)
    tour.look(".shared-address")
    page.request.delete(f"/api/matches/{match_id}")
    tour.look(f'h2:text-is("{pseudo("This invitation is closed")}")')


def organising(tour, client):
    club = Club.open(client, "swiss", name="Вечір", rated=True)
    club.add("Аня", "Богдан", "Віра")
    path = club.path.removeprefix("/api")
    tour.visit("/events", ".event-summary")
    tour.visit("/events/new", ".rules-folded")
    tour.visit(path, ".shared-address")
    club.do("POST", "/start")
    tour.visit(f"{path}/screen", ".event-table")
    tour.visit(path, ".event-table")
    tour.page.locator(".event-pairings button").click()
    tour.look(".event-winner")
    dismiss(tour.page)
    tour.click("More", ".menu")


def in_the_club(tour, page, server):
    rival = browser_of(server)
    sign_up(rival, "Богдан")
    tour.visit("/online?opponent=Богдан", ".online-ways datalist")
    match_id = open_match(page, "online", challenged="Богдан", rated=True, days=3)
    tour.look(".online-pace")
    rival.post(f"/api/matches/{match_id}/join", json={"name": ""})
    with Page(rival, match_id) as seat:
        seat.send(type="pledge", digest=dice.digest(seat.entropy))
        seat.send(type="contribute", entropy=seat.entropy)
        tour.look(".play [role=timer]")
        tour.visit("/club", ".club-list li")
        seat.act("concede")
    tour.visit(f"/match/{match_id}", ".club-changes")
    tour.visit("/club/ratings", ".club-table")
    tour.visit("/club/player?name=Богдан", ".club-chart")


def keeping_an_account(tour, page):
    tour.visit("/account", ".account-devices li")
    for dialog in "Sign in another device", "Change the password", "Delete the account":
        tour.click(dialog, "dialog input:not([hidden])")
        dismiss(page)
    tour.click("Sign out", ".home-play")
    for address in "sign-in", "recover", "new":
        tour.visit(f"/account/{address}", ".account-entrance .card .button")
    page.locator("[name=name]").fill("Віра")
    page.locator("[name=newPassword]").fill("only a test")
    tour.click("Make my account", ".account-code")


def analysing(tour, page):
    tour.visit("/study", ".study-tools")
    tour.visit("/analysis", ".setup-fields")
    tour.visit(f"/analysis?id={CRAWFORD}", ".cube-numbers")
    tour.visit(f"/analysis?id={THREE_ONE}", ".numbers")
    tour.click("Share this position", ".share-line")
    tour.visit(f"/analysis?id={RACE}", ".numbers")
    page.get_by_role("switch", name=pseudo("Expert view")).check()
    for tool, shown in [
        ("Score table", ".score-detail"),
        ("Dice map", ".dice-map"),
        ("Take points", ".figures"),
        ("Race", ".figures"),
        ("Deeper search", "dialog .choice"),
        ("Rollout", "dialog form"),
    ]:
        tour.click(tool, shown)
        dismiss(page)
    page.get_by_role("switch", name=pseudo("Expert view")).uncheck()


def transcribing(tour, page):
    tour.visit("/study/transcribe", ".transcript-fields")
    tour.click("Begin", ".transcript-prompt")
    page.keyboard.type("31 8/5 6/4\n42")
    tour.look(".transcript-plays [aria-current=true]")
    page.keyboard.type("n")
    tour.look(".transcript-prompt .badge")
    tour.click("Review, export and keys", ".menu")
    dismiss(page)


def drilling(tour):
    for drill in "openings", "pips", "races", "take_points":
        tour.visit(f"/study/drills/{drill}", ".drill-question")
        tour.click("Show the answer", ".feedback")
    tour.visit("/study/drills", ".drill small")


def learning(tour, page):
    tour.visit("/learn", ".course-lessons")
    tour.visit("/reference", ".reference dt")
    tour.visit("/learn/board", ".lesson-ask")
    tap(page, 13)
    tour.look(".feedback")


def searching(tour, page):
    tour.visit("/study/leaks", ".study-leaks")
    tour.visit("/study/search", ".study-position")
    tour.click("My names", ".study-names")
    dismiss(page)
    tour.click("Save", "dialog textarea")
    tour.click("Save", "dialog .notice")
    tour.click("Share a link", ".shared-address")
    tour.visit("/study/collections", ".study-entry a")
    page.locator("a.study-entry").click()
    tour.click("Export", "dialog small")
    tour.visit("/study/collections", ".study-entry a")
    page.locator(".study-entry a").click()
    tour.look(".study-single .study-position")


def reviewing(tour, page):
    tour.visit("/review", ".review-drop")
    file = {"name": "match.mat", "mimeType": "text/plain", "buffer": BLUNDERS}
    page.locator("input[type=file]").set_input_files(file)
    tour.look(".review-player")
    page.get_by_role("radio", name="Ada <b>").check()
    tour.look(".review-debrief .row")
    page.get_by_role("link", name="6/5 6/3").click()
    tour.look(".review-turn .reason")
    tour.click("Why not this?", ".why-not")
    tour.visit("/review", ".review-entry")

    page.goto("/practice")
    page.get_by_role("button", name="Ada <b>").click()
    tour.click("Start", ".puzzle-question", "link")
    tour.click("Show the answer", ".feedback")
    tour.click("Remove this puzzle", ".puzzle-history b")
    searching(tour, page)
    tour.visit("/progress", ".rating-chart")
    tour.click("Leave this match out", "dialog")
    tour.click("Leave it out", ".left-out")
