"""Puzzles and the progress page. test_review.py goes from a real file to a solved puzzle."""

from playwright.sync_api import expect

from tests.analysis.examples import BLUNDERS
from tests.browser.helpers import PHONE, check_accessibility, click, tap


def test_blunders_are_practised_and_lead_to_their_lessons(new_page):
    page = new_page(PHONE, reduced_motion="reduce")
    page.goto("/practice")
    page.get_by_role("link", name="Review a match").click()
    file = {"name": "match.mat", "mimeType": "text/plain", "buffer": BLUNDERS}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".review-player")).to_have_count(2)

    page.goto("/practice")
    click(page, "Ada <b>")
    expect(page.get_by_role("heading", name="2 puzzles to solve")).to_be_visible()
    page.get_by_role("link", name="Start").click()

    for title, onward in ("2 to go", "Next puzzle"), ("the last puzzle", "Finish"):
        expect(page.locator(".stage-title")).to_contain_text(title)
        if "3-1" in page.locator(".puzzle-question").inner_text():
            tap(page, 13, 24)
            click(page, "Confirm")
            expect(page.locator(".feedback.wrong")).to_contain_text("Best: 8/5 6/5")
            expect(page.locator(".feedback")).to_contain_text("returns in 10 minutes")
            expect(page.locator(".reasons")).to_contain_text("5-point")
            expect(page.locator(".arrow.bad")).to_have_count(2)
            check_accessibility(page)
        else:
            click(page, "Just roll")
            expect(page.locator(".feedback.right")).to_contain_text("In the match you doubled")
            click(page, "Remove this puzzle")
            click(page, "Keep this puzzle after all")
            expect(page.locator(".feedback")).to_contain_text("This puzzle returns")
        click(page, onward)
    expect(page.get_by_role("heading", name="All done for now")).to_be_visible()
    check_accessibility(page)

    page.get_by_role("link", name="Your progress").click()
    expect(page.locator(".rating-chart circle")).to_have_count(1)
    expect(page.locator(".rated-matches")).to_contain_text("Bo [red]")
    check_accessibility(page)
    lesson = page.request.get("/api/progress").json()["kinds"][0]["lesson"]
    page.locator(".kinds li").first.get_by_role("link").click()
    expect(page.locator(".stage-title")).to_have_text(lesson["title"])

    page.go_back()
    click(page, "Leave this match out")
    click(page, "Leave it out")
    expect(page.get_by_role("link", name="Review a match")).to_be_visible()
    page.get_by_text("1 match left out").click()
    click(page, "Bring back")
    expect(page.locator(".left-out")).to_have_count(0)

    page.get_by_role("link", name="Bo [red]").click()
    expect(page.locator(".review-player", has_text="Ada <b>")).to_contain_text("You")
    page.get_by_role("link", name="Practise these blunders").last.click()
    expect(page.get_by_text("3 puzzles in all.")).to_be_visible()
    page.get_by_role("link", name="Your progress").click()
    expect(page.locator(".rated-matches")).to_contain_text("Bo [red]")
