"""Escaping, and stepping up to escape."""

from collections.abc import Iterator

from barpoint.coach.board import (
    ADVANCED,
    BACK,
    BAR,
    BEHIND,
    HOME,
    OFF,
    PRIME,
    THEIR_HOME,
    Board,
    mirrored,
)
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message, Plural

# A lead in the race that is worth running for.
CLEAR_LEAD = 8
REAL_THREAT = 0.03
SHORT_OF_MOVES = 40


def landings(play: Outlook) -> list[int]:
    """Where back checkers that the play runs end up."""
    sources = [p for p in reversed(BEHIND) if play.board.mine[p] < play.before.mine[p]]
    return [play.destination(p) for p in sources if play.destination(p) < BACK.start]


def named(play: Outlook, target: int) -> Message:
    left, before = play.board.count(BEHIND), play.before.count(BEHIND)
    if before - left > 1 and _joins(play, target) and play.board.anchors == play.before.anchors:
        return Message("[makes](point) {point}", point=point_name(target))
    if before - left > 1:
        return Message("runs {n} back checkers", n=before - left)
    if target in play.made and before - left == 1:
        return Message("runs a back checker and [makes](point) {point}", point=point_name(target))
    if left:
        return Message("runs a back checker to {point}", point=point_name(target))
    return Message("runs your last back checker to {point}", point=point_name(target))


