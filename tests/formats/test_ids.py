from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import Color, Cube, Game, Match, Phase, Position, Roll, Rules, SetupError
from barpoint.formats import draw, gnu_id, read_id, xgid
from tests.rules.samples import records

P = "-a-B--E-B-a-dDB--b-bcb----"
FIBS_START = "0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0"
# Two of the player's on the 6-point and one on the bar; three of the opponent's on their 3-point.
SHORT = "------B---------------c--A"
FIBS_SHORT = "0:0:0:0:0:0:2:0:0:0:0:0:0:0:0:0:0:0:0:0:0:0:-3:0:0:1"
TURNED = "a--C---------------b------"


@pytest.mark.parametrize(
    ("text", "gnu"),
    [
        ("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "4HPwATDgc/ABMA:cIkFAAAAAAAE"),
        (f"{P}:1:1:1:63:2:1:0:7:10", "2M3gCSCMz+ANAA:UQnvABAAEAAE"),
        (f"{P}:1:1:-1:63:0:0:0:3:10", "jM/gDQDYzeAJIA:EQFvAAAAAAAE"),
        (f"{P}:0:0:1:63:6:2:1:7:10", "2M3gCSCMz+ANAA:8AnvACAAMAAE"),
        (f"{P}:0:0:1:00:0:0:1:0:10", "2M3gCSCMz+ANAA:cAkAAAAAAAAA"),
        (f"{P}:0:0:-1:D:0:0:1:0:10", "jM/gDQDYzeAJIA:MBkAAAAAAAAA"),
        ("aBBBBBB-A------a--bbbcc--B:2:-1:1:00:0:0:0:5:10", "3G0jAKBt2wQAMA:QgmgAAAAAAAE"),
        ("------B---------------c--A:1:1:-1:00:1:3:0:9:10", "YAAAxAEAAAAAAA:EQEgATAACAAE"),
    ],
)
def test_the_two_ids_name_the_same_game(text, gnu):
    assert gnu_id(read_id(text)) == gnu
    assert xgid(read_id(gnu)) == f"XGID={text}"


@pytest.mark.parametrize(
    "text",
    [
        "What about `{position}:{match}` then?",
        "https://example.org/gnubgid/{position}:{match}",
        "{match}:{position}",
        "Match ID: {match}\nPosition ID: {position}",
        "Player: Backgammonfan1 Opponent: Grandmaster1\nID: {position}\u200b:{match}",
    ],
)
def test_gnu_ids_among_words_and_in_either_order(text):
    ids = {"position": "2M3gCSCMz+ANAA", "match": "UQnvABAAEAAE"}
    assert gnu_id(read_id(text.format(**ids))) == ":".join(ids.values())


def test_the_top_player_on_roll_flips_nothing_but_the_view():
    game = read_id("XGID=------B---------------c--A:1:1:-1:00:1:3:0:9:10")
    assert (game.turn, game.position.pips[0], game.score[game.turn]) == (Color.BLACK, 9, 3)
    assert game.cube == Cube(2, Color.WHITE)


@pytest.mark.parametrize(
    "text",
    [
        "4HPwATDgc/ABMA:cIkFAAAAAAAE",
        " 4HPwATDgc/ABMA cIkFAAAAAAAE\r\n",
        "Position ID: 4HPwATDgc/ABMA\n    Match ID   : cIkFAAAAAAAE",
        "GNUbg ID: 4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "\ufeffxgid=-b----E-C---eE---c-e----B-:0:0:1:13:0:0:0:0",
        "Kennung der Stellung: 4HPwATDgc/ABMA\n Spielkennung: cIkFAAAAAAAE\n +13-14-15",
        "GNU Backgammon ポジションID：4HPwATDgc/ABMA マッチID：cIkFAAAAAAAE",
        f"Position ID: 4HPwATDgc/ABMA Match ID: cIkFAAAAAAAE Not like XGID={P}:0:0:1:00:0:0:0:0:10",
        "See this (XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10), please.",
        "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10X:Ann O:Bob",
        "/analysis?id=XGID%3D-b----E-C---eE---c-e----B-%3A0%3A0%3A1%3A31%3A0%3A0%3A0%3A0%3A10&x=1",
        "OGID=11ccccchhhjjjjj:66666888dddddoo:N0N:13:B:R:0:0:0:0",
        f"11jjjjjhhhccccc:ooddddd88866666:N0N:31\nNot like XGID={P}:0:0:1:00:0:0:0:0:10",
        f"> board:You:Bob:9999:0:0:{FIBS_START}:1:3:1:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:2:0:0:0",
        f"board:You:Bob:9999:0:0:{FIBS_START}:-1:0:0:3:1:1:1:1:0:1:-1:0:25:0:0:0:0:2:0:0:0",
    ],
)
def test_ids_as_people_paste_them(text):
    assert read_id(text) == Game(Position.START, dice=Roll(3, 1))


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("jj0:333:B1N::W:C:1:3:9", f"{SHORT}:1:-1:-1:00:1:3:0:9:10"),
        ("jj0:333:W1O:31:W:D:1:3:9:20", f"{SHORT}:1:1:1:D:1:3:0:9:10"),
        ("jj0:333:N0P::B:P:1:3:9:20", f"{SHORT}:0:0:1:D:1:3:0:9:10"),
        ("jj0:333:D0N:42:B:R:4:3:5C", f"{SHORT}:0:0:1:42:4:3:1:5:10"),
        ("jj0:333:N0N:42:B:R:4:3:5L", f"{SHORT}:0:0:1:42:4:3:0:5:10"),
        ("jj0:333:D1N::B:C:12:3:9G9", f"{SHORT}:1:0:1:00:12:3:0:0:1"),
        (
            f"board:You:Bob:9:1:3:{FIBS_SHORT}:-1:0:0:5:2:2:1:0:0:1:-1:0:25:12:12:1:0:2:0:0:0",
            f"{TURNED}:1:-1:1:52:3:1:0:9:10",
        ),
        (
            f"board:You:Bob:9:1:3:{FIBS_SHORT}:-1:0:0:0:0:2:0:1:1:1:-1:0:25:12:12:1:0:0:0:0:0",
            f"{TURNED}:1:1:1:D:3:1:0:9:10",
        ),
        (
            f"board:You:Bob:5:4:3:{FIBS_SHORT}:1:0:0:0:0:1:1:1:0:1:-1:0:25:12:12:1:0:0:0:0:0",
            f"{SHORT}:0:0:1:00:4:3:1:5:10",
        ),
        (
            f"board:You:Bob:5:4:3:{FIBS_SHORT}:1:0:0:0:0:1:1:1:0:1:-1:0:25:12:12:1:0:0:0:1:0",
            f"{SHORT}:0:0:1:00:4:3:0:5:10",
        ),
        (
            f"5;0;0;0;0;Ann Lee;Bob;1;4;3;1;0;{FIBS_SHORT.replace(':', ';')};0;0;",
            f"{SHORT}:0:0:1:00:4:3:1:5:10",
        ),
        (
            f"0;1;0;0;1;;;0;0;0;4;-1;{FIBS_SHORT.replace(':', ';')};2;5",
            f"{SHORT}:2:-1:1:52:0:0:1:0:10",
        ),
        (
            f"0;0;0;0;1;;;1;0;0;1;0;{FIBS_SHORT.replace(':', ';')};0;0",
            f"{SHORT}:0:0:1:00:0:0:0:0:10",
        ),
        (
            f"Position-ID: 2M3gCSCMz+ANAA Match-ID: cAkAAAAAAAAE XGID={P}:0:0:1:00:0:0:2:0:3",
            f"{P}:0:0:1:00:0:0:2:0:3",
        ),
    ],
)
def test_other_programs_ids(text, same):
    assert xgid(read_id(text)) == f"XGID={same}"


