"""Files written by other programs, and GNU Backgammon reading ours."""

import json
import re
from functools import cache

import pytest

from barpoint import Color
from barpoint.formats import OddityKind, read_id, read_match, write_match
from tests.fixtures.gnubg import GNUBG, without_complaint
from tests.fixtures.shared import SHARED, needs_shared

MATCHES = SHARED / "matches"
EXPECTED = json.loads((MATCHES / "expected.json").read_bytes()) if MATCHES.is_dir() else {}

pytestmark = needs_shared


@cache
def read(name):
    return read_match(MATCHES / name)


def formats_for(name):
    return ["sgf"] if "xgid" in EXPECTED[name] else ["sgf", "mat"]


def story(record):
    """What every format can hold. Plays compare by their results."""
    return [(game.states, game.winner, game.points) for game in record.games]


@pytest.mark.parametrize("name", EXPECTED)
def test_results_and_final_positions(name):
    expected, written = EXPECTED[name], json.loads(write_match(read(name), "json"))
    assert (written["players"], written["length"]) == (expected["players"], expected["length"])
    for game, wanted in zip(written["games"], expected["games"], strict=True):
        wanted = {"crawford": False} | wanted
        assert {key: game[key] for key in wanted} == wanted
    if "xgid" in expected:
        views = [
            (
                g.position,
                g.dice,
                g.cube.value,
                g.cube.owner is g.turn,
                g.score[g.turn],
                g.rules.jacoby,
            )
            for g in (read(name).games[0].final, read_id(expected["xgid"]))
        ]
        assert views[0] == views[1]


@pytest.mark.parametrize("name", EXPECTED)
def test_what_is_written_reads_back(name):
    record = read(name)
    assert read_match(write_match(record, "json").encode()) == record
    for to in formats_for(name):
        assert story(read_match(write_match(record, to).encode())) == story(record), to


@pytest.mark.parametrize(
    "names",
    [
        "gnubg-01.mat gnubg-05.sgf xg-03.xg",
        "gnubg-04.mat gnubg-09.sgf",
        "gnubg-06.sgf xg-01.xg xgtext-01.mat xgtext-06.mat",
        "xg-02.xg xgtext-02.txt",
        "opengammon-01.mat xg-07.xg",
        "opengammon-02.mat xg-08.xg",
        "opengammon-03.mat xg-09.xg",
        "opengammon-04.mat xg-10.xg",
        "gammonview-01.mat xg-11.xg",
    ],
)
def test_one_match_in_different_formats_has_the_same_decisions(names):
    first, *others = (
        [
            (before, after)
            for game in read(name).games
            for before, after in zip(game.states, game.states[1:], strict=False)
            if before.dice or after.cube_offers or before.cube_offers
        ]
        for name in names.split()
    )
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("gnubg-01.mat", []),
        ("gammonview-01.mat", [OddityKind.ILLEGAL_PLAY]),
        ("xg-11.xg", [OddityKind.ILLEGAL_PLAY]),
        ("studio-01.txt", [OddityKind.ODD_RESULT]),
        ("gnubg-04.mat", [OddityKind.UNFINISHED]),
        ("galaxy-09.txt", [OddityKind.UNLIMITED_PLAY]),
    ],
)
def test_what_is_odd_is_marked(name, kinds):
    assert [oddity.kind for oddity in read(name).oddities()] == kinds


@pytest.mark.skipif(not GNUBG, reason="GNU Backgammon is not installed")
@pytest.mark.parametrize("to", ["mat", "sgf"])
def test_gnu_backgammon_reads_the_same_score_and_board(to, tmp_path):
    # It believes Galaxy's false match length, and from text it scores no game without a roll.
    names = [
        name
        for name in EXPECTED
        if to in formats_for(name)
        and name != "galaxy-09.txt"
        and (to == "sgf" or read(name).games[-1].events)
    ]
    commands = "set confirm new off\n"
    for name in names:
        (tmp_path / name).write_text(write_match(read(name), to), encoding="utf-8")
        commands += f"{'import mat' if to == 'mat' else 'load match'} {name}\n"
        commands += "show board\nshow score\n"
    said = without_complaint(commands, tmp_path)
    *parts, _ = re.split(r"The score .* (\d+), .* (\d+) \(", said)
    for name, board, *score in zip(names, parts[::3], parts[1::3], parts[2::3], strict=True):
        record = read(name)
        assert [min(int(n), record.length or 9999) for n in score] == list(record.score), name
        final = record.games[-1].final
        if record.games[-1].events:
            shown = re.findall(r"Position ID: (\S+)", board)[-1]
            assert shown in {final.position_for(color).id for color in Color}, name
