import itertools
import random
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from barpoint.competition import swiss
from barpoint.competition.pairings import (
    CompetitionError,
    advance,
    check_field,
    decide,
    forecast,
    rounds_for,
)
from barpoint.competition.standings import standings
from barpoint.competition.values import Competition, Pairing

seeds = st.integers(0, 2**32)
systems = st.sampled_from(["knockout", "round_robin", "swiss"])


def begin(system, draw, rounds=None):
    return advance(Competition(system, tuple(draw), rounds_for(system, len(draw), rounds)))


def won(event, pairing, winner):
    return advance(decide(event, pairing, "played", winner))


def played_out(event, seed, mishaps=0.0):
    """Matches end in any order. Nobody is ever wanted in two, or after withdrawing."""
    chance = random.Random(seed)
    while event.undecided:
        playing = [entrant for pairing in event.undecided for entrant in pairing.entrants]
        assert len(set(playing)) == len(playing) == 2 * len(event.undecided)
        assert event.withdrawn.isdisjoint(playing)
        pairing = chance.choice(event.undecided)
        if chance.random() < mishaps:
            event = advance(event._replace(withdrawn=event.withdrawn | {chance.choice(event.draw)}))
        elif chance.random() < mishaps:
            event = advance(decide(event, pairing, "forfeit", None))
        else:
            if chance.random() < mishaps:  # a correction
                pairing = chance.choice([p for p in event.pairings if len(p.entrants) == 2])
            event = won(event, pairing, chance.choice(pairing.entrants))
    return event


def meetings(event):
    return Counter(frozenset(p.entrants) for p in event.pairings if len(p.entrants) == 2)


def byes(event):
    return Counter(p.winner for p in event.pairings if p.decision == "bye")


