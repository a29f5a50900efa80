from hypothesis import given
from hypothesis import strategies as st

from barpoint.competition.matchmaking import LONGEST_WAIT, Seeker, opponent_for

seekers = st.builds(Seeker, st.uuids().map(str), st.floats(500, 2500), st.floats(0, 30))


def test_the_nearest_is_preferred_and_a_far_one_waits():
    far, near, nearest = Seeker("far", 1900, 2), Seeker("near", 1560, 5), Seeker("nearest", 1480, 0)
    assert opponent_for(Seeker("own", 1500, 0), [far, near, nearest]) == nearest
    assert opponent_for(Seeker("own", 1500, 7), [far]) is None
    assert opponent_for(Seeker("own", 1500, 8), [far]) == far


@given(seekers, st.lists(seekers, min_size=1, max_size=6))
def test_nobody_starves(own, others):
    chosen, longest = opponent_for(own, others), max(other.waited for other in others)
    assert chosen or max(own.waited, longest) < LONGEST_WAIT
    assert longest < LONGEST_WAIT + 0.001 or chosen.waited == longest
