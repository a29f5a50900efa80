"""The leaks' margins and trends, on made-up players whose true rates are known."""

import random

from barpoint.services.leaks import rank
from barpoint.storage.search import Sums

MEAN_LOSS = 0.08


def half(rng, matches, slips):
    """Mistakes come in runs, as they do on a bad day, and a few are very costly."""
    rows = []
    for _ in range(matches):
        decisions, form = rng.randint(1, 12), rng.choice([0.3, 1.7])
        made = sum(rng.random() < slips * form for _ in range(decisions))
        loss = sum(0.02 + rng.expovariate(1 / (MEAN_LOSS - 0.02)) for _ in range(made))
        rows.append((1, decisions, made, loss, loss**2, loss * decisions, decisions**2))
    return Sums(*map(sum, zip(*rows, strict=True)))


def leaks_of(rng, matches, earlier, later, headings=1):
    return rank(
        {
            (str(heading), is_later): half(rng, matches, later if is_later else earlier)
            for heading in range(headings)
            for is_later in (False, True)
        }
    )


def test_a_player_who_has_not_changed_is_seldom_told_of_any_trend():
    rng = random.Random(1)
    pages = [leaks_of(rng, 20, 0.15, 0.15, headings=8) for _ in range(200)]
    assert sum(leak.trend == "unclear" for page in pages for leak in page) > 1400
    assert sum(any(leak.trend in ("better", "worse") for leak in page) for page in pages) <= 10


def test_a_real_change_is_found_the_right_way_round():
    rng = random.Random(2)
    assert {leaks_of(rng, 150, 0.3, 0.1)[0].trend for _ in range(10)} == {"better"}
    assert {leaks_of(rng, 150, 0.1, 0.3)[0].trend for _ in range(10)} == {"worse"}


def test_the_margin_holds_the_true_figure_about_as_often_as_it_says():
    rng = random.Random(3)
    leaks = [leaks_of(rng, 30, 0.15, 0.15)[0] for _ in range(500)]
    held = sum(abs(leak.pr - 500 * 0.15 * MEAN_LOSS) <= leak.margin for leak in leaks)
    assert 0.91 <= held / len(leaks) <= 0.98


def test_one_huge_blunder_is_too_little_to_rank_first():
    steady = half(random.Random(4), 30, 0.2)
    sure, unsure = rank({("once", True): Sums(1, 1, 1, 9.0, 81.0, 9.0, 1), ("often", True): steady})
    assert (sure.heading, unsure.heading) == ("often", "once") and unsure.pr > sure.pr
    assert sure.margin and (unsure.margin, unsure.trend, unsure.halves) == (
        None,
        "too_little",
        None,
    )
