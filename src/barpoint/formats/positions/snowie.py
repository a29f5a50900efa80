"""Snowie's line of 40 fields, alone or after an illegal play. The player on roll becomes White."""

import re

from barpoint.formats.positions.counts import counts_of, from_counts
from barpoint.rules import ByColor, Color, Crawford, Cube, Game, Position, Roll, Rules, SetupError

_NUMBER = r" ?-?[0-9]{1,5} ?"
LINE = re.compile(rf"\b((?:{_NUMBER};){{5}})(?:[^;]{{0,99}};){{2}}((?:{_NUMBER};){{32}} ?[0-9])")
_OWNERS = {1: Color.WHITE, 0: None, -1: Color.BLACK}


def read_snowie_line(found: re.Match[str]) -> Game:
    length, jacoby, *_ = map(int, found[1].split(";")[:-1])
    crawford, mine, theirs, cube, owner, *counts, first, second = map(int, found[2].split(";"))
    if owner not in _OWNERS:
        raise SetupError(f"A Snowie line's cube owner is 1, 0 or -1, not {owner}.")
    return Game(
        from_counts(counts),
        dice=Roll(first, second) if first or second else None,
        cube=Cube(cube, _OWNERS[owner]),
        score=ByColor(mine, theirs),
        length=length or None,
        crawford=Crawford.DURING if length and crawford else Crawford.BEFORE,
        rules=Rules(jacoby=bool(jacoby and not length)),
    )


def read_snowie_board(text: str) -> Position:
    """Only the checkers, as the player on roll sees them."""
    counts = text.split(";")[12:38]
    if len(counts) != 26 or not all(re.fullmatch(r"-?[0-9]{1,2}", n) for n in counts):
        raise SetupError("The board after 'Illegal play' is not 40 fields ended by ';'.")
    return from_counts(list(map(int, counts)))


def snowie_line(game: Game, names: ByColor[str]) -> str:
    """For a game before its roll."""
    on_roll, other = game.turn, game.turn.opponent
    fields = [
        *(game.length or 0, int(game.rules.jacoby), 0, 1, int(other is Color.BLACK)),
        *(names[on_roll], names[other], 0, game.score[on_roll], game.score[other]),
        *(game.cube.value, {on_roll: 1, None: 0, other: -1}[game.cube.owner]),
        *(*counts_of(game.position), 0, 0),
    ]
    return "".join(f"{field};" for field in fields)
