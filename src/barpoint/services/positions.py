"""The analysis board's position, as set up by hand."""

from barpoint.rules import ByColor, Color, Crawford, Cube, Game, Position, Roll, Rules, SetupError


def set_up(
    sides: ByColor[tuple[int, ...]],
    turn: Color,
    dice: tuple[int, int] | None,
    *,
    doubled: bool,
    cube: Cube,
    length: int | None,
    score: ByColor[int],
    crawford: bool,
    rules: Rules,
) -> Game:
    """Each side is 26 counts in its own numbering. A game that is already over is refused."""
    game = Game(
        Position(sides[turn], sides[turn.opponent]),
        turn,
        Roll(*dice) if dice else None,
        cube=cube,
        score=score,
        length=length,
        crawford=Crawford.DURING if crawford else Crawford.BEFORE,
        rules=rules,
    )
    if game.result:
        raise SetupError("Each side needs at least one checker on the board.")
    return game.double() if doubled else game
