"""Race and position: what each side has in its favour when the cube is considered."""

from collections.abc import Iterator
from dataclasses import dataclass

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
from barpoint.coach.plans import Plan, plan_of
from barpoint.coach.reasons import Kind
from barpoint.coach.turn import Rolls
from barpoint.coach.words import point_name
from barpoint.i18n import Message, Plural

# With so many checkers on its three lowest points, a board has crashed.
CRASHED = 8
FEW_SPARE_PIPS = 16


@dataclass(frozen=True)
class Asset:
    """Something in a side's favour, worded for that side and for its opponent.

    `points` are in that side's numbering, and `weight` is roughly in equity.
    """

    kind: Kind
    weight: float
    yours: Message
    theirs: Message
    points: tuple[int, ...] = ()
    rolls: Rolls = ()


def standing(board: Board, on_roll: bool) -> Iterator[Asset]:
    """What a side has with contact still on the board."""
    yield from _race(board, on_roll)
    yield from _loose_checkers(board, on_roll)
    yield from _ruins(board)
    yield from _grip(board)
    yield from _broken_prime(board)
    yield from _points_to_clear(board)
    yield from _stragglers(board, on_roll)


def _race(board: Board, on_roll: bool) -> Iterator[Asset]:
    other = board.other
    # Being on roll is worth about four pips.
    edge = (board.lead + (4 if on_roll else -4)) / max(other.pips, 60)
    is_held = (
        (len(other.prime) >= 4 and other.trapped > 1)
        or len(other.prime) >= 5
        or (board.mine[BAR] and len(other.home_points) >= 5)
    )
    is_about_race = Plan.BRINGING_HOME in (plan_of(board), plan_of(other))
    is_contained = plan_of(other) is Plan.CONTAINMENT and (
        board.mine[BAR] or len(other.prime) >= PRIME
    )
    is_wasted = board.count((1, 2, 3)) >= CRASHED and board.lead < 15
    is_beside_the_point = (
        other.mine[BAR] > 1 or is_contained or is_wasted or plan_of(other) is Plan.BACK_GAME
    )
    if board.lead >= 5 and not is_held and board.mine[OFF] < other.mine[OFF] + 3:
        # The more checkers they have back, the less the game is about the race.
        most = 0.15 if other.mine[BAR] or other.back_checkers > 2 else 0.3
        weight = max(
            min(2 * edge, most), (0.15 if on_roll else 0.25) * is_about_race, 0.12 * (not on_roll)
        )
        yield race_lead(board, 0.03 if is_beside_the_point or _is_out_of_time(board) else weight)
    if board.mine[OFF] >= other.mine[OFF] + 3:
        yield Asset(
            Kind.CUBE_RACE,
            0.06 * (board.mine[OFF] - other.mine[OFF]),
            Message("you have already [borne off](bear-off) {n} checkers", n=board.mine[OFF]),
            Message("they have already [borne off](bear-off) {n} checkers", n=board.mine[OFF]),
        )
    if not on_roll and -5 < board.lead < 5 and (is_about_race or board.back_checkers <= 2):
        pips = {"n": board.pips, "m": other.pips}
        yield Asset(
            Kind.CUBE_RACE,
            0.25 if is_about_race else 0.1,
            Message("the [race](race) is close ({n} [pips](pip) to {m})", **pips),
            Message("the [race](race) is close ({m} [pips](pip) to {n})", **pips),
        )


def _loose_checkers(board: Board, on_roll: bool) -> Iterator[Asset]:
    other = board.other
    loose = tuple(blot for blot in mirrored(other.blots) if blot < board.rearmost)
    if on_roll and len(loose) >= 4:
        yield Asset(
            Kind.CUBE_THREATS,
            0.05 * (len(loose) - 1),
            Message("they have {n} [blots](blot) ahead of your checkers", n=len(loose)),
            Message("you have {n} [blots](blot) ahead of their checkers", n=len(loose)),
            loose,
        )
    outside = tuple(blot for blot in loose if blot > HOME[-1])
    is_holding_one = other.mine[BAR] or (board.trapped and len(board.prime) >= 5)
    if on_roll and outside and is_holding_one and len(board.home_points) >= 4 and len(loose) < 4:
        yield Asset(
            Kind.CUBE_THREATS,
            0.4 if other.mine[OFF] else 0.15,
            Message("you may pick up another checker on {point}", point=point_name(outside[-1])),
            Message(
                "they may pick up another checker on {point}", point=point_name(BAR - outside[-1])
            ),
            outside,
        )


def _ruins(board: Board) -> Iterator[Asset]:
    """The other side's board has crashed, or is about to."""
    other = board.other
    buried = other.count((1, 2, 3))
    has_crashed = (buried >= CRASHED or other.mine[1] >= 4) and (
        len(other.home_points) < 5 or buried > 10
    )
    if has_crashed and board.rearmost > 8 and not other.mine[OFF]:
        yield Asset(
            Kind.CUBE_POSITION,
            0.03 * buried,
            Message("they have {n} checkers out of play on their three lowest points", n=buried),
            Message("you have {n} checkers out of play on your three lowest points", n=buried),
        )
    if _is_out_of_time(other):
        yield Asset(
            Kind.TIMING,
            0.3,
            Message("they are running out of [spare moves](timing) while stuck in your board"),
            Message("you are running out of [spare moves](timing) while stuck in their board"),
        )


