"""A club's evening on phones: the organiser's, and one player's."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from barpoint import dice
from tests.browser.helpers import PHONE, check_accessibility, next_decision, open_match
from tests.fixtures.events import Club, organiser_on
from tests.fixtures.seats import Page, browser_of

MESSAGES = Path(__file__).parents[2] / "client/src/features/events/messages"


def words_of(language):
    messages = json.loads((MESSAGES / f"{language}.json").read_text("utf-8"))
    return lambda key, **values: re.sub(r"{{(\w+)}}", lambda m: str(values[m[1]]), messages[key])


def lose_to(page, club, pairing, name):
    """The opponent of the page's player comes to their match, and concedes it."""
    side = "black" if club.name(pairing["white"]) == name else "white"
    with Page(club.client(pairing, side), pairing["match_id"]) as opponent:
        opponent.send(type="pledge", digest=dice.digest(opponent.entropy))
        opponent.until(lambda view: all(share["pledge"] for share in view["dice"]["shares"]))
        opponent.send(type="contribute", entropy=opponent.entropy)
        next_decision(page)
        opponent.act("concede")


@pytest.mark.parametrize("language", ["en", "tr"])
def test_five_players_go_from_a_link_to_the_standings(server, new_page, language):
    t, own = words_of(language), "Çağla <b>"
    desk, phone = new_page(PHONE, locale=language), new_page(PHONE, locale=language)
    client = organiser_on(desk, server, f"Olga {language}")

    desk.goto("/events/new")
    desk.get_by_label(t("eventName")).fill("Tuesday <i>")
    desk.get_by_role("radio", name=t("system.round_robin")).check()
    desk.get_by_role("button", name=t("create")).click()
    link = desk.locator(".shared-address input").input_value()
    club = Club(client, link.rpartition("/")[2])

    phone.goto(link)
    phone.get_by_role("textbox").first.fill(own)
    phone.get_by_role("button", name=t("join")).click()
    expect(phone.get_by_text(t("own.entered"))).to_be_visible()
    for name in "Ada", "Bo", "Cem":
        club.join(browser_of(server), name)
    desk.get_by_label(t("add.label")).fill("Dede")
    desk.get_by_role("button", name=t("add"), exact=True).click()
    expect(desk.locator(".event-entrants li")).to_have_count(5)
    desk.get_by_role("button", name=t("start")).click()
    desk.get_by_role("dialog").get_by_role("button", name=t("start")).click()
    expect(desk.locator(".event-pairings li")).to_have_count(3)

    # Çağla wins them all, and otherwise the earlier name does.
    order, played = [own, "Ada", "Bo", "Cem", "Dede"], 0
    while ready := club.pairings("ready"):
        pairing = ready[0]
        names = {side: club.name(pairing[side]) for side in ("white", "black")}
        winner = min(names, key=lambda side: order.index(names[side]))
        if names[winner] != own:
            (club.play if pairing["match_id"] else club.enter)(pairing, winner)
        elif not pairing["match_id"]:
            versus = "{white} – {black}".format(**names)
            desk.get_by_role("button", name=t("result.of", names=versus)).click()
            desk.get_by_role("radio", name=own).check()
            desk.get_by_role("button", name=t("save")).click()
            expect(desk.get_by_role("dialog")).to_have_count(0)
        else:
            if played == 2:
                phone.locator(".banner").get_by_role("link", name=t("play")).click()
            phone.wait_for_url(f"**/match/{pairing['match_id']}")
            lose_to(phone, club, pairing, own)
            back = phone.get_by_role("link", name=t("back"))
            expect(back).to_be_visible()
            played += 1
            if played == 2:  # from another game she is only called
                open_match(phone, "device")
            else:
                back.click()

    assert played == 3
    for page in phone, desk:
        expect(page.locator(".event-over")).to_have_text(t("winner", names=own))
        expect(page.locator(".event-table td:nth-child(2)")).to_have_text(order)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(phone.get_by_text(t("own.over", place=1))).to_be_visible()
    if language == "en":
        check_accessibility(desk)
