"""A game being replayed, entry by entry."""

from collections import Counter
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.limits import MatchFileError
from barpoint.formats.record import Event, SetUp, advance
from barpoint.formats.replay.plays import likeliest_bear_off, read_play
from barpoint.formats.replay.transcript import BoardEdit, Entry, Layout, Unwritten
from barpoint.rules import (
    BAR,
    OFF,
    Beaver,
    Color,
    Cube,
    Double,
    Game,
    Open,
    Phase,
    Play,
    Position,
    Raccoon,
    Resign,
    Roll,
    Take,
)

_CUBE_OFFERS = (Phase.DOUBLED, Phase.BEAVERED, Phase.RACCOONED)


class Table:
    """Unless it `fills_blanks`, a blank where there was a play stands as an illegal play."""

    def __init__(self, start: Game, *, fills_blanks: bool = False) -> None:
        self.states = [start]
        self.events: list[Event] = []
        self.blanks: list[int] = []
        """The events at which a play was possible and the file gave none."""
        self.guesses: list[int] = []
        """Those of them that were filled though there was a choice."""
        self._fills_blanks = fills_blanks
        self._unwritten: Unwritten | None = None

    @property
    def game(self) -> Game:
        return self.states[-1]

    def enter(self, entry: Entry) -> None:
        try:
            self._enter(entry)
        except BarpointError as error:
            raise MatchFileError(f"{entry.where}: {error}") from None

    def finish(self, winner: Color) -> None:
        """Supply what files leave out just before a result."""
        game = self.game
        if game.phase in (Phase.BEAVERED, Phase.RACCOONED):
            self._add(Take())
        elif game.dice and game.phase is Phase.MOVE:
            plays = game.position.plays(game.dice)
            last = next((play for play in plays if play.result.is_over), None)
            # Text cannot tell a blocked roll before a resignation from an unplayed one.
            if not plays[0].steps:
                self._add(plays[0])
            elif last and self._unwritten is Unwritten.BLANK and winner is game.turn:
                self._add(last)

    def take_back_to(self, count: int) -> None:
        """Keep only so many events."""
        del self.events[count:], self.states[count + 1 :]
        self.guesses = [index for index in self.guesses if index < count]

    def _add(self, event: Event) -> None:
        self.states.append(advance(self.game, event))
        self.events.append(event)
        self._unwritten = None

    def _enter(self, entry: Entry) -> None:
        player, content = entry.player, entry.content
        if isinstance(content, Roll) and player:
            self._roll(player, content)
        elif isinstance(content, str | Position):
            self._expect(player)
            self._add(read_play(self.game, content))
        elif isinstance(content, Unwritten):
            self._unwritten = content
        elif isinstance(content, Layout):
            self._lay_out(player, content)
        elif player is None or isinstance(content, Resign):
            self._add(content)
        elif isinstance(content, Double | Beaver) and self.game.phase in _CUBE_OFFERS:
            self._expect(player)
            self._add(Beaver() if self.game.phase is Phase.DOUBLED else Raccoon())
        else:
            if isinstance(content, Double):
                self._hand_turn_to(player)
            self._expect(player)
            self._add(content)

    def _expect(self, player: Color | None) -> None:
        if player and self.game.actor is player.opponent:
            seat = "first" if player is Color.WHITE else "second"
            raise MatchFileError(f"The {seat} player acts out of turn.")

    def _roll(self, player: Color, roll: Roll) -> None:
        game = self.game
        if game.phase is Phase.OPENING and not roll.is_double:
            dice = (roll.high, roll.low)
            self._add(Open(*(dice if player is Color.WHITE else dice[::-1])))
        elif (game.turn, game.dice) != (player, roll):
            if game.phase in _CUBE_OFFERS:
                self._add(Take())
            self._hand_turn_to(player)
            self._expect(player)
            self._add(roll)

    def _hand_turn_to(self, player: Color) -> None:
        """Supply what files leave out between one player's roll and the other's."""
        if self.game.phase is Phase.OPENING:
            self._set_up(_with_turn(self.game, player))
        if self.game.turn is player:
            return
        if self.game.dice and self.game.phase is Phase.MOVE:
            self._add(self._unwritten_play(self.game.position.plays(self.game.dice)))
        elif self.game.phase is Phase.ROLL and is_closed_out(self.game.position):
            self._set_up(_with_turn(self.game, player))

    def _unwritten_play(self, plays: tuple[Play, ...]) -> Event:
        if not plays[0].steps:
            return plays[0]
        self.blanks.append(len(self.events))
        if self._fills_blanks and len(plays) == 1:
            return plays[0]
        if self._fills_blanks and (guess := likeliest_bear_off(plays)):
            self.guesses.append(len(self.events))
            return guess
        if self._unwritten is Unwritten.HIDDEN:
            raise MatchFileError(f"The file does not say how {plays[0].roll} was played.")
        return read_play(self.game, "")

    def _lay_out(self, player: Color | None, layout: Layout) -> None:
        game, board = self.game, layout.board
        if isinstance(board, BoardEdit):
            board = _edited(game.position_for(Color.WHITE), board)
        if game.phase is Phase.MOVE and board and player is game.turn.opponent:
            self._add(read_play(game, board if player is Color.WHITE else board.flipped()))
            game = self.game
        elif board:
            position = board if game.turn is Color.WHITE else board.flipped()
            game = replace(game, position=position, opened=True)
        if player and game.opened and player is not game.turn:
            game = _with_turn(game, player)
        owner = layout.cube_owner if layout.moves_cube else game.cube.owner
        game = replace(game, cube=Cube(layout.cube_value or game.cube.value, owner))
        if game != self.game:
            self._set_up(game)

    def _set_up(self, game: Game) -> None:
        if self.game.result:
            raise MatchFileError("The game is over.")
        if self.events and isinstance(self.events[-1], SetUp):
            self.take_back_to(len(self.events) - 1)
        if self.events:
            self._add(SetUp(game))
        else:
            self.states = [game]


def _with_turn(game: Game, player: Color) -> Game:
    position = game.position_for(player)
    return replace(game, position=position, turn=player, dice=None, opened=True, cube_offers=0)


def is_closed_out(position: Position) -> bool:
    return position.mover[BAR] > 0 and min(position.opponent[1:7]) > 1


def _edited(board: Position, edit: BoardEdit) -> Position:
    sides = []
    for side, emptied, added in zip(
        (board.mover, board.opponent), edit.emptied, edit.added, strict=True
    ):
        # Whoever lists more checkers than are off the board is describing all of them.
        whole = not emptied and added.total() > side[OFF]
        kept = {} if whole else {p: side[p] for p in range(1, BAR + 1) if p not in emptied}
        sides.append(Counter(kept) + added)
    return Position.from_points(*sides)
