import importlib.util
import signal
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[1] / "run.py"


@pytest.fixture
def run(monkeypatch):
    """run.py, which lists what it would install and run."""
    spec = importlib.util.spec_from_file_location("run", RUN)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls = []
    for name in "install", "become":
        monkeypatch.setattr(module, name, lambda *arguments: module.calls.append(arguments))
    return module


def test_playing_installs_the_tested_versions(run):
    run.main(["hint"])
    assert run.calls == [
        ("play", "--constraint", "constraints.txt", "--editable", "."),
        (run.PYTHON, "-m", "barpoint", "hint"),
    ]


def test_an_intel_mac_is_told_before_anything_is_installed(run, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    with pytest.raises(SystemExit, match="Intel"):
        run.main([])
    assert run.calls == []


def test_ctrl_c_waits_for_the_last_save():
    # Ctrl-C reaches both processes. The child then takes longer than Python's 0.25 s of grace.
    child = f"import os, time; os.kill(os.getppid(), {signal.SIGINT:d}); time.sleep(0.5); exit(7)"
    parent = f"import run, sys; sys.exit(run.outlast(sys.executable, '-c', {child!r}))"
    assert subprocess.call([sys.executable, "-c", parent], cwd=RUN.parent) == 7
