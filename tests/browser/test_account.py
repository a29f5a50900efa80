"""A guest with history makes an account in Turkish, and finds it all on a phone in English."""

import re
import zipfile

from playwright.sync_api import expect

from tests.analysis.examples import BLUNDERS
from tests.browser.helpers import (
    PHONE,
    button,
    check_accessibility,
    next_decision,
    play_until,
    press,
)

NAME, PASSWORD = "Işık <b>", "şeş beş 65"


def test_a_guests_history_follows_their_account_to_a_second_device(new_page):
    first = new_page(PHONE, locale="tr-TR")
    second = new_page(PHONE, expected=["401 (Unauthorized)"])

    first.goto("/")
    first.locator(".home-play button").tap()
    play_until(first, lambda now: now["action"] == "confirm")
    press(first, "confirm")
    match_url, played = first.url, int(first.locator(".play").get_attribute("data-seq"))
    first.request.put("/api/course/lessons/board/progress", data={"steps_done": 1})
    review = first.request.post("/api/reviews", data=BLUNDERS).json()["id"]
    course = first.request.get("/api/course", headers={"Accept-Language": "tr"}).json()

    first.goto("/")
    first.get_by_role("link", name="Giriş yap ya da hesap oluştur").tap()
    first.get_by_label("Ad", exact=True).fill(NAME)
    first.get_by_label("Parola", exact=True).fill(PASSWORD)
    check_accessibility(first)
    button(first, "Hesabımı oluştur").tap()
    expect(first.locator(".account-code")).to_have_text(re.compile(r"^(\w{5}-){3}\w{5}$"))
    button(first, "Sakladım").tap()
    expect(first.locator(".home-matches li")).to_have_count(1)
    first.get_by_role("link", name=f"Hesap: {NAME}").tap()
    button(first, "Başka cihazda giriş yap").tap()
    link = first.get_by_label("Bağlantı", exact=True).input_value()

    second.request.post("/api/matches", data={"mode": "device"})
    second.goto(link)
    expect(second.locator(".account-name")).to_have_text(NAME)
    button(second, "Sign in").tap()
    expect(second.locator(".home-matches li")).to_have_count(2)
    assert second.request.get("/api/course", headers={"Accept-Language": "tr"}).json() == course
    second.goto(f"/review/{review}")
    expect(second.locator(".review-player")).to_have_count(2)
    second.goto(match_url)
    assert int(next_decision(second)["seq"]) >= played

    first.goto("/account")
    with first.expect_download() as download:
        button(first, "Tüm verilerimi indir").tap()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert f"matches/{match_url.rpartition('/')[2]}.json" in archive.namelist()
    first.locator(".account-devices button").tap()
    check_accessibility(first)
    first.get_by_role("dialog").get_by_role("button", name="Çıkış yap").tap()
    expect(second.locator(".play")).to_have_count(0)

    second.goto(f"/account/sign-in?next=/review/{review}")
    second.get_by_label("Name").fill("IŞIK <B>")
    second.get_by_label("Password", exact=True).fill("not the one")
    button(second, "Sign in").tap()
    expect(second.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    second.get_by_label("Password", exact=True).fill(PASSWORD)
    button(second, "Sign in").tap()
    expect(second.locator(".review-player")).to_have_count(2)
