"""Choosing the facts on the board that support a cube decision."""

from dataclasses import replace

from barpoint.coach.board import ADVANCED, BAR, mirrored
from barpoint.coach.cube.assets import Asset, defences, standing, weaknesses
from barpoint.coach.cube.case import EVEN, CubeCase, Note
from barpoint.coach.cube.races import race
from barpoint.coach.cube.threats import hazards, threats
from barpoint.coach.plans import Plan, plan_of
from barpoint.coach.reasons import Kind
from barpoint.coach.turn import Turn
from barpoint.coach.words import MOST_NAMED, listed, roll_names, throws, ways
from barpoint.evaluation import CubeAction
from barpoint.i18n import Message

# Assets lighter than this are beside the point.
SLIGHT = 0.05
WEIGHTY = 0.35
# So many more pips to spare give a side the timing.
MORE_TIME = 6


def facts(case: CubeCase) -> Note | None:
    """The favourite's weightiest assets and, unless it is a pass, what the other side has."""
    board, decision = case.board, case.decision
    if not board.contact:
        return race(case)
    doubler = [*standing(board, on_roll=True), *threats(case.turn)]
    taker = [*standing(board.other, on_roll=False), *hazards(case.turn), *weaknesses(board)]
    if case.win > 0.5:
        taker += defences(board.other)
    has_better_anchor = board.other.back_checkers and not board.other.has_advanced_anchor
    if len(board.anchors) == 1 and board.anchors[0] < ADVANCED and has_better_anchor:
        doubler += [replace(asset, weight=0.08) for asset in defences(board)]
    if plan_of(board) is Plan.PRIME_AGAINST_PRIME:
        # The side that is ahead runs out of moves first, so a lead is no asset.
        doubler, taker = (
            [a for a in side if a.kind is not Kind.CUBE_RACE] for side in (doubler, taker)
        )
    strong, weak = _weightiest(doubler), _weightiest(taker)
    is_favourite = case.win > 0.5 - EVEN
    if not is_favourite:
        strong, weak = weak, strong
    is_yours = is_favourite != case.answering
    is_clear = not decision.take or not is_favourite
    if is_clear:
        is_in_doubt = is_favourite and case.win < 0.85
        but = [asset for asset in weak if is_in_doubt and asset.weight >= WEIGHTY][:1]
    else:
        but = weak[:2]
    # What both sides have speaks for neither.
    strong = [a for a in strong if all(a.yours.template != b.yours.template for b in but)]
    told = strong[: 2 if len(but) == 2 and not decision.double else 3]
    if not but and decision.action is CubeAction.NO_DOUBLE and is_favourite and not case.answering:
        but = sorted(taker, key=lambda asset: -asset.weight)[:1]
    if not told and not (decision.double and not case.answering):
        told, but, is_yours = but, [], not is_yours
    if not told:
        return None
    sentences = [Message("{fact}.", fact=_worded(told, is_yours))]
    if but:
        sentences.append(Message("But {fact}.", fact=_worded(but, not is_yours)))
    points = [p for asset in told for p in (asset.points if is_yours else mirrored(asset.points))]
    rolls = next((asset.rolls for asset in told + but if asset.rolls), ())
    return Note(told[0].kind, tuple(sentences), tuple(dict.fromkeys(points)), rolls)


def timing(case: CubeCase) -> Note | None:
    """With prime against prime, the side that must break first loses."""
    board = case.board
    if plan_of(board) is not Plan.PRIME_AGAINST_PRIME or board.mine[BAR] or board.theirs[BAR]:
        return None
    waiting = replace(
        case.game, position=case.game.position.flipped(), turn=case.game.turn.opponent
    )
    doubler, taker = (
        turn.must(turn.gives_up(turn.board.blockade))
        for turn in (case.turn, Turn(case.engine, waiting))
    )
    spare = board.spare_pips - board.other.spare_pips
    if abs(spare) < MORE_TIME or (ways(taker) - ways(doubler)) * spare <= 0:
        return None
    is_early = not case.answering and case.decision.action is CubeAction.NO_DOUBLE
    if spare < 0 and not (case.answering or is_early):
        return None  # The doubler's other assets outweigh it.
    rolls = taker if spare > 0 else doubler
    if (spare > 0) != case.answering:
        first = Message(
            "The [timing](timing) is yours: they have fewer spare moves, so their prime should "
            "break first."
        )
    else:
        first = Message(
            "The [timing](timing) is theirs: you have fewer spare moves, so your prime should "
            "break first."
        )
    which = roll_names(rolls) if len(rolls) <= MOST_NAMED else throws(ways(rolls))
    sentences = [first, Message("Already {rolls} would break it.", rolls=which)]
    if is_early and spare > 0:
        sentences.append(Message("Wait for that before you double."))
    return Note(Kind.TIMING, tuple(sentences), rolls=rolls, are_doublers=spare < 0)


def _weightiest(assets: list[Asset]) -> list[Asset]:
    ordered = sorted((a for a in assets if a.weight >= SLIGHT), key=lambda asset: -asset.weight)
    weighty = [asset for asset in ordered if asset.weight >= ordered[0].weight / 6]
    # One blot is one threat, however it is put.
    firsts = {
        a.points[-1:]: a for a in reversed(weighty) if a.kind is Kind.CUBE_THREATS and a.points
    }
    return [
        a for a in weighty if a.kind is not Kind.CUBE_THREATS or firsts.get(a.points[-1:], a) is a
    ]


def _worded(assets: list[Asset], are_yours: bool) -> Message | str:
    return listed([asset.yours if are_yours else asset.theirs for asset in assets])
