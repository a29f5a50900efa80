"""Escaping, stepping up and staying behind."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, HOME, Board, mirrored
from barpoint.coach.findings.anchors import ADVANCED
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message, Plural

BEHIND = range(BACK.start, BAR + 1)
# A lead in the race that is worth running for.
CLEAR_LEAD = 12


def escaping(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    left, rival_left = (each.board.count(BEHIND) for each in (play, other))
    if left >= rival_left or not board.contact:
        return
    runs = [
        (source, play.destination(source))
        for source in reversed(BEHIND)
        if board.mine[source] < play.before.mine[source] and play.destination(source) < BACK.start
    ]
    if not runs or runs[0][1] in play.hits:
        return
    target = runs[0][1]
    stays = max(p for p in BEHIND if other.board.mine[p] > board.mine[p])
    behind: Message = Plural(
        "leaves {n} checker behind", "leaves {n} checkers behind", n=rival_left
    )
    runners = play.before.count(BEHIND) - left
    if left and runners > 1:
        claim, contrast = Message("runs {n} back checkers", n=runners), behind
    elif left:
        claim = Message("runs a back checker to {point}", point=point_name(target))
        contrast = behind
    elif play.before.count(BEHIND) == 1:
        claim = Message("runs your last back checker to {point}", point=point_name(target))
        contrast = Message("leaves it behind")
    else:
        claim = Message("gets all your back checkers out")
        contrast = behind
    kind, why = _why_run(board, other.board, stays, target if runners == 1 else None)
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


def _why_run(board: Board, rival: Board, stays: int, target: int | None) -> tuple[Kind, Message]:
    wall = rival.other.prime
    if len(wall) >= 3 and BAR - wall[0] < stays:
        why = Message("Get out while you can: they have {n} points in a row.", n=len(wall))
    elif target and target in board.points:
        why = Message(
            "On {point} it is safe, and can no longer be trapped.", point=point_name(target)
        )
    elif board.lead > CLEAR_LEAD:
        return Kind.RUN, _ahead_in_race(board)
    elif not _has_spares(rival) or board.other.rearmost in HOME:
        return Kind.TIMING, Message("Moving it saves you from breaking up your other points.")
    else:
        why = Message("A checker that is out can no longer be walled in.")
    return Kind.ESCAPE, why


def _has_spares(board: Board) -> bool:
    return any(board.mine[point] not in (0, 2) for point in range(7, BACK.start))


def _ahead_in_race(board: Board) -> Message:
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
    # Stepping up from an anchor is a split, which must not be told twice.
    topic = Topic.ANCHOR if left_on[-1] in rival.anchors else Topic.BACK_CHECKERS
    gain = ways(mine) - ways(theirs)
    blocks = len([p for p in board.other.points if 2 < p < 10])
    if gain >= 2 and (blocks >= 3 or board.count(BACK) == 1):
        why = Message(
            "From there it is easier to get out: {rolls} would run a back checker, against {m}.",
            rolls=throws(ways(mine)),
            m=ways(theirs),
        )
        weight = gain / 36 * 0.05 * blocks
        yield Finding(Kind.ESCAPE, topic, weight, claim, contrast, why, (point,), mine, False)
    wall = mirrored(board.other.prime)
    if len(wall) >= 4 and point == wall[0] + 1 and point < left_on[-1]:
        why = Message("To jump a [prime](prime), a checker must first reach its edge.")
        yield Finding(Kind.ESCAPE, topic, 0.03, claim, contrast, why, (point,), measured=False)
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
            _ahead_in_race(board) if board.lead > 1 else None,
            play.arrivals,
            measured=False,
        )
    point = board.rearmost
    if point <= other.board.rearmost or point == BAR or not board.contact or board.lead > -2:
        return
    # Once they have no back checkers, a late shot is all that staying behind is for.
    is_holding = not board.other.back_checkers and play.chances.win < 0.5
    if not is_holding or len(play.hits) < len(other.hits) or other.made.intersection(BACK):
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
