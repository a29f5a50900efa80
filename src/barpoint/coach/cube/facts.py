"""Choosing the facts on the board that support a cube decision."""

from collections.abc import Iterator

from barpoint.coach.board import OFF, Board, mirrored
from barpoint.coach.cube.assets import Asset, defences, hazards, race_lead, standing, threats
from barpoint.coach.cube.case import EVEN, CubeCase, Note
from barpoint.coach.reasons import Kind
from barpoint.coach.words import percent
from barpoint.evaluation import CubeAction
from barpoint.i18n import Message

MANY_GAMMONS = 0.2
# Assets lighter than this are beside the point.
SLIGHT = 0.05


def facts(case: CubeCase) -> list[Note]:
    """The weightiest assets of the side that the verdict favours, and one of the other's."""
    board, decision = case.board, case.decision
    if not board.contact:
        return [*_race(case)]
    doubler = [*standing(board, True), *threats(case.turn), *_gammons(case)]
    taker = [*standing(board.other, False), *hazards(case.turn)]
    if case.win > 0.5:
        taker += defences(board.other)
    strong, defence = _weightiest(doubler), _weightiest(taker)
    if not decision.take or (decision.double and not case.answering):
        return [_note_of(case, asset, of_doubler=True) for asset in strong]
    held = [_note_of(case, asset, of_doubler=False) for asset in defence]
    if defence and defence[0].kind is Kind.CUBE_RACE:
        strong = [asset for asset in strong if asset.kind is not Kind.CUBE_RACE]
    if not strong or (case.win < 0.5 + EVEN and not decision.double):
        return held
    return [*held[:1], _note_of(case, strong[0], of_doubler=True, drawback=True)]


def _weightiest(assets: list[Asset]) -> list[Asset]:
    return sorted((a for a in assets if a.weight >= SLIGHT), key=lambda asset: -asset.weight)


def _note_of(case: CubeCase, asset: Asset, of_doubler: bool, drawback: bool = False) -> Note:
    is_yours = of_doubler != case.answering
    fact = asset.yours if is_yours else asset.theirs
    sentence = Message("True, {fact}.", fact=fact) if drawback else Message("{fact}.", fact=fact)
    points = asset.points if is_yours else mirrored(asset.points)
    return Note(asset.kind, (sentence,), points, asset.rolls, drawback)


def _gammons(case: CubeCase) -> Iterator[Asset]:
    chance = case.gammon_chance
    if chance >= MANY_GAMMONS and case.decision.action is not CubeAction.TOO_GOOD:
        yield Asset(
            Kind.CUBE_GAMMONS,
            chance - 0.12,
            Message("you win a [gammon](gammon) {chance} of the time", chance=percent(chance)),
            Message("they win a [gammon](gammon) {chance} of the time", chance=percent(chance)),
        )


def _race(case: CubeCase) -> Iterator[Note]:
    board = case.board
    you = board.other if case.answering else board
    left = {"n": 15 - you.mine[OFF], "m": 15 - you.theirs[OFF]}
    if all(side.pips <= 2.5 * (15 - side.mine[OFF]) for side in (board, board.other)):
        sentence = Message(
            "Checkers count for more than pips now: you have {n} left and they have {m}.",
            **left,
        )
        yield Note.of(Kind.CUBE_RACE, sentence)
        return
    yield Note.of(Kind.CUBE_RACE, *_pips(case, you))
    waste = you.low_checkers - you.other.low_checkers
    if abs(left["n"] - left["m"]) >= 2:
        sentence = Message("You have {n} checkers left and they have {m}.", **left)
        yield Note.of(Kind.CUBE_RACE, sentence)
    elif abs(waste) >= 3:
        sentence = Message(
            "Checkers on the two lowest points waste pips: you have {n} there, they {m}.",
            n=you.low_checkers,
            m=you.other.low_checkers,
        )
        yield Note(Kind.CUBE_RACE, (sentence,), (1, 2) if waste > 0 else (23, 24))


def _pips(case: CubeCase, you: Board) -> Iterator[Message]:
    board = case.board
    if you.lead:
        lead = race_lead(you, 1).yours if you.lead > 0 else race_lead(you.other, 1).theirs
        yield Message("{fact}.", fact=lead)
    else:
        yield Message("The [race](race) is level, at {n} [pips](pip) each.", n=you.pips)
    if board.lead > 0 and _follows_rule_of_thumb(case):
        yield Message(
            "That is {share}: in a long race, about 8% is a double and over 12% a pass.",
            share=percent(board.lead / board.pips),
        )
    elif abs(board.lead) <= 4:
        yield Message("Rolling first is worth about 4 pips.")


def _follows_rule_of_thumb(case: CubeCase) -> bool:
    share = round(100 * case.board.lead / case.board.pips)
    expected = (share >= 8, share <= 12)
    return case.board.pips >= 60 and expected == (case.decision.double, case.decision.take)
