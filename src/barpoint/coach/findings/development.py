"""Where the spare checkers go: builders, slots and stacks."""

from collections.abc import Iterator

from barpoint.coach.board import BAR, HOME, OFF, Board
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways, with_only
from barpoint.i18n import Message

# The points worth making, best first.
WANTED = (6, 5, 4, 7, 3, 8, 2, 1)
DEEP = (1, 2)
STACK = 5
# A checker up to here can join an attack in the home board with one roll.
ZONE = range(1, 12)


def _is_building(play: Outlook) -> bool:
    """False once the side only wants to get home past an anchor."""
    board = play.board
    if not board.contact or board.mine[OFF] or play.chances.win < 0.05:
        return False
    return len(board.home_points) < len(HOME) and (board.rearmost >= 13 or not board.other.anchors)


def _wanted(board: Board) -> list[int]:
    """The two points most worth making next."""
    wanted = [
        point
        for point in WANTED
        if point not in board.points
        and board.theirs_on(point) < 2
        and (point in HOME or point > board.their_rearmost)
        and (point not in DEEP or len(board.home_points) >= 4 or board.theirs_on(point))
    ]
    return wanted[:2]


def _builders_for(board: Board, point: int) -> tuple[int, ...]:
    """The points, at most six pips away, with a checker that holds no point."""
    return tuple(p for p in range(point + 1, point + 7) if board.mine[p] not in (0, 2))


