"""Making and keeping points on one's own side of the board."""

from collections.abc import Iterator
from dataclasses import replace

from barpoint.coach.board import BACK, BAR, HOME, OFF, Board
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.findings.hitting import cannot_enter
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message

PRIME = 4
# The least that these points are worth while there is something to block.
USUAL_WORTH = {3: 0.03, 4: 0.06, 5: 0.08, 6: 0.08, 7: 0.05, 8: 0.02}


def points(play: Outlook, other: Outlook) -> Iterator[Finding]:
    for point in sorted(play.board.points - other.board.points):
        is_passed = HOME.stop <= point < play.board.their_rearmost
        if point >= BACK.start or (is_passed and not {5, 6, point - 1} <= play.board.points):
            continue
        worth, usual = _worth_of_point(play, point), _usual_worth(play, point)
        found = _point(play, other, point, max(worth, usual))
        yield replace(found, measured=worth > usual)


def _usual_worth(play: Outlook, point: int) -> float:
    blocks = point > play.board.their_rearmost
    return USUAL_WORTH.get(point, 0.0) * (1 if blocks else 0.5 * (point in HOME))


def _point(play: Outlook, other: Outlook, point: int, weight: float) -> Finding:
    row = play.board.prime
    # A row inside the home board only keeps out a checker on the bar: it walls nothing in.
    is_wall = len(row) >= PRIME and (row[-1] not in HOME or not play.board.theirs[BAR])
    is_longer = point in row and len(row) > len(other.board.prime) and not play.board.mine[OFF]
    if is_wall and is_longer:
        return _prime(play, other, point, weight)
    if point in play.made:
        return _made(play, other, point, weight)
    contrast, why = Message("gives it up"), _why_hold(play.board, other.board, point)
    if point in HOME and any(point < lost <= 7 for lost in play.before.points - play.board.points):
        why = Message("When a point must go, give up the highest and keep the rest side by side.")
    if (instead := _made_instead(play, other)) and not _made_instead(other, play):
        contrast = Message("gives it up for {point}", point=point_name(instead[-1]))
    return Finding(
        Kind.HOME_BOARD if point in HOME else Kind.POINT,
        Topic.POINTS,
        weight,
        Message("keeps {point}", point=point_name(point)),
        contrast,
        why,
        (point,),
    )


def _made_instead(play: Outlook, other: Outlook) -> list[int]:
    return sorted(point for point in other.made - play.board.points if point < BACK.start)


def _made(play: Outlook, other: Outlook, point: int, weight: float) -> Finding:
    kind, topic, name = Kind.POINT, Topic.POINTS, point_name(point)
    why = _why_hold(play.board, other.board, point)
    instead = _made_instead(play, other)
    claim = Message("[makes](point) {point}", point=name)
    if point in play.hits and point in other.hits and point in other.board.blots:
        kind = Kind.POINT_ON_BLOT
        claim = Message("[hits](hit) on {point} and makes the point", point=name)
        contrast = Message("leaves a lone checker there")
        why = Message("The hit sends them to the [bar](bar), with no blot there to hit back.")
    elif point in play.before.blots and point in other.board.blots and not instead:
        claim = Message("[covers](cover) your [blot](blot) on {point}", point=name)
        contrast = Message("leaves a lone checker there")
    elif instead:
        contrast = Message("makes {point} instead", point=point_name(instead[-1]))
        why = _why_this_point(play.board, other.board, point, instead[-1]) or why
        if point < instead[-1] <= 5 and point <= 3:
            # The deeper point is the worse one, so the play must be right for another reason.
            weight = min(weight, 0.01)
    else:
        contrast = Message("does not") if other.made else Message("makes no point")
    if point in play.hits and point not in other.hits:
        topic = Topic.HITTING
        weight = min(weight, 0.02)
    return Finding(kind, topic, weight, claim, contrast, why, (point,))


