"""Anchoring, splitting, and staying out of the way of an attack."""

from collections.abc import Iterator

from barpoint.coach.board import ADVANCED, BACK, BAR, OFF, THEIR_HOME, ZONE, Board, mirrored
from barpoint.coach.findings.finding import Finding, Topic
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
        name, why = point_name(point), why_anchor(play, point)
        least = 0.1 if point <= ADVANCED else 0.03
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
    if len([p for p in board.anchors if p in THEIR_HOME]) > 1 and play.plan is Plan.BACK_GAME:
        return Message(
            "Two anchors make it much harder for them to come home without a [shot](shot)."
        )
    if them.mine[OFF] or (play.plan in WAITING and point not in play.made and board.lead < 0):
        return Message("There you are safe from attack while you wait for a [shot](shot).")
    if point not in THEIR_HOME:
        return Message("There your back checkers are safe, and well placed to get home.")
    if point > ADVANCED or play.plan is Plan.UNDER_ATTACK:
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
    board, them = play.board, play.board.other
    has_run = other.board.count(BACK) < board.count(BACK)
    for point in play.before.anchors:
        is_together = point in other.board.points
        if point <= ADVANCED or not _is_split(board, point) or not (is_together or has_run):
            continue
        forward = [p for p in play.arrivals if p in BACK and p < point and p in board.blots]
        if not forward or forward[0] in play.hits:
            continue
        if them.mine[BAR]:
            why = Message("Go for a better anchor or a way out now, while they are on the bar.")
        elif them.rearmost <= 8:
            why = Message("Apart, they are harder for the last of their checkers to get past.")
        elif len(them.prime) >= 3:
            why = Message(
                "Get them moving before they are walled in: go for an anchor or a way out."
            )
        elif not _fears_attack(board):
            why = Message(
                "Go for an advanced [anchor](anchor) now, before they have the checkers to attack."
            )
        else:
            why = Message("Apart, they have more ways to make a better [anchor](anchor) or to run.")
        yield Finding(
            Kind.SPLIT,
            Topic.BACK_CHECKERS,
            0.06,
            Message("[splits](split) your back checkers to {point}", point=point_name(forward[0])),
            Message("leaves them together") if is_together else Message("runs one instead"),
            why,
            (point, forward[0]),
        )


def keeping_back(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The other play has a back checker where their spares are aiming."""
    targets = [p for p in other.exposed if BACK.start <= p < 24 and not play.board.mine[p]]
    if not targets or play.hits != other.hits:
        return
    point = max(targets, key=lambda p: other.risk((p,)))
    rolls = other.reply.can(other.reply.makes_with_spares(mirrored([point])))
    if ways(rolls) >= 4:
        why = Message(
            "They want that point, and could hit you and make it with {rolls}.",
            rolls=throws(ways(rolls)),
        )
    elif point <= ADVANCED:
        rolls, why = (
            other.shots((point,)),
            Message("They want that point, and would gladly hit you there."),
        )
    else:
        return
    claim, contrast = (
        Message("stays off {point}", point=point_name(point)),
        Message("puts a lone checker there"),
    )
    if play.before.mine[point]:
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
