import random

import pytest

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


def test_the_graph_holds_exactly_the_legal_plays():
    chance, position = random.Random(1), Position.START
    for _ in range(250):
        roll = chance.choice(Roll.ALL)
        legal, plays = legal_steps(position, roll), position.plays(roll)
        ways = list(walks(legal.nodes))
        if len(ways) < 300:
            assert {Play.from_steps(way, position, roll) for way in ways} == set(plays)
        assert legal.length == max(map(len, ways))
        assert (legal.forced is not None) == (len(plays) == 1)
        position = chance.choice(plays).result
        position = Position.START if position.is_over else position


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