def _prime(play: Outlook, other: Outlook, point: int, weight: float) -> Finding:
    row = play.board.prime
    if point in play.made:
        claim = Message(
            "[makes](point) {point}, for a [prime](prime) of {n} points in a row",
            point=point_name(point),
            n=len(row),
        )
        contrast = Message("has only {n}", n=len(other.board.prime))
    elif play.made.intersection(row):
        claim = Message(
            "keeps {point}, for a [prime](prime) of {n} points in a row",
            point=point_name(point),
            n=len(row),
        )
        contrast = Message("has only {n}", n=len(other.board.prime))
    else:
        claim = Message("keeps your [prime](prime) of {n} points in a row", n=len(row))
        contrast = Message("gives up {point}", point=point_name(point))
    if len(row) >= 6:
        why = Message("No roll can jump six points in a row.")
    else:
        why = Message("The longer the wall, the harder it is for their back checkers to jump.")
    # Of two points of one prime, the one just made is the news.
    weight *= 1.2 if point in play.made else 1
    return Finding(Kind.PRIME, Topic.POINTS, weight, claim, contrast, why, row)


def _why_hold(board: Board, other: Board, point: int) -> Message:
    blocks = any(board.theirs_on(p) for p in range(max(point - 6, 1), min(point, 8)))
    if point in HOME:
        stronger = len(board.home_points) > len(other.home_points)
        if board.theirs[BAR] and stronger and len(board.home_points) > 2:
            return cannot_enter(board)
        if blocks:
            return Message(
                "{point} blocks their back checkers, and makes it harder to enter after a hit.",
                point=point_name(point),
            )
        return Message("Each home point makes it harder for them to come back in after a hit.")
    if blocks or (point <= 8 and board.theirs[BAR]):
        return Message("{point} blocks their back checkers.", point=point_name(point))
    if point <= 11 and board.other.back_checkers and len(board.home_points) < 4:
        return Message(
            "On {point} your checkers are safe, and aim at the points that you want next.",
            point=point_name(point),
        )
    if point >= 9 and board.back_checkers:
        return Message("Your back checkers need a safe place to land when they run.")
    if board.rearmost > point:
        return Message(
            "{point} is a safe place to land for the checkers behind it.", point=point_name(point)
        )
    return Message("Two checkers together cannot be hit.")


def _why_this_point(board: Board, other: Board, point: int, instead: int) -> Message | None:
    if point in HOME and instead in HOME and point > instead:
        return Message("The higher home points block best and keep your checkers in play.")
    if point in HOME and instead not in HOME:
        return Message("A home point also makes it harder for them to enter after a hit.")
    if len(board.prime) > max(len(other.prime), 1) and point in board.prime:
        return Message("Points side by side are the hardest to get past.")
    return None


def _worth_of_point(play: Outlook, point: int) -> float:
    """Against the same board with the point's checkers on the nearest other point."""
    board = play.board
    others = [p for p in board.points if p != point and p < BACK.start]
    if not others:
        return 0.0
    nearest = min(others, key=lambda p: (abs(p - point), -p))
    worth = play.worth_over(board.moved(point, nearest, board.mine[point]))
    if point not in play.made and point not in HOME:
        # A play that breaks such a point mostly leaves one checker, which may remake it.
        return worth * 0.6
    # With gaps above it and nobody to shut out, a deep point only looks good beside a stack.
    is_idle = point <= 2 and len(board.home_points) < 5 and not board.theirs[BAR]
    return min(worth / 3, 0.03) if is_idle and point in play.made else worth


def blocking(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Fewer rolls let a checker of theirs out of my home board."""
    if play.hits != other.hits or not play.board.other.back_checkers or len(play.board.prime) < 3:
        return
    mine, theirs = (each.reply.can(each.reply.escapes()) for each in (play, other))
    if ways(mine) + 4 > ways(theirs):
        return
    gain = other.reply.worth(other.reply.escapes()) - play.reply.worth(play.reply.escapes())
    yield Finding(
        Kind.BLOCK,
        Topic.POINTS,
        # The point that does the blocking makes the plainer reason, where there is one.
        min(gain / 2, 0.06),
        Message(
            "gives them {rolls} to run out of your [home board](home-board)",
            rolls=throws(ways(mine)),
        )
        if mine
        else Message("gives them no roll to run out of your [home board](home-board)"),
        Message("gives them {n}", n=ways(theirs)),
        None,
        tuple(sorted(point for point in play.board.points if 6 < point < 13)),
        mine,
    )
