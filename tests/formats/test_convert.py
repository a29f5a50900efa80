import json
import os
import subprocess
import sys

from tests.formats.examples import SGF, TEXT, sample, zip_file


def test_the_format_follows_the_output_and_never_the_input(barpoint, tmp_path):
    (tmp_path / "saved.xg").write_text(TEXT, encoding="utf-8")
    assert barpoint("convert", tmp_path / "saved.xg", "--output", tmp_path / "a.sgf") == (0, "", "")
    assert (tmp_path / "a.sgf").read_bytes().startswith(b"(;FF[4]GM[6]")
    written = json.loads(barpoint("convert", tmp_path / "a.sgf", "--to", "json").stdout)
    assert (written["length"], written["players"]) == (7, ["Zoë", "Bravo"])
    assert [(game["winner"], game["points"]) for game in written["games"]] == [(0, 1)]


def test_a_failed_conversion_leaves_the_output_alone(barpoint, tmp_path):
    (tmp_path / "kept.mat").write_text("kept")
    run = barpoint("convert", tmp_path / "missing.mat", "--output", tmp_path / "kept.mat")
    assert run.status == 1
    assert run.stderr == f"barpoint: {tmp_path / 'missing.mat'}: No such file or directory.\n"
    assert (tmp_path / "kept.mat").read_text() == "kept"


def test_a_file_is_not_converted_onto_itself(barpoint, tmp_path):
    (file := tmp_path / "a.sgf").write_text(SGF, "utf-8")
    (link := tmp_path / "link.sgf").hardlink_to(file)
    for output in file, link:
        assert "would overwrite" in barpoint("convert", file, "--output", output).stderr
    assert file.read_text("utf-8") == SGF


def test_what_was_skipped_is_said(barpoint, tmp_path):
    (file := tmp_path / "a.mat").write_text(sample("resign-normal.mat").replace("13/7", "x", 1))
    run = barpoint("convert", file)
    assert (run.status, len(json.loads(run.stdout)["games"])) == (0, 2)
    assert "a.mat: Game 1: its last moves were skipped, and its result kept. Line 6:" in run.stderr


def test_an_archive_goes_into_a_folder_and_stays_inside_it(barpoint, tmp_path):
    archive, folder = tmp_path / "club.zip", tmp_path / "out"
    members = {"../../a.mat": TEXT, "/x/a.sgf": SGF, "bad.mat": "3 point match", "..\\b": TEXT}
    archive.write_bytes(zip_file(members))
    assert "holds 4 matches. Name a folder" in barpoint("convert", archive).stderr
    run = barpoint("convert", archive, "--to", "sgf", "--output", folder)
    assert (run.status, run.stderr) == (
        1,
        f"barpoint: {archive}/bad.mat: The file holds no game.\n",
    )
    assert {file.parent for file in tmp_path.rglob("*.sgf")} == {folder}
    assert len(names := [file.name for file in folder.iterdir()]) == 3 and {
        "a.sgf",
        "a-2.sgf",
    } < set(names)


def test_a_windows_pipe_takes_any_name(tmp_path):
    (tmp_path / "Işık.mat").write_text(TEXT, "utf-8")
    command = [sys.executable, "-m", "barpoint", "analyze", "--plies=0", "Işık.mat"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Işık.mat" in subprocess.check_output(command, cwd=tmp_path, env=environment).decode()
