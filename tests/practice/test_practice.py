"""From a reviewed match to puzzles and progress, over HTTP."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from barpoint import Game, Play, Preset, Roll
from barpoint.coach.practice import Puzzle, reschedule
from barpoint.services import practice
from tests.analysis.examples import BLUNDERS, MIDWAY
from tests.fixtures.evaluator import FakeEvaluator, load_fake
from tests.fixtures.jobs import finished, match_of, upload
from tests.fixtures.seats import local_match

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
FIVE_POINT = [(8, 3), (6, 1)]

# Ada again, a month earlier and on the other side, with the same 3-1 played well.
EARLIER = b"""\
; [EventDate "2026.02.01"]

 7 point match

 Game 1
 Cy : 0                          Ada <b> : 0
  1) 42: 8/4 6/4                 31: 8/5 6/5
  2) 65: 24/13                   65: 24/13
  3) 65: 24/13                   65: 24/13
  4) 52: 13/6                    52: 13/8 13/11
"""


@pytest.fixture
def load_engine():
    return load_fake


def review(api, match=BLUNDERS):
    return finished(api, upload(api, match))["listing"]["id"]


def claim(api, review_id, color):
    return api.put(f"/api/practice/reviews/{review_id}", json={"color": color})


def overview(api):
    return api.get("/api/practice").json()


def next_puzzle(api):
    return api.get("/api/practice/puzzles/next").json()


def answer(api, puzzle, action, steps=()):
    attempt = {"action": action, "steps": steps}
    return api.post(f"/api/practice/puzzles/{puzzle['id']}/answer", json=attempt)


@pytest.fixture
def play_puzzle(api):
    """Ada's 3-1, with her cube blunder put aside."""
    claim(api, review(api), "white")
    while not (puzzle := next_puzzle(api))["game"]["dice"]:
        api.delete(f"/api/practice/puzzles/{puzzle['id']}")
    return puzzle


def test_a_players_own_blunders_become_puzzles(api, database_url):
    review_id = review(api)
    assert overview(api)["new_reviews"] == [
        {"id": review_id, "white": "Ada <b>", "black": "Bo [red]", "color": None}
    ]
    claim(api, review_id, "white")
    assert overview(api) == {"puzzles": 2, "due": 2, "next_due": 0, "matches": 1, "new_reviews": []}

    blunders = {}
    while puzzle := next_puzzle(api):
        reply = answer(api, puzzle, *(("play", FIVE_POINT) if puzzle["legal"] else ("roll",)))
        assert reply.json()["right"]
        assert reply.json()["next_due"] >= DAY
        blunders[reply.json()["blunder"]] = reply.json()["blunder_loss"]
    assert set(blunders) == {"6/5 6/3", "double"}
    first, second = blunders.values()
    assert first > second

    claim(api, review_id, "white")
    assert (overview(api)["puzzles"], overview(api)["due"]) == (2, 0)
    assert answer(api, {"id": "%00"}, "roll").status_code == 400


def test_the_side_played_here_is_known(api):
    with local_match(api, mode="computer") as page:
        page.until(lambda view: {"roll", "play"} & set(view["can"]))
        page.move_on()
        page.until(lambda view: {"roll", "play"} & set(view["can"]))
        page.act("concede")
    review_id = api.post(f"/api/reviews/of-match/{page.id}").json()["id"]
    finished(api, f"/api/reviews/{review_id}")
    assert [new["color"] for new in overview(api)["new_reviews"]] == page.view["you"]

    # Practising that side collects it as one's own.
    api.post(f"/api/practice/reviews/{review_id}/puzzles", json={"color": page.view["you"][0]})
    assert (overview(api)["new_reviews"], overview(api)["matches"]) == ([], 1)


