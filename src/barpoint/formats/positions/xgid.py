"""eXtreme Gammon's XGID. White is its bottom player."""

import re
from operator import itemgetter

from barpoint.formats.positions.counts import counts_of, from_counts
from barpoint.rules import (
    BAR,
    ByColor,
    Color,
    Crawford,
    Cube,
    Game,
    Position,
    Roll,
    Rules,
    SetupError,
)
from barpoint.rules.scoring import MAX_CUBE

_FIELDS = r"[-A-Za-z]{26}(?::-?[0-9]+){3}:\w+(?::[0-9]+){4,5}+(?!:[-\w])"
WHOLE_XGID = re.compile(rf"(?<![-A-Za-z])({_FIELDS})", re.A)
# What is only meant as an XGID is found too, so that its fault can be named.
XGID = re.compile(
    rf"XGID ?[=:] ?({_FIELDS}|\S*)|{WHOLE_XGID.pattern}|^([A-Z]*-[-A-Z]*:\S*)$", re.I | re.A
)

_SIDES = {"1": Color.WHITE, "-1": Color.BLACK}
_SIDE_NUMBERS = {None: "0", Color.WHITE: "1", Color.BLACK: "-1"}
# By a point's signed count.
_LETTERS = "-ABCDEFGHIJKLMNOonmlkjihgfedcba"
_OFFERS = ("00", "D", "B", "R")
# Programs write 10 where no limit was agreed, so it counts only for a cube that comes near it.
_USUAL_LIMIT = 10
_NEAR_THE_USUAL_LIMIT = 1 << _USUAL_LIMIT - 1


def xgid(game: Game) -> str:
    if game.length is None:
        flags = game.rules.jacoby + 2 * game.rules.beavers
    else:
        flags = int(game.crawford is Crawford.DURING)
    unlimited = game.cube_limit == MAX_CUBE and game.cube.value < _NEAR_THE_USUAL_LIMIT
    fields = (
        write_board(game.position_for(Color.WHITE)),
        game.cube.value.bit_length() - 1,
        _SIDE_NUMBERS[game.cube.owner],
        _SIDE_NUMBERS[game.turn],
        game.dice or _OFFERS[game.cube_offers],
        *game.score,
        flags,
        game.length or 0,
        _USUAL_LIMIT if unlimited else game.cube_limit.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def write_board(position: Position) -> str:
    return "".join(itemgetter(*counts_of(position))(_LETTERS))


def read_board(board: str) -> Position:
    """The mover's checkers are the capitals."""
    if not re.fullmatch(r"[-A-Za-z]{26}", board):
        raise SetupError("An XGID's board is 26 characters, each a letter or a dash.")
    if board[0].isupper() or board[BAR].islower():
        raise SetupError("The XGID has a checker on the wrong side's bar.")
    return from_counts([0 if c == "-" else ord(c) - 64 if c < "a" else 96 - ord(c) for c in board])


def read_xgid(found: re.Match[str]) -> Game:
    fields = found[found.lastindex or 0].split(":")
    if len(fields) not in (9, 10):
        raise SetupError(f"An XGID has 10 fields between colons, not {len(fields)}.")
    board, cube_field, owner, turn, dice, bottom, top, flags_field, length_field, *limit = fields
    position = read_board(board)
    if owner not in ("0", *_SIDES):
        raise SetupError(f"An XGID's cube owner is 1, 0 or -1, not {owner[:10]!r}.")
    if turn not in _SIDES:
        raise SetupError(f"An XGID's turn is 1 or -1, not {turn[:10]!r}.")
    if dice not in _OFFERS and not re.fullmatch(r"[1-6]{2}", dice):
        raise SetupError(f"An XGID's dice are two of 1 to 6, 00, D, B or R, not {dice[:10]!r}.")

    cube = Cube(1 << _number(cube_field, "cube", 15), _SIDES.get(owner))
    length = _number(length_field, "match length", 32767) or None
    flags = _number(flags_field, "rules field", 3)
    offers = _OFFERS.index(dice) if dice in _OFFERS else 0
    beavers = bool(flags & 2) or offers > 1
    return Game(
        position if _SIDES[turn] is Color.WHITE else position.flipped(),
        _SIDES[turn],
        None if dice in _OFFERS else Roll(int(dice[0]), int(dice[1])),
        cube,
        ByColor(_number(bottom, "score", 10**9), _number(top, "score", 10**9)),
        length,
        Crawford.DURING if length and flags & 1 else Crawford.BEFORE,
        Rules() if length else Rules(jacoby=bool(flags & 1), beavers=beavers, raccoons=offers > 2),
        cube_offers=offers,
        cube_limit=_cube_limit(limit[0], cube) if limit else MAX_CUBE,
    )


def _cube_limit(field: str, cube: Cube) -> int:
    power = _number(field, "cube limit", 99)
    if power == _USUAL_LIMIT and cube.value < _NEAR_THE_USUAL_LIMIT:
        return MAX_CUBE
    return min(1 << power, MAX_CUBE)


def _number(field: str, name: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", field) or int(field) > most:
        raise SetupError(f"An XGID's {name} is a number from 0 to {most}, not {field[:12]!r}.")
    return int(field)
