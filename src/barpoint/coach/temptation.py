"""Which other play a learner would most likely have made."""

from collections.abc import Sequence

from barpoint import Game
from barpoint.coach.board import HOME, OFF, Board
from barpoint.evaluation import ERROR, RankedPlay, reaches

# Only the engine's first few choices are plausible enough to be worth refuting.
PLAUSIBLE = 4
# The equity that a learner would give up, unknowingly, for one point of appeal.
GULLIBILITY = 0.006


def most_tempting(game: Game, ranked: Sequence[RankedPlay]) -> RankedPlay:
    """The second play if it is as good as the best, or else the best-looking for its loss."""
    best = ranked[0].evaluation.equity
    before = Board.of(game.position)
    if not reaches(best - ranked[1].evaluation.equity, ERROR):
        return ranked[1]

    def temptation(candidate: RankedPlay) -> float:
        loss = best - candidate.evaluation.equity
        appeal = _appeal(before, Board.of(candidate.play.result).other)
        return GULLIBILITY * appeal - loss

    return max(ranked[1 : PLAUSIBLE + 1], key=temptation)


def _appeal(before: Board, after: Board) -> float:
    """Learners like to hit, to make points, to bear off and to leave no blots."""
    hits = after.theirs_on(OFF) - before.theirs_on(OFF)
    points = len(after.points) + len([point for point in after.points if point in HOME]) / 2
    return 2 * hits + points * after.contact - len(after.loose_blots) + after.mine[OFF]
