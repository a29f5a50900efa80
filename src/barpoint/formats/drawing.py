"""The board as plain text."""

from collections.abc import Sequence

from barpoint.rules import BAR, OFF, Color, Game
from barpoint.rules.game import awaited_in, stakes_of

_MARKS = {Color.WHITE: "O", Color.BLACK: "X"}
_ROWS = 5


def draw(game: Game) -> str:
    """The player on roll is at the bottom, and the points carry that player's numbers."""
    top, bottom = range(13, 25), range(12, 0, -1)
    lines = [
        _edge(top),
        *(_row(game, top, game.turn, height) for height in range(_ROWS)),
        f"|{'':18}|BAR|{'':18}|",
        *(_row(game, bottom, game.turn.opponent, height) for height in reversed(range(_ROWS))),
        _edge(bottom),
    ]
    notes = {
        0: _player(game, game.turn.opponent),
        5: stakes_of(game),
        6: _cube(game),
        7: awaited_in(game),
        12: _player(game, game.turn),
    }
    return "\n".join(f"{line}  {notes.get(row, '')}".rstrip() for row, line in enumerate(lines))


def _edge(points: Sequence[int]) -> str:
    numbers = [f"{point:->2}-" for point in points]
    return f"+{''.join(numbers[:6])}+---+{''.join(numbers[6:])}+"


def _row(game: Game, points: Sequence[int], on_bar: Color, height: int) -> str:
    mover, opponent = game.position.mover, game.position.opponent
    cells = [
        _cell(game.turn, mover[point], height)
        if mover[point]
        else _cell(game.turn.opponent, opponent[BAR - point], height)
        for point in points
    ]
    bar = _cell(on_bar, game.position_for(on_bar).mover[BAR], height)
    return f"|{''.join(cells[:6])}|{bar}|{''.join(cells[6:])}|"


def _cell(color: Color, count: int, height: int) -> str:
    if count > _ROWS and height == _ROWS - 1:
        return f"{count:>2} "
    return f" {_MARKS[color]} " if count > height else "   "


def _player(game: Game, color: Color) -> str:
    position = game.position_for(color)
    off = f", {position.mover[OFF]} off" if position.mover[OFF] else ""
    return (
        f"{_MARKS[color]} {color.title()}: score {game.score[color]}, {position.pips[0]} pips{off}"
    )


def _cube(game: Game) -> str:
    if not game.rules.cube:
        return "No cube"
    owner = f"owned by {game.cube.owner.title()}" if game.cube.owner else "centred"
    return f"Cube {game.cube.value}, {owner}"
