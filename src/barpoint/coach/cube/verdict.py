"""Winning chances against the doubling point and the take point."""

from barpoint.coach.board import OFF
from barpoint.coach.cube.case import EVEN, USUAL_TAKE_POINT, CubeCase, Note
from barpoint.coach.reasons import CLOSE, Kind
from barpoint.coach.stakes import gammons_count
from barpoint.coach.words import percent, percents, throws, ways
from barpoint.evaluation import CubeAction
from barpoint.i18n import Message

# Gammons are why a take point is high, if there are this many.
MANY_GAMMONS = 0.15
HOPELESS = 0.01
EASY_TAKE = 0.7
CASHING = 0.9


def verdict(case: CubeCase) -> Note:
    decision, win = case.decision, percent(case.win)
    is_close = abs(case.margin) < CLOSE and case.win > 0.5 - EVEN
    close = []
    if is_close and decision.take:
        close = [Message("It is close: doubling and waiting are about equal.")]
    elif is_close and case.gammon_chance >= 0.02:
        close = [Message("It is close: doubling and playing on are about equal.")]
    if decision.action is CubeAction.TOO_GOOD:
        return Note.of(Kind.TOO_GOOD, _too_good(case), *close)
    if decision.double:
        first = Message("[Double](double): you win {win} of games.", win=win)
        if case.gammon_chance >= MANY_GAMMONS:
            first = Message(
                "[Double](double): you win {win} of games, and {gammons} with a [gammon](gammon).",
                win=win,
                gammons=percent(case.gammon_chance),
            )
        kind = Kind.DOUBLING_WINDOW if decision.take else Kind.TAKE_POINT
        return Note.of(kind, first, _their_answer(case), *close)
    if abs(case.win - 0.5) < EVEN:
        sentence = Message("No double: the game is about even, and you win {win}.", win=win)
    elif case.win < 0.5:
        sentence = Message("No double: you are the underdog, and win only {win}.", win=win)
    elif (
        decision.no_double > CASHING
        and case.chances.win_gammon > 2 * MANY_GAMMONS
        and not case.gammon_chance
    ):
        sentence = Message(
            "Do not double: you win a [gammon](gammon) {chance} of the time, and that wins you the "
            "match as it is.",
            chance=percent(case.chances.win_gammon),
        )
    elif case.gammon_chance >= 2 * MANY_GAMMONS - 0.05:
        sentence = Message(
            "No double yet: you win {win}, and {gammons} with a [gammon](gammon), but they would "
            "[take](take).",
            win=win,
            gammons=percent(case.gammon_chance),
        )
    elif decision.double_take < EASY_TAKE and not is_close:
        sentence = Message(
            "No double yet: you win {win}, and they would have an easy [take](take).", win=win
        )
    else:
        sentence = Message("No double yet: you win {win}, and they would [take](take).", win=win)
    return Note.of(Kind.DOUBLING_WINDOW, sentence, *close)


def hopeless(case: CubeCase) -> Note | None:
    if case.win >= HOPELESS or case.decision.double:
        return None
    return Note.of(Kind.DOUBLING_WINDOW, Message("No double: this game is lost, or all but lost."))


def _too_good(case: CubeCase) -> Message:
    chances = case.decision.evaluation.chances
    if chances.win_gammon >= 0.01 and gammons_count(case.game, case.game.turn):
        return Message(
            "You are [too good](too-good) to double. They would pass, but by playing on you win a "
            "[gammon](gammon) {chance} of the time.",
            chance=percent(chances.win_gammon),
        )
    if chances.win_gammon > 0.0002 and gammons_count(case.game, case.game.turn):
        return Message(
            "They would pass, but there is no hurry: you risk almost nothing by rolling, and keep "
            "a small chance of a [gammon](gammon)."
        )
    return Message(
        "They would pass. Rolling first gains next to nothing, so you may just as well "
        "[double](double) now."
    )


def _their_answer(case: CubeCase) -> Message:
    chance, needed = percents(1 - case.win, case.decision.take_point)
    if case.decision.take:
        return Message(
            "They should [take](take): they win {chance} and [need](take-point) {needed}.",
            chance=chance,
            needed=needed,
        )
    return Message(
        "They should pass: they win {chance} and would [need](take-point) {needed}.",
        chance=chance,
        needed=needed,
    )


def answer(case: CubeCase) -> Note:
    decision = case.decision
    chance, needed = percents(1 - case.win, decision.take_point)
    if decision.beaver:
        beaver = Message(
            "[Beaver](beaver): you win {chance} of games, and with the cube on your side you come "
            "out ahead.",
            chance=chance,
        )
        return Note.of(Kind.TAKE_POINT, beaver)
    if decision.take:
        first = Message(
            "[Take](take): you win {chance} of games, and [need](take-point) {needed}.",
            chance=chance,
            needed=needed,
        )
    else:
        first = Message(
            "Pass: you win only {chance} of games, and would [need](take-point) {needed}.",
            chance=chance,
            needed=needed,
        )
    sentences = [first]
    if case.gammon_chance >= MANY_GAMMONS and decision.take_point > USUAL_TAKE_POINT + 0.015:
        sentences.append(
            Message(
                "You need that much because you lose a [gammon](gammon) {chance} of the time.",
                chance=percent(case.gammon_chance),
            )
        )
    if abs(decision.double_take - decision.double_pass) < CLOSE:
        sentences.append(Message("Taking and passing are about equal."))
    return Note.of(Kind.TAKE_POINT, *sentences)


def last_roll(case: CubeCase) -> Note | None:
    board = case.board
    # Any roll bears off a lone checker from the three lowest points, or two from the ace point.
    they_finish = board.other.pips <= 2 or (board.other.pips == 3 == board.other.rearmost)
    if board.contact or not they_finish:
        return None
    rolls = case.turn.can(case.turn.bears_off(15 - board.mine[OFF]))
    if not 0 < ways(rolls) < 36:
        return None
    count = throws(ways(rolls))
    if case.answering:
        sentence = Message("This is the last roll: they win with {rolls}.", rolls=count)
    else:
        sentence = Message("This is the last roll: you win with {rolls}.", rolls=count)
    return Note(Kind.LAST_ROLL, (sentence,), rolls=rolls)
