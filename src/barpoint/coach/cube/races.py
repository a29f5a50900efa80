"""The cube in a race: pips, wastage and the rules of thumb, where the engine agrees with them."""

from collections.abc import Iterator

from barpoint.coach.board import OFF, Board
from barpoint.coach.cube.assets import race_lead
from barpoint.coach.cube.case import CubeCase, Note
from barpoint.coach.reasons import Kind
from barpoint.coach.words import percent
from barpoint.evaluation.races import keith_wastage
from barpoint.i18n import Message

SHORT_RACE, LONG_RACE = 35, 60
# A difference in wastage of this many pips is worth telling.
WASTEFUL = 2


def race(case: CubeCase) -> Note:
    board = case.board
    you = board.other if case.answering else board
    left = {"n": 15 - you.mine[OFF], "m": 15 - you.theirs[OFF]}
    if all(side.pips <= 2.5 * (15 - side.mine[OFF]) for side in (board, board.other)):
        rolls = {name: (checkers + 1) // 2 for name, checkers in left.items()}
        sentence = Message(
            "Rolls count now, not pips: without doubles or misses you need {n} and they need {m}.",
            **rolls,
        )
        return Note.of(Kind.CUBE_RACE, sentence)
    if you.lead:
        lead = race_lead(you, 1).yours if you.lead > 0 else race_lead(you.other, 1).theirs
        first = Message("{fact}.", fact=lead)
    else:
        first = Message("The [race](race) is level, at {n} [pips](pip) each.", n=you.pips)
    return Note.of(Kind.CUBE_RACE, first, *_beyond_pips(case, you, left))


def _beyond_pips(case: CubeCase, you: Board, left: dict[str, int]) -> Iterator[Message]:
    board = case.board
    if not 0.4 < case.win < 0.88:
        return
    is_wasteful = abs(keith_wastage(you.mine) - keith_wastage(you.other.mine)) >= WASTEFUL
    if is_wasteful:
        yield Message(
            "But stacks and gaps [waste](wastage) pips, so by the [Keith count](race-formula) the "
            "true race is your {n} against their {m}.",
            n=you.pips + keith_wastage(you.mine),
            m=you.other.pips + keith_wastage(you.other.mine),
        )
    if board.lead > 0 and not is_wasteful and _follows_rule_of_thumb(case):
        yield Message(
            "That is {share}: by the [rule of thumb](race-formula), 8% is a double, 9% a redouble "
            "and over 12% a pass.",
            share=percent(board.lead / board.pips),
        )
    elif abs(left["n"] - left["m"]) >= 2 or (board.pips < SHORT_RACE and not is_wasteful):
        yield Message(
            "Checkers count as well as pips: you have {n} left and they have {m}.", **left
        )
    if board.pips < LONG_RACE and case.decision.double and not is_wasteful:
        yield Message("In so short a race, a few pips and the first roll count for a lot.")
    elif abs(board.lead) <= 4 and not is_wasteful:
        yield Message("Rolling first is worth about 4 pips.")


def _follows_rule_of_thumb(case: CubeCase) -> bool:
    share = round(100 * case.board.lead / case.board.pips)
    expected = (share >= (8 if case.game.cube.owner is None else 9), share <= 12)
    return case.board.pips >= LONG_RACE and expected == (case.decision.double, case.decision.take)
