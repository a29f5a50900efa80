"""Two accounts find each other, and play by correspondence without ever meeting."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, check_accessibility, click, next_decision, press, tap
from tests.fixtures.events import organiser_on


def test_a_challenge_by_name_is_played_by_turns_and_rated(server, new_page):
    server.script_dice([(3, 1), (6, 5)])
    ayla, berk = new_page(PHONE), new_page()
    organiser_on(ayla, server, "Ayla <b>")
    organiser_on(berk, server, "Berk/..")

    ayla.goto("/club/ratings")
    ayla.get_by_label("Find a player").fill("berk/..")
    ayla.keyboard.press("Enter")
    ayla.get_by_role("link", name="Challenge").click()
    for name in "Correspondence", "Rated":
        ayla.get_by_role("switch", name=name).first.check()
    click(ayla, "Send the challenge")
    expect(ayla.get_by_role("heading", name="You have challenged Berk/..")).to_be_visible()
    address = ayla.url.removeprefix(server.url)
    while not ayla.request.get(f"/api/matches{address[6:]}").json()["dice"]["shares"][0]["entropy"]:
        ayla.wait_for_timeout(20)
    ayla.goto("about:blank")

    berk.goto("/settings")
    expect(berk).to_have_title("(1) Settings · barpoint")
    berk.locator(".banner").get_by_role("link", name="See").click()
    click(berk, "Accept and play")
    expect(berk.get_by_role("timer")).to_have_text("2 days 23 hr")
    expect(berk).to_have_title("Single game · barpoint")
    berk.goto("about:blank")

    ayla.goto("/club")
    expect(ayla).to_have_title("(1) Club · barpoint")
    check_accessibility(ayla)
    ayla.locator(".club-list", has_text="Your turn").get_by_role("link").click()
    next_decision(ayla)
    tap(ayla, 8, 6)
    press(ayla, "confirm")
    expect(ayla).to_have_title("Single game · barpoint")

    berk.goto(address)
    assert next_decision(berk)["phase"] == "play"
    click(berk, "Game menu")
    click(berk, "Resign this game")
    berk.locator("dialog .button.danger").click()
    expect(ayla.locator(".club-changes p")).to_have_text(["Ayla <b>1510+10.0", "Berk/..1490−10.0"])
    ayla.locator(".club-changes").get_by_role("link", name="Berk/..").click()
    expect(ayla.get_by_text("you have won 1 and lost 0")).to_be_visible()
    check_accessibility(ayla)
