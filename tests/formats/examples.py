"""One short game in each format that other programs write, and a writer of .xg for tests."""

import io
import json
import struct
import zipfile
import zlib
from datetime import date
from itertools import takewhile
from pathlib import Path

from barpoint import Beaver, Color, Crawford, Double, Drop, Play, Raccoon, Take
from barpoint.formats import read_match

INPUTS = Path(__file__).with_name("inputs")
"""A small made-up file in each dialect, and in expected.json its answer."""
EXPECTED = json.loads((INPUTS / "expected.json").read_bytes())

TEXT = """\
 7 point match

 Game 1
 Zoë : 0                        Bravo : 0
  1) 65: 24/18 18/13             43: 24/20 13/10
  2)  Doubles => 2                Drops
      Wins 1 point
"""

SGF = """\
(;FF[4]GM[6]MI[length:7][game:0][ws:0][bs:0]PW[Zoë]PB[Bravo]RU[Crawford]RE[W+1]
;W[65xrrm]
;B[43aelo]
;W[double]
;B[drop])
"""


def _record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    no_comments = {0: (576, 580), 1: (56, 60), 2: (292,), 3: (2524,)}.get(kind, ())
    for offset, layout, *values in *((offset, "i", -1) for offset in no_comments), *fields:
        struct.pack_into("<" + layout, record, offset, *values)
    return bytes(record)


def _board(position):
    return [
        m * (p > 0) - position.opponent[25 - p] * (p < 25) for p, m in enumerate(position.mover)
    ]


def _sign(color):
    return {Color.WHITE: 1, None: 0, Color.BLACK: -1}[color]


def _cube(game):
    return _sign(game.cube.owner) * (game.cube.value.bit_length() - 1)


def _game_record(game):
    return _record(1, (12, "ii?", *game.score, game.crawford is Crawford.DURING))


def _cube_record(game, doubled=-2, answers=()):
    board = _board(game.position_for(Color.WHITE))
    answers = [*answers, -1, -1, -1][:3]
    return _record(2, (12, "6i26b", _sign(game.turn), doubled, *answers, _cube(game), *board))


def _move_record(game, result=None, comment=-1):
    after = _board(result.flipped()) if result else [0] * 26
    return _record(
        3,
        (9, "52b", *_board(game.position_for(Color.WHITE)), *after),
        (64, "i", _sign(game.turn)),
        (100, "iii", game.dice.high, game.dice.low, _cube(game)),
        (2308, "?", bool(result)),
        (2524, "i", comment),
    )


def _game_records(game, commented):
    yield _game_record(game.start)
    codes = {Drop: 0, Take: 1, Beaver: 2, Raccoon: 2}
    for index, (before, event) in enumerate(game.moments()):
        if isinstance(event, Play):
            yield _cube_record(before)
            yield _move_record(before, event.result, 0 if index == commented else -1)
        elif isinstance(event, Double):
            answers = takewhile(lambda answer: type(answer) in codes, game.events[index + 1 :])
            yield _cube_record(before, 1, [codes[type(answer)] for answer in answers])
    yield _record(4, (24, "ii", _sign(game.winner), game.points))


def xg_records(record=None, commented=None):
    """Of TEXT's game by default. The event `commented` of each game has the first comment."""
    record = record or read_match(TEXT.encode())
    rules, info = record.rules, record.info
    wide = {880: record.players.white, 622: info.event, 1654: info.round, 1396: info.site}
    days = (date.fromisoformat(info.date) - date(1899, 12, 30)).days if info.date else 0
    header = _record(
        0,
        (50, "41p", record.players.black.encode("latin-1")),
        (92, "ii", record.length or 99999, rules.nackgammon),
        (100, "???", rules.crawford, rules.jacoby, rules.beavers),
        (128, "d", days),
        *((offset, "258s", text.encode("utf-16-le")) for offset, text in wide.items()),
    )
    games = (each for game in record.games for each in _game_records(game, commented))
    return header + b"".join(games)


def xg_position(game):
    header = xg_records()[:2560]
    return header + _game_record(game) + _cube_record(game) + _move_record(game)


def xg_file(records=None, claimed_size=None, comments=()):
    rtf = [rf"{{\rtf1\ansi\ansicpg1252{{\fonttbl{{\f0 Arial;}}}}\pard {c}\par}}" for c in comments]
    contents = {b"temp.xg": records or xg_records(), b"temp.xgc": "\r\n".join(rtf).encode()}
    members = entries = b""
    for name, plain in contents.items():
        stored = zlib.compress(plain, 1)
        sizes = claimed_size or len(plain), len(stored), len(members), zlib.crc32(plain)
        members, entries = members + stored, entries + struct.pack("<256p256xiiiI4x", name, *sizes)
    directory = zlib.compress(entries)
    checksum = zlib.crc32(members + directory)
    trailer = struct.pack("<Iiiii?15x", checksum, 2, 1, len(directory), len(members), True)
    return b"RGMH" + bytes(60) + members + directory + trailer


def zip_file(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, contents in members.items():
            archive.writestr(zipfile.ZipInfo(name), contents, method)
    return buffer.getvalue()


def sample(name):
    return (INPUTS / name).read_text("latin-1")