def _is_out_of_time(board: Board) -> bool:
    """With two checkers held back and little else to move, a board is about to crash."""
    is_held = board.back_checkers >= 2 and len(board.other.blockade) >= 3 and not board.mine[BAR]
    is_whole = len(board.home_points) >= 4 and board.count((1, 2, 3)) < CRASHED
    return (
        is_held and is_whole and board.spare_pips <= min(FEW_SPARE_PIPS, board.other.spare_pips / 2)
    )


def race_lead(board: Board, weight: float) -> Asset:
    pips = {"n": board.lead, "leader": board.pips, "trailer": board.other.pips}
    return Asset(
        Kind.CUBE_RACE,
        weight,
        Plural(
            "you lead the [race](race) by {n} [pip](pip) ({leader} to {trailer})",
            "you lead the [race](race) by {n} [pips](pip) ({leader} to {trailer})",
            **pips,
        ),
        Plural(
            "they lead the [race](race) by {n} [pip](pip) ({leader} to {trailer})",
            "they lead the [race](race) by {n} [pips](pip) ({leader} to {trailer})",
            **pips,
        ),
    )


def _grip(board: Board) -> Iterator[Asset]:
    """A home board or a prime that holds the other side's checkers."""
    mine, theirs = len(board.home_points), len(board.other.home_points)
    on_bar = board.theirs[BAR]
    is_late = not (board.count(BEHIND) or board.other.count(BEHIND))
    if on_bar and mine >= 2:
        yield Asset(
            Kind.CUBE_POSITION,
            max(0.018 * mine**2 * min(on_bar, 2) ** 0.7, 0.12),
            Plural(
                "they have a checker on the [bar](bar) against your {points} home points",
                "they have {n} checkers on the [bar](bar) against your {points} home points",
                n=on_bar,
                points=mine,
            ),
            Plural(
                "you have a checker on the [bar](bar) against their {points} home points",
                "you have {n} checkers on the [bar](bar) against their {points} home points",
                n=on_bar,
                points=mine,
            ),
            (*board.home_points, OFF),
        )
    elif on_bar:
        yield Asset(
            Kind.CUBE_POSITION,
            0.1 * on_bar,
            Plural("they are on the [bar](bar)", "they have {n} on the [bar](bar)", n=on_bar),
            Plural("you are on the [bar](bar)", "you have {n} on the [bar](bar)", n=on_bar),
            (OFF,),
        )
    elif (
        mine > max(theirs, 1 if board.lead > 0 else 2)
        and not is_late
        and not board.mine[OFF]
        and not board.other.mine[OFF]
        and board.count((1, 2, 3)) < CRASHED
    ):
        yield Asset(
            Kind.CUBE_POSITION,
            0.09
            * (mine - theirs)
            * (0.4 if board.other.anchors and not board.back_checkers else 1),
            Message(
                "your [home board](home-board) is stronger ({n} points to {m})", n=mine, m=theirs
            ),
            Message(
                "their [home board](home-board) is stronger ({n} points to {m})", n=mine, m=theirs
            ),
            board.home_points,
        )
    elif mine >= 4 and not board.other.back_checkers and (board.count(BACK) or board.lead < 0):
        yield Asset(
            Kind.CUBE_POSITION,
            0.03 * mine,
            Message("you have {n} home points ready in case you hit a [shot](shot)", n=mine),
            Message("they have {n} home points ready in case they hit a [shot](shot)", n=mine),
            board.home_points,
        )
    row, trapped = () if is_late else board.prime, board.trapped
    # With its only captives on the bar, a row of home points has been spoken of already.
    is_short = len(row) == PRIME and trapped == on_bar and mine >= 4
    if len(row) >= PRIME and not (on_bar and (row[-1] in HOME or is_short)):
        yield Asset(
            Kind.CUBE_POSITION,
            0.15 * (len(row) - 3) * min(trapped, 2) ** 0.5,
            Message(
                "your [prime](prime) of {length} points holds back {n} of their checkers",
                length=len(row),
                n=trapped,
            ),
            Message(
                "their [prime](prime) of {length} points holds back {n} of your checkers",
                length=len(row),
                n=trapped,
            ),
            row,
        )


def _broken_prime(board: Board) -> Iterator[Asset]:
    wall = board.blockade
    if board.theirs[BAR] and len(board.home_points) >= 4:
        return
    if (
        len(board.prime) < PRIME <= len(wall)
        and not board.mine[OFF]
        and not board.other.has_advanced_anchor
    ):
        yield Asset(
            Kind.CUBE_POSITION,
            0.17,
            Message("you hold four points out of five in front of their back checkers"),
            Message("they hold four points out of five in front of your back checkers"),
            wall,
        )


