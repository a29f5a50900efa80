"""Making and keeping points on one's own side of the board."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, BEHIND, HOME, OFF, PRIME, Board
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.findings.hitting import cannot_enter
from barpoint.coach.findings.running import landings
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message

# The least that these points are worth while there is something to block or to hit.
USUAL_WORTH = {1: 0.02, 2: 0.04, 3: 0.07, 4: 0.1, 5: 0.12, 6: 0.12, 7: 0.07, 8: 0.04}
OUTFIELD_POINT = 0.03


def points(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board = play.board
    for point in sorted(board.points - other.board.points):
        is_passed = HOME.stop <= point < board.their_rearmost
        is_stop = point > 7 and point in play.made and (point > 11 or point in landings(play))
        if is_stop and point - 6 != board.their_rearmost:
            continue
        if point >= BACK.start or (is_passed and not {5, 6, point - 1} <= board.points):
            continue
        if (point in play.hits and point not in other.hits) or (point > 8 and board.has_closed_out):
            continue
        weight = max(_worth_of_point(play, point), USUAL_WORTH.get(point, OUTFIELD_POINT))
        if point < board.their_rearmost and play.plan is Plan.BRINGING_HOME:
            # Behind their last checker nothing can be hit, so such a point is only a reserve.
            weight = min(weight, OUTFIELD_POINT if point > 2 else 0)
        is_closed = point in HOME and len(board.home_points) == len(HOME)
        if is_closed and (play.plan is not Plan.BEARING_OFF or point in play.hits):
            yield _closed(play, other, point, weight)
        elif _lengthens_prime(play, other, point):
            yield _prime(play, other, point, weight)
        elif point in play.made:
            yield _made(play, other, point, weight)
        elif not _is_traded_up(other, point):
            yield _kept(play, other, point, weight)


def _is_in_a_wall(board: Board, point: int) -> bool:
    row = board.prime
    if len(row) < PRIME or point not in row or board.their_rearmost > HOME[-1]:
        return False
    # A row inside the home board only keeps out a checker on the bar: it walls nothing in.
    return row[-1] not in HOME or board.trapped > board.theirs[BAR]


def _lengthens_prime(play: Outlook, other: Outlook, point: int) -> bool:
    if play.plan in (Plan.BEARING_OFF, *WAITING):
        return False
    if play.plan is Plan.BRINGING_HOME and point not in play.made:
        return False
    return _is_in_a_wall(play.board, point) and len(play.board.prime) > len(other.board.prime)


def _is_traded_up(other: Outlook, point: int) -> bool:
    """Nobody misses an outside point that has become a better one."""
    return point > 7 and any(4 <= made <= 7 for made in other.made) and not other.board.mine[point]


def _made_instead(play: Outlook, other: Outlook) -> list[int]:
    """The best last."""
    made = [point for point in other.made - play.board.points if point < BACK.start]
    return sorted(made, key=lambda point: (USUAL_WORTH.get(point, 0), point))


def _closed(play: Outlook, other: Outlook, point: int, weight: float) -> Finding:
    why = cannot_enter(play.board) if play.board.theirs[BAR] else why_hold(play, point)
    is_new = len(play.before.home_points) < len(HOME)
    return Finding(
        Kind.HOME_BOARD,
        Topic.POINTS,
        max(weight, USUAL_WORTH[5]) if is_new else weight * 0.7,
        Message("[closes](closed-board) your board")
        if is_new
        else Message("keeps your board [closed](closed-board)"),
        Message("leaves {point} open", point=point_name(point)),
        why,
        (point,),
    )


def _kept(play: Outlook, other: Outlook, point: int, weight: float) -> Finding:
    why: Message | None = why_hold(play, point)
    if point in (7, 8) and play.board.other.back_checkers and play.plan is not Plan.BRINGING_HOME:
        why = Message("That point helps to block their back checkers, and is hard to make again.")
    if point in HOME and _wants_them_on_the_bar(play):
        why = Message("Every home point helps to keep them on the [bar](bar).")
    if point in HOME and any(point < lost <= 7 for lost in play.before.points - play.board.points):
        why = Message("When a point must go, give up the highest and keep the rest side by side.")
    claim, contrast = Message("keeps {point}", point=point_name(point)), Message("gives it up")
    if instead := _made_instead(play, other):
        contrast = Message("gives it up for {point}", point=point_name(instead[-1]))
    elif point in other.loose and ways(other.shots(other.loose)) > ways(play.shots(play.loose)) + 2:
        count = throws(ways(other.shots((point,))))
        contrast = Message("leaves a blot there that {rolls} would hit", rolls=count)
        if point > 8 or (point not in HOME and other.risk((point,)) > weight / 2):
            why = None  # The shots are reason enough.
    if point in HOME and point in other.loose:
        weight += other.risk((point,))
    if point > 8:
        as_landing = 2 * OUTFIELD_POINT if why and not play.board.theirs[BAR] else 0
        weight = min(weight, other.risk((point,)) + as_landing)
    if point in HOME and len(other.board.home_points) >= len(play.board.home_points):
        weight *= 0.3 if instead and instead[-1] > 2 else 1
        why = _why_this_point(play.board, other.board, point, instead[-1]) if instead else why
    # In the bear-off every point goes soon.
    weight = (
        min(weight, 0.03) * 0.4
        if play.plan is Plan.BEARING_OFF or play.board.mine[OFF]
        else weight * 0.7
    )
    kind = Kind.HOME_BOARD if point in HOME else Kind.POINT
    return Finding(kind, Topic.POINTS, weight, claim, contrast, why, (point,))


def _made(play: Outlook, other: Outlook, point: int, weight: float) -> Finding:
    kind, name = Kind.POINT, point_name(point)
    why: Message | None = why_hold(play, point)
    instead = _made_instead(play, other)
    claim, contrast = Message("[makes](point) {point}", point=name), Message("does not")
    if point in play.hits:
        kind = Kind.POINT_ON_BLOT
        claim = Message("[hits](hit) on {point} and makes the point", point=name)
        if len(play.board.home_points) < 4:
            why = Message("With the point made, they cannot hit back there.")
        why = (instead and _why_this_point(play.board, other.board, point, instead[-1])) or why
        is_loose = point in other.board.blots
        contrast = (
            Message("leaves a lone checker there") if is_loose else Message("does not make it")
        )
    elif point in play.before.blots and point in other.board.blots:
        claim, contrast = named(play, point), Message("leaves a lone checker there")
    elif instead:
        contrast = Message("makes {point} instead", point=point_name(instead[-1]))
        kept = (play.before.points & play.board.points) - other.board.points
        if traded := [p for p in kept if p <= 8]:
            contrast = Message(
                "gives up {lost} to make {point}",
                lost=point_name(min(traded)),
                point=point_name(instead[-1]),
            )
        why = _why_this_point(play.board, other.board, point, instead[-1]) or why
        if point < instead[-1] <= 5 and point <= 3:
            # The deeper point is the worse one, so the play must be right for another reason.
            weight, why = min(weight, 0.02), None
    if play.plan is Plan.BEARING_OFF and other.loose and not play.loose and point not in play.hits:
        weight = min(weight, 0.02)  # The shots say it better.
    if (
        point in HOME
        and not instead
        and len(play.board.home_points) <= len(other.board.home_points)
    ):
        # The point has only taken the place of another.
        weight, why = weight * 0.3, None
    return Finding(kind, Topic.POINTS, weight, claim, contrast, why, (point,))


def _prime(play: Outlook, other: Outlook, point: int, weight: float) -> Finding:
    row = play.board.prime
    if point in play.made and point in play.hits:
        claim = Message(
            "[hits](hit) on {point} and makes it, for a [prime](prime) of {n} points in a row",
            point=point_name(point),
            n=len(row),
        )
        contrast = Message("does not make it")
    elif point in play.made:
        claim = Message(
            "[makes](point) {point}, for a [prime](prime) of {n} points in a row",
            point=point_name(point),
            n=len(row),
        )
        contrast = Message("does not")
    else:
        claim = Message("keeps {point} in your [prime](prime)", point=point_name(point))
        contrast, weight = Message("gives it up"), weight * 0.8
    return Finding(
        Kind.PRIME, Topic.POINTS, weight, claim, contrast, _why_prime(row), (point, *row)
    )


def _why_prime(row: tuple[int, ...]) -> Message:
    if len(row) >= 6:
        return Message("No roll can jump six points in a row.")
    return Message("A long row of points is very hard for their back checkers to get past.")


def named(play: Outlook, point: int) -> Message:
    if point in play.before.blots:
        return Message("[covers](cover) your [blot](blot) on {point}", point=point_name(point))
    return Message("[makes](point) {point}", point=point_name(point))


def why_made(play: Outlook, point: int) -> Message | None:
    board, row = play.board, play.board.prime
    if point in HOME and board.has_closed_out:
        return cannot_enter(board)
    if _is_in_a_wall(board, point) and len(row) > len(play.before.prime):
        return Message("That gives you a [prime](prime) of {n} points in a row.", n=len(row))
    return why_hold(play, point)


def why_hold(play: Outlook, point: int) -> Message | None:
    board = play.board
    blocked = [p for p in range(max(point - 6, 1), min(point, 8)) if board.theirs_on(p)]
    if point in HOME:
        return _why_hold_home(play, point, bool(blocked))
    is_tidy = point in play.made and len(board.loose_blots) <= len(play.before.loose_blots) - 2
    if is_tidy and (point > 9 or not blocked or play.plan is Plan.BRINGING_HOME):
        return Message("Two loose checkers become a safe point.")
    if play.plan is Plan.CONTAINMENT and point - 6 == board.their_rearmost:
        blocked.append(point - 6)
    if play.plan is Plan.BRINGING_HOME and board.rearmost > point and board.other.anchors:
        if blocked and point in play.made:
            return Message("That point blocks their back checkers, and is a safe place to land.")
        return Message("The checkers behind it need a safe place to land on their way home.")
    hopes_to_hit = board.lead < 0 and board.count(BEHIND) and not board.theirs[BAR]
    if point <= 9 and not blocked and hopes_to_hit:
        return Message("You will need that point to hold a checker that you hit.")
    if point - 6 in blocked:
        return Message("That point blocks the 6s of their back checkers.")
    if blocked or (point <= 8 and board.theirs[BAR]):
        return Message("That point stands in the way of their back checkers.")
    if point <= 11 and board.other.back_checkers and len(board.home_points) < 4:
        return Message("There your checkers are safe, and aim at the points that you want next.")
    if point >= 9 and board.count(BEHIND) and play.plan is not Plan.CONTAINMENT:
        return Message(
            "That point guards the [outfield](outfield), and your back checkers can land on it."
        )
    if board.rearmost > point > board.their_rearmost:
        return Message("The checkers behind it need a safe place to land on their way home.")
    return None


def _wants_them_on_the_bar(play: Outlook) -> bool:
    """Not while bearing off, nor behind a prime that holds for as long as they cannot move."""
    board = play.board
    return bool(board.theirs[BAR]) and not board.mine[OFF] and play.chances.win > 0.25


def _why_hold_home(play: Outlook, point: int, blocks: bool) -> Message | None:
    board = play.board
    if _wants_them_on_the_bar(play) and len(board.home_points) > 3:
        return cannot_enter(board)
    if _wants_them_on_the_bar(play):
        return Message("Every home point helps to keep them on the [bar](bar).")
    if board.rearmost in HOME:
        has_gap = any(not board.mine[p] for p in range(2, board.rearmost))
        return (
            None
            if has_gap
            else Message("A board without gaps is safer to [bear off](bear-off) from.")
        )
    is_idle = point <= 2 and point < board.their_rearmost <= 6 and point in play.made
    if is_idle and not (play.loose or play.before.points - board.points):
        return Message("The point is deep, but the play is safe and gives up no other.")
    if play.plan in WAITING or not board.other.count(BEHIND) or play.chances.win < 0.25:
        return Message("You need a strong [home board](home-board) for when you hit a checker.")
    if play.plan in (Plan.BRINGING_HOME, Plan.BEARING_OFF) and board.other.anchors and blocks:
        return Message("That point blocks their back checkers, and is a safe place to land.")
    if play.plan is Plan.PRIME_AGAINST_PRIME and point < board.their_rearmost:
        return None  # The play is about keeping the prime, not about this point.
    if blocks and point >= 3:
        return Message(
            "That point blocks their back checkers, and makes every later hit more dangerous."
        )
    return Message("A stronger [home board](home-board) makes every later hit more dangerous.")


def _why_this_point(board: Board, other: Board, point: int, instead: int) -> Message | None:
    if point in HOME and instead in HOME and point > instead:
        return Message("The higher home points are the more valuable.")
    if len(board.prime) > max(len(other.prime), 2) and point in board.prime and point not in HOME:
        return Message("Points side by side make the best wall against a back checker.")
    return None


def _worth_of_point(play: Outlook, point: int) -> float:
    """Against the same board with the point's checkers on the nearest other point."""
    board = play.board
    others = [p for p in board.points if p != point and p < BACK.start]
    if not others:
        return 0.0
    nearest = min(others, key=lambda p: (abs(p - point), -p))
    worth = play.worth_over(board.moved(point, nearest, board.mine[point]))
    # With gaps above it and nobody to shut out, a deep point only looks good beside a stack.
    is_idle = point <= 2 and len(board.home_points) < 5 and not board.theirs[BAR]
    return min(worth / 3, 0.05) if is_idle and point in play.made else worth


def blocking(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Fewer rolls let a checker of theirs out of my home board."""
    if play.hits != other.hits or play.plan not in (Plan.PRIMING, Plan.CONTAINMENT):
        return
    mine, theirs = (each.reply.can(each.reply.escapes()) for each in (play, other))
    if ways(mine) + 4 > ways(theirs):
        return
    gain = other.reply.worth(other.reply.escapes()) - play.reply.worth(play.reply.escapes())
    yield Finding(
        Kind.BLOCK,
        Topic.POINTS,
        # The point that does the blocking makes the plainer reason, where there is one.
        min(gain / 2, OUTFIELD_POINT),
        Message(
            "gives them {rolls} to run out of your [home board](home-board)",
            rolls=throws(ways(mine)),
        )
        if mine
        else Message("gives them no roll to run out of your [home board](home-board)"),
        Message("gives them {n}", n=ways(theirs)),
        None,
        tuple(sorted(point for point in play.board.points if 6 < point < 13)),
        theirs,
    )
