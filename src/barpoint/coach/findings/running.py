"""Escaping, stepping up and staying behind."""

from collections.abc import Iterator

from barpoint.coach.board import ADVANCED, BACK, BAR, BEHIND, HOME, OFF, PRIME, Board, mirrored
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message, Plural

# A lead in the race that is worth running for.
CLEAR_LEAD = 8
REAL_THREAT = 0.03


def escaping(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, before = play.board, play.before
    left = board.count(BEHIND)
    if left >= other.board.count(BEHIND) or not board.contact:
        return
    runs = [
        (source, play.destination(source))
        for source in reversed(BEHIND)
        if board.mine[source] < before.mine[source] and play.destination(source) < BACK.start
    ]
    if not runs or runs[0][1] in play.hits:
        return
    target = runs[0][1]
    stays = max(p for p in BEHIND if other.board.mine[p] > board.mine[p])
    kind, why = why_run(play, other, target)
    contrast, stay = Message("stays back"), other.board.count(BEHIND)
    if stays in other.arrivals and stays in other.board.blots and stays <= ADVANCED:
        contrast = Message("stops on {point}", point=point_name(stays))
        if kind is not Kind.RUN and ways(play.shots((target,))) < ways(other.shots((stays,))):
            kind, why = (
                Kind.ESCAPE,
                Message("Further out it faces fewer [shots](shot), and is nearer to safety."),
            )
    elif stay < before.count(BEHIND) and not before.mine[BAR]:
        contrast = Plural("leaves {n} checker behind", "leaves {n} checkers behind", n=stay)
        if stay == 1 and kind is not Kind.SAVE_GAMMON and not other.board.theirs[BAR]:
            why = Message("Left alone there, it could be attacked or trapped.")
    if (anchor := stays) in before.points & other.board.points - board.points and stays <= ADVANCED:
        kind, contrast = Kind.LEAVE_ANCHOR, Message("holds on to it")
        claim = Message("leaves your [anchor](anchor) on {point}", point=point_name(anchor))
    elif before.count(BEHIND) - left > 1:
        claim = Message("runs {n} back checkers", n=before.count(BEHIND) - left)
    elif left:
        claim = Message("runs a back checker to {point}", point=point_name(target))
    else:
        claim = Message("runs your last back checker to {point}", point=point_name(target))
    weight = max(play.worth_over(board.moved(target, stays)), 0.08)
    weight += max(other.back_risk - play.back_risk, 0)
    yield Finding(kind, Topic.BACK_CHECKERS, weight, claim, contrast, why, (target,))


def why_run(play: Outlook, other: Outlook, target: int) -> tuple[Kind, Message]:
    board, them = play.board, play.board.other
    is_stuck = not _has_spares(play.before) or _wrecks(other, play)
    if play.chances.win < 0.1 and play.chances.lose_gammon < other.chances.lose_gammon - 0.005:
        return Kind.SAVE_GAMMON, Message("Start for home now, to save the [gammon](gammon).")
    if them.mine[BAR] and len(board.home_points) >= 3:
        return Kind.ESCAPE, Message("Get moving while they are on the [bar](bar).")
    if len(them.prime) >= PRIME and play.before.rearmost > BAR - them.prime[0]:
        return Kind.ESCAPE, Message(
            "Get out while you can: they have {n} points in a row.", n=len(them.prime)
        )
    if board.lead >= CLEAR_LEAD:
        return Kind.RUN, _ahead_in_race(board)
    if other.back_risk - play.back_risk > REAL_THREAT:
        return Kind.ESCAPE, Message("Where it stood, they were ready to attack it.")
    if is_stuck and board.count(BEHIND):
        return Kind.TIMING, Message(
            "Moving from the back spares the rest of your position, which is short of good moves."
        )
    if target in board.points:
        return Kind.ESCAPE, Message("There it is safe, and can no longer be attacked or trapped.")
    return Kind.ESCAPE, Message("If it gets past, it can no longer be attacked or walled in.")


def _has_spares(board: Board) -> bool:
    return any(board.mine[point] not in (0, 2) for point in range(7, BACK.start))


def _wrecks(play: Outlook, other: Outlook) -> bool:
    """The play gives up a point or buries a checker, and the other does not."""
    lost = (play.before.points - play.board.points) & other.board.points
    return any(p < BACK.start for p in lost) or play.board.low_checkers > other.board.low_checkers


def _ahead_in_race(board: Board) -> Message:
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
    if point > behind or point not in play.arrivals or board.other.rearmost in HOME:
        return
    claim = Message("brings a back checker up to {point}", point=point_name(point))
    contrast = Message("leaves it on {point}", point=point_name(behind))
    if behind in other.arrivals:
        contrast = Message("puts it on {point}", point=point_name(behind))
    mine, theirs = (
        each.follow_up.can(each.follow_up.escapes(BACK.start)) for each in (play, other)
    )
    wall, gain = mirrored(board.other.prime), ways(mine) - ways(theirs)
    has_partner = point < board.rearmost and not (
        board.has_advanced_anchor or rival.has_advanced_anchor
    )
    kind, weight, rolls = Kind.ESCAPE, 0.05, mine[:0]
    if len(wall) >= PRIME - (len(board.other.blockade) >= PRIME) and point == wall[0] + 1:
        why, weight = Message("To jump a [prime](prime), a checker must first reach its edge."), 0.1
    elif (
        _sixes_are_blocked(rival)
        and not _sixes_are_blocked(board)
        and len(board.other.blockade) >= 3
    ):
        why, weight = Message("From there a 6 gets you out; otherwise your 6s are blocked."), 0.08
    elif point in board.points and behind in rival.blots:
        why = Message(
            "There it joins your [anchor](anchor), and cannot be attacked or left behind."
        )
        weight = 0.07
    elif point <= ADVANCED and has_partner and point in board.blots:
        kind = Kind.SPLIT
        why = Message("A second checker there would give you an advanced [anchor](anchor).")
    elif gain >= max(3, ways(theirs) / 4):
        rolls = mine
        why = Message(
            "From there it is easier to get out: {rolls} would run a back checker, against {m}.",
            rolls=throws(ways(mine)),
            m=ways(theirs),
        )
    elif behind in board.points or rival.mine[behind] > 2:
        kind, weight = Kind.SPLIT, 0.03
        why = Message("A spare back checker does more good further forward.")
    else:
        return
    yield Finding(kind, Topic.BACK_CHECKERS, weight, claim, contrast, why, (point,), rolls, True)


def _sixes_are_blocked(board: Board) -> bool:
    return board.back_checkers > 0 and all(
        board.theirs_on(point - 6) > 1 for point in board.back_points
    )


def contact(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Break contact when ahead in the race, and keep it when behind."""
    board = play.board
    if not board.contact and other.board.contact:
        why = _ahead_in_race(board) if board.lead > 1 and play.chances.win > 0.5 else None
        if play.chances.win < 0.1 and play.chances.lose_gammon < other.chances.lose_gammon:
            why = Message("Start for home now, to save the [gammon](gammon).")
        yield Finding(
            Kind.RUN,
            Topic.BACK_CHECKERS,
            0.3,
            Message("gets past their last checker, so nothing can be hit any more"),
            Message("keeps [contact](contact)"),
            why,
            play.arrivals,
        )
    point = board.rearmost
    if point <= other.board.rearmost or point == BAR or not board.contact:
        return
    if len(play.hits) < len(other.hits) or other.made.intersection(BACK) or point < 13:
        return
    if board.lead < -4 and (play.plan in WAITING or not board.other.back_checkers):
        weight = 0.1 if other.board.contact else 0.3
        why = Message(
            "Even after this roll you trail by {n} [pips](pip), so you need a [shot](shot), not "
            "a race.",
            n=-board.lead,
        )
    elif board.lead < -4 and point in BACK and other.board.count(BEHIND) < board.count(BEHIND):
        weight = 0.04
        why = Message("You are behind in the [race](race), so there is no hurry to run.")
    elif len(board.home_points) >= 5 and any(25 - p < point for p in board.other.blots):
        weight = 0.05
        why = Message("With your board so strong, you want the chance to hit another checker.")
    else:
        return
    yield Finding(
        Kind.CONTACT,
        Topic.BACK_CHECKERS,
        weight,
        Message("stays back on {point}", point=point_name(point)),
        Message("leaves it") if other.board.contact else Message("breaks [contact](contact)"),
        why,
        (point,),
    )


def guarding(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Against a lone checker that may run, more of my checkers stand where they could hit it."""
    board = play.board
    if play.plan is not Plan.CONTAINMENT or len(board.prime) >= 6 or board.mine[OFF]:
        return
    mine, theirs = ([p for p in range(9, BAR) if each.board.mine[p]] for each in (play, other))
    if len(mine) > len(theirs) and len(board.home_points) < len(HOME) and play.chances.win > 0.3:
        yield Finding(
            Kind.CONTAIN,
            Topic.DEVELOPMENT,
            0.04,
            Message("keeps more of the [outfield](outfield) covered"),
            Message("covers less"),
            Message("If they run, you want as many rolls as you can to hit them again."),
            tuple(mine),
        )
