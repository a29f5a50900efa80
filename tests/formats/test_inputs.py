"""A file in each dialect gives its answer, through the library and through the commands."""

import io
import json

import pytest

from barpoint import Color
from barpoint.formats import (
    MatchFileError,
    draw,
    match_files,
    read_id,
    read_match,
    write_match,
    xgid,
)
from tests.formats.examples import EXPECTED, INPUTS, SGF, TEXT, xg_file, xg_position, zip_file

MATCHES = [name for name, answer in EXPECTED.items() if "games" in answer]
POSITIONS = [name for name, answer in EXPECTED.items() if "xgid" in answer]
ARCHIVE = INPUTS / "matches.zip"


def answer(document):
    first = document["games"][0]
    return {
        "length": document["length"] or None,
        "games": [[game["winner"], game["points"]] for game in document["games"]],
        "players": document["players"],
        "start": first["start"],
        "end": first["end"],
    }


@pytest.mark.parametrize("name", MATCHES)
def test_a_match_file(name, barpoint):
    converted = barpoint("convert", INPUTS / name)
    assert answer(json.loads(converted.stdout)).items() >= EXPECTED[name].items()
    record = read_match(INPUTS / name)
    assert read_match(converted.stdout.encode()) == record
    assert (list(record.oddities()), converted.stderr) == ([], "")
    for to in "mat", "sgf":
        again = read_match(write_match(record, to).encode())
        assert [(g.states, g.winner) for g in again.games] == [
            (g.states, g.winner) for g in record.games
        ]


@pytest.mark.parametrize("name", POSITIONS)
def test_a_pasted_position(name, barpoint):
    text = (INPUTS / name).read_text("utf-8")
    game = read_id(text)
    assert xgid(game) == EXPECTED[name]["xgid"]
    assert game.may_double == EXPECTED[name].get("may_double", False)
    # A one-line field drops the line breaks.
    assert read_id(text.replace("\n", "")) == game
    bare = xgid(game).removeprefix("XGID=")
    for pasted in text, bare:
        assert draw(game) in barpoint("hint", pasted, "--plies=0", "--threads=1").stdout


def test_hint_takes_a_position_from_a_file_or_a_pipe(barpoint, tmp_path, monkeypatch):
    game = read_id(text := (INPUTS / "paste-gnubg.txt").read_text("utf-8"))
    (tmp_path / "notepad.txt").write_text(text, "utf-16")
    (tmp_path / "saved.xgp").write_bytes(xg_file(xg_position(game)))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    for source in tmp_path / "notepad.txt", tmp_path / "saved.xgp", "-":
        assert draw(game) in barpoint("hint", source, "--plies=0", "--threads=1").stdout
    assert "is not one position" in barpoint("hint", INPUTS / "resign-normal.mat").stderr


def test_what_is_given_in_place_of_a_match_file_is_named():
    with pytest.raises(MatchFileError, match="has a position, but no match"):
        read_match(INPUTS / "paste-gnubg.txt")
    with pytest.raises(MatchFileError, match="taken as a path"):
        read_match(TEXT)


def test_the_names_in_files_that_give_them_in_passing():
    for name in "jellyfish.gam", "fibs-oldmoves.txt", "javafibs.match":
        assert tuple(read_match(INPUTS / name).players) == ("PlayerA", "PlayerB")


def test_dice_given_before_a_set_board_are_rolled_on_it():
    (game,) = read_match(b"(;GM[6];PL[W]DI[53];CV[2];CP[w];AE[a:x]AW[b][c]AB[x])").games
    assert xgid(game.final) == "XGID=--AA--------------------a-:1:1:1:53:0:0:0:0:10"
    assert (game.start.position, len(game.events)) == (game.final.position, 1)


def test_a_drop_on_fibs_says_whose_score_rose():
    game = "Score is 0-{} in a 5 point match.\nAnn is X - Bob is O\nX: (3 1) 17-20 19-20\n"
    text = game.format(0) + "O: doubles\nX: rejects\n" + game.format(1)
    assert tuple(read_match(text.encode()).games[1].start.score) == (0, 1)


def test_an_archive_gives_each_match_and_nothing_else():
    found = {
        name: answer(json.loads(write_match(read_match(data), "json")))
        for name, data in match_files(ARCHIVE)
    }
    expected = EXPECTED[ARCHIVE.name]["matches"]
    assert {
        name: {key: found[name][key] for key in ("length", "games")} for name in found
    } == expected
    with pytest.raises(MatchFileError, match="holds 2 matches"):
        read_match(ARCHIVE)


def test_members_are_known_by_content():
    clutter = {"club/": "", "a.mat": b"\0\5\x16\7\0\2\0\0Mac OS X", "b.json": '{"a": 1}', "c": ""}
    clutter["draw.xlsx"] = zip_file({"[Content_Types].xml": ""})
    clutter["minutes.odt"] = zip_file({"mimetype": ""})
    assert read_match(zip_file(clutter | {"match.png": xg_file()})).games[0].winner is Color.WHITE
    with pytest.raises(MatchFileError, match="holds no match file"):
        match_files(zip_file(clutter))


def test_analyze_goes_through_an_archive_past_a_bad_member(barpoint, tmp_path):
    archive = tmp_path / "club.zip"
    archive.write_bytes(zip_file({"a.mat": TEXT, "b.bgf": '{"format":"BGF"}', "x/c.sgf": SGF}))
    finished = barpoint("analyze", archive, "--json", "--plies=0", "--threads=1")
    lines = [json.loads(line) for line in finished.stdout.splitlines()]
    assert [(line["file"], line.get("score")) for line in lines] == [
        (str(archive / "a.mat"), [1, 0]),
        (str(archive / "b.bgf"), None),
        (str(archive / "x/c.sgf"), [1, 0]),
    ]
    assert finished.status == 1 and "BGBlitz" in finished.stderr
