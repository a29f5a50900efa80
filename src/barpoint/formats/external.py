"""What GNU Backgammon asks an external player, and the answers that it understands."""

from dataclasses import replace

from barpoint.formats.positions.fibs import BOARD, fields_of, game_of
from barpoint.rules import Action, Beaver, Double, Drop, Game, Play, Rules, SetupError, Take
from barpoint.rules.step import point_name

_WORDS: dict[Action | None, str] = {
    None: "roll",
    Double(): "double",
    Take(): "take",
    Drop(): "drop",
    Beaver(): "beaver",
}


class Questions:
    """Those of one connection, which are all put to the same player."""

    def __init__(self, money: Rules) -> None:
        self._money = money
        self._seat: int | None = None

    def read(self, line: str) -> Game:
        """A FIBS board as GNU Backgammon's player 1 sees it, but for the fields mended here."""
        if not (found := BOARD.search(line)):
            raise SetupError(f"A question is a line that begins 'board:', not {line[:30]!r}.")
        field = fields_of(found)
        on_roll, is_doubled = field[32], field[40]
        if not is_doubled:
            self._seat = on_roll
            field[4], field[5] = field[5], field[4]
        # Its last field is 0 in the Crawford game.
        field[50:53] = field[52], 0, 0
        game = game_of(field)
        if is_doubled and game.cube.owner is game.turn.opponent:
            # The doubler is asked about a beaver, and the other player about a raccoon.
            game = replace(game, cube_offers=2 if on_roll == self._seat else 3)
        return game if game.length else replace(game, rules=self._money)


def write_answer(action: Action | None) -> str:
    if isinstance(action, Play):
        return " ".join(f"{point_name(s.source)}/{point_name(s.target)}" for s in action.steps)
    return _WORDS[action]
