import sys

import numpy as np
import pytest

from barpoint.cli import main
from barpoint.engine.network import SHIPPED, SHIPPED_LARGE, Network
from barpoint.evaluation import Judge
from barpoint.training.untrained import untrained
from tests.training.lessons import SMALL, SMALL_LARGE, shipped


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.npz"


@pytest.fixture
def run(path, monkeypatch, capsys):
    def run(positions, *options):
        arguments = ["barpoint", "train", path, f"--positions={positions}", "--threads=1", *options]
        monkeypatch.setattr(sys, "argv", list(map(str, arguments)))
        monkeypatch.setattr("gc.set_threshold", lambda _: None)
        with pytest.raises(SystemExit):
            main()
        return " ".join(capsys.readouterr().err.split())

    return run


@pytest.mark.parametrize(
    ("options", "widths"),
    [([], SMALL), (["--distil"], SMALL), (["--judge=large"], SMALL_LARGE)],
    ids=["self-play", "distilling", "large"],
)
def test_the_command_trains_and_resumes(run, path, options, widths):
    if "--judge=large" in options:
        pytest.importorskip("torch", reason="the 'torch' extra is not installed")
    assert "Saved" in run(200, *options, "--widths", *widths)
    first = Network.read(path)
    assert first.widths[:3] == widths
    assert "already learnt" in run(200, *options)
    assert "Saved" in run(first.positions + 200, *options)
    second = Network.read(path)
    assert second.positions >= first.positions + 200 and second != first
    assert np.abs(second.arrays["first"] - first.arrays["first"]).max() < 0.01


def test_positions_count_on_from_the_shipped_network(run, path):
    assert "Saved" in run(200, "--from-shipped")
    mine = Network.read(path)
    assert 200 <= mine.positions - shipped().positions < 1000 and mine.widths == shipped().widths
    assert "more than the shipped one" in run(200, "--from-shipped")


def test_a_run_from_an_earlier_shipped_network_counts_as_it_did(run, path):
    Network(untrained(Judge.DEFAULT, 1, SMALL).arrays, 45_000_000, 0).write(path)
    assert "already learnt from 45,000,000 positions." in run(40_000_000, "--from-shipped")


def test_a_damaged_file_is_spared(run, path):
    path.write_bytes(b"not a network")
    assert "is damaged" in run(1000)
    assert path.read_bytes() == b"not a network"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--judge=large"], "'torch' extra"),
        (["--judge=large", "--distil"], "leave out --distil"),
        (["--judge=large", "--guide", SHIPPED_LARGE], "holds a large judge"),
        (["--guide", SHIPPED], "--guide is for --judge large"),
        (["--teacher", SHIPPED], "holds a default judge"),
        (["--widths", 64, 0, 64], "widths are from 1 up to"),
        (["--widths", 64, 64, 10**6], "widths are from 1 up to"),
        (["--from-shipped", "--widths", 64, 64, 64], "cannot change"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, path, monkeypatch, options, cause):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert cause in run(200, *options)
    assert not path.exists()
