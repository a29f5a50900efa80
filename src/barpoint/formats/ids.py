"""A moment of a game as one line of text: eXtreme Gammon's XGID, or GNU Backgammon's two IDs.

White is the XGID's bottom player, who is the GNU Match ID's player 1.
"""

import base64
import re

from barpoint.rules import (
    BAR,
    ByColor,
    Color,
    Crawford,
    Cube,
    Ending,
    Game,
    Position,
    Resignation,
    Roll,
    Rules,
    SetupError,
    WinKind,
)

_XGID_SIDES = {"1": Color.WHITE, "-1": Color.BLACK}
_XGID_OFFERS = ("00", "D", "B", "R")
_USUAL_CUBE_LIMIT = 10

_GNU_PLAYERS = (Color.BLACK, Color.WHITE)
_GNU_CENTRED = 3
_GNU_WIDTHS = {
    "cube": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "state": 3,
    "actor": 1,
    "doubled": 1,
    "resigned": 2,
    "high": 3,
    "low": 3,
    "length": 15,
    "black": 15,
    "white": 15,
    "no_jacoby": 1,
}
_GNU_PLAYING = 1
_GNU_ENDINGS = {Ending.BORNE_OFF: 2, Ending.RESIGNED: 3, Ending.DROPPED: 4}
_GNU_ID = re.compile(
    r"(?:(?:GNU ?(?:BG|Backgammon) *)?(?:Position )?ID *[:=]? +|GNUBGID=)?([A-Za-z0-9+/]{14})"
    r"(?:(?: *: *|\s+(?:Match ID *: *)?)([A-Za-z0-9+/]{12}))?",
    re.I | re.A,
)


def read_id(text: str) -> Game:
    """Read an XGID, a GNU `PositionID:MatchID`, or a Position ID alone (unlimited play)."""
    text = text.strip().lstrip("\ufeff")
    if text[:5].upper() == "XGID=":
        return _read_xgid(text[5:])
    if ids := _GNU_ID.fullmatch(text):
        position = Position.from_id(ids[1])
        return _read_match_id(ids[2], position) if ids[2] else Game(position)
    if text.count(":") > 2:
        return _read_xgid(text)
    raise SetupError(
        f"{text[:60]!r} is not a position. Give an XGID, or a GNU Position ID (14 characters) "
        "with its Match ID (12) after a colon."
    )


def xgid(game: Game) -> str:
    white = game.position_for(Color.WHITE)
    counts = [
        -white.opponent[BAR],
        *(white.mover[point] - white.opponent[BAR - point] for point in range(1, BAR)),
        white.mover[BAR],
    ]
    board = "".join(chr(64 + n) if n > 0 else chr(96 - n) if n else "-" for n in counts)
    if game.length is None:
        flags = game.rules.jacoby + 2 * game.rules.beavers
    else:
        flags = int(game.crawford is Crawford.DURING)
    sides = {None: "0", Color.WHITE: "1", Color.BLACK: "-1"}
    fields = (
        board,
        game.cube.value.bit_length() - 1,
        sides[game.cube.owner],
        sides[game.turn],
        game.dice or _XGID_OFFERS[game.cube_offers],
        *game.score,
        flags,
        game.length or 0,
        max(_USUAL_CUBE_LIMIT, game.cube.value.bit_length() - 1),
    )
    return "XGID=" + ":".join(map(str, fields))


def gnu_id(game: Game) -> str:
    """`PositionID:MatchID`. It has no room for beavers: a pending one is written as a double."""
    fields = {
        "cube": game.cube.value.bit_length() - 1,
        "owner": _GNU_PLAYERS.index(game.cube.owner) if game.cube.owner else _GNU_CENTRED,
        "turn": _GNU_PLAYERS.index(game.turn),
        "crawford": game.crawford is Crawford.DURING,
        "state": _GNU_ENDINGS[game.result.ending] if game.result else _GNU_PLAYING,
        "actor": _GNU_PLAYERS.index(game.actor or game.turn),
        "doubled": game.cube_offers > 0,
        "resigned": game.resignation.kind if game.resignation else 0,
        "high": game.dice.high if game.dice else 0,
        "low": game.dice.low if game.dice else 0,
        "length": game.length or 0,
        "black": game.score.black,
        "white": game.score.white,
        "no_jacoby": not game.rules.jacoby,
    }
    bits = 0
    for name, width in reversed(_GNU_WIDTHS.items()):
        bits = bits << width | min(fields[name], (1 << width) - 1)
    return f"{game.position.id}:{base64.b64encode(bits.to_bytes(9, 'little')).decode()}"