def test_claiming_the_other_side_swaps_the_puzzles(api):
    review_id = review(api)
    claim(api, review_id, "white")
    claim(api, review_id, "black")
    puzzle = next_puzzle(api)
    assert (puzzle["due"], puzzle["game"]["phase"]) == (1, "doubled")
    assert answer(api, puzzle, "double").status_code == 409
    assert answer(api, puzzle, "take").json()["right"]


def test_a_wrong_answer_is_explained_and_soon_back(api, play_puzzle, monkeypatch):
    wrong = answer(api, play_puzzle, "play", [(13, 3), (24, 1)]).json()
    assert not wrong["right"]
    assert wrong["loss"] > 0.02
    assert wrong["advice"]["best"]["notation"] == "8/5 6/5"
    assert wrong["advice"]["played"]["notation"] == "24/23 13/10"
    assert wrong["next_due"] == 10 * MINUTE

    # Knowing the answer now does not count.
    again = answer(api, play_puzzle, "play", FIVE_POINT).json()
    assert again["right"]
    assert again["next_due"] <= 10 * MINUTE

    later = practice.wall_time() + 11 * MINUTE
    monkeypatch.setattr(practice, "wall_time", lambda: later)
    assert answer(api, play_puzzle, "play", FIVE_POINT).json()["next_due"] >= DAY


def test_giving_up_shows_the_answer_and_counts_as_wrong(api, play_puzzle):
    shown = answer(api, play_puzzle, "give_up").json()
    assert (shown["right"], shown["loss"], shown["next_due"]) == (False, None, 10 * MINUTE)
    assert shown["advice"]["rival"]["notation"] == shown["blunder"]


@pytest.mark.parametrize(
    ("action", "steps"), [("play", [(8, 3)]), ("play", [(13, 1), (8, 3)]), ("take", [])]
)
def test_an_illegal_answer_changes_nothing(api, play_puzzle, action, steps):
    assert answer(api, play_puzzle, action, steps).status_code == 409
    assert next_puzzle(api)["id"] == play_puzzle["id"]


def test_another_browser_gets_nothing_of_it(api, another_browser, play_puzzle):
    other = another_browser()
    (match,) = api.get("/api/progress").json()["matches"]
    assert next_puzzle(other) is None
    assert answer(other, play_puzzle, "give_up").status_code == 404
    assert claim(other, match["review"], "white").status_code == 404
    assert other.delete(f"/api/progress/matches/{match['key']}").status_code == 404
    other.delete(f"/api/practice/puzzles/{play_puzzle['id']}")
    assert next_puzzle(api)["id"] == play_puzzle["id"]


def test_progress_pools_decisions_and_links_kinds_to_lessons(api):
    claim(api, review(api), "white")
    earlier = review(api, EARLIER)
    assert [new["color"] for new in overview(api)["new_reviews"]] == ["black"]
    claim(api, earlier, "black")

    progress = api.get("/api/progress").json()
    first, second = progress["matches"]
    assert (first["opponent"], second["opponent"]) == ("Cy", "Bo [red]")
    counts = [match["rating"]["decisions"] for match in (first, second)]
    assert counts[0] != counts[1], "pooling would be the same as averaging"
    pooled = (first["rating"]["pr"] * counts[0] + second["rating"]["pr"] * counts[1]) / sum(counts)
    assert progress["total"] == {
        "pr": pytest.approx(pooled),
        "decisions": sum(counts),
        "level": None,
    }
    assert second["pooled"] == progress["total"]
    assert first["pooled"] == first["rating"]

    lessons = {kind["kind"]: kind["lesson"] for kind in progress["kinds"]}
    assert lessons["doubling-window"]["id"] == "market-losers"
    costs = [kind["pr"] for kind in progress["kinds"]]
    assert costs == sorted(costs, reverse=True) != costs[::-1]
    assert sum(kind["pr"] for kind in progress["kinds"]) == pytest.approx(pooled, rel=0.1)


