import contextlib
import io
import json
import re

import dask
import pytest
from distributed import LocalCluster

from barpoint.cli import rollout
from tests.engine.games import OPENING

TO_PLAY = f"XGID={OPENING}:0:0:1:31:0:0:0:0:10"
TO_ROLL = f"XGID={OPENING}:0:0:1:00:0:0:0:0:10"


@pytest.fixture
def batch(barpoint, monkeypatch):
    def answers(lines, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
        status, out, _ = barpoint("hint", "--batch", *options)
        assert status == 0
        return list(map(json.loads, out.splitlines()))

    return answers


def test_a_hint_draws_the_board_and_lists_plays(barpoint):
    status, out, _ = barpoint("hint", TO_PLAY, "--top", "2", "--explain", "--language", "en")
    assert status == 0
    assert "|BAR|" in out and "8/5 6/5" in out and "5-point" in out


def test_a_batch_answers_every_line_and_carries_on_after_a_bad_one(batch):
    lines = [
        b"\xef\xbb\xbf" + TO_PLAY.encode() + b"\r",
        b"nonsense \xff",
        b"",
        b"x" * 10_000,
        b"4HPwATDgc/ABMA:cAkAAAAAAAAE",
        b"XGID=-------------------bbbbbbA:0:0:1:66:0:0:0:0:10",
    ]
    plays, nonsense, empty, long, cube, blocked = batch(b"\n".join(lines), "--top=0", "--explain")
    assert len(plays["plays"]) == 16
    assert (plays["plays"][0]["play"], plays["plays"][0]["after"]) == ("8/5 6/5", "sGfwATDgc/ABMA")
    assert [reason["kind"] for reason in plays["reasons"][:2]] == ["plan", "point"]
    assert cube["reasons"]
    assert list(nonsense) == list(empty) == ["error"] and "at most" in long["error"]
    assert (cube["cube"]["double"], cube["cube"]["take"]) == (False, True)
    assert [play["play"] for play in blocked["plays"]] == [""]


def test_cubeless_equity_is_the_expected_points(batch):
    top = batch(TO_PLAY.encode(), "--cubeless", "--plies=0")[0]["plays"][0]
    win, gammon, backgammon, lost_gammon, lost_backgammon = top["chances"].values()
    points = 2 * win - 1 + gammon + backgammon - lost_gammon - lost_backgammon
    assert top["equity"] == pytest.approx(points, abs=1e-4)


def test_a_rollout_of_plays_and_of_the_cube(barpoint):
    _, out, _ = barpoint("rollout", TO_PLAY, "--games=8", "--play=6/2", "--play=8/5 6/5", "--json")
    assert [(p["play"], p["games"]) for p in json.loads(out)["plays"]] == [
        ("8/5 6/5", 8),
        ("6/2", 8),
    ]
    _, out, _ = barpoint("rollout", TO_ROLL, "--games=36")
    assert "No double." in out and "36 games" in out


def test_a_hint_says_which_plays_the_large_judge_saw(barpoint, batch):
    assert barpoint("hint", TO_PLAY, "--judge=large", "--top=3").stdout.count("2, large") == 3
    plays = batch(TO_PLAY.encode(), "--judge=large")[0]["plays"]
    assert [play["judge"] for play in plays[:2]] == ["large", "default"]


def test_a_hint_explains_a_beaver_that_should_be_passed(barpoint):
    out = barpoint("hint", "XGID=---BBB-----------------bb-:0:0:1:00:0:0:2:0:10").stdout
    assert re.search(r"Double, take +-1\.9.*Double, beaver, pass +-2\.000", out, re.S)


def while_rolling_out(monkeypatch, after_games, act):
    def on_progress(played, expected):
        if played >= after_games and waiting:
            waiting.pop()()

    waiting = [act]
    monkeypatch.setattr(rollout, "_progress_bar", lambda: contextlib.nullcontext(on_progress))


def test_ctrl_c_prints_the_games_so_far_and_they_can_be_extended(barpoint, monkeypatch, tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    command = "rollout", TO_ROLL, "--json", "--truncate=4"
    while_rolling_out(monkeypatch, 80, interrupt)
    so_far = json.loads(barpoint(*command, "--extend", tmp_path / "games.json").stdout)
    assert so_far.pop("interrupted") and so_far["cube"]["games"] == 36
    assert so_far == json.loads(barpoint(*command, "--games=36").stdout)
    assert json.loads((tmp_path / "games.json").read_text())["games"] == 36
    extended = barpoint(*command, "--games=60", "--extend", tmp_path / "games.json")
    assert extended == barpoint(*command, "--games=60")
    assert "its seed" in barpoint(*command, "--seed=2", "--extend", tmp_path / "games.json").stderr


def test_a_scheduler_that_goes_away_is_named(barpoint, monkeypatch):
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as cluster:
        address = cluster.scheduler_address
        while_rolling_out(monkeypatch, 1, lambda: cluster.sync(cluster.scheduler.close))
        status, _, error = barpoint("rollout", TO_ROLL, "--scheduler", address)
        # The cluster would otherwise try for half a minute to reach the scheduler that it lost.
        with dask.config.set({"distributed.comm.timeouts.connect": "0.1s"}):
            cluster.close()
    assert status == 1 and f"The Dask scheduler at {address} has gone away." in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hint"], "either a position or --batch"),
        (["hint", "XGID=-b----F-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"], "16 checkers"),
        (["hint", TO_PLAY, "--network", __file__], "is damaged"),
        (["rollout", TO_ROLL, "--play", "8/5"], "dice are rolled"),
        (["rollout", TO_ROLL, "--extend", __file__], "not a saved rollout"),
        (["rollout", TO_ROLL, "--extend", f"{__file__}/games.json"], "Cannot write"),
    ],
)
def test_bad_input_gets_one_line(barpoint, arguments, cause):
    status, out, error = barpoint(*arguments)
    assert (status, out) == (1, "")
    assert cause in error and len(error.splitlines()) == 1
