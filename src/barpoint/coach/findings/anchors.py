"""Anchoring, splitting, and staying out of the way of an attack."""

from collections.abc import Iterator

from barpoint.coach.board import (
    ADVANCED,
    BACK,
    BAR,
    BEHIND,
    OFF,
    PRIME,
    THEIR_HOME,
    ZONE,
    Board,
    mirrored,
)
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.findings.running import is_at_the_edge, must_get_out, why_run
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message

# With this many checkers in or near their home board, an attack has ammunition enough.
ARMED = 10


def anchors(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    for point in board.anchors:
        still_to_pass = sum(board.theirs_on(p) for p in range(point))
        if point in other.board.points or still_to_pass < 2 or board.has_closed_out:
            continue
        rivals = [p for p in other.board.anchors if p not in board.points]
        if rivals and rivals[0] < point and play.plan not in WAITING:
            continue
        is_swap = rivals and len(board.anchors) > 1 and point > ADVANCED
        name, why = point_name(point), None if is_swap else why_anchor(play, point)
        least = 0.1 if point <= ADVANCED else 0.05 if point in play.made else 0.03
        what_if = board.moved(point, rivals[0], 2) if rivals else _broken(board, point)
        if point in play.made:
            claim = Message("makes an [anchor](anchor) on {point}", point=name)
            contrast = Message("does not")
        elif point <= ADVANCED or play.plan in WAITING or len(board.anchors) > 1:
            claim = Message("keeps your [anchor](anchor) on {point}", point=name)
            contrast = Message("gives it up")
        elif _is_split(other.board, point) and _fears_attack(board):
            claim = Message("keeps your back checkers together on {point}", point=name)
            contrast = Message("[splits](split) them")
        else:
            continue
        weight = max(play.worth_over(what_if), least)
        yield Finding(Kind.ANCHOR, Topic.BACK_CHECKERS, weight, claim, contrast, why, (point,))


def _fears_attack(board: Board) -> bool:
    return board.other.count(ZONE) >= ARMED or len(board.other.home_points) >= 3


def why_anchor(play: Outlook, point: int) -> Message:
    board, them = play.board, play.board.other
    if play.plan is Plan.BACK_GAME and len(board.anchors) > 1 and play.chances.win < 0.42:
        return Message(
            "Each further anchor makes it harder for them to come home without a [shot](shot)."
        )
    if them.mine[OFF] or (play.plan in WAITING and point not in play.made and board.lead < 0):
        return Message("There you are safe from attack while you wait for a [shot](shot).")
    if point not in THEIR_HOME:
        return Message("There your back checkers are safe, and well placed to get home.")
    if point in play.made and play.before.has_advanced_anchor and point < play.before.anchors[0]:
        return Message("The further forward an anchor is, the harder it is to wall in.")
    is_walled_in = len(them.blockade) >= PRIME and BAR - point < them.blockade[0]
    if point > ADVANCED or is_walled_in or play.plan is Plan.UNDER_ATTACK:
        return Message("With an anchor you cannot be closed out, however their attack goes.")
    return Message("On an advanced anchor you cannot be attacked, and are hard to wall in.")


def _broken(board: Board, point: int) -> Board:
    """The board with one checker of an anchor on the nearest open point."""
    free = [p for p in range(13, BAR) if not board.theirs_on(p) and not board.mine[p]]
    if not free:
        return board
    board = board.moved(point, min(free, key=lambda p: (abs(p - point), p)))
    return _broken(board, point) if board.mine[point] > 1 else board


def _is_split(board: Board, point: int) -> bool:
    return board.mine[point] == 1 and any(p != point and p in BACK for p in board.blots)


def splitting(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    has_run = other.board.count(BACK) < board.count(BACK)
    for point in play.before.anchors:
        is_together = point in other.board.points and not set(other.board.blots) & set(BACK)
        if point <= ADVANCED or not _is_split(board, point) or not (is_together or has_run):
            continue
        forward = [p for p in play.arrivals if p in BACK and p < point and p in board.blots]
        if not forward or forward[0] in play.hits:
            continue
        yield Finding(
            Kind.SPLIT,
            Topic.BACK_CHECKERS,
            0.06,
            Message("[splits](split) your back checkers to {point}", point=point_name(forward[0])),
            Message("leaves them together") if is_together else Message("runs one instead"),
            why_step_up(play, other, forward[0]),
            (point, forward[0]),
        )


def why_step_up(play: Outlook, other: Outlook, point: int) -> Message | None:
    board, them = play.board, play.board.other
    if play.before.other.rearmost <= 8:
        if board.count(BACK) > 1 and any(board.theirs_on(p) for p in range(1, point)):
            return Message("Apart, they are harder for the last of their checkers to get past.")
        return None
    if point not in THEIR_HOME and must_get_out(play):
        return why_run(play, other, point)[1]
    if is_at_the_edge(board, point):
        return Message("To jump a [prime](prime), a checker must first reach its edge.")
    if board.count(BEHIND) == 1 or board.has_advanced_anchor:
        return Message("Further up, it is better placed to get out.")
    if them.mine[BAR]:
        return Message("Go for a better anchor or a way out now, while they are on the bar.")
    if len(board.prime) >= PRIME:
        return Message(
            "Your back checkers must get moving before your [prime](prime) has to break."
        )
    if len(them.prime) >= 3 and point <= ADVANCED:
        return Message("Get them moving before they are walled in: go for an anchor or a way out.")
    if point <= ADVANCED and not (_fears_attack(board) or them.mine[OFF]):
        return Message(
            "Go for an advanced [anchor](anchor) now, before they have the checkers to attack."
        )
    return Message(
        "Apart, your back checkers have more ways to make a better [anchor](anchor) or to run."
    )


def keeping_back(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The other play has a back checker where their spares are aiming."""
    targets = [p for p in other.exposed if BACK.start <= p < 24 and not play.board.mine[p]]
    if not targets or play.hits != other.hits:
        return
    if any(p <= ADVANCED and p in play.arrivals and p in BACK for p in play.exposed):
        return
    point = max(targets, key=lambda p: other.risk((p,)))
    rolls = other.reply.can(other.reply.makes_with_spares(mirrored([point])))
    if point in play.hits:
        rolls, why = other.shots((point,)), Message("Left there, it could be hit straight back.")
    elif play.board.other.rearmost <= 8:
        rolls, why = other.shots((point,)), Message("They would gladly hit you there.")
    elif ways(rolls) >= 8:
        why = Message(
            "They want that point, and their spares could hit you and make it with {rolls}.",
            rolls=throws(ways(rolls)),
        )
    elif point <= ADVANCED or ways(rolls) >= 4:
        rolls = other.shots((point,))
        why = Message("Their [builders](builder) aim at that point, and would attack you there.")
    else:
        return
    claim, contrast = (
        Message("stays off {point}", point=point_name(point)),
        Message("puts a lone checker there"),
    )
    if play.before.mine[point] or point in play.hits:
        claim, contrast = (
            Message("gets off {point}", point=point_name(point)),
            Message("leaves a lone checker there"),
        )
    yield Finding(
        Kind.SAFE,
        Topic.RISK,
        other.back_risk - play.back_risk,
        claim,
        contrast,
        why,
        (point,),
        rolls,
    )