def test_the_recent_rating_pools_only_as_many_matches_as_it_needs(api, monkeypatch):
    claim(api, review(api), "white")
    claim(api, review(api, EARLIER), "black")
    decisions = api.get("/api/progress").json()["matches"][1]["rating"]["decisions"]
    monkeypatch.setattr("barpoint.services.progress.RECENT_DECISIONS", decisions)
    latest = api.get("/api/progress").json()["matches"][1]
    assert latest["pooled"] == latest["rating"]


def test_a_name_that_programs_give_anybody_is_not_recognised(api):
    claim(api, review(api, match_of("Player 1")), "white")
    review(api, EARLIER.replace(b"Ada <b>", b"Player 1"))
    assert [new["color"] for new in overview(api)["new_reviews"]] == [None]


def test_a_match_left_out_stays_out(api):
    claim(api, review(api), "white")
    (match,) = api.get("/api/progress").json()["matches"]
    api.delete(f"/api/progress/matches/{match['key']}")
    assert api.get("/api/progress").json()["matches"] == []
    assert (overview(api)["puzzles"], overview(api)["new_reviews"]) == (0, [])


def progress(api):
    return api.get("/api/progress").json()


def match_path(api, review_id):
    (key,) = (match["key"] for match in progress(api)["matches"] if match["review"] == review_id)
    return f"/api/progress/matches/{key}"


def solve_all(api):
    while puzzle := next_puzzle(api):
        answer(api, puzzle, *(("play", FIVE_POINT) if puzzle["legal"] else ("roll",)))


def counts(api):
    return overview(api)["puzzles"], overview(api)["due"]


def test_practising_the_opponents_blunders_is_not_claiming_to_be_them(api, database_url):
    review_id = review(api)
    claim(api, review_id, "white")
    assert next_puzzle(api)["own"]
    solve_all(api)
    before = progress(api)
    api.post(f"/api/practice/reviews/{review_id}/puzzles", json={"color": "black"})
    assert progress(api) == before
    assert counts(api) == (3, 1)
    assert not next_puzzle(api)["own"]
    review(api, EARLIER.replace(b"Ada <b>", b"Bo [red]"))
    assert [new["color"] for new in overview(api)["new_reviews"]] == [None]
    listing = api.get(f"/api/reviews/{review_id}").json()["listing"]
    assert listing["claimed"] == {"side": "white", "left_out": False}


def test_practising_ones_own_side_collects_it_afresh(api):
    claim(api, review_id := review(api), "white")
    api.delete(match_path(api, review_id))
    api.post(f"/api/practice/reviews/{review_id}/puzzles", json={"color": "white"})
    assert (overview(api)["matches"], counts(api)) == (1, (2, 2))


def test_a_mistaken_claim_costs_no_schedule_and_leaves_no_name(api):
    review_id = review(api)
    claim(api, review_id, "white")
    solve_all(api)
    claim(api, review_id, "black")
    claim(api, review_id, "white")
    assert counts(api) == (2, 0)
    review(api, EARLIER.replace(b"Ada <b>", b"Bo [red]"))
    assert [new["color"] for new in overview(api)["new_reviews"]] == [None]


def test_a_shared_puzzle_stays_until_both_matches_are_left_out(api):
    ids = [review(api, match) for match in (BLUNDERS, match_of("Eve"))]
    for review_id in ids:
        claim(api, review_id, "white")
    solve_all(api)
    first, second = (match_path(api, review_id) for review_id in ids)
    api.delete(first)
    assert counts(api) == (2, 0)
    api.delete(second)
    assert counts(api) == (0, 0)
    api.post(f"{first}/restore")
    assert counts(api) == (2, 0)


def test_a_removed_puzzle_comes_back_only_when_asked_for(api, play_puzzle):
    answer(api, play_puzzle, "play", FIVE_POINT)
    api.delete(path := f"/api/practice/puzzles/{play_puzzle['id']}")
    for match in BLUNDERS, match_of("Eve"):
        claim(api, review(api, match), "white")
    assert counts(api) == (0, 0)
    api.post(f"{path}/restore")
    assert counts(api) == (1, 0)


