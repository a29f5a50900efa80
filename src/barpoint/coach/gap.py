"""Where the engine sees the difference between two plays, before any fact is read off the board."""

from functools import cached_property

from barpoint import Game, Roll
from barpoint.coach.outlook import Outlook
from barpoint.coach.stakes import gammon_price, unlimited
from barpoint.coach.turn import Rolls
from barpoint.evaluation import Evaluator, Limit

# The score is the reason if, without it, no more than this share of the gap is left.
LEFT_WITHOUT_SCORE = 0.35
FEW_REPLIES = 4


class Gap:
    """The equity that `best` gains over `rival`, split by result and by the opponent's reply."""

    def __init__(self, engine: Evaluator, best: Outlook, rival: Outlook, loss: float) -> None:
        self._engine, self.best, self.rival, self.loss = engine, best, rival, loss
        game, mine, theirs = best.game, best.chances, rival.chances
        self.my_price = gammon_price(engine, game, game.turn)
        self.their_price = gammon_price(engine, game, game.turn.opponent)
        self.from_wins = 2 * (mine.win - theirs.win)
        self.from_gammons_won = self.my_price * (mine.win_gammon - theirs.win_gammon)
        self.from_gammons_saved = self.their_price * (theirs.lose_gammon - mine.lose_gammon)

    @property
    def is_in_the_chances(self) -> bool:
        """False if the cube alone makes the difference."""
        return max(self.from_wins, self.from_gammons_won, self.from_gammons_saved) > 0

    @cached_property
    def from_shots(self) -> float:
        """The part that the replies which hit carry. It is negative if the best play is bolder."""
        return self.rival.risk(self.rival.exposed) - self.best.risk(self.best.exposed)

    @property
    def from_position(self) -> float:
        """The part that is still there when nothing is hit."""
        return self.loss - self.from_shots

    @cached_property
    def telling_replies(self) -> Rolls:
        """The few replies that carry nearly all of the gap, if there are such."""
        gains = {
            roll: roll.ways * (self.rival.reply.equity(roll) - self.best.reply.equity(roll)) / 36
            for roll in Roll.ALL
        }
        total = sum(gains.values())
        most = sorted(gains, key=lambda roll: -gains[roll])[:FEW_REPLIES]
        few = [roll for roll in most if gains[roll] > total / 10]
        if (
            total < self.loss / 2
            or not 0.75 * total < sum(gains[roll] for roll in few) < 1.25 * total
        ):
            return ()
        return tuple(roll for roll in Roll.ALL if roll in few)

    @cached_property
    def is_from_score(self) -> bool:
        """Whether the plays would change places, or be equal, in unlimited play."""
        game = self.best.game
        if not game.length:
            return False
        without = self._looked_at(unlimited(game))
        return without < LEFT_WITHOUT_SCORE * self.loss and self._looked_at(game) > without + 0.015

    def _looked_at(self, game: Game) -> float:
        best, rival = (
            self._engine.evaluate(game.play(each.play), Limit(plies=1)).equity
            for each in (self.best, self.rival)
        )
        return rival - best
