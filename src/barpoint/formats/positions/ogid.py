"""The OGID of OpenGammon and HedgeHog. Both sides are written on Black's points."""

import re
from collections import Counter
from dataclasses import replace

from barpoint.rules import BAR, ByColor, Color, Crawford, Cube, Game, Position, Roll, SetupError

OGID = re.compile(
    r"\b([0-9a-p]{1,30}):([0-9a-p]{1,30}):([WBND])([0-9]{1,2})([NOTP])((?::[0-9A-Z]{0,9}){0,7})",
    re.A,
)
_DETAILS = re.compile(
    r"(|00?|[1-6]{2}):([WB]?):([A-Z]*):([0-9]*):([0-9]*):([0-9]*)(C|L|G[0-9]*|):.*"
)
_COLORS = {"W": Color.WHITE, "B": Color.BLACK}


def read_ogid(found: re.Match[str]) -> Game:
    white, black, owner, power, offer, rest = found.groups()
    if not (details := _DETAILS.fullmatch(rest[1:] + "::::::")):
        raise SetupError("After its cube an OGID has dice, W or B, a state, scores and a length.")
    dice, acted, state, white_score, black_score, length, suffix = details.groups()
    position = Position.from_points(
        Counter(BAR - int(point, 26) for point in white), Counter(int(point, 26) for point in black)
    )
    # It names who acted last. A passed double is shown as it stood before the answer.
    last = _COLORS.get(acted, Color.BLACK)
    is_doubled = offer in "OP" or state == "D"
    turn = last if is_doubled and offer != "P" else last.opponent
    is_rolled = dice.strip("0") and not is_doubled and state != "C"
    game = Game(
        position if turn is Color.WHITE else position.flipped(),
        turn,
        Roll(int(dice[0]), int(dice[1])) if is_rolled else None,
        Cube(1 << int(power), _COLORS.get(owner)),
        ByColor(int(white_score or 0), int(black_score or 0)),
        None if suffix.startswith("G") else int(length or 0) or None,
        Crawford.DURING if suffix == "C" else Crawford.BEFORE,
        cube_offers=int(is_doubled),
    )
    if owner == "D" and replace(game, dice=None).may_double:
        return replace(game, cube_limit=game.cube.value)
    return game
