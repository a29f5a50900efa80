import pytest

from barpoint import Game, Roll
from barpoint.coach import Kind, explain_cube
from barpoint.errors import BarpointError
from barpoint.formats import read_id

OPENING = "XGID=-b----E-C---eE---c-e----B-"
LAST_ROLL = "XGID=------A-----------------a-:1:1:1:00:0:0:0:0:10"
RACE = "XGID=---BCDC-B--A---bb--ccc-b--:0:0:1:00:0:0:0:0:10"
CLOSED_OUT = "XGID=cBBBBCD-----------cdcb----:1:1:1:00:0:0:0:0:10"


@pytest.mark.parametrize(
    ("position", "kind", "words"),
    [
        (f"{OPENING}:0:0:1:00:0:0:0:0:10", Kind.DOUBLING_WINDOW, "No double"),
        (f"{OPENING}:0:0:1:00:1:4:0:5:10", Kind.POST_CRAWFORD, "double at once"),
        (f"{OPENING}:0:0:1:00:2:4:1:5:10", Kind.DEAD_CUBE, "Nobody may double"),
        (f"{OPENING}:1:1:1:00:3:0:0:5:10", Kind.DEAD_CUBE, "already wins you the match"),
        (f"{OPENING}:1:1:1:00:0:3:0:5:10", Kind.SCORE, "costs nothing"),
        (f"{OPENING}:1:-1:1:00:0:0:0:0:10", Kind.DEAD_CUBE, "They own the cube"),
        (LAST_ROLL, Kind.LAST_ROLL, "you win with 27 rolls in 36"),
        (CLOSED_OUT, Kind.TOO_GOOD, "by playing on you win a gammon"),
    ],
)
def test_the_first_reason(engine, position, kind, words):
    first = explain_cube(engine, read_id(position)).reasons[0]
    assert first.kind is kind
    assert words in first.text


def test_a_pending_double_is_explained_to_the_taker(engine):
    texts = [reason.text for reason in explain_cube(engine, read_id(LAST_ROLL).double()).reasons]
    assert texts[0] == "This is the last roll: they win with 27 rolls in 36."
    assert texts[1].startswith(("Take: ", "Pass: "))
    assert "25.0%" in texts[1]
    assert texts[1].endswith("Taking and passing are about equal.")


def test_a_race_gives_the_pip_counts_from_either_side(engine):
    game = read_id(RACE)
    mine, theirs = game.position.pips
    lead = f"the race by {theirs - mine} pips ({mine} to {theirs})."
    assert explain_cube(engine, game).reasons[1].text.startswith(f"You lead {lead}")
    assert explain_cube(engine, game.double()).reasons[1].text.startswith(f"They lead {lead}")


def test_there_is_no_cube_decision_after_the_roll(engine):
    with pytest.raises(BarpointError, match="before a roll or after a double"):
        explain_cube(engine, Game(dice=Roll(3, 1)))