@pytest.mark.parametrize(
    ("cube", "limit", "may_double"),
    [(1, 1, False), (1, 2, True), (0, 0, False), (9, 10, True), (10, 10, False), (10, 15, True)],
)
def test_the_last_field_of_an_xgid_limits_the_cube(cube, limit, may_double):
    text = f"XGID={P}:{cube}:{min(cube, 1)}:1:00:0:0:0:0:{limit}"
    assert (read_id(text).may_double, xgid(read_id(text))) == (may_double, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not a position"),
        ("", "not a position"),
        ("Position ID: 4HPwATDgc/ABMA Match ID: cIkFAAAA", "no whole Match ID"),
        ("GNU Backgammon Position ID: 4HPwATDgc/ABMA\n +13-14-15-+ O: Ann", "no whole Match ID"),
        ("board:You:Bob:9:1:3:0:0", "53 fields"),
        (f"board:a:b:1:0:0:{FIBS_START}:0:0:0:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:2:5:0:0", "is over"),
        ("jj0:333:N0N:71:W", "an OGID has dice"),
        (f"XGID={P}:0:0:1:00:0:0:0:0:10:7", "10 fields"),
        ("//////////////", "more checkers"),
        ("4HPwATDgc/ABMA:////////////", "not 7"),
        (f"XGID={P}:0:0", "10 fields"),
        (f"XGID={P[1:]}:0:0:1:00:0:0:0:0:10", "26 characters"),
        ("XGID=-b----F-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "16 checkers"),
        (f"XGID=A{P[1:]}:0:0:1:00:0:0:0:0:10", "bar"),
        (f"XGID={P}:99:0:1:00:0:0:0:0:10", "cube"),
        (f"XGID={P}:0:2:1:00:0:0:0:0:10", "owner"),
        (f"XGID={P}:0:0:0:00:0:0:0:0:10", "turn"),
        (f"XGID={P}:0:0:1:70:0:0:0:0:10", "dice"),
        (f"XGID={P}:0:0:1:00:-1:0:0:0:10", "score"),
        (f"XGID={P}:0:0:1:00:5:0:0:5:10", "is over"),
        (f"XGID={P}:0:0:1:00:0:0:1:5:10", "Crawford"),
    ],
)
def test_a_malformed_id_names_its_fault(text, cause):
    with pytest.raises(SetupError, match=cause):
        read_id(text)