def builders(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    if not _is_building(play) or board.mine[BAR] or other.board.mine[BAR]:
        return
    for point in _wanted(board):
        if board.mine[point] != other.board.mine[point]:
            continue
        mine, theirs = (
            each.follow_up.can(each.follow_up.makes_with_spares((point,))) for each in (play, other)
        )
        aimed, rival_aimed = _builders_for(board, point), _builders_for(other.board, point)
        name, n, m = point_name(point), ways(mine), ways(theirs)
        if n < m + 2:
            continue
        contrast = with_only(m)
        if board.mine[point]:
            claim = Message(
                "lets you [cover](cover) {point} from your [spares](spare) with {rolls}",
                rolls=throws(n),
                point=name,
            )
            why = Message("A point that you have started is worth finishing at once.")
        elif len(aimed) > max(len(rival_aimed), 1):
            claim = Message("aims {n} [builders](builder) at {point}", n=len(aimed), point=name)
            contrast = (
                Message("aims only {n}", n=len(rival_aimed))
                if rival_aimed
                else Message("aims none")
            )
            why = Message("Spares on different points give you more rolls to make it next turn.")
        elif n >= m + 3:
            claim = Message(
                "lets you make {point} from your [spares](spare) with {rolls}",
                rolls=throws(n),
                point=name,
            )
            why = None
        else:
            continue
        gain = play.follow_up.worth(play.follow_up.makes((point,)))
        gain -= other.follow_up.worth(other.follow_up.makes((point,)))
        weight = max(gain, (n - m) * (0.002 if board.mine[point] else 0.005))
        yield Finding(
            Kind.BUILDERS, Topic.DEVELOPMENT, weight, claim, contrast, why, (*aimed, point), mine
        )


def attackers(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    mine, theirs = board.count(ZONE), other.board.count(ZONE)
    newcomers = [
        p
        for p in play.arrivals
        if 3 < p in ZONE and board.mine[p] > other.board.mine[p] and p not in play.made
    ]
    if mine <= theirs or not newcomers or not _is_building(play) or board.their_rearmost > 6:
        return
    target = board.theirs[BAR] or any(board.theirs_on(point) == 1 for point in HOME)
    if target and not board.other.anchors:
        why = Message("They have no [anchor](anchor), so you want more checkers for the attack.")
    else:
        why = Message("The more checkers near home, the more rolls make a good point.")
    yield Finding(
        Kind.BUILDERS,
        Topic.DEVELOPMENT,
        0.03 if target else 0.02,
        Message(
            "brings a [builder](builder) to {point}, for {n} checkers in or near your home board",
            point=point_name(newcomers[-1]),
            n=mine,
        ),
        Message("has only {n}", n=theirs),
        why,
        tuple(newcomers),
        measured=False,
    )


def slots(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    if not _is_building(play):
        return
    started = [
        [
            p
            for p in WANTED
            if each.board.mine[p] == 1 and not (rest.board.mine[p] or p in each.hits)
        ]
        for each, rest in ((play, other), (other, play))
    ]
    mine = [p for p in started[0] if not play.before.mine[p]]
    theirs = [p for p in started[1] if not play.before.mine[p]]
    open_points = [p for p in WANTED if p not in board.points and board.theirs_on(p) < 2]
    open_points = [p for p in open_points if p in HOME or 8 > p > board.their_rearmost]
    if not mine or mine[0] not in open_points[:2]:
        return
    point = mine[0]
    if theirs and WANTED.index(theirs[0]) < WANTED.index(point):
        return
    covers = play.follow_up.can(play.follow_up.makes_with_spares((point,)))
    if ways(covers) < 11 and play.shots((point,)):
        return
    if play.shots((point,)):
        why = Message(
            "If they miss it, {rolls} would [cover](cover) it with a spare.",
            rolls=throws(ways(covers)),
        )
    else:
        why = Message(
            "No roll can hit it on {point}, and one more checker makes the point.",
            point=point_name(point),
        )
    yield Finding(
        Kind.SLOT,
        Topic.DEVELOPMENT,
        0.04 if point not in DEEP else 0.02,
        Message("[starts](slot) {point}", point=point_name(point)),
        Message("starts {point} instead", point=point_name(theirs[0]))
        if theirs
        else Message("does not"),
        why,
        (point,),
        measured=False,
    )


def stacks(play: Outlook, other: Outlook) -> Iterator[Finding]:
    if not _is_building(play):
        return
    for point in range(4, 14):
        before, mine, theirs = (each.mine[point] for each in (play.before, play.board, other.board))
        if theirs < STACK - (theirs > before and mine <= 2) or mine >= theirs or mine > before:
            continue
        name = point_name(point)
        if mine < before >= STACK:
            claim = Message("unloads the stack on {point}", point=name)
            contrast = Message("leaves {n} there", n=theirs)
        else:
            claim = Message("spreads your checkers out")
            contrast = Message("piles {n} on {point}", n=theirs, point=name)
        why = Message("Two checkers hold a point; the rest do more good elsewhere.")
        weight = 0.015 if theirs <= STACK else 0.03
        yield Finding(
            Kind.UNSTACK, Topic.SHAPE, weight, claim, contrast, why, (point,), measured=False
        )


def burying(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The other play moves a checker past every point where it could be of use."""
    board, rival = play.board, other.board
    if not board.contact or rival.rearmost in HOME or play.chances.win < 0.05:
        return
    for point in (1, 2, 3):
        if point not in other.arrivals or min(play.arrivals, default=BAR) <= point:
            continue
        deep = range(1, max(point, *DEEP) + 1)
        if not _idle(rival, point) or rival.count(deep) <= board.count(deep):
            continue
        if _is_building(play):
            why = Message("A checker that deep can never help to make a higher point.")
        else:
            why = Message("You need spares on the high points to play your next rolls safely.")
        yield Finding(
            Kind.IN_PLAY,
            Topic.SHAPE,
            0.03 if point in DEEP else 0.02,
            Message("keeps more of your checkers in play"),
            Message("buries one on {point}", point=point_name(point)),
            why,
            (point,),
            measured=False,
        )
        return


def _idle(board: Board, point: int) -> bool:
    """Whether a checker on this low point is a spare, or is missed on a gap above."""
    gap = any(p not in board.points and board.theirs_on(p) < 2 for p in range(point + 1, 7))
    return board.mine[point] > 2 or (gap and point in DEEP)


def spares(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, rival = play.board, other.board
    if not board.contact or board.mine[OFF] or play.chances.win < 0.05:
        return
    moved_deep = any(point in DEEP for point in other.arrivals)
    for point in (13, 8, 6, 5, 4, 3) if moved_deep else (13, 8, 6):
        # On the way home, the rearmost point is meant to be stripped and cleared.
        if point == board.rearmost:
            continue
        if board.mine[point] > 2 == rival.mine[point] and play.before.mine[point] > 2:
            yield Finding(
                Kind.TIMING,
                Topic.SHAPE,
                0.015 if point == 13 else 0.008,
                Message("keeps a [spare](spare) on {point}", point=point_name(point)),
                Message("leaves only two there"),
                Message("A spare lets you play a later roll without giving up the point."),
                (point,),
                measured=False,
            )
    if len(board.home_points) < 3 or board.home_points != rival.home_points:
        return
    mine, theirs = (each.follow_up.must(each.follow_up.breaks_home()) for each in (play, other))
    if ways(mine) + 3 <= ways(theirs):
        yield Finding(
            Kind.HOME_BOARD,
            Topic.NEXT_ROLL,
            other.follow_up.cost(theirs) - play.follow_up.cost(mine),
            Message(
                "leaves {rolls} that would break your [home board](home-board) next turn",
                rolls=throws(ways(mine)),
            )
            if mine
            else Message("leaves no roll that would break your [home board](home-board) next turn"),
            Message("leaves {n}", n=ways(theirs)),
            Message("You need those points to hold a checker that you hit."),
            board.home_points,
            theirs,
        )
