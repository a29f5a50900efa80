"""eXtreme Gammon's matches (.xg) and positions (.xgp): a zlib archive of fixed-size records."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from barpoint.errors import BarpointError
from barpoint.formats.limits import MAX_UNPACKED_BYTES, MatchFileError, check_count
from barpoint.formats.record import MatchInfo, MatchRecord
from barpoint.formats.transcript import Entry, GameTranscript, Layout, Transcript, replay
from barpoint.rules import BAR, Beaver, ByColor, Color, Double, Drop, Position, Roll, Take

MAGIC = b"RGMH"
_TRAILER = struct.Struct("<Iiiii?15x")
_MEMBER = struct.Struct("<256p256xiiiI?3x")
_MAX_MEMBERS = 100
_RECORD_BYTES = 2560
_MATCH, _GAME, _CUBE, _MOVE, _GAME_END = range(5)
_UNLIMITED = 99999
_DROPPED, _TAKEN, _REDOUBLED = range(3)
_PLAYERS = {1: Color.WHITE, -1: Color.BLACK}


def read_xg(data: bytes, most_actions: int) -> MatchRecord:
    packed = _unpack_records(data)
    records = [
        memoryview(packed)[start : start + _RECORD_BYTES]
        for start in range(0, len(packed), _RECORD_BYTES)
    ]
    if not packed or len(packed) % _RECORD_BYTES or records[0][8] != _MATCH:
        raise MatchFileError("Record 1: This is not an eXtreme Gammon match header.")
    header = records[0]
    if _int(header, 96):
        raise MatchFileError("Record 1: The file is of a variant, not standard backgammon.")
    is_position = [record[8] for record in records[1:]] in ([_GAME, _CUBE], [_GAME, _CUBE, _MOVE])
    games: list[GameTranscript] = []
    for number, record in enumerate(records[1:], 2):
        try:
            _read_record(f"Record {number}", record, games, is_position)
        except BarpointError as error:
            raise MatchFileError(f"Record {number}: {error}") from None
    length = _int(header, 92)
    return replay(
        Transcript(
            ByColor(_text(header, 880, 9), _text(header, 1138, 50)),
            None if length in (0, _UNLIMITED) else length,
            games,
            {"crawford": header[100] > 0, "jacoby": header[101] > 0, "beavers": header[102] > 0},
            MatchInfo(
                _text(header, 622, 136),
                _text(header, 1654, 417),
                _text(header, 1396, 283),
                _date(header),
            ),
        ),
        most_actions,
    )


def _unpack_records(data: bytes) -> bytes:
    """The archive is read from its end: members, then their directory, then a trailer."""
    end = len(data) - _TRAILER.size
    if end < len(MAGIC):
        raise MatchFileError("The eXtreme Gammon file is cut short.")
    checksum, _, _, directory_size, members_size, compressed = _TRAILER.unpack_from(data, end)
    directory_start = end - directory_size
    members_start = directory_start - members_size
    if not 0 < members_start < directory_start < end:
        raise MatchFileError("The eXtreme Gammon file is cut short or damaged at its end.")
    if zlib.crc32(data[members_start:end]) != checksum:
        raise MatchFileError("The eXtreme Gammon file is damaged: its checksum is wrong.")
    directory = data[directory_start:end]
    if compressed:
        directory = _inflate(directory, _MAX_MEMBERS * _MEMBER.size)
    for start in range(0, len(directory) - _MEMBER.size + 1, _MEMBER.size):
        name, size, stored_size, offset, checksum, is_plain = _MEMBER.unpack_from(directory, start)
        if name == b"temp.xg":
            check_count(size, MAX_UNPACKED_BYTES, "bytes when unpacked")
            stored = data[members_start:directory_start][offset : offset + stored_size]
            records = stored if is_plain else _inflate(stored, max(size, 1))
            if zlib.crc32(records) != checksum:
                raise MatchFileError("The eXtreme Gammon records are damaged: wrong checksum.")
            return records
    raise MatchFileError("The eXtreme Gammon file holds no match.")


def _inflate(data: bytes, most: int) -> bytes:
    try:
        return zlib.decompressobj().decompress(data, most)
    except zlib.error:
        raise MatchFileError("The eXtreme Gammon file is damaged: it does not unpack.") from None


def _read_record(
    where: str, record: memoryview, games: list[GameTranscript], is_position: bool
) -> None:
    kind = record[8]
    if kind == _GAME:
        score = ByColor(_int(record, 12), _int(record, 16))
        games.append(GameTranscript(where, score, crawford=record[20] > 0))
        return
    if kind not in (_CUBE, _MOVE, _GAME_END):
        return
    if not games:
        raise MatchFileError("A move comes before any game.")
    game = games[-1]
    if kind == _GAME_END:
        if _int(record, 24) and (points := _int(record, 28)) > 0:
            game.stated = (_player(record, 24), points)
        return
    player_at, board_at, cube_at = (12, 36, 32) if kind == _CUBE else (64, 9, 108)
    player = _player(record, player_at)
    if is_position or not game.entries:
        board, cube = _board(record, board_at), _int(record, cube_at)
        if abs(cube) > 15:
            raise MatchFileError("The cube is out of range.")
        if board != Position.START or cube or (is_position and kind == _CUBE):
            owner = _PLAYERS[cube // abs(cube)] if cube else None
            game.entries = [Entry(where, player, Layout(board, 1 << abs(cube), owner, True))]
        else:
            game.entries = []
    if kind == _MOVE:
        game.entries.append(Entry(where, player, Roll(_int(record, 100), _int(record, 104))))
        if record[2308] and not is_position:
            game.entries.append(Entry(where, player, _board(record, 35).flipped()))
    elif _int(record, 16) == 1 and not is_position:
        game.entries += _cube_actions(where, record, player)


def _cube_actions(where: str, record: memoryview, player: Color) -> Iterator[Entry]:
    yield Entry(where, player, Double())
    for offset in 20, 24, 28:
        player, answer = player.opponent, _int(record, offset)
        if answer != _REDOUBLED:
            if answer in (_DROPPED, _TAKEN):
                yield Entry(where, player, Take() if answer == _TAKEN else Drop())
            return
        yield Entry(where, player, Beaver())


def _int(record: memoryview, offset: int) -> int:
    return int.from_bytes(record[offset : offset + 4], "little", signed=True)


def _player(record: memoryview, offset: int) -> Color:
    if (number := _int(record, offset)) not in _PLAYERS:
        raise MatchFileError(f"A player is 1 or -1, not {number}.")
    return _PLAYERS[number]


def _board(record: memoryview, offset: int) -> Position:
    counts = list(enumerate(struct.unpack_from("26b", record, offset)))
    return Position.from_points(
        {point: count for point, count in counts if count > 0},
        {BAR - point: -count for point, count in counts if count < 0},
    )


def _text(header: memoryview, wide_at: int, narrow_at: int) -> str:
    wide = bytes(header[wide_at : wide_at + 258]).decode("utf-16-le", "replace").split("\0")[0]
    return wide or bytes(header[narrow_at + 1 :][: header[narrow_at]]).decode("latin-1")


def _date(header: memoryview) -> str:
    (days,) = struct.unpack_from("<d", header, 128)
    with suppress(OverflowError, ValueError):
        if days > 1:
            return (date(1899, 12, 30) + timedelta(days=int(days))).isoformat()
    return ""