@given(st.integers(3, 40), seeds)
@example(128, 0)
@example(65, 0)
def test_a_knockout_leaves_one_unbeaten_and_has_byes_only_at_first(size, seed):
    event = played_out(begin("knockout", range(size)), seed)
    champion, *others = standings(event)
    assert (champion.entrant, champion.losses) == (event.pairings[-1].winner, 0)
    assert {each.losses for each in others} == {1}
    assert [each.place for each in others] == [2 ** n.bit_length() // 2 + 1 for n in range(1, size)]
    assert {p.round for p in event.pairings if p.decision == "bye"} <= {1}
    assert set(byes(event)) == set(range(2**event.rounds - size))


@given(st.integers(3, 12), seeds)
def test_in_a_round_robin_all_meet_once(size, seed):
    event = played_out(begin("round_robin", range(size)), seed)
    assert meetings(event) == Counter(map(frozenset, itertools.combinations(range(size), 2)))
    assert byes(event) == Counter(range(size) if size % 2 else ())
    assert {each.wins + each.losses for each in standings(event)} == {size - 1}


@pytest.mark.parametrize("size", [127, 128])
def test_the_largest_round_robin_has_everyone_once_in_each_round(size):
    event = begin("round_robin", range(size))
    event = event._replace(pairings=(*event.pairings, *forecast(event)))
    assert len(meetings(event)) == size * (size - 1) // 2
    seen = Counter((p.round, entrant) for p in event.pairings for entrant in p.entrants)
    assert seen == Counter(itertools.product(range(1, 128), range(size)))


@given(st.integers(3, 26), st.none() | st.integers(1, 20), seeds)
@example(128, None, 0)
@example(127, swiss.MAX_ROUNDS, 0)
def test_swiss_plays_every_round_with_no_rematch_and_no_second_bye(size, wanted, seed):
    event = played_out(begin("swiss", range(size), wanted), seed)
    seen = Counter((p.round, entrant) for p in event.pairings for entrant in p.entrants)
    assert seen == Counter(itertools.product(range(1, event.rounds + 1), range(size)))
    assert set(meetings(event).values()) == {1}
    assert list(byes(event).values()) == [1] * (event.rounds * (size % 2))
    if not wanted:
        assert sum(each.losses == 0 for each in standings(event)) <= 1


@given(st.sampled_from([4, 8, 16, 32]), seeds)
def test_swiss_pairs_equals_in_the_second_round(size, seed):
    event = played_out(begin("swiss", range(size), 2), seed)
    winners = {p.winner for p in event.pairings if p.round == 1}
    assert all((p.white in winners) == (p.black in winners) for p in event.pairings if p.round == 2)


@given(systems, st.integers(3, 12), seeds)
def test_any_event_comes_to_an_end_through_withdrawals_forfeits_and_corrections(system, size, seed):
    event = played_out(begin(system, range(size), 6), seed, mishaps=0.15)
    assert advance(event) == event
    assert forecast(event) == []
    assert set(meetings(event).values()) == {1}
    table = standings(event)
    assert sorted(each.entrant for each in table) == list(range(size))
    assert all(ahead.place <= behind.place for ahead, behind in itertools.pairwise(table))
    if system == "knockout":
        winners = {(p.round + 1, p.winner) for p in event.pairings}
        later = [(p.round, each) for p in event.pairings if p.round > 1 for each in p.entrants]
        assert winners.issuperset(later)


@given(systems, st.integers(3, 12), seeds)
def test_the_draw_never_parts_a_tie(system, size, seed):
    event = played_out(begin(system, range(size)), seed)
    assert sorted(standings(event._replace(draw=event.draw[::-1]))) == sorted(standings(event))


def test_correcting_a_knockout_undoes_only_what_the_wrong_winner_went_on_to():
    event = begin("knockout", range(8))
    while event.undecided:
        event = won(event, event.undecided[0], min(event.undecided[0].entrants))
    first = event.pairings[0]
    assert won(event, first, 0) == event
    corrected = won(event, first, 7)
    assert corrected.undecided == [Pairing(2, 1, 7, 3)]
    assert corrected.by_slot()[2, 2] == event.by_slot()[2, 2]
    assert forecast(corrected) == [Pairing(3, 1, None, 1)]


def test_nobody_in_a_round_robin_waits_for_one_who_has_withdrawn():
    event = advance(begin("round_robin", range(6))._replace(withdrawn=frozenset({2})))
    event = won(event, event.by_slot()[1, 3], 1)
    assert event.by_slot()[2, 3] == Pairing(2, 3, 2, 0, "forfeit", 0)


def table_of(system, *results):
    pairings = [Pairing(1, n, *pair, "played", pair[0]) for n, pair in enumerate(results)]
    draw = tuple(sorted({entrant for pair in results for entrant in pair}))
    table = standings(Competition(system, draw, 1, tuple(pairings)))
    return [(each.place, each.entrant, each.wins, *each.tie_breaks) for each in table]


def test_tie_breaks():
    results = (2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)
    assert table_of("round_robin", *results) == [
        (1, 2, 2, 1, 3),
        (2, 1, 2, 0, 2),
        (3, 3, 1, 1, 1),
        (4, 4, 1, 0, 2),
    ]
    assert [row[0] for row in table_of("round_robin", (1, 2), (2, 3), (3, 1))] == [1, 1, 1]
    assert table_of("swiss", (1, 2), (3, 4), (5, 6), (1, 3), (2, 5), (4, 6)) == [
        (1, 1, 2, 2, 2),
        (2, 2, 1, 3, 1),
        (2, 3, 1, 3, 1),
        (4, 4, 1, 1, 0),
        (4, 5, 1, 1, 0),
        (6, 6, 0, 2, 0),
    ]


def test_what_does_not_fit_is_refused():
    for size in 2, 129:
        with pytest.raises(CompetitionError, match=f"3 to 128 players, and this has {size}"):
            check_field(size)
    bye, match = (event := begin("knockout", range(3))).pairings
    with pytest.raises(CompetitionError, match="bye"):
        decide(event, bye, "entered", 0)
    for winner in 0, None:
        with pytest.raises(CompetitionError, match="one of the two"):
            decide(event, match, "entered", winner)
