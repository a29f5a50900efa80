"""Which other play a learner would most likely have made."""

from collections.abc import Sequence

from barpoint import Game
from barpoint.coach.board import HOME, OFF, THEIR_HOME, Board
from barpoint.evaluation import ERROR, RankedPlay

# Only the engine's first few choices are plausible enough to be worth refuting.
PLAUSIBLE = 6
# The equity that a learner would give up, unknowingly, for one point of appeal.
GULLIBILITY = 0.03
# A play that is as good as the best teaches nothing, so a real mistake is preferred by this much.
LESSON = 0.06


def most_tempting(game: Game, ranked: Sequence[RankedPlay]) -> RankedPlay:
    """Of the plays after the best, the one that looks best for what it loses."""
    best = ranked[0].evaluation.equity
    before = Board.of(game.position)

    def temptation(candidate: RankedPlay) -> float:
        loss = best - candidate.evaluation.equity
        appeal = _appeal(before, Board.of(candidate.play.result).other)
        return GULLIBILITY * appeal - loss + LESSON * (loss >= ERROR)

    return max(ranked[1 : PLAUSIBLE + 1], key=temptation)


def _appeal(before: Board, after: Board) -> float:
    """Learners like to hit, to make points, to bear off and to leave no blots."""
    hits = after.theirs_on(OFF) - before.theirs_on(OFF)
    loose = [blot for blot in after.blots if blot > after.their_rearmost and blot not in THEIR_HOME]
    points = len(after.points) + len([point for point in after.points if point in HOME]) / 2
    return 2 * hits + points * after.contact - len(loose) + after.mine[OFF]
