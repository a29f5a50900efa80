"""The first screen, the set-up, the settings and the game's menu."""

import dataclasses

import pytest
from playwright.sync_api import expect

from barpoint import Preset
from tests.browser.helpers import (
    DESKTOP,
    MATCH_RULES,
    PHONE,
    check_accessibility,
    click,
    dismiss,
    open_match,
    point,
    press,
    set_up,
    tap,
)

LAST_ROLL = "XGID=-A-----a-----------n------:1:1:1:21:0:0:0:7:10"


def test_the_first_page_is_light_and_under_a_strict_policy(new_page):
    page = new_page(fresh=True)
    policy = page.goto("/", wait_until="networkidle").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    expect(page.get_by_role("button", name="Play the computer")).to_be_visible()
    sizes = page.evaluate("performance.getEntries().flatMap(entry => entry.encodedBodySize ?? [])")
    assert 20_000 < sum(sizes) <= 60_000

    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    for icon in manifest["icons"]:
        assert page.request.get(icon["src"]).headers["content-type"].startswith(icon["type"])


@pytest.mark.parametrize(
    ("screen", "sheets"),
    [
        (PHONE, ["How to move", "Settings", "Moves"]),
        (DESKTOP, ["Resign this game", "Download the match", "Concede the match"]),
    ],
    ids=["phone", "desktop"],
)
def test_every_screen_is_accessible(new_page, screen, sheets):
    page = new_page(screen)
    set_up(page, LAST_ROLL, "computer")
    check_accessibility(page)
    for sheet in sheets:
        page.get_by_role("button", name="Game menu").click()
        if sheet == "Settings":
            check_accessibility(page)
        page.get_by_role("button", name=sheet).click()
        check_accessibility(page)
        dismiss(page)
    tap(page, 1)
    press(page, "confirm")
    check_accessibility(page)

    page.get_by_role("link", name="Back to the start").click()
    expect(page.get_by_role("heading", name="Continue")).to_be_visible()
    check_accessibility(page)
    page.get_by_role("link", name="the cube and other rules").click()
    page.get_by_text("Adjust each rule").click()
    check_accessibility(page)


def test_a_small_phone_on_its_side_shows_the_score_whatever_else_it_shows(new_page):
    small = PHONE | {"viewport": {"width": 640, "height": 360}}
    ann, bora = new_page(small), new_page()
    terms = {"length": 11, "rules": MATCH_RULES, "clock": {"reserve": 120, "delay": 12}}
    match = open_match(ann, "online", name="W" * 30, **terms)
    bora.request.post(f"/api/matches/{match}/join", data={"name": "M" * 30})
    bora.goto(f"/match/{match}")
    press(ann, "roll")
    ann.clock.install()
    ann.clock.pause_at(ann.evaluate("Date.now() / 1000 + 60"))  # so that the phrase stays
    click(bora, "Say something")
    click(bora, "Well played!")
    assert ann.locator(".online-bubble").bounding_box()["width"] > 80
    for score in ann.locator(".play-score").all():
        expect(score).to_be_in_viewport(ratio=1)
    ann.clock.resume()

    set_up(ann, LAST_ROLL, "device", name="W" * 30)
    click(ann, "Teach me")
    expect(ann.get_by_text("0–0")).to_be_in_viewport(ratio=1)

    ann.set_viewport_size(PHONE["viewport"])
    ann.goto("/")
    click(ann, "Remove")
    assert ann.locator(".dialog-body").evaluate("body => body.scrollWidth <= body.clientWidth")


def test_the_presets_are_those_of_the_rules_library(page):
    for preset, name in {
        Preset.MATCH: "Tournament rules",
        Preset.NO_CRAWFORD: "Match without Crawford",
        Preset.TAVLA: "Tavla",
        Preset.UNLIMITED: "Unlimited session",
        Preset.NACKGAMMON: "Nackgammon",
        Preset.SINGLE: "Single game",
    }.items():
        page.goto("/new")
        page.get_by_role("radio", name=name).check()
        with page.expect_request("**/api/matches") as sent:
            page.get_by_role("button", name="Start").click()
        request = sent.value.post_data_json
        assert request["rules"] == dataclasses.asdict(preset.rules)
        assert request["length"] == preset.match().length


def test_settings_take_effect_and_are_remembered(new_page):
    page = new_page(locale="tr-TR")
    page.goto("/settings")
    expect(page.locator("html")).to_have_attribute("lang", "tr")
    page.get_by_role("radio", name="English").check()
    for choice in ["Dark", "Baize", "On the left"]:
        page.get_by_role("radio", name=choice).check()
    page.get_by_role("switch", name="Point numbers").uncheck()

    open_match(page, "device", position=LAST_ROLL)
    expect(page.locator(".board")).to_have_attribute("data-style", "baize")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator(".point-number")).to_have_count(0)
    assert page.locator(point(1)).bounding_box()["x"] < page.locator(point(12)).bounding_box()["x"]

    click(page, "Game menu")
    click(page, "Settings")
    page.get_by_role("switch", name="Point numbers").check()
    expect(page.locator(".play-board .point-number")).to_have_count(24)


def test_a_language_that_does_not_load_is_said_so_and_changes_nothing(new_page):
    page = new_page(expected=["net::ERR_FAILED"])
    page.route("**/assets/tr-*", lambda route: route.abort())
    page.goto("/settings")
    page.get_by_role("radio", name="Türkçe").click()
    expect(page.get_by_text("That language did not load")).to_be_visible()
    expect(page.get_by_role("radio", name="English")).to_be_checked()

    page.evaluate("localStorage['barpoint.v1.language'] = '\"tr\"'")
    page.reload()
    expect(page.get_by_role("heading", name="The page did not load")).to_be_visible()


def test_a_match_is_continued_or_removed_only_by_its_own_browser(new_page):
    page, stranger = new_page(), new_page()
    match = open_match(page, level=3)
    stranger.goto(f"/match/{match}")
    expect(stranger.get_by_role("heading", name="No such match")).to_be_visible()

    page.goto("/")
    entry = page.get_by_role("link", name="Computer · Hard")
    expect(entry).to_have_attribute("href", f"/match/{match}")
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(entry).to_have_count(0)