def _read_xgid(text: str) -> Game:
    fields = text.split(":")
    if len(fields) not in (9, 10):
        raise SetupError(f"An XGID has 10 fields between colons, not {len(fields)}.")
    board, cube, owner, turn, dice, bottom, top, flags_field, length_field = fields[:9]
    if not re.fullmatch(r"[-A-Za-z]{26}", board):
        raise SetupError("An XGID's board is 26 characters, each a letter or a dash.")
    if board[0].isupper() or board[BAR].islower():
        raise SetupError("The XGID has a checker on the wrong side's bar.")
    if owner not in ("0", *_XGID_SIDES):
        raise SetupError(f"An XGID's cube owner is 1, 0 or -1, not {owner[:10]!r}.")
    if turn not in _XGID_SIDES:
        raise SetupError(f"An XGID's turn is 1 or -1, not {turn[:10]!r}.")
    if dice not in _XGID_OFFERS and not re.fullmatch(r"[1-6]{2}", dice):
        raise SetupError(f"An XGID's dice are two of 1 to 6, 00, D, B or R, not {dice[:10]!r}.")
    if len(fields) == 10:
        _number(fields[9], "cube limit", 99)

    white = {point: ord(c) - 64 for point, c in enumerate(board) if c.isupper()}
    black = {BAR - point: ord(c) - 96 for point, c in enumerate(board) if c.islower()}
    mover = _XGID_SIDES[turn]
    length = _number(length_field, "match length", 32767) or None
    flags = _number(flags_field, "rules field", 3)
    offers = _XGID_OFFERS.index(dice) if dice in _XGID_OFFERS else 0
    beavers = bool(flags & 2) or offers > 1
    return Game(
        Position.from_points(*((white, black) if mover is Color.WHITE else (black, white))),
        mover,
        None if dice in _XGID_OFFERS else Roll(int(dice[0]), int(dice[1])),
        Cube(1 << _number(cube, "cube", 15), _XGID_SIDES.get(owner)),
        ByColor(_number(bottom, "score", 10**9), _number(top, "score", 10**9)),
        length,
        Crawford.DURING if length and flags & 1 else Crawford.BEFORE,
        Rules() if length else Rules(jacoby=bool(flags & 1), beavers=beavers, raccoons=offers > 2),
        cube_offers=offers,
    )


def _number(field: str, name: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", field) or int(field) > most:
        raise SetupError(f"An XGID's {name} is a number from 0 to {most}, not {field[:12]!r}.")
    return int(field)


def _read_match_id(match_id: str, position: Position) -> Game:
    bits = int.from_bytes(base64.b64decode(match_id), "little")
    field = {}
    for name, width in _GNU_WIDTHS.items():
        bits, field[name] = divmod(bits, 1 << width)
    length = field["length"] or None
    resigner = _GNU_PLAYERS[field["actor"]].opponent
    return Game(
        position,
        _GNU_PLAYERS[field["turn"]],
        Roll(field["high"], field["low"]) if field["high"] or field["low"] else None,
        Cube(1 << field["cube"], _GNU_PLAYERS[field["owner"]] if field["owner"] < 2 else None),
        ByColor(field["white"], field["black"]),
        length,
        Crawford.DURING if length and field["crawford"] else Crawford.BEFORE,
        Rules(jacoby=not length and not field["no_jacoby"]),
        cube_offers=field["doubled"],
        resignation=Resignation(resigner, WinKind(field["resigned"]))
        if field["resigned"]
        else None,
    )
