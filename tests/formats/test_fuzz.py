"""Whatever a damaged file holds, it is refused with a message or read into a sound record.

For a longer run: pytest tests/formats/test_fuzz.py --hypothesis-profile=thorough
"""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import SetupError
from barpoint.formats import MatchFileError, read_id, read_match, write_match, xgid
from tests.formats.examples import EXPECTED, SGF, TEXT, sample, xg_file, xg_records, zip_file

MONEY = TEXT.replace("7 point", "0 point").replace("24/18 18/13", "24/18 13/9 ")
MONEY = MONEY.replace("Drops", "Beavers => 4\n; Bold\n  3) 66: 13/7(2) 8/2(2)    21: ????")
WRITTEN = {to: write_match(read_match(MONEY.encode()), to) for to in ("mat", "sgf", "json")}
SAMPLES = [sample(name) for name, answer in EXPECTED.items() if "games" in answer]
SEEDS = {
    "mat": [TEXT, MONEY, WRITTEN["mat"], *(text for text in SAMPLES if "  1) " in text)],
    "sgf": [SGF, WRITTEN["sgf"], *(text for text in SAMPLES if "GM[6]" in text)],
    "json": [WRITTEN["json"]],
    "oldmoves": [sample("fibs-oldmoves.txt")],
    "javafibs": [sample("javafibs.match")],
}
IDS = [
    sample(name) for name, answer in EXPECTED.items() if "xgid" in answer and "paste" not in name
]
IDS += ["XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:1:63:2:1:0:7:8", "2M3gCSCMz+ANAA:UQnvABAAEAAE"]
SPLICES = [
    "-1",
    "0",
    "25",
    "99999999999",
    "null",
    "[]",
    '""',
    "\\",
    "\0",
    "\n",
    "bar",
    "\ud800",
    "²",
]
SPLICES += [
    ";CV[2]",
    ";CP[w]",
    ";PL[B]",
    ";DI[33]",
    ";AW[a]",
    ";AE[a:y]",
    ";B[take]",
    "C[x]",
    "???",
]
SPLICES += ["Takes", "resign", "Wins", "\n; Set Pos=-A----------------------a-/-1\n", "{", "66:"]
SPLICES += [
    "\n7:You:2\n",
    "\n11:You:2 1\n",
    "\nX: accepts\n",
    "\nScore is 2-0 in a 3 point match\n",
]

many = settings(max_examples=3 * settings().max_examples)


@st.composite
def damaged(draw, seeds, units=(r"\w+|\s+|.", r".*\n?"), splices=SPLICES):
    pieces = re.findall(draw(st.sampled_from(units)), draw(st.sampled_from(seeds)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(pieces)))
        new = draw(st.lists(st.sampled_from(splices) | st.sampled_from(pieces), max_size=1))
        pieces[at : at + draw(st.integers(0, 1))] = new
        pieces = pieces or [""]
    return "".join(pieces)


def changed(data, changes):
    data = bytearray(data)
    for offset, byte in changes:
        data[offset % len(data)] = byte
    return bytes(data)


def changes(offsets):
    return st.lists(
        st.tuples(offsets, st.integers(0, 4) | st.integers(0, 255)), min_size=1, max_size=5
    )


def survives(data):
    try:
        record = read_match(data)
    except MatchFileError:
        return
    again = read_match(write_match(record, "json").encode())
    assert [(g.final.position, g.winner, g.points, g.comments) for g in again.games] == [
        (g.final.position, g.winner, g.points, g.comments) for g in record.games
    ]
    write_match(record, "sgf").encode()
    with suppress(MatchFileError):
        write_match(record, "mat").encode()


@pytest.mark.parametrize("kind", SEEDS)
@many
@given(data=st.data())
def test_damaged_text(kind, data):
    survives(data.draw(damaged(SEEDS[kind])).encode(errors="surrogatepass"))


@many
@given(changes(st.builds(lambda n, at: 2560 * n + at, st.integers(0, 7), st.integers(8, 140))))
def test_damaged_xg_records(changes):
    survives(xg_file(changed(xg_records(), changes)))


@given(damaged([r"{\*\x a}\uc1\u351?\'e0\f0\pict\bin2 ab"], ["."], ["\\", "{", "}", "9" * 12, "-"]))
def test_damaged_xg_comments(rtf):
    survives(xg_file(xg_records(commented=1), comments=[rtf]))


@pytest.mark.parametrize("data", [xg_file(), zip_file({"a.mat": TEXT})], ids=["xg", "zip"])
@many
@given(changes(st.integers(-300, 40)))
def test_damaged_archives(data, changes):
    survives(changed(data, changes))


@given(st.sampled_from([b"", b"(;", b"{", b"RGMH", b"PK\3\4", b"\xff\xfe"]), st.binary())
def test_any_bytes(start, rest):
    survives(start + rest)


@pytest.mark.parametrize("text", IDS, ids=lambda text: text[:12])
@given(data=st.data())
def test_damaged_ids(text, data):
    try:
        game = read_id(data.draw(damaged([text], ["."], [*"ABDRz/+0179²-", "99"])))
    except SetupError:
        return
    assert xgid(read_id(xgid(game))) == xgid(game)
    assert read_id(xgid(game)).position == game.position
