"""GNU Backgammon's Position ID and Match ID. White is its player 1."""

import base64
import re

from barpoint.rules import (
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
    WinKind,
)

_PLAYERS = (Color.BLACK, Color.WHITE)
_CENTRED = 3
_WIDTHS = {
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
_PLAYING = 1
_ENDINGS = {Ending.BORNE_OFF: 2, Ending.RESIGNED: 3, Ending.DROPPED: 4}
_BASE64 = "[A-Za-z0-9+/]"
_POSITION, _MATCH = f"(?P<position>{_BASE64}{{14}})", f"(?P<match>{_BASE64}{{12}})(?!{_BASE64})"
# The last letter of a Position ID holds only two bits, which tells it from most long words.
_AMONG_WORDS = rf"(?<![A-Za-z0-9+])(?={_BASE64}{{13}}[AQgw])"
# The labels are in the player's language, so only the colons after them can be relied on.
_LABEL, _NEXT_LABEL = "(?:^|[:：=] ?|ID )", "(?:[^:：]{0,60}[:：] ?| )"
GNU_IDS = [
    re.compile(pattern)
    for pattern in (
        f"{_LABEL}{_AMONG_WORDS}{_POSITION}{_NEXT_LABEL}{_MATCH}",
        f"{_AMONG_WORDS}{_POSITION}:{_MATCH}",
        f"(?:^|ID ?[:：=] ?){_MATCH}{_NEXT_LABEL}{_AMONG_WORDS}{_POSITION}$",
        f"^(?:[^:：=]{{0,60}}(?:[:：=] ?|ID ))?{_POSITION}(?::{_MATCH})?$",
    )
]
"""In order of preference: with labels, in a sentence, the other way round, and alone."""
HALF_A_GNU_ID = re.compile(f"{_LABEL}{_AMONG_WORDS}{_POSITION}(?!{_BASE64})")


def gnu_id(game: Game) -> str:
    """`PositionID:MatchID`. It has no room for beavers: a pending one is written as a double."""
    fields = {
        "cube": game.cube.value.bit_length() - 1,
        "owner": _PLAYERS.index(game.cube.owner) if game.cube.owner else _CENTRED,
        "turn": _PLAYERS.index(game.turn),
        "crawford": game.crawford is Crawford.DURING,
        "state": _ENDINGS[game.result.ending] if game.result else _PLAYING,
        "actor": _PLAYERS.index(game.actor or game.turn),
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
    for name, width in reversed(_WIDTHS.items()):
        bits = bits << width | min(fields[name], (1 << width) - 1)
    return f"{game.position.id}:{base64.b64encode(bits.to_bytes(9, 'little')).decode()}"


def read_gnu_id(found: re.Match[str]) -> Game:
    """A Position ID alone is unlimited play, before the roll."""
    position = Position.from_id(found["position"])
    if not found["match"]:
        return Game(position)
    bits = int.from_bytes(base64.b64decode(found["match"]), "little")
    field = {}
    for name, width in _WIDTHS.items():
        bits, field[name] = divmod(bits, 1 << width)
    length = field["length"] or None
    resigner = _PLAYERS[field["actor"]].opponent
    return Game(
        position,
        _PLAYERS[field["turn"]],
        Roll(field["high"], field["low"]) if field["high"] or field["low"] else None,
        Cube(1 << field["cube"], _PLAYERS[field["owner"]] if field["owner"] < 2 else None),
        ByColor(field["white"], field["black"]),
        length,
        Crawford.DURING if length and field["crawford"] else Crawford.BEFORE,
        Rules(jacoby=not length and not field["no_jacoby"]),
        cube_offers=field["doubled"],
        resignation=Resignation(resigner, WinKind(field["resigned"]))
        if field["resigned"]
        else None,
    )
