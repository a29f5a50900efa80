"""Market losers: the sequences of two rolls after which a double would be passed."""

from dataclasses import replace

from barpoint import Position, Roll
from barpoint.coach.board import BAR, Board
from barpoint.coach.cube.case import EVEN, CubeCase, Note
from barpoint.coach.reasons import Kind
from barpoint.coach.words import MOST_NAMED, percent, roll_names, ways
from barpoint.evaluation import CubeAction
from barpoint.i18n import Message

# The equity of a game that can be cashed.
CASHED = 0.999
# With fewer market losers than this nobody doubles, and with more than that nobody calls them few.
RARE, FEW = 0.02, 0.16


def market(case: CubeCase) -> Note | None:
    action = case.decision.action
    if case.answering or action is CubeAction.DOUBLE_PASS or case.win < 0.5 + EVEN:
        return None
    if not case.board.contact and action is not CubeAction.TOO_GOOD:
        return None
    results = dict(case.turn.best_results())
    lost = {roll: _lost_after(case, board) for roll, board in results.items()}
    share = sum(roll.ways * chance for roll, chance in lost.items()) / 36
    if action is CubeAction.NO_DOUBLE:
        return _waiting(share)
    if action is CubeAction.TOO_GOOD:
        return _playing_on(share) if case.chances.win_gammon >= 0.01 else None
    if share < 3 * RARE:
        return None
    rolls = tuple(roll for roll, chance in lost.items() if chance >= 0.5)
    first = Message(
        "If you wait, about {share} of the next exchanges of rolls [lose your "
        "market](market-loser): they would then pass.",
        share=percent(share),
    )
    hitting = tuple(roll for roll in lost if results[roll].theirs[BAR] > case.board.theirs[BAR])

    def are_most(some: tuple[Roll, ...]) -> bool:
        return sum(roll.ways * lost[roll] for roll in some) / 36 > 0.6 * share

    which = []
    if len(rolls) <= MOST_NAMED and are_most(rolls):
        which = [Message("The rolls that mostly do it are {rolls}.", rolls=roll_names(rolls))]
    elif ways(hitting) < 30 and are_most(hitting):
        which = [Message("Most of them begin with a hit.")]
    return Note(Kind.MARKET_LOSERS, (first, *which), rolls=rolls)


def _lost_after(case: CubeCase, board: Board) -> float:
    """The share of the opponent's replies that leave a double to be passed."""
    position = Position(board.theirs, board.mine)
    if position.is_over:
        return 1.0
    replying = replace(case.game, position=position, turn=case.game.turn.opponent)
    replies = case.engine.evaluate_rolls(replying)
    return ways(roll for roll, after in replies.items() if after.equity <= -CASHED) / 36


def _playing_on(share: float) -> Note:
    if share > 1 - RARE:
        sentence = Message(
            "It costs nothing to try: almost whatever is rolled, you can still cash next turn."
        )
    elif share > 1 - FEW:
        sentence = Message(
            "The risk is small: after about {share} of the next exchanges of rolls you "
            "can still cash.",
            share=percent(share),
        )
    else:
        sentence = Message("Playing on will lose some games, but the gammons are worth more.")
    return Note.of(Kind.TOO_GOOD, sentence)


def _waiting(share: float) -> Note:
    if share < RARE:
        sentence = Message(
            "You have almost no [market losers](market-loser), so you can wait and double later."
        )
    elif share < FEW:
        sentence = Message(
            "Only about {share} of the next exchanges of rolls would [lose your "
            "market](market-loser), so you can wait and double later.",
            share=percent(share),
        )
    else:
        sentence = Message(
            "You have some [market losers](market-loser), but they cost less than handing over the "
            "cube too soon."
        )
    return Note.of(Kind.MARKET_LOSERS, sentence)