def test_a_match_without_blunders_or_a_review_can_be_brought_back(api, database_url):
    claim(api, review_id := review(api, EARLIER), "black")
    assert counts(api) == (0, 0)
    api.delete(f"/api/reviews/{review_id}")
    before, path = progress(api), match_path(api, review_id)
    assert [match["has_review"] for match in before["matches"]] == [False]
    api.delete(path)
    assert [match["opponent"] for match in progress(api)["left_out"]] == ["Cy"]
    api.post(f"{path}/restore")
    assert progress(api) == before

    again = review(api, EARLIER)
    assert [(m["review"], m["has_review"]) for m in progress(api)["matches"]] == [(again, True)]


def test_neither_can_be_taken_back(api):
    claim(api, review_id := review(api), None)
    assert (overview(api)["new_reviews"], progress(api)["left_out"]) == ([], [])
    claim(api, review_id, "white")
    assert (overview(api)["matches"], counts(api)) == (1, (2, 2))


@pytest.mark.parametrize("removed", [False, True])
def test_a_match_claimed_midway_counts_once_and_whole(api, removed):
    claim(api, early := review(api, MIDWAY), "white")
    (begun,) = progress(api)["matches"]
    if removed:
        api.delete(f"/api/reviews/{early}")
    whole = review(api)
    assert [(new["id"], new["color"]) for new in overview(api)["new_reviews"]] == [(whole, "white")]
    claim(api, whole, "white")
    (ended,) = progress(api)["matches"]
    assert ended["rating"]["decisions"] > begun["rating"]["decisions"]

    api.delete(f"/api/reviews/{whole}")
    claim(api, review(api, MIDWAY), "white")
    assert [match["rating"] for match in progress(api)["matches"]] == [ended["rating"]]


@pytest.mark.parametrize(("loss", "is_right"), [(0.0194, True), (0.02, False), (0.0204, False)])
def test_a_puzzle_accepts_no_loss_that_a_review_calls_an_error(loss, is_right):
    class Scripted(FakeEvaluator):
        def rank_plays(self, *arguments, **options):
            best, *others = super().rank_plays(*arguments, **options)
            worse = replace(best.evaluation, equity=best.evaluation.equity - loss)
            return [best, *(replace(other, evaluation=worse) for other in others)]

    game = Game(dice=Roll(3, 1))
    made = Play.parse("24/20", game.position, game.dice)
    assert Puzzle(game, "6/2", 0.2, good=()).judge(Scripted(), made) == (
        is_right,
        pytest.approx(loss),
    )


def test_any_play_within_two_hundredths_of_the_best_is_right(engine):
    puzzle = Puzzle(Game(dice=Roll(4, 3)), "6/2 6/3", 0.2, good=())

    def is_right(notation, puzzle=puzzle):
        return puzzle.judge(engine, Play.parse(notation, puzzle.game.position, Roll(4, 3)))[0]

    assert is_right("24/21 13/9")
    assert is_right("13/10 13/9")
    assert not is_right("13/6")
    found_by_a_rollout = puzzle.game.play("13/6").position.id
    assert is_right("13/6", replace(puzzle, good=(found_by_a_rollout,)))


def test_a_puzzle_keeps_rules_that_an_id_cannot_hold():
    game = Preset.TAVLA.match().new_game().open(white=1, black=3)
    puzzle = Puzzle(game, "6/5 6/3", 0.3, ("sGfwATDgc/ABMA",))
    assert Puzzle.restore(puzzle.save()) == puzzle


def test_each_solving_keeps_a_puzzle_away_longer():
    card, now, waits = None, datetime(2026, 1, 1, tzinfo=UTC), []
    for solved in True, True, True, False:
        card, due = reschedule(card, solved, now)
        waits.append(due - now)
        now = due
    assert timedelta(days=1) <= waits[0] < waits[1] < waits[2]
    assert waits[3] == timedelta(minutes=10)
