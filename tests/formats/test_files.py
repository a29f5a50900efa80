import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import ByColor, Color, Crawford, Match, Open, Preset, Roll, Rules
from barpoint.dice import Proof
from barpoint.formats import (
    GameRecord,
    MatchFileError,
    MatchRecord,
    OddityKind,
    read_id,
    read_match,
    write_match,
)
from barpoint.formats.files import read_throws
from tests.formats.examples import SGF, TEXT, xg_file, xg_position, xg_records
from tests.rules.samples import random_record, records

SESSION = Match(None, Rules(crawford=False, jacoby=True, beavers=True, raccoons=True))


def kinds(record):
    return [oddity.kind for oddity in record.oddities()]


def results(record):
    return [(g.final.position, g.final.cube, g.winner, g.points) for g in record.games]


def test_an_xg_position_with_its_comment():
    start = read_id("XGID=-a-B--E-B-a-dDB--b-bcb----:1:-1:-1:63:2:1:0:7:10")
    game = read_match(xg_file(xg_position(start), comments=["Tough one"])).games[0]
    assert (game.final, [comment.text for comment in game.comments]) == (start, ["Tough one"])


@pytest.mark.parametrize("match", [Match(5), SESSION, Match(3, Rules(nackgammon=True))])
@settings(max_examples=3)
@given(data=st.data())
def test_whole_matches_as_xg_stores_them(match, data):
    record = data.draw(records(match))
    again = read_match(xg_file(xg_records(record)))
    assert (again.players, again.length, again.info) == (record.players, record.length, record.info)
    assert results(again) == results(record)
    assert [g.start.crawford for g in again.games] == [g.start.crawford for g in record.games]
    assert (again.rules.jacoby, again.rules.nackgammon) == (
        match.rules.jacoby,
        match.rules.nackgammon,
    )


def test_the_same_game_in_three_formats():
    games = [read_match(data).games for data in (TEXT.encode(), SGF.encode(), xg_file())]
    assert games[0] == games[1] == games[2]
    assert (games[0][0].winner, games[0][0].points) == (Color.WHITE, 1)


@pytest.mark.parametrize("text", [TEXT, SGF, write_match(read_match(TEXT.encode()), "json")])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"])
def test_any_encoding_and_line_ending(text, line_end, encoding):
    saved = text.replace("\n", line_end).encode(encoding)
    assert read_match(saved) == read_match(text.encode())


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("Şükrü Işık", "Çağrı"), "cp1254"),
        (("Ayşe", "Bob"), "cp1254"),
        (("René", "Bob"), "cp1252"),
        (("Søren Ærø", "José Muñoz"), "cp1252"),
        (("Işıl", "Ç Ö"), "cp1254"),
        (("O’Neil", "Jürgen Groß"), "cp1252"),
    ],
)
@pytest.mark.parametrize("text", [TEXT, SGF], ids=["mat", "sgf"])
def test_names_as_windows_saves_them(names, encoding, text):
    text = text.replace("Zoë", names[0]).replace("Bravo", names[1])
    assert tuple(read_match(text.encode(encoding)).players) == names


@pytest.mark.parametrize("padding", ["", " "])
def test_a_name_in_another_charset_does_not_cost_the_games(padding):
    saved = (TEXT.replace("Zoë", "望月正行") + padding).encode("shift_jis")
    assert read_match(saved).games == read_match(TEXT.encode()).games


@pytest.mark.parametrize(
    ("name", "charset"),
    [("Þórður", "ISO-8859-1"), ("Łukasz", "windows-1250"), ("表ソ", "Shift_JIS")],
)
def test_a_declared_charset_wins(name, charset):
    text = SGF.replace("FF[4]", f"FF[4]AP[a;b\\]]\nCA[{charset}]").replace("Zoë", name)
    assert read_match(text.encode(charset)).players.white == name


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("24/18 18/13", "24/13"),
        ("65:", "56:"),
        ("Zoë : 0", "Zoë,1512.5: 0"),
        ("                Drops", "\t\tDrops"),
        (" ", "\xa0"),
        ("=> 2", "==> 2"),
        ("Game 1", "Game 1 (first)"),
        (" 7 point", "+-------+\n| Final |\n+-------+\n 7 point"),
        (" 7 point", '{"The final", 1993}\n 7 point'),
        ("18/13       ", "18/13 {Run!}"),
        ("Wins 1 point", "Wins the game"),
        ("Drops", "Drops   Losses 1 point"),
        ("  1) ", "; Set Pos=-b----E-C---eE---c-e----B-/0\n  1) "),
        (" 7 point", "From: a friend\n\n 7 point"),
        ("Wins 1 point", "Wins 1 points and the match\n\nThanks for playing!"),
    ],
)
def test_dialects(old, new):
    assert read_match(TEXT.replace(old, new).encode()) == read_match(TEXT.encode())


