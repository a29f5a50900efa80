"""Anchoring, splitting, escaping and staying behind."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, OFF, THEIR_HOME, Board, mirrored
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message, Plural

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


def escaping(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    left, rival_left = (each.board.count(range(BACK.start, BAR + 1)) for each in (play, other))
    if left >= rival_left or not board.contact:
        return
    runs = [
        (source, play.destination(source))
        for source in range(BAR, BACK.start - 1, -1)
        if board.mine[source] < play.before.mine[source] and play.destination(source) < BACK.start
    ]
    if not runs or runs[0][1] in play.hits:
        return
    target = runs[0][1]
    stays = max(p for p in range(BACK.start, BAR + 1) if other.board.mine[p] > board.mine[p])
    behind = Plural("leaves {n} checker behind", "leaves {n} checkers behind", n=rival_left)
    if left:
        claim = Message("runs a back checker to {point}", point=point_name(target))
        contrast = behind
    elif play.before.count(range(BACK.start, BAR + 1)) == 1:
        claim = Message("runs your last back checker to {point}", point=point_name(target))
        contrast = Message("leaves it behind")
    else:
        claim = Message("gets all your back checkers out")
        contrast = behind
    kind = Kind.ESCAPE
    wall = other.board.other.prime
    if len(wall) >= 3 and BAR - wall[0] < stays:
        why = Message("Get out while you can: they have {n} points in a row.", n=len(wall))
    elif target in board.points and (left or len(runs) == 1 == play.before.mine[runs[0][0]]):
        why = Message(
            "On {point} it is safe, and can no longer be trapped.", point=point_name(target)
        )
    elif board.lead > 12:
        kind, why = Kind.RUN, ahead_in_race(board)
    elif not _has_spares(other.board) or board.other.rearmost <= 6:
        kind, why = Kind.TIMING, Message("Moving it saves you from breaking up your other points.")
    else:
        why = Message("A checker that is out can no longer be walled in.")
    weight = max(play.worth_over(board.moved(target, stays)), 0.05)
    if target in board.points:
        # The shots that a checker runs away from are the run's doing.
        mine, theirs = (
            each.risk(tuple(b for b in each.board.blots if b in BACK)) for each in (play, other)
        )
        weight += 2 * max(theirs - mine, 0)
    yield Finding(
        kind, Topic.BACK_CHECKERS, weight, claim, contrast, why, (target,), measured=False
    )


def _has_spares(board: Board) -> bool:
    return any(board.mine[point] not in (0, 2) for point in range(7, BACK.start))


def ahead_in_race(board: Board) -> Message:
    return Message("You lead the [race](race) by {n} [pips](pip), so head for home.", n=board.lead)


def stepping_up(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """As many checkers are back, but better placed to leave or to make an anchor."""
    board, rival = play.board, other.board
    if board.count(BACK) != rival.count(BACK) or board.mine[BAR] or rival.mine[BAR]:
        return
    moved_to = [p for p in BACK if board.mine[p] > rival.mine[p]]
    left_on = [p for p in BACK if rival.mine[p] > board.mine[p]]
    if not moved_to or moved_to[0] in play.made or moved_to[0] in play.hits:
        return
    point, name = moved_to[0], point_name(moved_to[0])
    if point < left_on[-1] and point in play.arrivals:
        claim = Message("brings a back checker up to {point}", point=name)
        contrast = Message("has it on {point}", point=point_name(left_on[-1]))
    elif point > left_on[-1] and left_on[-1] in other.arrivals:
        claim = Message("keeps a back checker on {point}", point=name)
        contrast = Message("brings it up to {point}", point=point_name(left_on[-1]))
    else:
        claim = Message("keeps a back checker on {point}", point=name)
        contrast = Message("has it on {point}", point=point_name(left_on[-1]))
        if not play.before.mine[point]:
            return
    mine, theirs = (
        each.follow_up.can(each.follow_up.escapes(BACK.start)) for each in (play, other)
    )
    gain = ways(mine) - ways(theirs)
    blocks = len([p for p in board.other.points if 2 < p < 10])
    if gain >= 2 and (blocks >= 3 or board.count(BACK) == 1):
        why = Message(
            "From there it is easier to get out: {rolls} would run a back checker, against {m}.",
            rolls=throws(ways(mine)),
            m=ways(theirs),
        )
        weight = gain / 36 * 0.05 * blocks
        yield Finding(
            Kind.ESCAPE, Topic.BACK_CHECKERS, weight, claim, contrast, why, (point,), mine, False
        )
    wall = mirrored(board.other.prime)
    if len(wall) >= 4 and point == wall[0] + 1 and point < left_on[-1]:
        why = Message("To jump a [prime](prime), a checker must first reach its edge.")
        yield Finding(
            Kind.ESCAPE, Topic.BACK_CHECKERS, 0.03, claim, contrast, why, (point,), measured=False
        )
    partner = point < board.rearmost and not any(
        p <= ADVANCED for p in board.anchors + rival.anchors
    )
    if point < left_on[-1] and point <= ADVANCED and partner:
        why = Message(
            "A second checker on {point} would give you a strong [anchor](anchor).",
            point=point_name(point),
        )
        yield Finding(
            Kind.SPLIT, Topic.ANCHOR, 0.03, claim, contrast, why, (point,), measured=False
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


def contact(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Break contact when ahead in the race, and keep it when behind."""
    board = play.board
    if not board.contact and other.board.contact and board.lead > 0:
        yield Finding(
            Kind.RUN,
            Topic.BACK_CHECKERS,
            0.1,
            Message("gets past their last checker, so nothing can be hit any more"),
            Message("keeps [contact](contact)"),
            ahead_in_race(board) if board.lead > 1 else None,
            play.arrivals,
            measured=False,
        )
    point = board.rearmost
    if point <= other.board.rearmost or point == BAR or not board.contact or board.lead > -2:
        return
    # Once they have no back checkers, a late shot is all that staying behind is for.
    holding = not board.other.back_checkers
    if other.made.intersection(BACK):
        return
    if len(play.hits) < len(other.hits) or not holding or play.chances.win > 0.5:
        return
    yield Finding(
        Kind.CONTACT,
        Topic.BACK_CHECKERS,
        0.05 if other.board.contact else 0.2,
        Message("stays back on {point}", point=point_name(point)),
        Message("leaves it") if other.board.contact else Message("breaks [contact](contact)"),
        Message(
            "You trail the [race](race) by {n} [pips](pip), so wait for a chance to hit.",
            n=-board.lead,
        ),
        (point,),
        measured=False,
    )
