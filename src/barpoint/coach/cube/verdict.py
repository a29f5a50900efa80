"""Winning chances against the doubling point and the take point."""

from collections.abc import Iterator

from barpoint.coach.board import OFF
from barpoint.coach.cube.case import EVEN, USUAL_TAKE_POINT, CubeCase, Note
from barpoint.coach.cube.score import score
from barpoint.coach.findings.race import gammons_count
from barpoint.coach.reasons import CLOSE, Kind
from barpoint.coach.words import percent, percents, throws, ways
from barpoint.evaluation import CubeAction
from barpoint.i18n import Message


def verdict(case: CubeCase) -> Note:
    decision, win = case.decision, percent(case.win)
    if decision.action is CubeAction.TOO_GOOD:
        return _too_good(case)
    if decision.action is CubeAction.DOUBLE_PASS:
        first = Message("You win {win} of games, so [double](double).", win=win)
        return Note.of(Kind.TAKE_POINT, first, _their_answer(case))
    if decision.action is CubeAction.DOUBLE_TAKE:
        first = Message("You win {win} of games, enough to [double](double) here.", win=win)
        return Note.of(Kind.DOUBLING_WINDOW, first, _their_answer(case))
    if abs(case.win - 0.5) < EVEN:
        sentence = Message(
            "The game is about even: you win {win}, so keep the stakes low.", win=win
        )
        return Note.of(Kind.DOUBLING_WINDOW, sentence)
    if case.win < 0.5:
        sentence = Message("You win only {win} of games, so keep the stakes low.", win=win)
        return Note.of(Kind.DOUBLING_WINDOW, sentence)
    first = Message("You win {win} of games, which is not yet enough here.", win=win)
    if case.game.length and case.away[0] <= 2 * case.game.cube.value < case.away[1]:
        second = Message("They would [take](take) and redouble at once, at no risk.")
    else:
        second = Message("They would [take](take), and then only they could use the cube.")
    return Note.of(Kind.DOUBLING_WINDOW, first, second)


def _too_good(case: CubeCase) -> Note:
    chances = case.decision.evaluation.chances
    if chances.win_gammon >= 0.01 and gammons_count(case.game, case.game.turn):
        sentence = Message(
            "You are [too good](too-good) to double. They would pass, but by playing on "
            "you win a [gammon](gammon) {chance} of the time.",
            chance=percent(chances.win_gammon),
        )
    else:
        sentence = Message(
            "They would pass, but there is no hurry: you risk almost nothing by rolling, "
            "and can still [double](double) later."
        )
    return Note.of(Kind.TOO_GOOD, sentence)


def _their_answer(case: CubeCase) -> Message:
    chance, needed = percents(1 - case.win, case.decision.take_point)
    if case.decision.take:
        return Message(
            "They should [take](take): they win {chance} and [need](take-point) only {needed}.",
            chance=chance,
            needed=needed,
        )
    return Message(
        "They should pass: they win {chance} and would [need](take-point) {needed}.",
        chance=chance,
        needed=needed,
    )


def answer(case: CubeCase) -> Note:
    chance, needed = percents(1 - case.win, case.decision.take_point)
    if case.decision.take:
        first = Message(
            "You win {chance} of games, and [need](take-point) only {needed} to [take](take).",
            chance=chance,
            needed=needed,
        )
    else:
        first = Message(
            "You win only {chance} of games, and would [need](take-point) {needed} to "
            "[take](take).",
            chance=chance,
            needed=needed,
        )
    if case.decision.beaver:
        beaver = Message("With the cube on your side you come out ahead, so [beaver](beaver).")
        return Note.of(Kind.TAKE_POINT, first, beaver)
    shift = case.decision.take_point - USUAL_TAKE_POINT
    if any(score(case)) or abs(shift) < 0.015:
        return Note.of(Kind.TAKE_POINT, first)
    if shift > 0 and case.gammon_chance >= 0.1:
        second = Message("The basic figure is 25%; the risk of a [gammon](gammon) raises it.")
    elif shift < 0 and not case.game.length:
        second = Message("The basic figure is 25%; owning the [cube](cube) lowers it.")
    else:
        second = Message("The basic figure is 25%, before gammons, redoubles and the score.")
    return Note.of(Kind.TAKE_POINT, first, second)


def last_roll(case: CubeCase) -> Iterator[Note]:
    board = case.board
    rolls = case.turn.can(case.turn.bears_off(15 - board.mine[OFF]))
    # Any roll bears off a lone checker from the three lowest points, or two from the ace point.
    they_finish = board.other.pips <= 2 or (board.other.pips == 3 == board.other.rearmost)
    if board.contact or not they_finish or not 0 < ways(rolls) < 36:
        return
    if case.answering:
        sentence = Message(
            "This is the last roll: they win with {rolls}.", rolls=throws(ways(rolls))
        )
    else:
        sentence = Message(
            "This is the last roll: you win with {rolls}.", rolls=throws(ways(rolls))
        )
    yield Note(Kind.LAST_ROLL, (sentence,), rolls=rolls)


def closeness(case: CubeCase) -> Iterator[Note]:
    decision = case.decision
    if case.answering:
        if abs(decision.double_take - decision.double_pass) < CLOSE:
            yield Note.of(Kind.CLOSE, Message("Taking and passing are about equal."))
    elif abs(min(decision.double_take, decision.double_pass) - decision.no_double) < CLOSE:
        yield Note.of(Kind.CLOSE, Message("Doubling and waiting are about equal."))
