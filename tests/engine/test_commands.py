import json
import subprocess
import sys

import pytest

from tests.engine.games import OPENING

TO_PLAY = f"XGID={OPENING}:0:0:1:31:0:0:0:0:10"
TO_ROLL = f"XGID={OPENING}:0:0:1:00:0:0:0:0:10"


def barpoint(*arguments, lines=b""):
    command = [sys.executable, "-m", "barpoint", *arguments]
    run = subprocess.run(command, input=lines, capture_output=True)
    return run.returncode, run.stdout.decode(), run.stderr.decode()


def test_a_hint_draws_the_board_and_lists_plays():
    status, out, _ = barpoint("hint", TO_PLAY, "--top", "2", "--explain", "--language", "en")
    assert status == 0
    assert "|BAR|" in out and "8/5 6/5" in out and "5-point" in out


def test_a_batch_answers_every_line_and_carries_on_after_a_bad_one():
    lines = [
        b"\xef\xbb\xbf" + TO_PLAY.encode() + b"\r",
        b"nonsense \xff",
        b"",
        b"x" * 10_000,
        b"4HPwATDgc/ABMA:cAkAAAAAAAAE",
        b"XGID=-------------------bbbbbbA:0:0:1:66:0:0:0:0:10",
    ]
    status, out, _ = barpoint("hint", "--batch", "--top=0", "--explain", lines=b"\n".join(lines))
    plays, nonsense, empty, long, cube, blocked = map(json.loads, out.splitlines())
    assert status == 0
    assert len(plays["plays"]) == 16
    assert (plays["plays"][0]["play"], plays["plays"][0]["after"]) == ("8/5 6/5", "sGfwATDgc/ABMA")
    assert plays["reasons"][0]["kind"] == "point" and cube["reasons"]
    assert list(nonsense) == list(empty) == ["error"] and "at most" in long["error"]
    assert (cube["cube"]["double"], cube["cube"]["take"]) == (False, True)
    assert [play["play"] for play in blocked["plays"]] == [""]


def test_cubeless_equity_is_the_expected_points():
    _, out, _ = barpoint("hint", "--batch", "--cubeless", "--plies=0", lines=TO_PLAY.encode())
    top = json.loads(out)["plays"][0]
    win, gammon, backgammon, lost_gammon, lost_backgammon = top["chances"].values()
    points = 2 * win - 1 + gammon + backgammon - lost_gammon - lost_backgammon
    assert top["equity"] == pytest.approx(points, abs=1e-4)


def test_a_rollout_of_plays_and_of_the_cube():
    _, out, _ = barpoint("rollout", TO_PLAY, "--games=8", "--play=6/2", "--play=8/5 6/5", "--json")
    assert [(p["play"], p["games"]) for p in json.loads(out)["plays"]] == [
        ("8/5 6/5", 8),
        ("6/2", 8),
    ]
    _, out, _ = barpoint("rollout", TO_ROLL, "--games=36")
    assert "No double." in out and "36 games" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hint"], "either a position or --batch"),
        (["hint", "XGID=-b----F-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"], "16 checkers"),
        (["hint", TO_PLAY, "--network", __file__], "is damaged"),
        (["rollout", TO_ROLL, "--play", "8/5"], "dice are rolled"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    status, out, error = barpoint(*arguments)
    assert (status, out) == (1, "")
    assert cause in error and len(error.splitlines()) == 1
