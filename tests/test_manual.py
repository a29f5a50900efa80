"""The commands in the README and the docs work in a clone, on files of our own."""

import re
import runpy
import shlex
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
import typer

from barpoint import cli
from tests.formats.examples import INPUTS, SGF, TEXT, xg_file

ROOT = Path(__file__).parents[1]
RELEASE = ROOT / "tests/releases/94ebfa4"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SAMPLES = {".mat": TEXT.encode(), ".sgf": SGF.encode(), ".xg": xg_file()}
SAMPLES[".zip"] = (INPUTS / "matches.zip").read_bytes()
# What is added to keep a command short. The others serve or train for hours, and are only parsed.
QUICK = {"hint": [], "rollout": ["--games=36"], "analyze": [], "convert": [], "verify": []}


def commands(program):
    for page in PAGES:
        for block in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S):
            for line in block.replace("\\\n", " ").splitlines():
                if re.match(rf"{program} ", line):
                    yield shlex.split(re.split(r" [|&<>]", line)[0], comments=True)[1:]


def flags_by_script():
    flags = defaultdict(set)
    for script, *arguments in commands(r"(?:\.venv/bin/)?python3?(?= [\w/]+\.py)"):
        flags[script] |= {word.split("=")[0] for word in arguments if word.startswith("--")}
    return flags


def provide(file):
    if file.suffix in SAMPLES:
        file.write_bytes(SAMPLES[file.suffix])
    elif stored := {".json": "match.json", ".npz": "network.npz"}.get(file.suffix):
        shutil.copyfile(RELEASE / stored, file)


@pytest.mark.parametrize("words", list(commands("barpoint")), ids=" ".join)
def test_a_command(words, barpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, *arguments = (word.replace("*.", "any.") for word in words)
    for word in arguments:
        provide(tmp_path / Path(word).name)
    if name in QUICK and "--batch" not in arguments:
        finished = barpoint(name, *arguments, *QUICK[name])
        assert finished.status == 0, finished.stderr
    else:
        typer.main.get_command(cli._app(name)).commands[name].make_context(name, arguments)


def test_nothing_sends_the_reader_outside_the_clone():
    files = [*PAGES, *ROOT.glob("benchmarks/**/*.py"), *ROOT.glob("src/**/*.py")]
    assert [file.name for file in files if "../shared" in file.read_text("utf-8")] == []


@pytest.mark.parametrize(("script", "flags"), flags_by_script().items())
def test_a_script(script, flags, monkeypatch, capsys):
    assert (ROOT / script).is_file()
    if script.startswith("benchmarks/"):
        monkeypatch.syspath_prepend((ROOT / script).parent)
        monkeypatch.setattr("sys.argv", [script, "--help"])
        with pytest.raises(SystemExit, match=r"^0$"):
            runpy.run_path(ROOT / script, run_name="__main__")
        assert flags <= set(re.findall(r"--[\w-]+", capsys.readouterr().out))
