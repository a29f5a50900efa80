"""A cube decision, as the parts of its explanation see it."""

from dataclasses import dataclass
from functools import cached_property

from barpoint import Game
from barpoint.coach.board import Board
from barpoint.coach.reasons import Kind
from barpoint.coach.stakes import away, gammons_count, unlimited
from barpoint.coach.turn import Rolls, Turn
from barpoint.evaluation import Chances, CubeDecision, Evaluator, Limit
from barpoint.i18n import Message

USUAL_TAKE_POINT = 0.25
# Winning chances this near to a half make an even game.
EVEN = 0.03


@dataclass(frozen=True)
class Note:
    """A reason that has not yet been put into a language. `are_doublers` says whose `rolls` are."""

    kind: Kind
    sentences: tuple[Message, ...]
    points: tuple[int, ...] = ()
    rolls: Rolls = ()
    are_doublers: bool = True

    @classmethod
    def of(cls, kind: Kind, *sentences: Message) -> "Note":
        return cls(kind, sentences)


@dataclass(frozen=True)
class CubeCase:
    """`game`, `turn` and the chances are the doubler's; "you" is the taker when `answering`."""

    engine: Evaluator
    game: Game
    decision: CubeDecision
    answering: bool

    @cached_property
    def turn(self) -> Turn:
        return Turn(self.engine, self.game)

    @cached_property
    def board(self) -> Board:
        return Board.of(self.game.position)

    @property
    def chances(self) -> Chances:
        return self.decision.evaluation.chances

    @property
    def win(self) -> float:
        return self.chances.win

    @property
    def away(self) -> tuple[int, int]:
        """The points that the doubler and the taker still need."""
        return away(self.game, self.game.turn), away(self.game, self.game.turn.opponent)

    @property
    def gammon_chance(self) -> float:
        """The doubler's gammons, if they would count once the double is taken."""
        counts = self.game.may_double and gammons_count(self.game.double().take(), self.game.turn)
        return self.chances.win_gammon if counts else 0.0

    @property
    def margin(self) -> float:
        """What doubling gains over waiting."""
        return margin_of(self.decision)

    @cached_property
    def without_score(self) -> CubeDecision:
        return self.engine.judge_cube(unlimited(self.game), Limit(min(self.decision.plies, 2)))


def margin_of(decision: CubeDecision) -> float:
    return min(decision.double_take, decision.double_pass) - decision.no_double