def escaping(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, before = play.board, play.before
    if board.count(BEHIND) >= other.board.count(BEHIND) or not board.contact:
        return
    target = next(iter(landings(play)), None)
    if target is None or target in play.hits:
        return
    stays = max(p for p in BEHIND if other.board.mine[p] > board.mine[p])
    claim, (kind, why) = named(play, target), why_run(play, other, target)
    contrast, stay = Message("stays back"), other.board.count(BEHIND)
    if stays in other.arrivals and stays in other.board.blots and stays <= ADVANCED:
        contrast = Message("stops on {point}", point=point_name(stays))
    elif stay < before.count(BEHIND) and not before.mine[BAR]:
        contrast = Plural("leaves {n} checker behind", "leaves {n} checkers behind", n=stay)
        if stay == 1 and kind is Kind.ESCAPE and not other.board.theirs[BAR]:
            why = Message("Left alone there, it could be attacked or trapped.")
    if stays in before.points & other.board.points - board.points and stays <= ADVANCED:
        kind, contrast = Kind.LEAVE_ANCHOR, Message("holds on to it")
        claim = Message("runs from your [anchor](anchor) on {point}", point=point_name(stays))
    weight = max(play.worth_over(board.moved(target, stays)), 0.08)
    weight += max(other.back_risk - play.back_risk, 0)
    yield Finding(kind, Topic.BACK_CHECKERS, weight, claim, contrast, why, (target,))


def why_run(play: Outlook, other: Outlook, target: int) -> tuple[Kind, Message]:
    board, them = play.board, play.board.other
    is_stuck = not _has_spares(play.before) or (
        _wrecks(other, play) and play.before.spare_pips < SHORT_OF_MOVES
    )
    saved = other.chances.lose_gammon - play.chances.lose_gammon
    if play.chances.win < 0.15 and saved > max(play.chances.win - other.chances.win, 0.005):
        return Kind.SAVE_GAMMON, Message("Start for home now, to save the [gammon](gammon).")
    keeps_anchor = board.anchors[:1] == play.before.anchors[:1]
    if _joins(play, target) and keeps_anchor:
        return Kind.POINT, Message("Two loose checkers become a safe point.")
    if keeps_anchor and _runs_a_spare(play) and (is_stuck or board.lead < CLEAR_LEAD):
        return Kind.TIMING, Message(
            "Moving a checker that your [anchor](anchor) does not need keeps the rest of your "
            "position whole."
        )
    if len(them.prime) >= PRIME and play.before.rearmost > BAR - them.prime[0]:
        return Kind.ESCAPE, Message(
            "Get out while you can: they have {n} points in a row.", n=len(them.prime)
        )
    if them.mine[BAR] and (len(board.home_points) >= 3 or them.mine[BAR] > 1):
        return Kind.ESCAPE, Message("Get moving while they are on the [bar](bar).")
    is_forced = is_stuck and board.count(BEHIND) and (len(board.prime) >= PRIME or board.lead < 15)
    is_winning = play.chances.win > 0.45 or not board.count(BEHIND)
    if board.lead >= CLEAR_LEAD and is_winning and not is_forced and target < BACK.start:
        return Kind.RUN, ahead_in_race(board)
    has_split = set(play.before.anchors) - board.points and board.count(BEHIND)
    if has_split and play.chances.win < 0.15 and them.mine[OFF]:
        return Kind.LEAVE_ANCHOR, Message(
            "One checker can wait for a [shot](shot), while the other starts for home."
        )
    if is_stuck and not them.mine[OFF]:
        return Kind.TIMING, Message(
            "Get moving at the back, or you will soon have to break up the rest of your position."
        )
    if has_split and not keeps_anchor and play.before.has_advanced_anchor:
        return Kind.LEAVE_ANCHOR, _why_leave(board)
    if them.mine[OFF] and play.chances.lose_gammon > 0.1:
        return Kind.SAVE_GAMMON, Message("They are bearing off, so bring round what you can spare.")
    if not play.shots((target,)) or target in board.points:
        return Kind.ESCAPE, Message(
            "Take the chance to reach safety, before you are attacked or trapped."
        )
    if other.back_risk - play.back_risk > REAL_THREAT and target < BACK.start:
        return Kind.ESCAPE, Message("Staying back would invite an attack.")
    return Kind.ESCAPE, Message("If it gets past, it can no longer be attacked or walled in.")


def _joins(play: Outlook, target: int) -> bool:
    return target in play.made and len(play.board.blots) < len(play.before.blots)


def _runs_a_spare(play: Outlook) -> bool:
    board, before = play.board, play.before
    if not board.anchors or board.anchors != before.anchors or before.mine[BAR]:
        return False
    is_third = any(board.mine[anchor] < before.mine[anchor] for anchor in board.anchors)
    return is_third or board.count(BEHIND) == 2 * len(board.anchors)


def _why_leave(board: Board) -> Message:
    theirs = len(board.other.home_points)
    if theirs <= min(len(board.home_points), 2 + bool(board.other.home_blots)):
        return Message("You must leave some time, and now their board is too weak to punish it.")
    return Message("You must leave some time, and waiting will not make it easier.")


def _has_spares(board: Board) -> bool:
    return any(board.mine[point] not in (0, 2) for point in range(7, BACK.start))


def _wrecks(play: Outlook, other: Outlook) -> bool:
    """The play gives up a point or buries a checker, and the other does not."""
    lost = (play.before.points - play.board.points) & other.board.points
    return any(p < BACK.start for p in lost) or play.board.low_checkers > other.board.low_checkers


def ahead_in_race(board: Board) -> Message:
    return Message(
        "After this roll you lead the [race](race) by {n} [pips](pip), so head for home.",
        n=board.lead,
    )


def stepping_up(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """As many checkers are back, but better placed to leave or to make an anchor."""
    board, rival = play.board, other.board
    if board.count(BACK) != rival.count(BACK) or board.mine[BAR] or rival.mine[BAR]:
        return
    moved_to = [p for p in BACK if board.mine[p] > rival.mine[p]]
    left_on = [p for p in BACK if rival.mine[p] > board.mine[p]]
    if not moved_to or moved_to[0] in play.made or moved_to[0] in play.hits:
        return
    point, behind = moved_to[0], left_on[-1]
    if point > behind or board.other.rearmost in HOME:
        return
    frees_sixes = _sixes_are_blocked(rival) and not _sixes_are_blocked(board)
    frees_sixes = frees_sixes and len(board.other.blockade) >= 3
    claim = Message("brings a back checker up to {point}", point=point_name(point))
    contrast = Message("leaves it on {point}", point=point_name(behind))
    if behind in other.arrivals:
        contrast = Message("puts it on {point}", point=point_name(behind))
    if point not in play.arrivals:
        if (
            rival.mine[point]
            or point not in THEIR_HOME
            or not (frees_sixes or is_at_the_edge(board, point))
        ):
            return
        claim = Message("keeps a back checker on {point}", point=point_name(point))
        contrast = Message("does not")
    mine, theirs = (
        each.follow_up.can(each.follow_up.escapes(BACK.start)) for each in (play, other)
    )
    gain = ways(mine) - ways(theirs)
    has_partner = point < board.rearmost and not (
        board.has_advanced_anchor or rival.has_advanced_anchor
    )
    kind, weight, rolls = Kind.ESCAPE, 0.05, mine[:0]
    is_leaving = must_get_out(play) or board.count(BEHIND) == 1
    if point not in THEIR_HOME and is_leaving and point in board.blots:
        (kind, why), weight = why_run(play, other, point), 0.1
    elif is_at_the_edge(board, point):
        why, weight = Message("To jump a [prime](prime), a checker must first reach its edge."), 0.1
    elif frees_sixes:
        why, weight = Message("Further up, a 6 gets you out; otherwise your 6s are blocked."), 0.08
    elif point in board.points and behind in rival.blots:
        why = Message("On your [anchor](anchor) it cannot be attacked or left behind.")
        weight = 0.07
    elif board.theirs[BAR] and len(board.home_points) >= 3:
        why = Message("Get moving while they are on the [bar](bar).")
    elif point <= ADVANCED and has_partner and point in board.blots:
        kind = Kind.SPLIT
        why = Message(
            "You are fighting for an advanced [anchor](anchor), and one more checker makes it."
        )
    elif gain >= max(3, ways(theirs) / 4) and point in THEIR_HOME:
        rolls = mine
        why = Message(
            "Further up it is easier to get out: {rolls} would run a back checker, against {m}.",
            rolls=throws(ways(mine)),
            m=ways(theirs),
        )
    elif board.count(BEHIND) == 1 and play.chances.win > 0.5:
        why = Message("Further up, it is better placed to get out.")
    elif board.anchors:
        kind, weight = Kind.SPLIT, 0.03
        why = Message("A spare back checker does more good further forward.")
    else:
        return
    yield Finding(kind, Topic.BACK_CHECKERS, weight, claim, contrast, why, (point,), rolls, True)


def must_get_out(play: Outlook) -> bool:
    them = play.board.other
    return min(len(them.blockade), len(them.home_points)) >= 3 or play.chances.win < 0.15


def is_at_the_edge(board: Board, point: int) -> bool:
    wall = mirrored(board.other.prime)
    return len(wall) >= PRIME - (len(board.other.blockade) >= PRIME) and point == wall[0] + 1


def _sixes_are_blocked(board: Board) -> bool:
    return board.back_checkers > 0 and all(
        board.theirs_on(point - 6) > 1 for point in board.back_points
    )