@pytest.mark.parametrize("match", [Match(3), Match(None, Rules(jacoby=True))])
@settings(max_examples=2)
@given(data=st.data())
def test_ids_round_trip_through_whole_matches(match, data):
    for game in data.draw(records(match)).games:
        for state in game.states:
            if state.phase not in (Phase.OPENING, Phase.OVER):
                assert read_id(gnu_id(state)) == state
                assert read_id(xgid(state)) == replace(state, resignation=None)


def test_an_xgid_holds_a_raccoon():
    game = Game(rules=Rules(beavers=True, raccoons=True)).double().beaver().raccoon()
    assert read_id(xgid(game)) == game


def test_the_drawing():
    assert draw(read_id("XGID=a-----G-C---eD---c-e-----A:1:-1:1:63:2:1:0:7:10")) == (
        "+13-14-15-16-17-18-+---+19-20-21-22-23-24-+  X Black: score 1, 144 pips, 1 off\n"
        "| O           X    | O | X                |\n"
        "| O           X    |   | X                |\n"
        "| O           X    |   | X                |\n"
        "| O                |   | X                |\n"
        "|                  |   | X                |  Match to 7\n"
        "|                  |BAR|                  |  Cube 2, owned by Black\n"
        "| X                |   | 7                |  White to play 6-3\n"
        "| X                |   | O                |\n"
        "| X           O    |   | O                |\n"
        "| X           O    |   | O                |\n"
        "| X           O    | X | O                |\n"
        "+12-11-10--9--8--7-+---+-6--5--4--3--2--1-+  O White: score 2, 143 pips"
    )


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Match(3).new_game(), "Throw for the start"),
        (Game(), "White to roll or double"),
        (Game(cube_limit=1), "White to roll\n"),
        (Game().double(), "Black to take 2 or pass"),
        (Game().double().drop(), "White wins 1"),
        (Game().resign(), "Black is offered a single win"),
    ],
)
def test_the_drawing_says_what_is_awaited(game, words):
    assert words in draw(game)
