"""One short game in each format that other programs write."""

import struct
import zlib

from barpoint import Game, Roll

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
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, record, offset, *values)
    return bytes(record)


def _board(position):
    return [
        m * (p > 0) - position.opponent[25 - p] * (p < 25) for p, m in enumerate(position.mover)
    ]


def xg_records():
    records = [_record(0, (9, "9p", b"Zo\xeb"), (50, "9p", b"Bravo"), (92, "i", 7), (100, "b", 1))]
    records.append(_record(1))
    game = Game()
    for player, dice, play in (1, (6, 5), "24/13"), (-1, (4, 3), "24/20 13/10"):
        before = _board(game.position if player == 1 else game.position.flipped())
        game = game.roll(Roll(*dice)).play(play)
        after = _board(game.position.flipped())
        records += [
            _record(2, (12, "ii", player, -2), (36, "26b", *before)),
            _record(
                3,
                (9, "52b", *before, *after),
                (64, "i", player),
                (100, "ii", *dice),
                (2308, "b", 1),
            ),
        ]
    records += [_record(2, (12, "iii", 1, 1, 0)), _record(4, (24, "ii", 1, 1))]
    return b"".join(records)


def xg_file(records=None, claimed_size=None):
    records = records or xg_records()
    member = zlib.compress(records, 1)
    sizes = claimed_size or len(records), len(member), 0, zlib.crc32(records)
    directory = zlib.compress(struct.pack("<256p256xiiiI4x", b"temp.xg", *sizes))
    checksum = zlib.crc32(member + directory)
    trailer = struct.pack("<Iiiii?15x", checksum, 1, 1, len(directory), len(member), True)
    return b"RGMH" + bytes(60) + member + directory + trailer
