"""Coming home against contact: which point to clear, when, and what the next roll will bring."""

from collections.abc import Iterator

from barpoint.coach.board import ADVANCED, BACK, BAR, HOME, THEIR_HOME
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import Plan
from barpoint.coach.reasons import Kind
from barpoint.coach.turn import Rolls
from barpoint.coach.words import MOST_NAMED, point_name, roll_names, throws, ways
from barpoint.i18n import Message, Plural

DIRECT_SHOT = 11
COMING_HOME = (Plan.BRINGING_HOME, Plan.BEARING_OFF)
COMING_ROUND = (*COMING_HOME, Plan.RUNNING, Plan.HOLDING, Plan.MUTUAL_HOLDING, Plan.MIDDLE_GAME)


def clearing(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The rearmost point is the one to empty."""
    point, board = play.before.rearmost, play.board
    if point >= BACK.start or not board.contact or not other.board.mine[point]:
        return
    if play.plan not in COMING_HOME and play.chances.win < 0.45:
        return
    if play.plan in (Plan.CONTAINMENT, Plan.BLITZ) or play.before.mine[point] < 2:
        return
    contrast = Message("leaves {n} there", n=other.board.mine[point])
    if shots := other.shots((point,)) if point in other.exposed and not play.loose else ():
        contrast = Message("leaves a blot there that {rolls} would hit", rolls=throws(ways(shots)))
    if not board.mine[point]:
        claim, weight = Message("[clears](clear) {point}", point=point_name(point)), 0.15
        why = Message("The rearmost point is the hardest to clear safely, so do it when you can.")
        risked = ways(play.shots(play.loose))
        if risked >= max(DIRECT_SHOT, ways(other.shots(other.loose)) - 3):
            why = Message(
                "Your rearmost point has to go some time, even at the cost of {n} [shots](shot).",
                n=risked,
            )
    elif board.mine[point] == 2 < other.board.mine[point] and point < 13:
        claim = Message("leaves just two checkers on {point}", point=point_name(point))
        why = Message(
            "Your rearmost point must be [cleared](clear) next, and two leave most easily."
        )
        weight = 0.04
    else:
        return
    yield Finding(
        Kind.CLEAR_REAR, Topic.BACK_CHECKERS, weight, claim, contrast, why, (point,), shots
    )


def nearer_point(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Both plays leave the rearmost point, but one stops where the next will be easier."""
    mine, theirs = play.board.rearmost, other.board.rearmost
    is_point = mine in play.board.points and theirs in other.board.points
    if (
        play.plan is Plan.BRINGING_HOME
        and is_point
        and max(mine, HOME[-1]) < theirs < play.before.rearmost
        and play.board.other.anchors
    ):
        yield Finding(
            Kind.CLEAR_REAR,
            Topic.BACK_CHECKERS,
            0.06,
            Message("has nothing left behind {point}", point=point_name(mine)),
            Message("has still to clear {point}", point=point_name(theirs)),
            Message("The further back a point is, the harder it is to [clear](clear) safely."),
            (mine, theirs),
        )


def paying_now(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The play leaves a shot to break the rearmost point, which the other play only puts off."""
    point, board = play.before.rearmost, play.board
    if point in THEIR_HOME and not board.other.anchors and board.other.back_checkers:
        return
    if not board.mine[point] < 2 <= other.board.mine[point] or point > ADVANCED:
        return
    if board.theirs[BAR] or other.hits or set(play.exposed) & set(play.before.blots):
        return
    shots = play.shots(play.exposed)
    if other.exposed or not shots or play.chances.win < 0.45 or play.plan not in COMING_ROUND:
        return
    them, later = board.other, _forced_blots(other)
    if len(other.board.home_points) < len(board.home_points):
        why = Message("Waiting would break up your own [home board](home-board).")
    elif them.home_blots:
        why = Message("Now is the time: they have a blot at home, which you might hit back.")
    elif ways(later) >= 6:
        why = Message(
            "Waiting uses up your safe moves: next turn {rolls} would force a blot anyway.",
            rolls=throws(ways(later)),
        )
    elif len(them.home_points) <= 3:
        why = Message(
            "Now is the time: their board is still weak, and waiting uses up your spares."
        )
    else:
        return
    yield Finding(
        Kind.PAY_NOW,
        Topic.BACK_CHECKERS,
        1 + play.risk(play.exposed),
        Plural(
            "[pays now](pay-now), leaving {n} [shot](shot) in 36 to get away from {point}",
            "[pays now](pay-now), leaving {n} [shots](shot) in 36 to get away from {point}",
            n=ways(shots),
            point=point_name(point),
        ),
        Message("is safe for now, but has still to leave it"),
        why,
        (point, *play.exposed),
        shots,
    )


def _forced_blots(play: Outlook) -> Rolls:
    return play.follow_up.must(play.follow_up.exposes())


def next_roll(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Fewer of my own next rolls would leave a blot."""
    board = play.board
    if not board.contact or board.mine[BAR] or play.hits != other.hits or play.chances.win < 0.3:
        return
    if any(blot in BACK for each in (play, other) for blot in each.board.blots):
        return
    is_closing = len(board.home_points) < len(HOME) and board.rearmost > 8
    if is_closing and play.plan in (Plan.CONTAINMENT, Plan.BLITZ):
        return
    if board.rearmost >= BACK.start and (play.exposed or other.exposed or not board.other.anchors):
        return
    mine, theirs = _forced_blots(play), _forced_blots(other)
    if ways(mine) >= 0.8 * ways(theirs) or ways(theirs) > 24:
        return
    if play.exposed and ways(theirs) < ways(mine) + 3:
        return
    worse = tuple(roll for roll in theirs if roll not in mine)
    why = Message("It pays to look one roll ahead while you can still be hit.")
    if len(worse) <= MOST_NAMED:
        why = Message("After the other play, the trouble is {rolls}.", rolls=roll_names(worse))
    yield Finding(
        Kind.SAFE_BEAR_OFF if board.rearmost in HOME else Kind.TIMING,
        Topic.NEXT_ROLL,
        other.follow_up.cost(theirs) - play.follow_up.cost(mine),
        Message(
            "leaves {rolls} that would force a [blot](blot) next turn", rolls=throws(ways(mine))
        )
        if mine
        else Message("leaves no roll that would force a [blot](blot) next turn"),
        Message("leaves {n}", n=ways(theirs)),
        why,
        (other.board.rearmost,) if not board.back_checkers else (),
        theirs,
        own_rolls=True,
    )
