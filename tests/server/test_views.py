import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import Color, Play, Position, Roll, Rules
from barpoint.formats import read_id
from barpoint.match import log, referee, seating
from barpoint.match.state import MatchState, Share
from barpoint.server.presenting import Viewer
from barpoint.server.views import legal_steps
from barpoint.services.matches.news import Standing, Update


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


@settings(max_examples=6)
@given(st.randoms(use_true_random=True), st.sampled_from([2, None]))
def test_a_page_that_follows_a_match_sees_what_a_new_page_would(rng, length):
    clock = length and log.TimeControl(reserve=600, delay=5)
    terms = seating.Terms(mode="online", length=length, rules=Rules(crawford=False), clock=clock)
    seats = {Color.WHITE: log.Seat(player="ann"), Color.BLACK: log.Seat(player="bora")}
    state = MatchState.new("test", seating.setup_for(terms, "ann"))
    state = state._replace(seats=seats, shares=(Share("0" * 64, "0" * 64),) * 2)
    following = Viewer("ann")
    following.view_json(Standing(state, 0, []))
    while not state.result and len(state.results) < 3:
        options = [([c], a) for c in Color for a in referee.allowed(state, [c])]
        weights = [{"concede": 0.002, "resign": 0.02, "double": 0.1}.get(a, 1) for _, a in options]
        colors, request = rng.choices(options, weights)[0]
        if request == "play":
            steps = rng.choice(state.game.legal_actions()).steps
            request = log.Played(steps=[(step.source, step.die) for step in steps])
        request = log.Resigned(kind="single") if request == "resign" else request
        entry = state.next_throw() if state.tied else referee.entry_for(state, colors, request)
        state = state.apply(entry, 100 * state.head)
        event = state.events[-1] if isinstance(entry, log.Move) else None
        update = Update(Standing(state, 100 * state.head, []), event)
        fresh = Viewer("ann").view_json(update.standing)
        assert json.loads(following.update_json(update))["view"] == json.loads(fresh)
