"""Reading eXtreme Gammon's matches (.xg) and positions (.xgp), which are fixed-size records."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from barpoint.formats.limits import MAX_COMMENTED_CHARACTERS, MatchFileError, check_count
from barpoint.formats.positions.counts import from_counts
from barpoint.formats.record import Event, MatchInfo
from barpoint.formats.replay.transcript import Layout, Transcript
from barpoint.formats.rtf import plain_text
from barpoint.formats.xg_archive import unpack
from barpoint.rules import Beaver, ByColor, Color, Double, Drop, Position, Roll, Rules, Take

_RECORD_BYTES = 2560
_MATCH, _GAME, _CUBE, _MOVE, _GAME_END = range(5)
_UNLIMITED = 99999
_DROPPED, _TAKEN, _REDOUBLED = range(3)
_PLAYERS = {1: Color.WHITE, -1: Color.BLACK}
_BACKGAMMON, _NACKGAMMON = range(2)
# Where each kind of record numbers its comments.
_COMMENTS = {_MATCH: (576, 580), _GAME: (56, 60), _CUBE: (292,), _MOVE: (2524,)}


def read_xg(data: bytes, transcript: Transcript) -> None:
    packed = unpack(data, b"temp.xg")
    if packed is None:
        raise MatchFileError("The eXtreme Gammon file holds no match.")
    kinds = packed[8::_RECORD_BYTES]
    if not packed or len(packed) % _RECORD_BYTES or kinds[0] != _MATCH:
        raise MatchFileError("Record 1: This is not an eXtreme Gammon match header.")
    transcript.expect(actions=2 * kinds.count(_MOVE) - kinds.count(_GAME))
    header, *records = (
        memoryview(packed)[start : start + _RECORD_BYTES]
        for start in range(0, len(packed), _RECORD_BYTES)
    )
    _read_header(header, transcript)
    is_position = list(kinds[1:]) in ([_GAME, _CUBE], [_GAME, _CUBE, _MOVE])
    notes = (unpack(data, b"temp.xgc") or b"").decode("latin-1")
    check_count(len(notes), MAX_COMMENTED_CHARACTERS, "characters of comments")
    comments = dict(enumerate(notes.split("\r\n", len(kinds))))
    for number, record in enumerate(records, 2):
        with transcript.reading(where := f"Record {number}"):
            _read_record(where, record, transcript, is_position)
            if transcript.games:
                _comment(transcript, [header, record] if number == 2 else [record], comments)
    # A position's comment is numbered by no record.
    if is_position:
        transcript.comment(plain_text(comments.get(0, "")))


def _read_header(header: memoryview, transcript: Transcript) -> None:
    if _int(header, 96) not in (_BACKGAMMON, _NACKGAMMON):
        raise MatchFileError("Record 1: The file is of a variant, not standard backgammon.")
    length = _int(header, 92)
    transcript.players = ByColor(_text(header, 880, 9), _text(header, 1138, 50))
    transcript.length = None if length in (0, _UNLIMITED) else length
    transcript.switches = {
        "crawford": header[100] > 0,
        "jacoby": header[101] > 0,
        "beavers": header[102] > 0,
        "nackgammon": _int(header, 96) == _NACKGAMMON,
    }
    transcript.info = MatchInfo(
        _text(header, 622, 136), _text(header, 1654, 417), _text(header, 1396, 283), _date(header)
    )


def _read_record(where: str, record: memoryview, transcript: Transcript, is_position: bool) -> None:
    kind = record[8]
    if kind == _GAME:
        transcript.begin_game(where, ByColor(_int(record, 12), _int(record, 16)), record[20] > 0)
    if kind not in (_CUBE, _MOVE, _GAME_END):
        return
    game = transcript.game
    if kind == _GAME_END:
        if _int(record, 24) and (points := _int(record, 28)) > 0:
            game.winner, game.points = _player(record, 24), points
        return
    player_at, board_at, cube_at = (12, 36, 32) if kind == _CUBE else (64, 9, 108)
    player = _player(record, player_at)
    if is_position or not game.entries:
        board, cube = _board(record, board_at), _int(record, cube_at)
        if abs(cube) > 15:
            raise MatchFileError("The cube is out of range.")
        game.entries = []
        opening = Rules(nackgammon=transcript.switches["nackgammon"]).opening_position
        if board != opening or cube or (is_position and kind == _CUBE):
            owner = _PLAYERS[cube // abs(cube)] if cube else None
            transcript.add(where, player, Layout(board, 1 << abs(cube), owner, True))
    if kind == _MOVE:
        transcript.add(where, player, Roll(_int(record, 100), _int(record, 104)))
        if record[2308] and not is_position:
            transcript.add(where, player, _board(record, 35).flipped())
    elif _int(record, 16) == 1 and not is_position:
        for actor, action in _cube_actions(record, player):
            transcript.add(where, actor, action)


def _cube_actions(record: memoryview, player: Color) -> Iterator[tuple[Color, Event]]:
    yield player, Double()
    for offset in 20, 24, 28:
        player, answer = player.opponent, _int(record, offset)
        if answer != _REDOUBLED:
            if answer in (_DROPPED, _TAKEN):
                yield player, Take() if answer == _TAKEN else Drop()
            return
        yield player, Beaver()


def _comment(transcript: Transcript, records: list[memoryview], comments: dict[int, str]) -> None:
    for record in records:
        for offset in _COMMENTS.get(record[8], ()):
            if rtf := comments.pop(_int(record, offset), None):
                # A double that was not made is no entry, so its comment goes with the play.
                ahead = record[8] == _CUBE and _int(record, 16) != 1
                transcript.comment(plain_text(rtf), ahead=ahead)


def _int(record: memoryview, offset: int) -> int:
    return int.from_bytes(record[offset : offset + 4], "little", signed=True)


def _player(record: memoryview, offset: int) -> Color:
    if (number := _int(record, offset)) not in _PLAYERS:
        raise MatchFileError(f"A player is 1 or -1, not {number}.")
    return _PLAYERS[number]


def _board(record: memoryview, offset: int) -> Position:
    return from_counts(struct.unpack_from("26b", record, offset))


def _text(header: memoryview, wide_at: int, narrow_at: int) -> str:
    wide = bytes(header[wide_at : wide_at + 258]).decode("utf-16-le", "replace").split("\0")[0]
    return wide or bytes(header[narrow_at + 1 :][: header[narrow_at]]).decode("latin-1")


def _date(header: memoryview) -> str:
    (days,) = struct.unpack_from("<d", header, 128)
    with suppress(OverflowError, ValueError):
        if days > 1:
            return (date(1899, 12, 30) + timedelta(days=int(days))).isoformat()
    return ""
