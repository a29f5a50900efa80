"""Anchoring and splitting."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, OFF, THEIR_HOME, Board, mirrored
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message

# From here forward an anchor is hard to wall in.
ADVANCED = 22


def anchors(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    for point in board.anchors:
        still_to_pass = sum(board.theirs_on(p) for p in range(point))
        if point in other.board.points or still_to_pass < 3:
            continue
        rivals = [p for p in other.board.anchors if p not in board.points]
        name = point_name(point)
        why = Message(
            "On an anchor your back checkers are safe, and you always have a place to enter."
        )
        if point not in THEIR_HOME:
            why = Message(
                "On this anchor your back checkers are safe, and well placed to get home."
            )
        if rivals:
            if rivals[0] < point:
                continue
            what_if = board.moved(point, rivals[0], 2)
            contrast = Message("has its anchor on {point}", point=point_name(rivals[0]))
            why = Message("The further forward your anchor, the harder it is to wall you in.")
        else:
            what_if = _broken(board, point)
            contrast = Message("does not") if point in play.made else Message("gives it up")
        if point in play.made:
            claim = Message("makes an [anchor](anchor) on {point}", point=name)
        elif point <= ADVANCED or not _is_split(other.board, point):
            claim = Message("keeps your [anchor](anchor) on {point}", point=name)
        else:
            claim = Message("keeps your back checkers together on {point}", point=name)
            contrast = Message("[splits](split) them")
            why = Message("Lone checkers there could be attacked.")
            if board.other.mine[OFF]:
                why = Message("Together they stay safe while you wait for a [shot](shot).")
        worth, least = play.worth_over(what_if), 0.05 if point <= ADVANCED else 0.02
        yield Finding(
            Kind.ANCHOR,
            Topic.ANCHOR,
            max(worth, least),
            claim,
            contrast,
            why,
            (point,),
            measured=worth > least,
        )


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
    for point in other.board.anchors:
        if point <= ADVANCED or not _is_split(play.board, point):
            continue
        forward = [p for p in play.arrivals if p in BACK and p < point and p in play.board.blots]
        if forward and play.before.mine[point] >= 2:
            yield Finding(
                Kind.SPLIT,
                Topic.ANCHOR,
                0.04,
                Message("[splits](split) your back checkers"),
                Message("leaves them together on {point}", point=point_name(point)),
                Message("Apart, they have more ways to make a better [anchor](anchor) or to run."),
                (point, forward[0]),
                measured=False,
            )


def attack_on_back_checkers(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Fewer rolls hit a back checker and make the point at once."""
    (mine, my_risk), (theirs, their_risk) = (_pointing(each) for each in (play, other))
    if mine + 2 > theirs:
        return
    blots = _back_blots(other.board)
    yield Finding(
        Kind.SHOTS,
        Topic.RISK,
        their_risk - my_risk,
        Message("gives them {rolls} to hit a back checker and make the point", rolls=throws(mine))
        if mine
        else Message("gives them no roll to hit a back checker and make the point"),
        Message("gives them {n}", n=theirs),
        Message("That would put you on the [bar](bar) against a stronger board."),
        blots,
        other.reply.can(other.reply.makes_with_spares(mirrored(blots))),
    )


def _back_blots(board: Board) -> tuple[int, ...]:
    return tuple(point for point in board.blots if point in THEIR_HOME)


def _pointing(play: Outlook) -> tuple[int, float]:
    blots = _back_blots(play.board)
    pointing = play.reply.makes_with_spares(mirrored(blots))
    # Such rolls are about half of the danger; loose hits are the rest.
    return ways(play.reply.can(pointing)), min(2 * play.reply.worth(pointing), play.risk(blots))