def test_sgf_follows_the_main_line_and_skips_comments():
    text = SGF.replace(";W[double]", r"C[a (;\] b]" + "(;W[double]") + "(;W[21mkxw]))"
    assert read_match(text.encode()) == read_match(SGF.encode())


@pytest.mark.parametrize("play", ["24/18 13/9", "24/18", "24/18 6/11", ""])
def test_an_illegal_play_stands_and_is_marked(play):
    record = read_match(TEXT.replace("24/18 18/13", play.ljust(11)).encode())
    assert (kinds(record), str(record.games[0].events[1])) == ([OddityKind.ILLEGAL_PLAY], play)
    for to in "mat", "sgf", "json":
        again = read_match(write_match(record, to).encode())
        assert (kinds(again), results(again)) == (kinds(record), results(record))


def test_galaxy_heads_a_lone_money_game_as_a_match():
    text = '; [Site "Backgammon Galaxy"]\n' + TEXT.replace("7 point", "16 point")
    record = read_match(text.encode())
    assert (kinds(record), record.games[0].start.length) == ([OddityKind.UNLIMITED_PLAY], None)
    assert kinds(read_match(text.replace("Galaxy", "Club").encode())) == []


def test_an_unfinished_game_scores_nothing():
    record = read_match(TEXT[: TEXT.index("  2)")].encode())
    assert (kinds(record), record.score) == ([OddityKind.UNFINISHED], ByColor(0, 0))
    assert replace(record, games=()).score == ByColor(0, 0)


def test_a_match_without_the_crawford_rule_survives_saving():
    record = replace(read_match(TEXT.encode()), rules=Rules(crawford=False))
    for to in "mat", "sgf", "json":
        assert read_match(write_match(record, to).encode()).rules == record.rules


def test_the_json_has_an_action_to_a_line():
    assert '\n        {"type": "roll", "player": 1, "dice": [4, 3]},\n' in JSON


def test_a_double_in_the_crawford_game():
    text = TEXT.replace("Zoë : 0", "Zoë : 6")
    assert not read_match(text.encode()).rules.crawford
    record = read_match(f'; [Crawford "On"]\n{text}'.encode())
    assert kinds(record) == [OddityKind.ILLEGAL_DOUBLE]


@pytest.mark.parametrize("to", ["mat", "sgf", "json"])
def test_the_crawford_game_survives_saving(to):
    match = Match(5, score=ByColor(4, 1), crawford=Crawford.DURING)
    record = read_match(write_match(random_record(random.Random(1), match), to).encode())
    assert record.games[0].start.crawford is Crawford.DURING


@pytest.mark.parametrize("match", [*(preset.match() for preset in Preset), SESSION])
@settings(max_examples=3)
@given(data=st.data())
def test_our_own_matches_round_trip(match, data):
    record = data.draw(records(match))
    for to in "mat", "sgf":
        again = read_match(write_match(record, to).encode())
        assert (again.players, again.info) == (record.players, record.info)
        assert results(again) == results(record)
    proof = Proof("a" * 64, ("b" * 64, "c" * 64), "d" * 64)
    record = replace(record, dice_proof=proof, help_used=ByColor(False, True))
    assert read_match(write_match(record, "json").encode()) == record


def test_automatic_doubles_survive_sgf_and_json():
    start = Match(None, Rules(automatic_doubles=1)).new_game()
    game = GameRecord(start, (Open(2, 2), Open(3, 1)))
    record = MatchRecord(ByColor("a", "b"), None, start.rules, (game,))
    for to in "sgf", "json":
        assert read_match(write_match(record, to).encode()).games[0].final.cube.value == 2


def test_a_conceded_match_is_won_in_every_format():
    record = replace(read_match(TEXT.encode()), conceded_by=Color.WHITE)
    for to in "mat", "sgf", "json":
        assert read_match(write_match(record, to).encode()).winner is Color.BLACK


