import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.competition.ratings import Rating, after_match, winning_chance

ratings = st.builds(Rating, st.floats(500, 2500), st.integers(0, 2000))
lengths = st.integers(1, 25)


@pytest.mark.parametrize(
    ("winner", "loser", "length", "gain", "loss"),
    [
        (Rating(), Rating(), 1, 10, 10),
        (Rating(), Rating(1500, 250), 9, 30, 15),
        # A difference of 1,000 over 4 points makes the odds ten to one.
        (Rating(1000, 400), Rating(2000, 5000), 4, 80 / 11, 80 / 11),
        (Rating(2000, 400), Rating(1000, 100), 4, 8 / 11, 32 / 11),
    ],
)
def test_worked_examples(winner, loser, length, gain, loss):
    won, lost = after_match(winner, loser, length)
    assert won == pytest.approx((winner.points + gain, winner.experience + length))
    assert lost == pytest.approx((loser.points - loss, loser.experience + length))


@given(ratings, ratings, lengths)
def test_the_chances_add_up_and_a_longer_match_favours_the_stronger(one, other, length):
    weaker, stronger = sorted([one, other])
    chance = winning_chance(stronger, weaker, length)
    assert chance + winning_chance(weaker, stronger, length) == pytest.approx(1)
    assert 0.5 <= chance <= winning_chance(stronger, weaker, length + 1) < 1


@given(ratings, ratings, lengths)
def test_nobody_can_expect_to_gain_by_choosing_an_opponent(player, opponent, length):
    gain = after_match(player, opponent, length)[0].points - player.points
    loss = player.points - after_match(opponent, player, length)[1].points
    chance = winning_chance(player, opponent, length)
    assert gain > 0 < loss
    assert chance * gain == pytest.approx((1 - chance) * loss, abs=1e-9)


@given(ratings, ratings, lengths)
def test_between_the_experienced_no_points_are_made_or_lost(winner, loser, length):
    before = [Rating(each.points, each.experience + 400) for each in (winner, loser)]
    total = sum(each.points for each in after_match(*before, length))
    assert total == pytest.approx(winner.points + loser.points)
