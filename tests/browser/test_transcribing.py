"""A match typed in without a pause, corrected, and opened by GNU Backgammon. And a drill."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, check_accessibility, click, tap
from tests.fixtures.gnubg import needs_gnubg, without_complaint

# Bo's 21 should have left the blot that Ada hits.
FIRST_GAME = "3165 24/13\n42 8/4 6/4\n21 13/10\n43 24/20* 24/21\ndp"
SECOND_GAME = "1352\ndt63rr1"


@needs_gnubg
def test_a_match_is_typed_ahead_corrected_and_exported(new_page, tmp_path):
    page = new_page(settings={"ignoreStrayTaps": True}, expected=["Failed to load resource"])
    page.goto("/study/transcribe")
    page.locator("[name=white]").fill("Ada")
    page.locator("[name=black]").fill("Bo")
    page.keyboard.press("Enter")
    prompt = page.locator(".transcript-prompt")
    expect(prompt).to_contain_text("Game 1")
    page.keyboard.type(FIRST_GAME)
    expect(prompt).to_contain_text("Game 2")

    page.route("**/api/transcripts/look", lambda request: request.abort())
    page.keyboard.type(SECOND_GAME)
    expect(page.get_by_role("alert")).to_contain_text("keys are waiting")
    page.reload()
    page.unroute("**/api/transcripts/look")
    expect(prompt).to_contain_text("Game 3")

    page.keyboard.type("n")
    expect(page.locator(".notice")).to_contain_text("hits nothing")
    check_accessibility(page)
    page.keyboard.press("ArrowLeft")
    expect(prompt).to_contain_text("21: 13/10")
    tap(page, 13, 6)
    expect(prompt).to_contain_text("Game 3")
    expect(page.locator(".marked")).to_have_count(0)

    page.get_by_role("button", name="Review, export and keys").press("Enter")
    with page.expect_download() as download:
        page.get_by_role("button", name="(.mat)").press(" ")
    download.value.save_as(tmp_path / "match.mat")
    said = without_complaint("import mat match.mat\nshow score\n", tmp_path)
    assert "Ada 2, Bo 1 (match to 7" in said
    page.get_by_role("button", name="Review the match").press("Enter")
    expect(page.locator(".review-player")).to_have_count(2)


def test_a_pip_count_is_asked_without_being_shown_and_then_added_up(new_page):
    page = new_page(PHONE, reduced_motion="reduce")
    page.goto("/study/drills/pips")
    pips = page.request.get("/api/drills/pips/next").json()["game"]["pips"]
    for side, count in pips.items():
        page.locator(f"[name={side}]").fill(str(count))
    expect(page.locator(".situation")).to_have_count(0)
    click(page, "Check")
    expect(page.locator(".feedback.right")).to_contain_text(f"White has {pips['white']}")
    expect(page.locator(".drill-sums")).to_contain_text("×6")
    check_accessibility(page)
