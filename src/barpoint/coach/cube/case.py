"""A cube decision, as the parts of its explanation see it."""

from dataclasses import dataclass

from barpoint import Game
from barpoint.coach.board import Board
from barpoint.coach.findings.race import gammons_count
from barpoint.coach.reasons import Kind
from barpoint.coach.turn import Rolls, Turn
from barpoint.evaluation import CubeDecision
from barpoint.i18n import Message

USUAL_TAKE_POINT = 0.25
# Winning chances this near to a half make an even game.
EVEN = 0.025


@dataclass(frozen=True)
class Note:
    """A reason that has not yet been put into a language."""

    kind: Kind
    sentences: tuple[Message, ...]
    points: tuple[int, ...] = ()
    rolls: Rolls = ()
    drawback: bool = False

    @classmethod
    def of(cls, kind: Kind, *sentences: Message) -> "Note":
        return cls(kind, sentences)


@dataclass(frozen=True)
class CubeCase:
    """`game`, `turn` and the chances are the doubler's; "you" is the taker when `answering`."""

    game: Game
    decision: CubeDecision
    turn: Turn
    answering: bool

    @property
    def board(self) -> Board:
        return self.turn.board

    @property
    def win(self) -> float:
        return self.decision.evaluation.chances.win

    @property
    def away(self) -> tuple[int, int]:
        """The points that the doubler and the taker still need."""
        game = self.game
        assert game.length
        return game.length - game.score[game.turn], game.length - game.score[game.turn.opponent]

    @property
    def gammon_chance(self) -> float:
        """The doubler's gammons, if they would count once the double is taken."""
        counts = self.game.may_double and gammons_count(self.game.double().take(), self.game.turn)
        return self.decision.evaluation.chances.win_gammon if counts else 0.0