def _points_to_clear(board: Board) -> Iterator[Asset]:
    """The holding side's hope: the other must bring these past its anchor."""
    other = board.other
    ahead = tuple(p for p in sorted(other.points) if p > max(other.their_rearmost, HOME[-1]))
    if (
        plan_of(other) is Plan.BRINGING_HOME
        and board.anchors
        and len(ahead) >= 3 - (other.rearmost > 13)
    ):
        yield Asset(
            Kind.CUBE_POSITION,
            0.03 * len(ahead) + 0.1 * (other.rearmost > 13),
            Message("they have {n} outside points still to [clear](clear)", n=len(ahead)),
            Message("you have {n} outside points still to [clear](clear)", n=len(ahead)),
            mirrored(ahead),
        )


def weaknesses(board: Board) -> Iterator[Asset]:
    """What the side on roll has still to do, worded as the other's assets and in its numbering."""
    if (
        len(board.home_points) <= 1
        and len(board.other.home_points) <= 1 + (board.lead >= 0)
        and board.other.back_checkers
    ):
        yield Asset(
            Kind.CUBE_POSITION,
            0.17,
            Message("they have yet to build a [home board](home-board)"),
            Message("you have yet to build a [home board](home-board)"),
        )
    elif board.theirs[BAR] and board.home_blots:
        yield Asset(
            Kind.CUBE_POSITION,
            0.08,
            Message("they have a [blot](blot) at home still to cover"),
            Message("you have a [blot](blot) at home still to cover"),
            mirrored(board.home_blots),
        )
    last = board.rearmost
    if (
        last in board.blots
        and HOME[-1] < last < THEIR_HOME.start
        and board.other.anchors
        and board.count(range(8, BAR)) <= 2
    ):
        yield Asset(
            Kind.CUBE_THREATS,
            0.3,
            Message("their last checker has still to get past you"),
            Message("your last checker has still to get past them"),
            mirrored([last]),
        )
    elif last in board.points and 13 < last < THEIR_HOME.start and board.theirs_on(12) > 1:
        yield Asset(
            Kind.CUBE_POSITION,
            0.15,
            Message("their rearmost checkers have still to get past your mid-point"),
            Message("your rearmost checkers have still to get past their mid-point"),
            mirrored([last]),
        )


def defences(board: Board) -> Iterator[Asset]:
    """An anchor keeps the underdog in the game; it is no reason to raise the stakes."""
    anchors = board.anchors
    if len([point for point in anchors if point in THEIR_HOME]) > 1:
        yours = Message("your [anchors](anchor) give you good chances of a late hit")
        theirs = Message("their [anchors](anchor) give them good chances of a late hit")
    # Until they are nearly home, their ace point is only where the back checkers started.
    elif anchors and (
        anchors[0] < 24 or board.other.rearmost <= 13 or len(board.other.home_points) >= 4
    ):
        yours = Message("you hold an [anchor](anchor) on {point}", point=point_name(anchors[0]))
        theirs = Message(
            "they hold an [anchor](anchor) on {point}", point=point_name(BAR - anchors[0])
        )
    else:
        return
    yield Asset(Kind.CUBE_POSITION, 0.18 if anchors[0] <= 22 else 0.09, yours, theirs, anchors)


def _stragglers(board: Board, on_roll: bool) -> Iterator[Asset]:
    other = board.other
    if not other.back_checkers or len(board.prime) >= PRIME:
        return
    back = other.count(BEHIND)
    if back >= max(board.count(BEHIND) + 2, 3 + bool(other.mine[BAR])):
        yield Asset(
            Kind.CUBE_POSITION,
            0.05 * back,
            Message("they have {n} checkers back", n=back),
            Message("you have {n} checkers back", n=back),
            mirrored(other.back_points),
        )
        return
    # A leader's last checker is the trailer's whole hope.
    is_hope = other.back_checkers == 1 and other.lead >= 5
    if HOME[-1] + 2 < board.rearmost < BACK.start and not (board.mine[OFF] or is_hope):
        yield Asset(
            Kind.CUBE_POSITION,
            0.05 if other.anchors else 0.12,
            Message("your back checkers have escaped"),
            Message("their back checkers have escaped"),
            mirrored(other.back_points),
        )
    elif (
        (is_hope or board.rearmost >= BACK.start)
        and not other.mine[BAR]
        and len(board.blockade) < PRIME
    ):
        matters = (
            (other.lead >= 5 and not on_roll)
            or len(board.home_points) >= 3
            or len(other.prime) >= PRIME
        )
        is_safe = (
            (on_roll or other.lead < 5)
            and other.back_checkers == 2
            and other.anchors
            and other.rearmost < ADVANCED
        )
        yield Asset(
            Kind.CUBE_POSITION,
            0.05 + 0.02 * len(board.home_points) + 0.08 * (not on_roll)
            if matters and not is_safe
            else 0.02,
            Plural(
                "they still have a checker to get out of your [home board](home-board)",
                "they still have {n} checkers to get out of your [home board](home-board)",
                n=other.back_checkers,
            ),
            Plural(
                "you still have a checker to get out of their [home board](home-board)",
                "you still have {n} checkers to get out of their [home board](home-board)",
                n=other.back_checkers,
            ),
            mirrored(other.back_points),
        )