@pytest.mark.parametrize("dice", ["63", "00", "D"])
def test_a_set_up_position_needs_sgf_or_json(dice):
    start = read_id(f"XGID=-a-B--E-B-a-dDB--b-bcb----:1:-1:-1:{dice}:2:1:0:7:10")
    record = MatchRecord(ByColor("a", "b"), 7, start.rules, (GameRecord(start),))
    for to in "sgf", "json":
        assert read_match(write_match(record, to).encode()).games[0].final == start
    with pytest.raises(MatchFileError, match="set-up position"):
        write_match(record, "mat")


@pytest.mark.parametrize("to", ["mat", "sgf", "json"])
@pytest.mark.parametrize("name", ["a : 9 b : 9", "x]RE[B+7]\\", "\n Game 2\n", "; #", "# x", ""])
def test_names_cannot_change_the_match(to, name):
    record = replace(read_match(TEXT.encode()), players=ByColor(name, name))
    assert read_match(write_match(record, to).encode()).games == record.games


JSON = write_match(read_match(TEXT.encode()), "json")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a match file"),
        (b"PK\3\4", "archive"),
        (b'{"format":"BGF"}', "BGBlitz"),
        (b" 7 point match\n", "no game"),
        (TEXT.replace("65:", "75:"), "Line 5: .*75:"),
        (TEXT.replace("24/18 18", "23/18 18"), "Line 5: 23/18 18/13 cannot be played"),
        (TEXT.replace("24/20", "24-20"), "Line 5: '24-20' is not a move"),
        (TEXT.replace("Zoë : 0", "Zoë"), "Line 4: Expected the players"),
        (TEXT.replace("Zoë : 0", "Zoë : 7"), "Line 4: A match to 7 is over"),
        (TEXT.replace("Doubles => 2", "Takes       "), "Line 6: There is no double"),
        (TEXT.replace("Doubles => 2", " " * 12), "Line 6: The second player acts out of turn"),
        (TEXT + TEXT, "Line 8: A second match"),
        ('; [Variation "HyperGammon (3)"]\n' + TEXT, "HyperGammon"),
        (TEXT.replace(" 7 point match", ""), "Line 5: The games have no line like '7 point match'"),
        (SGF.replace("FF[4]", "CA[Klingon]"), "unknown charset, Klingon"),
        (SGF.replace("FF[4]", "CA[punycode]"), "unknown charset, punycode"),
        (SGF[:-9], "Line 5: The file ends"),
        (SGF.replace("W[double]", "W<double>"), "Line 4: .*not SGF"),
        (SGF.replace("GM[6]", "GM[1]"), "Line 1: .*not backgammon"),
        (SGF.replace("43ae", "47ae"), "Line 3: '47'"),
        (xg_file()[:-40], "damaged"),
        (xg_file(xg_records()[:-1]), "Record 1"),
        (xg_file(bytes(3_000_000), claimed_size=2560), "damaged"),
        (JSON.replace('"drop", "player"', '"flee", "player"'), "There is no action 'flee'"),
        (" 7 point match\n  2) 31: 8/5 6/5", "Line 2: A move comes before"),
        (JSON.replace('{"type": "roll", "player": 1, "dice": [4, 3]},', ""), "has no roll before"),
        (JSON[:-9], "Line .*not JSON"),
        (JSON.replace('"version": 1', '"version": 2'), "version 2"),
        (JSON.replace("[4, 3]", "[4, 9]"), "Game 1, action 3: A die"),
        ('{"a":' + "[" * 100_000, "nested"),
        (JSON.replace("24/18 18/13", "8/5 " * 60), "action 2: A play is longer"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_broken_file_gets_its_place_and_cause(data, message):
    with pytest.raises(MatchFileError, match=message):
        read_match(data.encode() if isinstance(data, str) else data)


def test_throws_are_read_even_where_a_changed_one_spoils_the_play():
    changed = JSON.replace("[6, 5]", "[5, 6]").encode()
    with pytest.raises(MatchFileError, match="out of turn"):
        read_match(changed)
    assert read_throws(changed) == (None, [[Open(5, 6), Roll(4, 3)]])
    assert read_throws(TEXT.encode()) == (None, [[Open(6, 5), Roll(4, 3)]])
