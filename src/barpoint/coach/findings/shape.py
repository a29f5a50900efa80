"""Keeping a position playable: stacks, buried checkers, spares and timing."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, HOME, OFF, Board
from barpoint.coach.findings.development import DEEP, is_building
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message, Plural

STACK = 5


def stacks(play: Outlook, other: Outlook) -> Iterator[Finding]:
    if not is_building(play):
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
        weight = 0.03 if theirs > STACK or theirs > before else 0.015
        yield Finding(Kind.UNSTACK, Topic.SHAPE, weight, claim, contrast, why, (point,))


def burying(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The other play moves a checker past every point where it could be of use."""
    board, rival = play.board, other.board
    if not board.contact or rival.rearmost in HOME or board.mine[OFF] or play.chances.win < 0.03:
        return
    for point in (1, 2, 3):
        if point not in other.arrivals or min(play.arrivals, default=BAR) <= max(point, 2):
            continue
        deep = range(1, point + 1)
        if not _idle(rival, point) or rival.count(deep) <= board.count(deep):
            continue
        source = max(step.source for step in other.play.steps if step.target == point)
        could_help = any(
            p not in board.points and board.theirs_on(p) < 2 for p in range(point + 1, source + 1)
        )
        if is_building(play) and not could_help and source <= 4:
            continue
        if is_building(play) and not could_help:
            why = Message("Your spares are of more use on the higher points.")
        elif is_building(play):
            why = Message("A checker that deep can never help to make a higher point.")
        else:
            why = Message("You need spares on the high points to play your next rolls safely.")
        yield Finding(
            Kind.IN_PLAY,
            Topic.SHAPE,
            0.05 if point in DEEP else 0.025,
            Message("keeps your checkers in play"),
            buried(other, point),
            why,
            (point,),
        )
        return


def buried(play: Outlook, point: int) -> Message:
    count = play.board.mine[point] - play.before.mine[point]
    return Plural(
        "puts one deep on {point}", "puts {n} deep on {point}", n=count, point=point_name(point)
    )


def _idle(board: Board, point: int) -> bool:
    """Whether a checker on this low point is a spare, or is missed on a gap above."""
    gap = any(p not in board.points and board.theirs_on(p) < 2 for p in range(point + 1, 7))
    return board.mine[point] > 2 or (gap and point in DEEP)


def spares(play: Outlook, other: Outlook) -> Iterator[Finding]:
    board, rival = play.board, other.board
    if not board.contact or board.mine[OFF] or play.chances.win < 0.05:
        return
    for point in (13, 8, 6):
        # On the way home, the rearmost point is meant to be stripped and cleared.
        if (
            point != board.rearmost
            and min(board.mine[point], play.before.mine[point]) > 2 == rival.mine[point]
        ):
            yield Finding(
                Kind.TIMING,
                Topic.SHAPE,
                0.02 if point == 13 else 0.012,
                Message("keeps a [spare](spare) on {point}", point=point_name(point)),
                Message("leaves only two there"),
                Message("A spare lets you play a later roll without giving up the point."),
                (point,),
            )


def closing_out(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Behind a closed board, all that is left to choose is where the three spares stand."""
    mine, theirs = (tuple(p for p in HOME[2:] if each.board.mine[p] > 2) for each in (play, other))
    is_level = play.board.mine[OFF] == other.board.mine[OFF] and other.board.has_closed_out
    if play.board.has_closed_out and is_level and len(mine) > max(len(theirs), 1):
        yield Finding(
            Kind.SAFE_BEAR_OFF,
            Topic.DEVELOPMENT,
            0.04,
            Message("spreads your [spares](spare) over more of the higher home points"),
            Message("does not"),
            Message("From there they bear off safely, and your board stays closed for longer."),
            mine,
        )


def tidy_board(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Blots at home that nothing can hit yet, with an exchange of hits in the air."""
    mine, theirs = play.board.home_blots, other.board.home_blots
    if len(mine) >= len(theirs) or len(play.board.home_points) > len(other.board.home_points):
        return
    if set(theirs) & set(other.exposed) or not play.board.contact or play.board.mine[OFF]:
        return
    if play.board.count(BACK) or play.reply.must(play.reply.exposes()):
        yield Finding(
            Kind.HOME_BOARD,
            Topic.SHAPE,
            0.025,
            Plural(
                "leaves {n} [blot](blot) in your [home board](home-board)",
                "leaves {n} [blots](blot) in your [home board](home-board)",
                n=len(mine),
            )
            if mine
            else Message("leaves no [blot](blot) in your [home board](home-board)"),
            Message("leaves {n}", n=len(theirs)),
            Message("If you hit them soon, they could hit a blot there as they enter."),
            theirs,
        )


def timing(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Fewer of my own next rolls would break my board, while a checker of mine is still back."""
    board = play.board
    if not board.count(BACK) or not board.contact or board.mine[OFF] or play.chances.win < 0.05:
        return
    if len(board.home_points) < 3 or board.home_points != other.board.home_points:
        return
    mine, theirs = (each.follow_up.must(each.follow_up.breaks_home()) for each in (play, other))
    if ways(mine) + 3 <= ways(theirs):
        yield Finding(
            Kind.TIMING,
            Topic.NEXT_ROLL,
            other.follow_up.cost(theirs) - play.follow_up.cost(mine),
            Message(
                "leaves {rolls} that would break your [home board](home-board) next turn",
                rolls=throws(ways(mine)),
            )
            if mine
            else Message("leaves no roll that would break your [home board](home-board) next turn"),
            Message("leaves {n}", n=ways(theirs)),
            Message("This is [timing](timing): your board must last until you need it."),
            board.home_points,
            theirs,
            own_rolls=True,
        )
