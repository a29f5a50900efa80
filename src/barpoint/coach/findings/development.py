"""Getting ready to make the next point: builders and slots."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, HOME, OFF, PRIME, ZONE, Board
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.findings.running import landings
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways, with_only
from barpoint.i18n import Message

# The points worth making, best first.
WANTED = (6, 5, 4, 7, 3, 8, 2, 1)
DEEP = (1, 2)
# The worth of more covers for a blot at home that they may hit as they enter.
URGENT = 0.08
OUTSIDE = range(ZONE.stop, BAR + 1)


def is_building(play: Outlook) -> bool:
    """False once the side only wants to get home past an anchor."""
    board = play.board
    if not board.contact or board.mine[OFF] or play.chances.win < 0.03:
        return False
    return len(board.home_points) < len(HOME) and (board.rearmost >= 13 or not board.other.anchors)


def _wanted(board: Board) -> list[int]:
    """The two points most worth making next."""
    wanted = [
        point
        for point in WANTED
        if point not in board.points
        and board.theirs_on(point) < 2
        and (point in HOME or (point > board.their_rearmost and len(board.home_points) < 5))
        and (point not in DEEP or len(board.home_points) >= 4 or board.theirs_on(point))
        and not (point in DEEP and point < board.their_rearmost <= 6)
    ]
    return wanted[:2]


def _builders_for(board: Board, point: int) -> tuple[int, ...]:
    """The points, at most six pips away, with a checker that holds no point."""
    return tuple(
        p
        for p in range(point + 1, point + 7)
        if board.mine[p] > 2 * (p in board.kept_points or (p >= 13 and p in board.points))
    )


def builders(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    if not is_building(play) or board.mine[BAR] or other.board.mine[BAR]:
        return
    if len(board.home_points) != len(other.board.home_points):
        return
    started = [point for point in board.home_blots if point in play.exposed or board.theirs[BAR]]
    started = [point for point in started if point > 1 or len(board.home_points) >= 4]
    for point in dict.fromkeys(started + _wanted(board)):
        if board.mine[point] != other.board.mine[point]:
            continue
        mine, theirs = (
            each.follow_up.can(each.follow_up.makes_with_spares((point,))) for each in (play, other)
        )
        aimed, rival_aimed = _builders_for(board, point), _builders_for(other.board, point)
        name, n, m = point_name(point), ways(mine), ways(theirs)
        if n < max(m + 2, 1.15 * m):
            continue
        contrast = with_only(m)
        if board.mine[point]:
            claim = Message(
                "lets you [cover](cover) {point} cleanly with {rolls}",
                rolls=throws(n),
                point=name,
            )
            why = Message("A point that you have started is worth finishing at once.")
        elif len(aimed) > max(len(rival_aimed), 1):
            claim = Message("aims {n} [builders](builder) at {point}", n=len(aimed), point=name)
            contrast = (
                Message("aims only {n}", n=len(rival_aimed))
                if rival_aimed
                else Message("aims no spare there")
            )
            why = Message("Spares on different points give you more rolls to make it next turn.")
            if board.theirs_on(point):
                why = Message("You want to attack their checker there next turn.")
        elif n >= m + 3:
            claim = Message(
                "lets you make {point} cleanly with {rolls}",
                rolls=throws(n),
                point=name,
            )
            why = None
        else:
            continue
        gain = play.follow_up.worth(play.follow_up.makes((point,)))
        gain -= other.follow_up.worth(other.follow_up.makes((point,)))
        weight = min(max(gain, (n - m) * (0.002 if board.mine[point] else 0.005)), 0.06)
        if point in started and n >= m + 4:
            weight = URGENT
        yield Finding(
            Kind.BUILDERS,
            Topic.DEVELOPMENT,
            weight,
            claim,
            contrast,
            why,
            (*aimed, point),
            mine,
            True,
        )


def newcomers(play: Outlook) -> list[int]:
    """Where the play brings a builder from outside."""
    if not is_building(play) or play.board.count(OUTSIDE) >= play.before.count(OUTSIDE):
        return []
    return [
        p
        for p in play.arrivals
        if 3 < p < ZONE.stop
        and p not in (*play.made, *play.hits, *landings(play))
        and not (p <= 7 and p in play.board.blots)
        and (play.before.mine[p] in (0, 2) or _has_target(play.board))
        and (play.plan is not Plan.BRINGING_HOME or not play.board.other.anchors)
    ]


def _has_target(board: Board) -> bool:
    is_loose = board.theirs[BAR] or any(board.theirs_on(point) == 1 for point in HOME[2:])
    return bool(is_loose) and not board.other.anchors


def why_build(board: Board) -> Message | None:
    if _has_target(board):
        return Message("They have no [anchor](anchor), so you want more checkers for the attack.")
    for point in _wanted(board)[:1]:
        return Message(
            "You want {wanted} next, and more builders mean more rolls that make it.",
            wanted=point_name(point),
        )
    return None


def attackers(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    more = [p for p in newcomers(play) if board.mine[p] > other.board.mine[p]]
    if more and board.count(OUTSIDE) < other.board.count(OUTSIDE):
        yield Finding(
            Kind.BUILDERS,
            Topic.DEVELOPMENT,
            0.04 if _has_target(board) else 0.03,
            Message("brings another [builder](builder) to {point}", point=point_name(more[-1])),
            Message("does not"),
            why_build(board),
            tuple(reversed(more)),
        )


def _extends(board: Board, point: int) -> bool:
    row = board.covered(point).prime
    return len(row) > max(len(board.prime), PRIME) and point in row


def is_worth_starting(play: Outlook, point: int) -> bool:
    board = play.board
    if not is_building(play) or point not in board.blots or play.before.mine[point]:
        return False
    if _extends(board, point):
        return True
    is_done = play.chances.win > 0.5 and not board.count(BACK) and not board.theirs[BAR]
    if point < board.their_rearmost and is_done:
        return False
    is_closing = board.theirs[BAR] or play.plan in WAITING
    if point in DEEP and not (is_closing and len(board.home_points) >= 5 - point):
        return False
    if point > 7 or (point == 7 and board.theirs[BAR] and len(board.home_points) >= 4):
        return False
    open_points = [p for p in WANTED if p not in board.points and board.theirs_on(p) < 2]
    open_points = [p for p in open_points if p in HOME or p > board.their_rearmost]
    is_free = not play.shots((point,))
    if not is_free and ways(play.follow_up.can(play.follow_up.makes_with_spares((point,)))) < 11:
        return False
    return point in open_points[: 3 if is_free else 2]


def why_start(play: Outlook, point: int) -> Message:
    if _extends(play.board, point):
        return Message(
            "[Cover](cover) it next turn, and you have a [prime](prime) of {n} points in a row.",
            n=len(play.board.covered(point).prime),
        )
    if play.shots((point,)):
        return Message("It is the quickest way to a point that you need, and worth the risk.")
    if play.plan in WAITING:
        return Message("Nothing can hit it now: build your board in order, before your shot comes.")
    return Message("Nothing can hit it now, and one more checker makes the point.")


def slots(play: Outlook, other: Outlook) -> Iterator[Finding]:
    mine, theirs = (
        [
            p
            for p in WANTED
            if each.board.mine[p] == 1
            and not (rest.board.mine[p] or p in each.hits or play.before.mine[p])
        ]
        for each, rest in ((play, other), (other, play))
    )
    if not mine or not is_worth_starting(play, point := mine[0]):
        return
    if theirs and WANTED.index(theirs[0]) < WANTED.index(point):
        return
    extends, why = _extends(play.board, point), why_start(play, point)
    if not extends and play.shots((point,)) and ways(other.shots(other.loose)) >= 11:
        why = Message("Both plays leave a shot, so put the blot where it does the most good.")
    yield Finding(
        Kind.CONTAIN if extends and play.plan is Plan.CONTAINMENT else Kind.SLOT,
        Topic.DEVELOPMENT,
        0.06 if point not in DEEP else 0.025,
        Message("[starts](slot) {point}", point=point_name(point)),
        Message("starts {point} instead", point=point_name(theirs[0]))
        if theirs
        else Message("does not"),
        why,
        (point,),
    )
