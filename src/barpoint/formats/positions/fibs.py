"""The `board:` line of FIBS. The player on roll becomes White."""

import re

from barpoint.formats.positions.counts import from_counts
from barpoint.rules import BAR, ByColor, Color, Crawford, Cube, Game, Roll, Rules, SetupError

BOARD = re.compile(r"\bboard:[^:]{0,60}:[^:]{0,60}((?:: ?-?[0-9]{1,5}){3,})", re.A)
UNLIMITED = 9999


def read_fibs_board(found: re.Match[str]) -> Game:
    return game_of(fields_of(found))


def fields_of(found: re.Match[str]) -> list[int]:
    """Numbered as FIBS's manual does, from `board` and the two names."""
    field = [0, 0, 0, *map(int, found[1].split(":")[1:])]
    if len(field) != 53:
        raise SetupError(f"A FIBS board has 53 fields between colons, not {len(field)}.")
    return field


def game_of(field: list[int]) -> Game:
    turn, sign, direction = field[32], field[41], field[42]
    if not turn:
        raise SetupError("On this FIBS board nobody is on roll: its game is over.")
    if {turn, sign, direction} - {1, -1}:
        raise SetupError("A FIBS board's turn, colour and direction are each 1 or -1.")

    # All is first read as the line's own player sees it, and then turned round if need be.
    counts = [sign * count for count in field[6:32]][::-direction]
    bars = counts[0], counts[BAR]
    counts[BAR], counts[0] = max(*bars, field[47]), min(*bars, -field[48])
    position, side = from_counts(counts), 1 if turn == sign else -1
    score, may_double = field[4:6][::side], field[38:40][::side]
    mine, theirs = [field[33:35], field[35:37]][::side]
    dice = [die for die in mine + theirs if die]

    length = None if field[3] in (0, UNLIMITED) else field[3]
    owner = {(1, 0): Color.WHITE, (0, 1): Color.BLACK}.get((may_double[0], may_double[1]))
    one_short = sum(points + 1 == length for points in score) == 1
    return Game(
        position if side == 1 else position.flipped(),
        dice=Roll(*dice[:2]) if len(dice) > 1 and not field[40] else None,
        cube=Cube(field[37], owner if field[37] > 1 else None),
        score=ByColor(*score),
        length=length,
        crawford=Crawford.DURING if one_short and not any(field[50:52]) else Crawford.BEFORE,
        rules=Rules(beavers=length is None and field[52] > 0),
        cube_offers=int(field[40] != 0),
    )
