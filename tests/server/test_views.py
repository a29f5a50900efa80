from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import Play, Position, Roll
from barpoint.formats import read_id
from barpoint.server.views import legal_steps


def walks(nodes, node=0, steps=()):
    options = [option for option in nodes[node] if isinstance(option[2], int)]
    if not options:
        yield steps
    for source, die, onward in options:
        longer = (*steps, (source, die))
        yield from walks(nodes, onward, longer) if onward else [longer]


@st.composite
def positions(draw):
    """Anywhere on the board, or with the mover nearly home."""
    last = draw(st.sampled_from([25, 24, 7, 6]))
    mover = Counter(draw(st.lists(st.integers(1, last), min_size=1, max_size=15)))
    free = [point for point in range(1, 26) if 25 - point not in mover]
    stacks = draw(st.dictionaries(st.sampled_from(free), st.integers(1, 2), min_size=1, max_size=7))
    return Position.from_points(mover, stacks)


@settings(max_examples=250)
@given(positions(), st.sampled_from(Roll.ALL))
def test_the_graph_holds_exactly_the_legal_plays(position, roll):
    legal, plays = legal_steps(position, roll), position.plays(roll)
    ways = list(walks(legal.nodes))
    if len(ways) < 300:
        assert {Play.from_steps(way, position, roll) for way in ways} == set(plays)
    assert legal.length == max(map(len, ways))
    assert (legal.forced is not None) == (len(plays) == 1)


@pytest.mark.parametrize(
    ("xgid", "refused"),
    [
        ("-b-b--M--A-----b--cf---A--:0:0:1:53", (9, 3, "must_play_both")),
        ("------B-----f-----beb----A:0:0:1:52", (6, 5, "enter_first")),
        ("-N--b--------A-----edd----:0:0:1:63", (13, 3, "must_play_higher")),
        ("--AA-A-----------------bb-:0:0:1:61", (3, 6, "higher_point_first")),
    ],
)
def test_a_refused_step_carries_its_reason(xgid, refused):
    game = read_id(f"XGID={xgid}:0:0:0:0:10")
    assert refused in legal_steps(game.position, game.dice).nodes[0]
