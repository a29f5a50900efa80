from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.formats import Comment, read_match, write_match
from barpoint.formats.text import tidy_comment
from tests.formats.examples import SGF, TEXT, xg_file, xg_records

RECORD = read_match(TEXT.encode())
FIRST_PLAY, SECOND_PLAY, DOUBLE = 1, 3, 4


def comments(data):
    return [(comment.event, comment.text) for comment in read_match(data).games[0].comments]


def test_in_jellyfish_text():
    title = '; +-------+\n; | Final |\n; +-------+\n; [Round "2"]\n{Club night}\n'
    text = title + TEXT.replace("  2) ", "; Too loose.\n# Much too loose.\n  2) ")
    assert comments(text.encode()) == [
        (None, "Final\nClub night"),
        (SECOND_PLAY, "Too loose.\nMuch too loose."),
    ]


def test_in_sgf():
    text = SGF.replace("RE[", "GC[The final]RE[").replace(
        "[double]", "[double]C[Ear\\\nly [sic\\]]"
    )
    assert comments(text.encode()) == [(None, "The final"), (DOUBLE, "Early [sic]")]


@pytest.mark.parametrize(
    ("rtf", "text"),
    [
        (r"Voil\'e0\par {\*\generator Word;}two {\b lines} \{\\\}", "Voilà\ntwo lines {\\}"),
        (r"{\fonttbl{\f1\fcharset162 Arial;}}\f1 I\'fe\'fdk \f0\'fe", "Işık þ"),
        (r"{\fonttbl{\f0\fcharset1 Arial;}}\f0\'e0", "à"),
        (r"\ansicpg932 \'95\'5c", "表"),
        (r"\u351?\u-10180?\u-8270?", "ş🎲"),
    ],
)
def test_in_xg(rtf, text):
    data = xg_file(xg_records(commented=SECOND_PLAY), comments=[rtf])
    assert comments(data) == [(SECOND_PLAY, text)]


TRAPS = [
    " Game 2",
    "; Set Pos=-A---",
    "]",
    "\\",
    "(;GM[6]",
    "\n",
    "3 point match",
    "Wins 2",
    '"',
    "ş",
]
texts = st.lists(st.sampled_from(TRAPS) | st.text(max_size=5)).map("".join).map(tidy_comment)


@pytest.mark.parametrize("to", ["mat", "sgf", "json"])
@given(
    st.dictionaries(st.sampled_from([None, FIRST_PLAY, SECOND_PLAY, DOUBLE]), texts.filter(bool))
)
def test_they_are_written_out_again_and_change_nothing_else(to, by_event):
    game = replace(RECORD.games[0], comments=tuple(map(Comment, by_event, by_event.values())))
    written = write_match(replace(RECORD, games=(game,)), to).encode()
    assert (read_match(written), dict(comments(written))) == (RECORD, by_event)
