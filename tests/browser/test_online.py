import re

from playwright.sync_api import expect

from tests.browser.helpers import (
    FOREMOST,
    MATCH_RULES,
    PHONE,
    action,
    button,
    check_accessibility,
    checkers,
    open_match,
    play_until,
    press,
)

# What Chromium logs of its own accord while the server cannot be reached.
OUTAGE = ["WebSocket connection", "net::ERR_"]


def accept(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Accept and play").click()
    page.locator(".play").wait_for()


def take_turn(*pages):
    """Whoever is on turn rolls, if need be, and plays. Returns that player's page."""
    turn = pages[0].locator(".play-seat.active")
    page = pages[0] if "near" in turn.get_attribute("class") else pages[1]
    # The dice are real here. With the back checkers at home nobody is hit, so every roll plays.
    play_until(page, lambda now: now["action"] == "confirm", checker=FOREMOST)
    press(page, "confirm")
    seq = page.locator(".play").get_attribute("data-seq")
    for each in pages:
        expect(each.locator(".play")).to_have_attribute("data-seq", seq)
    return page


def verdict(page):
    button(page, "Verify the dice").click()
    return page.get_by_role("dialog")


def test_two_players_and_a_watcher_outlast_the_network_and_the_server(start_server, new_page):
    server = start_server(fake=True)
    ann, watcher = (new_page(url=server.url, expected=OUTAGE) for _ in range(2))
    bora = new_page(PHONE, url=server.url, expected=OUTAGE)
    # As on a home network, over plain HTTP.
    bora.add_init_script("delete Crypto.prototype.subtle")

    ann.goto("/online")
    ann.get_by_label("Your name").fill("Ann <b>")
    ann.get_by_text("Change the rules").click()
    ann.get_by_text("Tournament rules: the cube").click()
    ann.get_by_label("Any length up to 25").select_option("2")
    button(ann, "Create an invitation").click()
    link = ann.get_by_label("Link", exact=True).input_value()
    accept(bora, link, "Bora")
    watcher.goto(link)
    expect(watcher.get_by_text("You are watching")).to_be_visible()
    expect(bora.locator(".play-seat.far")).to_contain_text("Ann <b>")
    expect(ann.get_by_label("1 person is watching")).to_be_visible()

    press(ann, "roll")
    taker = take_turn(ann, bora)
    doubler = bora if taker is ann else ann
    press(doubler, "ask-double")
    press(doubler, "double")
    press(taker, "take")

    # The roll is asked for without a connection, and happens once when it is back.
    action(doubler, "roll").wait_for()
    doubler.context.set_offline(True)
    expect(doubler.locator(".play-trouble")).to_be_visible()
    action(doubler, "roll").press("Enter")
    expect(doubler.locator(".play-status")).to_contain_text("will be sent")
    doubler.context.set_offline(False)
    expect(doubler.locator(".play")).to_have_attribute("data-phase", "play")
    expect(taker.get_by_role("log")).to_contain_text("is connected.")
    take_turn(ann, bora)

    server.kill()
    for page in ann, bora, watcher:
        expect(page.locator(".play-trouble")).to_be_visible()
    server.start()
    for page in ann, bora, watcher:
        expect(page.locator(".play-trouble")).to_be_hidden()
    take_turn(ann, bora, watcher)
    assert checkers(watcher) == checkers(ann)

    for _ in range(2):
        take_turn(ann, bora, watcher)
    for page in ann, bora:
        button(page, "Game menu").click()
        button(page, "Concede the match").click()
    button(bora, "Concede the match").click()
    expect(ann.get_by_role("heading", name="You win the match")).to_be_visible()
    expect(watcher.get_by_role("heading", name="Ann <b> wins the match")).to_be_visible()
    # The sheet in which Ann was about to concede has gone with the match.
    expect(ann.get_by_role("dialog")).to_have_count(0)
    for page in ann, bora:
        expect(verdict(page)).to_contain_text("The dice were fair")
    expect(verdict(watcher)).to_contain_text("Partly checked")
    rolls = len(
        ann.request.get(link.replace("/match/", "/api/matches/") + "/dice").json()["throws"]
    )
    for page in ann, bora:
        expect(page.get_by_role("dialog")).to_contain_text(f"The {rolls} rolls that it saw")
        expect(page.get_by_role("dialog")).to_contain_text("own random number went into")
    check_accessibility(bora)

    def change_one_roll(route):
        account = route.fetch().json()
        account["throws"][4][0] = account["throws"][4][0] % 6 + 1
        route.fulfill(json=account)

    ann.route("**/dice", change_one_roll)
    ann.reload()
    expect(verdict(ann)).to_contain_text(re.compile("do not check out.*Roll 5 was"))

    bora.goto("/fair-dice")
    expect(bora.locator(".dice-bars li")).to_have_count(21)
    expect(bora.get_by_text("Against Ann <b>")).to_be_visible()
    check_accessibility(bora)


def test_a_quick_match_with_clocks_phrases_a_moved_seat_and_a_rematch(new_page):
    ann, bora, phone = new_page(), new_page(PHONE), new_page(PHONE)
    for page, name in (ann, "Ann"), (bora, "Bora"):
        page.goto("/online")
        page.get_by_label("Your name").fill(name)
        if page is bora:
            expect(page.get_by_text("Someone is waiting for a 1-point match")).to_be_visible()
            check_accessibility(page)
        button(page, "Find an opponent").click()
    press(ann, "roll")
    expect(bora.locator('.online-clock[data-running="true"]')).to_be_visible()
    clock = ann.request.get(ann.url.replace("/match/", "/api/matches/")).json()["clock"]
    full = "{}:{:02}".format(*divmod(clock["setting"]["reserve"], 60))
    expect(bora.locator('.online-clock[data-running="false"]')).to_have_text(full)
    expect(bora.locator(".play-tools")).to_have_text("Say something")  # and no "Teach me"
    button(ann, "Say something").click()
    button(ann, "Good luck!").click()
    expect(bora.get_by_role("log")).to_contain_text("Ann: Good luck!")
    check_accessibility(bora)

    button(ann, "Game menu").click()
    button(ann, "Move to another device").click()
    link = ann.get_by_label("Link", exact=True).input_value()
    phone.goto(link)
    button(phone, "Play here").click()
    expect(ann.get_by_text("You are watching")).to_be_attached()
    take_turn(phone, bora)

    button(bora, "Game menu").click()
    for _ in "item", "confirmation":
        button(bora, "Resign this game").click()
    first_match = bora.url
    press(phone, "rematch")
    button(bora, "Decline").click()
    expect(phone.get_by_text("declined the rematch")).to_be_visible()
    bora.locator('a[href^="/review/match/"]').click()
    expect(bora.get_by_text("Bora gave up. Ann won.")).to_be_visible()
    press(phone, "rematch")
    button(bora, "Accept rematch").click()
    press(phone, "roll")
    expect(bora).to_have_url(phone.url)

    phone.goto(link)
    expect(phone).to_have_url(first_match)


def test_an_invitation_shows_a_code_and_an_absent_guest_forfeits(start_server, new_page):
    settings = {"BARPOINT_CLAIM_AFTER_SECONDS": "1", "BARPOINT_PUBLIC_URL": "https://tavla.example"}
    server = start_server(environment=settings, fake=True)
    ann, bora = (
        new_page(PHONE, url=server.url, expected=[*OUTAGE, "400"]),
        new_page(PHONE, url=server.url),
    )
    match_id = open_match(ann, "online", name="Ann", length=5, rules=MATCH_RULES)
    link = ann.get_by_label("Link", exact=True)
    expect(link).to_have_value(f"https://tavla.example/match/{match_id}")
    expect(ann.get_by_label("The link as a QR code")).to_be_visible()
    check_accessibility(ann)

    bora.goto(f"/match/{match_id}")
    expect(bora.get_by_role("heading", name="Ann invites you to play")).to_be_visible()
    check_accessibility(bora)
    accept(bora, f"/match/{match_id}", "Bora")
    bora.close()
    button(ann, "Claim the win").click()
    expect(verdict(ann)).to_contain_text("No rolls to check")
    ann.goto(f"/review/match/{match_id}")
    expect(ann.get_by_text("Bora left, and did not come back in time. Nothing")).to_be_visible()

    open_match(ann, "online", name="Ann")
    button(ann, "Copy the link").wait_for()
    server.kill()
    expect(ann.get_by_role("alert")).to_contain_text("Connection lost")
