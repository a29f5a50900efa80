"""What is wrong with one game costs no more than it must, and is never passed over in silence."""

import re

import pytest

from barpoint import Color, Cube, Ending, Play, Position
from barpoint.formats import MatchFileError, read_match, write_match
from barpoint.formats.fibs_notation import read_play
from tests.formats.examples import SGF, TEXT, sample

WHITE, BLACK = Color
TWO_GAMES = sample("resign-normal.mat")
BEAR_OFF = sample("wins-beside-bearoff.mat")
BLANKS = sample("gridgammon-blank-forced-plays.txt")


def read(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    record = read_match(text.encode())
    assert read_match(write_match(record, "json").encode()) == record
    return record


def results(record):
    return [(game.winner, game.points) for game in record.games]


def oddities(record):
    return list(dict.fromkeys((odd.game + 1, odd.kind) for odd in record.oddities()))


def plays(game):
    return [str(event) for event in game.events if isinstance(event, Play)]


@pytest.mark.parametrize(
    ("name", "old", "new", "kept", "detail"),
    [
        ("resign-normal.mat", "13/7 8/7", "14/8 8/7", 2, "Line 6: 14/8 8/7 cannot be played"),
        ("resign-normal.mat", "  2) 61:", "  2) 6l:", 2, "Line 6: '2) 6l: 13/7 8/7' is not a roll"),
        ("resign-normal.mat", "13/7 8/7", "????    ", 2, "does not say how 61 was played"),
        ("resign-normal.mat", "13/7 8/7", "Illegal play", 2, "does not say how 61 was played"),
        ("gibbon-resign.sgf", "61mghg", "61nhhg", 2, "Line 4: 14/8 8/7 cannot be played"),
        ("gibbon-resign.sgf", ";W[61mghg]", ";W<61>", 2, "Line 4: 'W<61>"),
        ("fibs-oldmoves.txt", "12-18 17-18", "11-17 17-18", 2, "Line 5: 14/8 8/7 cannot"),
        ("javafibs.match", "1-7 12-15", "1-7 twelve", 1, "Line 8: 'twelve' is not a move"),
    ],
)
def test_a_bad_game_keeps_its_result_and_the_moves_before(name, old, new, kept, detail):
    sound, record = read(sample(name)), read(sample(name), old, new)
    assert results(record) == results(sound)
    assert plays(record.games[0]) == plays(sound.games[0])[:kept]
    assert record.games[1] == sound.games[1]
    (oddity,) = record.oddities()
    assert (oddity.kind, oddity.game) == ("skipped", 0) and detail in oddity.detail


def test_a_file_cut_short_keeps_what_came_before():
    text = sample("gibbon-resign.sgf")
    record = read(text[: text.index("61lrqr")])
    assert (results(record), oddities(record)) == ([(WHITE, 4), (BLACK, 1)], [(2, "skipped")])


def test_a_lost_bracket_does_not_join_two_games():
    assert read(sample("gibbon-resign.sgf"), "[accept])", "[accept]").games[1].winner is BLACK


def test_a_game_after_the_end_of_the_match():
    won = TEXT.replace("7 point", "1 point").replace("Doubles => 2", "            ")
    won = won.replace("Drops", "") + " Game 2\n Zoë : 1   Bravo : 0\n"
    assert (results(read(won)), oddities(read(won))) == ([(WHITE, 1)], [])


@pytest.mark.parametrize(
    ("text", "old", "new", "result", "kinds"),
    [
        # On a row of its own, the wrong column is an error of the file's.
        (BEAR_OFF, "1/0 1/0       ", "1/0 1/0\n" + " " * 20, (WHITE, 1), ["corrected_result"]),
        (BEAR_OFF, "Wins 1 point", "Wins 2 points", (WHITE, 1), ["corrected_result"]),
        (BEAR_OFF, "Wins 1 point", "", (WHITE, 1), []),
        (TWO_GAMES, "      Wins 2", " " * 34 + "Wins 2", (WHITE, 2), ["corrected_result"]),
        (TWO_GAMES, "      Wins 2 points", "", (WHITE, 2), ["corrected_result"]),
        (TWO_GAMES, "Resign normal\n      Wins", "Wins", (WHITE, 2), []),
        (TWO_GAMES, "      Wins 2 points", " " * 34 + "Wins", (BLACK, 2), ["odd_score"]),
        (TWO_GAMES, "Wins 2", "Wins 4", (WHITE, 4), ["odd_score"]),
        (TWO_GAMES, "Player A : 2 ", "Player A ", (WHITE, 2), []),
    ],
)
def test_a_result_is_held_against_the_board_and_the_next_score(text, old, new, result, kinds):
    record = read(text, old, new)
    assert (results(record)[0], [kind for _, kind in oddities(record)]) == (result, kinds)


def test_players_who_change_columns():
    scores = "Player A : 2                   Player B : 0"
    record = read(TWO_GAMES, scores, "Player B : 0                   Player A : 2")
    assert (results(record), oddities(record)) == ([(WHITE, 2), (WHITE, 1)], [])


@pytest.mark.parametrize("junk", ["43: 13/9", "43: 13/", "43: 17/13 9/6", "43: ???", "43:"])
def test_a_last_play_before_a_resignation_keeps_only_its_roll(junk):
    record = read(TWO_GAMES, " Resign normal", junk)
    final = record.games[0].final
    assert (final.turn, str(final.dice), oddities(record)) == (BLACK, "43", [])


def test_blank_plays_are_supplied_and_only_a_choice_is_called_a_guess():
    game = (record := read(BLANKS, "11) 43:", f"11) 21:{' ' * 25}21: 13/10\n 12) 43:")).games[0]
    assert plays(game)[-9::2] == ["6/off(4)", "4/off(4)", "3/off(4)", "3/off", "3/off"]
    assert [(odd.kind, odd.event) for odd in record.oddities()] == [("guessed_play", 41)]
    assert (str(game.states[41].dice), game.ending) == ("21", Ending.BORNE_OFF)


def test_blanks_that_fit_nothing_leave_the_result():
    record = read(BLANKS, "5) 44: 8/4 8/4 8/4 8/4", "5) 44:                ")
    assert (results(record), oddities(record)) == ([(WHITE, 2)], [(1, "skipped")])
    assert len(plays(record.games[0])) == 8


def test_many_blanks_are_not_oversights_even_if_no_bear_off_fits():
    rows = f"11) 21:{' ' * 25}21: 13/10\n 12) 43:{' ' * 25}21: 10/7"
    record = read(BLANKS, "11) 43:", rows)
    assert (results(record), oddities(record)) == ([(WHITE, 2)], [(1, "skipped")])


def test_an_overlooked_forced_play_stands_if_the_game_goes_on_without_it():
    heading = TEXT[: TEXT.index("  1)")] + "; Set Pos=-b-----------------------A/0\n"
    rows = f"  1) 65:{' ' * 25}21: 24/21\n  2) 21: "
    assert oddities(read(heading + rows + "bar/22")) == [(1, "illegal_play"), (1, "unfinished")]
    assert plays(read(heading + rows + "14/11").games[0]) == ["bar/14", "24/21", "14/11"]


class TestSetPositions:
    TEXT = sample("set-pos.mat")

    def test_the_capitals_are_the_left_players_after_a_change_of_columns(self):
        first, _ = TWO_GAMES.split(" Game 2")
        swapped = self.TEXT[self.TEXT.index("; Set Pos") : self.TEXT.index(" Game 2")]
        record = read(f"{first} Game 2\n Player B : 0   Player A : 2\n{swapped}")
        start = read(self.TEXT).games[0].start
        assert (record.games[1].start.turn, record.games[1].start.position) == (
            BLACK,
            start.position,
        )

    def test_it_may_stand_above_its_game(self):
        (line,) = re.findall("; Set Pos.*\n", self.TEXT)
        assert read(self.TEXT, line, "", " Game 1", line + " Game 1") == read(self.TEXT)

    def test_the_first_entry_is_on_roll(self):
        record = read(self.TEXT, "63: 14/8 13/10 ", " " * 15, "25/20 13/11", "13/8 8/6")
        assert (record.games[0].start.turn, oddities(record)) == (BLACK, [])

    @pytest.mark.parametrize(
        ("digit", "doubles", "cube"),
        [(1, 2, Cube()), (1, 4, Cube(2, WHITE)), (0, 8, Cube(4, WHITE))],
    )
    def test_the_first_double_shows_the_cube(self, digit, doubles, cube):
        record = read(self.TEXT, "--/0", f"--/{digit}", "=> 2", f"=> {doubles}")
        assert record.games[0].start.cube == cube

    @pytest.mark.parametrize(("points", "cube"), [(2, Cube(2, BLACK)), (1, Cube())])
    def test_with_no_double_the_result_must_fit_the_digit(self, points, cube):
        no_double = "Doubles => 2                Drops", "", "Wins 1", f"Wins {points}"
        assert read(self.TEXT, "--/0", "--/1", *no_double).games[0].start.cube == cube

    def test_one_in_the_middle_gives_the_play_that_was_hidden(self):
        board = "; Set Pos=-b----E-C---eF---c-e----A-/0"
        record = read(TEXT, "24/18 18/13             43:", f"???\n{board}\n  1){' ' * 29}43:")
        assert record == read(TEXT)

    def test_one_that_the_moves_did_not_reach_is_marked_and_keeps_them(self):
        record = read(TEXT, "  2) ", "; Set Pos=-b----E-C---eE---c-e----B-/0\n  2) ")
        game = record.games[0]
        assert (oddities(record), plays(game)) == ([(1, "set_up")], ["24/13", "24/20 13/10"])
        assert game.final.position == Position.START

    def test_sgf_may_take_several_nodes_and_name_nobody_on_roll(self):
        nodes = ";AE[a:y];AW[a][b];AB[x];B[21xz])"
        game = read(SGF[: SGF.index(";W[65")] + nodes, "RE[W+1]", "").games[0]
        assert game.start.position == Position.from_points({1: 1}, {1: 1, 2: 1})
        assert (game.winner, game.ending) == (BLACK, Ending.BORNE_OFF)


class TestNackgammon:
    TEXT = TEXT.replace("24/18 18/13", "24/18 23/18")

    @pytest.mark.parametrize("tag", ['; [Variation "NackGammon"]\n', ""])
    def test_with_or_without_its_tag(self, tag):
        record = read(tag + self.TEXT)
        assert record.rules.nackgammon and record.games[0].start.position == Position.NACKGAMMON
        for to in "mat", "sgf":
            assert read(write_match(record, to)) == record

    def test_not_against_the_tag(self):
        with pytest.raises(MatchFileError, match="23/18 cannot be played"):
            read('; [Variation "Backgammon"]\n' + self.TEXT)


class TestFibs:
    OLDMOVES, JAVAFIBS = sample("fibs-oldmoves.txt"), sample("javafibs.match")

    def test_x_and_o_change_hands_and_the_score_is_the_wrong_way_round(self):
        first, second = self.OLDMOVES.split("\n\n", 1)
        second = second.replace("1-0", "0-1").translate(str.maketrans("XO", "OX"))
        second = second.replace("PlayerA is O - PlayerB is X", "PlayerB is X - PlayerA is O")
        assert read(f"{first}\n\n{second}") == read(self.OLDMOVES)

    def test_a_resignation_is_worth_what_the_next_score_says(self):
        offers = "O: wants to resign\nX: rejects\nO: wants to resign\nX: accepts"
        record = read(self.OLDMOVES, "X: doubles\nO: rejects", offers, "is 1-0", "is 2-0")
        assert (results(record), oddities(record)) == ([(WHITE, 2), (BLACK, 1)], [])

    def test_a_file_may_end_with_an_accepted_resignation(self):
        ending = "O: doubles\nX: rejects\nO: wins"
        assert results(read(self.OLDMOVES, ending, "O: wants to resign\nX: accepts"))[1] == (
            WHITE,
            1,
        )

    def test_a_game_of_javafibs_resigned_before_its_first_roll(self):
        record = read(self.JAVAFIBS[: self.JAVAFIBS.index("11:You")] + "3:You:1\n7:PlayerB:1")
        assert results(record) == [(BLACK, 1), (BLACK, 1)]

    def test_unlimited_play_has_no_jacoby_rule(self):
        for record in (
            read(self.OLDMOVES.replace("a 3 point", "an unlimited")),
            read(self.JAVAFIBS, "8:PlayerB:3", "8:PlayerB:9999"),
        ):
            assert (record.length, record.rules.jacoby) == (None, False)

    def test_a_resumed_match_of_javafibs(self):
        resumed = "13:PlayerB:\n6:You:PlayerB\n0:You:6 3"
        record = read(self.JAVAFIBS, "0:You:6 3", resumed, "11:P", "11:You:3 3\n11:P")
        assert record == read(self.JAVAFIBS)
        later = read(self.JAVAFIBS, "13:", "14:PlayerA-1:PlayerB-0\n13:", "A-0", "A-1")
        assert [tuple(game.start.score) for game in later.games] == [(1, 0), (1, 1)]

    @pytest.mark.parametrize(
        ("text", "play"),
        [("bar-5 21-off", "bar/20 4/off"), ("4-off", "4/off"), ("21-25 0-3", "4/off 25/22")],
    )
    def test_a_play_shows_its_own_direction(self, text, play):
        assert read_play(text) == play


@pytest.mark.parametrize(
    ("rows", "result"),
    [
        (" 3)  Beavers => 8                Beavers => 16\n 4) 31: 8/5 6/5\n Wins 16", (WHITE, 16)),
        (" 3)  Beavers => 8                Beavers => 16\n 4)  Drops", (BLACK, 8)),
        (" 3)  Beavers => 8    Beavers => 16\n 4)  Beavers => 32    Drops", (WHITE, 16)),
    ],
)
def test_redoubles_go_on_after_a_raccoon(rows, result):
    changes = "7 point", "0 point", "Drops\n      Wins 1 point", f"Beavers => 4\n{rows}"
    record = read(TEXT, *changes)
    assert (results(record), oddities(record)) == ([result], [])
    assert record.games[0].final.cube == Cube(result[1], BLACK)
    for to in "mat", "sgf":
        assert read_match(write_match(record, to).encode()).games == record.games


@pytest.mark.parametrize(
    ("rule", "scores", "crawford"),
    [
        ("Crawford", [(5, 0), (6, 0)], ["before", "during"]),
        ("Crawford", [(6, 0)], ["after"]),
        ("Crawford", [(2, 0), (6, 1)], ["before", "after"]),
        ("", [(5, 0), (6, 0)], None),
    ],
)
def test_an_sgf_need_not_mark_its_crawford_game(rule, scores, crawford):
    game = SGF.replace("RU[Crawford]", f"RU[{rule}]").replace(";W[double]\n;B[drop]", "")
    record = read("".join(game.replace("ws:0][bs:0", f"ws:{w}][bs:{b}") for w, b in scores))
    found = [game.start.crawford for game in record.games]
    assert found == crawford if crawford else "during" not in found
