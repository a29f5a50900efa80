import contextlib
import os
import re
import socket
import subprocess
import sys

import pytest

from barpoint import ByColor, Color, Crawford, Cube, Phase, Position, Rules
from barpoint.formats import read_match
from barpoint.formats.external import Questions
from tests.fixtures.gnubg import GNUBG, needs_gnubg

MONEY = Rules(crawford=False, jacoby=True, beavers=True)
POSITION = Position.from_points({25: 1, 24: 2, 13: 5, 8: 3, 6: 4}, {25: 2, 13: 4, 8: 3, 6: 5, 2: 1})
# As version 1.07 sent POSITION, with its player 0 on 1 point and its player 1 on 3.
ZERO = "-1:-2:1:0:0:0:5:0:3:0:0:0:-5:4:0:0:0:-3:0:-4:0:0:0:0:0:2:-1:0:0:0:0:2:0:1"
ONE = "-2:0:0:0:0:0:4:0:3:0:0:0:-4:5:0:0:0:-3:0:-5:0:0:0:-1:2:1:1:0:0:0:0:2:1:0"
REST = "1:-1:0:25:0:0:0:0:0:0"


@pytest.mark.parametrize(
    ("line", "score", "phase"),
    [
        (f"board:a:b:7:1:3:{ZERO}:0:{REST}:0:1", (1, 3), Phase.ROLL),
        (f"board:b:a:7:3:1:{ZERO}:1:{REST}:0:1", (1, 3), Phase.DOUBLED),
        (f"board:a:b:7:1:3:{ONE}:0:{REST}:0:1", (3, 1), Phase.ROLL),
        (f"board:b:a:7:3:1:{ONE}:1:{REST}:0:1", (3, 1), Phase.DOUBLED),
    ],
)
def test_a_question_is_seen_by_the_player_on_roll(line, score, phase):
    game = Questions(MONEY).read(line)
    assert (game.position, game.score, game.phase) == (POSITION, ByColor(*score), phase)
    assert (game.cube, game.rules) == (Cube(2, Color.WHITE), Rules())


@pytest.mark.parametrize(("tail", "crawford"), [("0:0", Crawford.DURING), ("1:1", Crawford.AFTER)])
def test_the_crawford_game_is_told_from_those_after_it(tail, crawford):
    board = ONE.removesuffix("2:1:0") + "1:1:1"
    assert Questions(MONEY).read(f"board:a:b:7:6:3:{board}:0:{REST}:{tail}").crawford is crawford


def test_a_beaver_is_told_from_a_double_and_a_raccoon():
    doubler, other, board = Questions(MONEY), Questions(MONEY), ONE.removesuffix("2:1:0")

    def asked(questions, cube):
        return questions.read(f"board:a:b:0:0:0:{board}{cube}:{REST}:0:1")

    assert asked(doubler, "1:1:1:0").may_double
    assert asked(other, "1:1:1:1").may_beaver
    assert asked(doubler, "2:0:1:1") == asked(other, "1:1:1:1").beaver()
    assert asked(other, "4:0:1:1").phase is Phase.RACCOONED


@contextlib.contextmanager
def external():
    command = [sys.executable, "-m", "barpoint", "external", "--port=0", "--level=3"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as player:
        try:
            yield player, re.search(r"external (127\.0\.0\.1:\d+)", player.stdout.readline())[1]
        finally:
            player.kill()


@needs_gnubg
def test_gnu_backgammon_plays_whole_matches_with_no_illegal_play(tmp_path):
    with external() as (player, address):
        with socket.create_connection(address.split(":")) as stranger:
            stranger.sendall(b"hello\n")
            assert stranger.recv(100) == b""
        assert "begins 'board:', not 'hello" in player.stderr.readline()
        for ours in 0, 1:
            commands = [
                f"set player {1 - ours} gnubg",
                f"set player {1 - ours} chequer evaluation plies 0",
                f"set player {1 - ours} cube evaluation plies 0",
                f"set player {ours} external {address}",
                "set display off",
                "set seed 1",
                "new match 7",
                f"export match mat {tmp_path}/match.mat",
            ]
            subprocess.run(
                [GNUBG, "--tty", "--quiet", "--no-rc"],
                input="\n".join([*commands, ""]),
                env=os.environ | {"HOME": str(tmp_path)},
                capture_output=True,
                text=True,
                timeout=120,
            )
            # A turn lost to an illegal play would be an illegal play in the file.
            record = read_match(tmp_path / "match.mat")
            assert (max(record.score), list(record.oddities())) == (7, [])
