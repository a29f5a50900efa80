import zipfile

import pytest

from barpoint import SetupError
from barpoint.formats import MAX_FILE_BYTES, MatchFileError, TooLargeError, read_id, read_match
from barpoint.formats.replay.table import Table
from tests.formats.examples import SGF, TEXT, sample, xg_file, zip_file
from tests.formats.test_tolerance import EXPORT


@pytest.fixture
def no_replay(monkeypatch):
    monkeypatch.setattr(Table, "enter", lambda *_: pytest.fail("An entry was replayed."))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b" " * (MAX_FILE_BYTES + 1), "32,000,000 bytes"),
        (lambda: TEXT + ";" * 5_000_000, "5,000,000 characters"),
        (lambda: TEXT + ("11: " * 200 + "\n") * 300, "Line .*50,000 actions"),
        (lambda: TEXT + " Game 2\n a : 0  b : 0\n" * 2000, "2,000 games"),
        (lambda: TEXT + f"; {'word ' * 1000}\n" * 500, "2,000,000 characters of comments"),
        (lambda: SGF[:-2] + ";W[66]" * 50_000 + ")", "50,000 actions"),
        (lambda: SGF[:-2] + "(" * 100_000, "100,000 nodes and brackets"),
        (lambda: "(;GM[6]<" * 21, "20 games with broken syntax"),
        (lambda: sample("javafibs.match") + "\n" * 100_001, "100,000 lines"),
        (lambda: xg_file(b"x", claimed_size=2_000_000_000), "128,000,000 bytes when unpacked"),
        (lambda: zip_file(dict.fromkeys(map(str, range(5001)), "")), "5,000 members"),
        (lambda: zip_file(dict.fromkeys("abcde", bytes(26_000_000))), "128,000,000 bytes when"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_beyond_a_limit_is_refused_before_it_is_replayed(make, limit, no_replay):
    data = make()
    with pytest.raises(TooLargeError, match=limit):
        read_match(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize(
    "data",
    [
        *(
            text.encode()
            for text in (TEXT, SGF, sample("javafibs.match"), sample("fibs-oldmoves.txt"))
        ),
        xg_file(),
        EXPORT.read_bytes(),
    ],
    ids=["mat", "sgf", "javafibs", "oldmoves", "xg", "json"],
)
def test_a_caller_may_set_a_lower_limit(data, no_replay):
    with pytest.raises(TooLargeError, match="more than 5 actions"):
        read_match(data, most_actions=5)


def test_a_file_at_the_limit_is_read():
    assert read_match(TEXT.encode(), most_actions=6) == read_match(xg_file(), most_actions=6)


def test_a_member_that_could_unpack_without_bound_is_refused():
    with pytest.raises(MatchFileError, match=r"a\.mat has a password or is packed in an unusual"):
        read_match(zip_file({"a.mat": TEXT}, zipfile.ZIP_BZIP2))


def test_pasted_text_has_a_limit():
    with pytest.raises(SetupError, match="100,000 characters"):
        read_id("x" * 100_001)
