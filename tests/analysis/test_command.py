import csv
import json
import re

import pytest

from tests.analysis.examples import BLUNDERS


@pytest.fixture
def analyze(barpoint, tmp_path, monkeypatch):
    (tmp_path / "good.mat").write_bytes(BLUNDERS)
    (tmp_path / "bad.mat").write_bytes(BLUNDERS.replace(b"8/4", b"9/4"))
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: barpoint("analyze", *arguments)


def test_json_has_a_line_for_each_file_and_carries_on_past_a_bad_one(analyze):
    run = analyze("bad.mat", "good.mat", "--json", "--plies", "1")
    bad, good = map(json.loads, run.stdout.splitlines())
    assert (run.status, bad["file"], good["plies"]) == (1, "bad.mat", 1)
    assert "barpoint: bad.mat: Line 7: 9/4 6/4 cannot be played" in run.stderr
    white, black = good["players"]
    assert (white["name"], black["name"], black["blunders"]) == ("Ada <b>", "Bo [red]", 1)
    assert white["pr"] == pytest.approx(500 * white["equity_lost"] / white["decisions"], abs=0.01)


def test_the_summary_and_the_report_give_reasons_and_keep_names_as_text(analyze, tmp_path):
    run = analyze("good.mat", "--html", "report.html")
    assert run.status == 0
    assert "Ada <b> 1 - 0 Bo [red]" in run.stdout
    assert "3-1: 6/5 6/3; best is 8/5 6/5" in run.stdout
    assert "5-point" in run.stdout
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Ada &lt;b&gt;" in page
    assert "5-point" in page
    assert page.count('<svg class="board"') >= 3
    assert not re.search(r"<script|https?:|src=", page)


def test_the_large_judge_can_judge_every_decision(analyze):
    usual, large = (
        json.loads(analyze("good.mat", "--json", "--plies", "0", *more).stdout)
        for more in ([], ["--judge", "large"])
    )
    assert (usual["judge"], large["judge"]) == ("default", "large")
    # A mistake is the large judge's either way.
    assert usual["mistakes"] == large["mistakes"] != []
    assert "0-ply, large judge" in analyze("good.mat", "--plies", "0", "--judge", "large").stdout


def test_a_match_file_is_not_overwritten_by_the_report(analyze, tmp_path):
    assert "would overwrite" in analyze("--html", "good.mat", "bad.mat").stderr
    assert (tmp_path / "good.mat").read_bytes() == BLUNDERS


def test_csv_has_a_row_for_each_decision_and_keeps_names_as_text(analyze, tmp_path):
    (tmp_path / "good.mat").write_bytes(BLUNDERS.replace(b"Ada <b>", b'=Ada,"1'))
    rows = list(csv.DictReader(analyze("good.mat", "--csv", "--plies=0").stdout.splitlines()))
    told = json.loads(analyze("good.mat", "--json", "--plies=0").stdout)
    for player, name in zip(told["players"], ["'=Ada,\"1", "Bo [red]"], strict=True):
        losses = [float(r["loss"]) for r in rows if r["player"] == name and r["counted"] == "True"]
        assert len(losses) == player["decisions"]
        assert sum(losses) == pytest.approx(player["equity_lost"], abs=1e-4)
    spoilt = next(row for row in rows if row["made"] == "6/5 6/3")
    expected = {"file": "good.mat", "game": "1", "move": "3", "dice": "31", "best": "8/5 6/5"}
    assert spoilt.items() >= (expected | {"pips": "161", "opponent_pips": "156"}).items()
    assert [rows[-1][key] for key in ("kind", "made", "label")] == ["take", "pass", "blunder"]
