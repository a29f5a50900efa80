"""Whatever a damaged file holds, it is refused with a message or read into a sound record.

For a longer run: BARPOINT_FUZZ_ROUNDS=20000 pytest tests/formats/test_fuzz.py
"""

import os
import random
import re
from contextlib import suppress

import pytest

from barpoint import SetupError
from barpoint.formats import MatchFileError, read_id, read_match, write_match, xgid
from tests.formats.examples import SGF, TEXT, xg_file, xg_records

ROUNDS = int(os.environ.get("BARPOINT_FUZZ_ROUNDS", 600))
MONEY = TEXT.replace("7 point", "0 point").replace("24/18 18/13", "24/18 13/9 ")
MONEY = MONEY.replace("Drops", "Beavers => 4\n  3) 66: 13/7(2) 8/2(2)    21: ????")
SEEDS = [TEXT, SGF, MONEY]
SEEDS += [write_match(read_match(MONEY.encode()), to) for to in ("mat", "sgf", "json")]
SPLICES = ["-1", "0", "25", "99999999999", "null", "[]", '""', "\\", "\0", "\n", "bar", "\ud800"]
SPLICES += [";CV[2]", ";CP[w]", ";PL[B]", ";DI[33]", ";AW[a]", ";B[take]", "Takes", "resign"]


def mutate(rng, text):
    pieces = re.findall(r"\w+|\s+|.", text) if rng.random() < 0.7 else text.splitlines(True)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces) + 1)
        new = rng.choice([[], [rng.choice(pieces or [""])], [rng.choice(SPLICES)]])
        pieces[at : at + rng.randint(0, 1)] = new
    return "".join(pieces)


def survives(data):
    try:
        record = read_match(data)
    except MatchFileError:
        return False
    again = read_match(write_match(record, "json").encode())
    assert [g.final.position for g in again.games] == [g.final.position for g in record.games]
    write_match(record, "sgf").encode()
    with suppress(MatchFileError):
        write_match(record, "mat").encode()
    return True


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_damaged_text(seed):
    rng = random.Random(seed)
    files = (mutate(rng, SEEDS[seed]).encode(errors="surrogatepass") for _ in range(ROUNDS))
    assert {survives(data) for data in files} == {True, False}


def test_damaged_xg_records_and_archives():
    rng, outcomes = random.Random(1), set()
    for _ in range(ROUNDS):
        records = bytearray(xg_records())
        for _ in range(rng.randint(1, 5)):
            at = 2560 * rng.randrange(8) + rng.choice([8, rng.randrange(140)])
            records[at] = rng.choice([0, 1, 2, 3, 4, 255, rng.randrange(256)])
        data = bytearray(xg_file(bytes(records)))
        if rng.random() < 0.2:
            data[-rng.randint(1, 100)] = rng.randrange(256)
        outcomes.add(survives(bytes(data)))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "text", ["XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:1:63:2:1:0:7:8", "2M3gCSCMz+ANAA:UQnvABAAEAAE"]
)
def test_damaged_ids(text):
    rng = random.Random(1)
    for _ in range(5 * ROUNDS):
        damaged = list(text)
        damaged[rng.randrange(len(text))] = rng.choice([*text, *"ABDRz/+0179²", "", "99"])
        with suppress(SetupError):
            game = read_id("".join(damaged))
            assert read_id(xgid(game)).position == game.position
