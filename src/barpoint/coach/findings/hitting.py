"""Hitting, and aiming to hit."""

from collections.abc import Iterator

from barpoint.coach.board import BAR, HOME, OFF, PRIME, Board, mirrored
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan, plan_of
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message

# A hit further out than this wins ground in the race; one nearer home is an attack.
ATTACK_ZONE = 7
# A hit is never an accident: it is named even where a quick look sees little in it.
LEAST_HIT = 0.15
# Their 5-, 4- and bar points, where a blot is the start of a point.
THEIR_BEST = (18, 20, 21)
REAL_THREAT = 0.05


def hits(play: Outlook, other: Outlook) -> Iterator[Finding]:
    extra = tuple(point for point in play.hits if point not in other.hits)
    if not extra or len(play.hits) < len(other.hits):
        return
    if len(play.hits) == len(other.hits):
        yield from _better_hit(play, other)
        return
    point, name = extra[-1], point_name(extra[-1])
    # Shots that the hit takes away from them are the hit's doing.
    weight = _worth_of_hits(play, extra) + max(other.risk(other.loose) - play.risk(play.loose), 0)
    contrast = Message("hits only {n}", n=len(other.hits)) if other.hits else Message("does not")
    if len(play.hits) > 1:
        kind, claim = Kind.HIT_TWICE, Message("[hits](hit) {n} checkers", n=len(play.hits))
        contrast = contrast if other.hits else Message("hits none")
        why = _why_hit_twice(play)
    elif point <= ATTACK_ZONE and point in play.made:
        kind, weight = Kind.POINT_ON_BLOT, weight + LEAST_HIT
        claim = Message("[hits](hit) on {point} and makes the point", point=name)
        contrast, why = Message("does not hit"), _why_point_on_blot(play.board)
    else:
        kind, why = why_hit(play, other, point)
        claim = Message("[hits](hit) on {point}", point=name)
    yield Finding(kind, Topic.HITTING, max(weight, LEAST_HIT), claim, contrast, why, play.hits)


def _why_hit_twice(play: Outlook) -> Message:
    if play.plan is Plan.CONTAINMENT or play.board.theirs[OFF]:
        return Message("A second checker sent back is much harder for them to get home.")
    if play.plan is Plan.BLITZ and play.chances.win_gammon > 0.25:
        return Message(
            "With {n} on the [bar](bar) they can do nothing else, and you may close them out.",
            n=play.board.theirs[BAR],
        )
    return Message(
        "With {n} on the [bar](bar) they lose ground, and need their whole roll to [enter](enter).",
        n=play.board.theirs[BAR],
    )


def _why_point_on_blot(board: Board) -> Message:
    if board.theirs[BAR] > 1 and len(board.home_points) < len(HOME):
        return Message(
            "That makes {n} on the [bar](bar), and keeps them from an [anchor](anchor) there.",
            n=board.theirs[BAR],
        )
    if len(board.home_points) >= 4:
        return cannot_enter(board)
    return Message("You gain a point for good, and they lose half their roll on the [bar](bar).")


def why_hit(play: Outlook, other: Outlook, point: int) -> tuple[Kind, Message]:
    board = play.board
    home = len(board.home_points)
    if point <= ATTACK_ZONE and point in play.made:
        return Kind.POINT_ON_BLOT, _why_point_on_blot(board)
    if point <= ATTACK_ZONE:
        return _why_attack(play, other, point)
    if board.theirs[BAR] > 1:
        why = Message(
            "With {n} on the [bar](bar) they lose ground, and need their whole roll to "
            "[enter](enter).",
            n=board.theirs[BAR],
        )
    elif plan_of(play.before) in WAITING and home >= 3:
        why = Message(
            "This is the [shot](shot) that you waited for, and {n} home points are ready to hold "
            "the checker.",
            n=home,
        )
    elif point in THEIR_BEST:
        why = Message(
            "That costs them {n} [pips](pip), and takes away a good point that they had started.",
            n=point,
        )
    elif home >= 3:
        why = Message(
            "That costs them {n} [pips](pip), and they must [enter](enter) against {points} home "
            "points.",
            n=point,
            points=home,
        )
    else:
        why = Message("That costs them {n} [pips](pip) and half their next roll.", n=point)
    return Kind.HIT, why


def _why_attack(play: Outlook, other: Outlook, point: int) -> tuple[Kind, Message]:
    """The worst thing that they could do with the whole roll that the other play leaves them."""
    board, reply = play.board, other.reply
    elsewhere = tuple(blot for blot in other.board.blots if blot > ATTACK_ZONE)
    tempo = other.risk(elsewhere) - play.risk(tuple(b for b in board.blots if b > ATTACK_ZONE))
    anchoring = reply.makes(mirrored([point]))
    may_anchor = ways(reply.can(anchoring)) >= 9 and not board.other.has_advanced_anchor
    is_alone = other.board.other.count(range(BAR - ATTACK_ZONE, BAR + 1)) == 1
    may_run = ways(reply.can(reply.escapes(BAR - max(point, 6)))) >= 9
    if (
        board.theirs[BAR] == 1
        and tempo > max(REAL_THREAT, 2 * reply.worth(anchoring))
        and not (is_alone or (may_anchor and point > 3))
    ):
        return Kind.TEMPO, Message(
            "It is a [tempo](tempo) hit: they must spend half their roll entering, instead of "
            "attacking your blots."
        )
    if may_anchor and (point >= 3 or not board.other.anchors):
        why = Message(
            "It takes away half their roll, and fights for a point where they could otherwise "
            "[anchor](anchor)."
        )
        if board.theirs[BAR] > 1:
            why = Message(
                "That makes {n} on the [bar](bar), and keeps them from an [anchor](anchor) there.",
                n=board.theirs[BAR],
            )
    elif may_run and is_alone and board.count((1, 2, 3)) <= 5 + (len(board.home_points) >= 4) * 2:
        why = Message("Attack their last back checker before it runs to safety.")
    elif may_run and len(board.prime) >= PRIME and point == board.prime[0] - 1:
        why = Message("Knock them off the edge of your [prime](prime) before they jump it.")
    elif board.theirs[BAR] > 1:
        why = Message(
            "With {n} on the [bar](bar) they lose ground, and need their whole roll to "
            "[enter](enter).",
            n=board.theirs[BAR],
        )
    elif len(board.home_points) >= 4:
        why = cannot_enter(board)
    elif point in (4, 5, 7) and point in board.blots:
        why = Message("It takes away half their roll, and starts a point that you want.")
    else:
        return Kind.TEMPO, Message(
            "It is a [tempo](tempo) hit: they must spend half their roll entering, instead of "
            "improving their position."
        )
    return Kind.HIT, why


def cannot_enter(board: Board) -> Message:
    if len(board.home_points) == len(HOME):
        return Message("Your board is [closed](closed-board): they cannot enter, or move at all.")
    return Message(
        "Against {points} home points, {n} of their 36 rolls fail to [enter](enter).",
        points=len(board.home_points),
        n=board.misses_from_bar,
    )


def _better_hit(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Both plays hit as often, but not the same checkers."""
    mine = max(point for point in play.hits if point not in other.hits)
    theirs = max(point for point in other.hits if point not in play.hits)
    if mine <= ATTACK_ZONE and mine in play.made:
        why = _why_point_on_blot(play.board)
    elif mine > ATTACK_ZONE and mine > theirs + 2:
        why = Message("This hit costs them {n} [pips](pip), the other only {m}.", n=mine, m=theirs)
    elif theirs < mine <= 7 and mine > 2:
        why = Message("Fight first for the higher point: both sides want it more.")
    elif mine <= ATTACK_ZONE < theirs:
        why = _why_attack(play, other, mine)[1]
    else:
        why = None
    yield Finding(
        Kind.HIT,
        Topic.HITTING,
        LEAST_HIT if why else 0.01,
        Message("[hits](hit) on {point}", point=point_name(mine)),
        Message("hits on {point} instead", point=point_name(theirs)),
        why,
        (mine, theirs),
    )


def _worth_of_hits(play: Outlook, points: tuple[int, ...]) -> float:
    """Against the same board with the hit checkers put back beside where they stood."""
    board = play.board
    for point in points:
        free = [p for p in range(1, BAR) if not board.mine[p] and board.theirs_on(p) != 1]
        if free:
            nearest = min(free, key=lambda p: abs(p - point))
            board = board.other.moved(BAR, BAR - nearest).other
    return play.worth_over(board)


def aim(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """More rolls that would hit a blot of theirs which cannot easily be tidied up."""
    if play.hits != other.hits:
        return
    blots = tuple(p for p in mirrored(play.board.other.blots) if 6 < p < 19)
    if not blots:
        return
    mine, theirs = (each.follow_up.can(each.follow_up.hits(blots)) for each in (play, other))
    if ways(mine) < ways(theirs) + 4:
        return
    gain = play.follow_up.worth(play.follow_up.hits(blots))
    gain -= other.follow_up.worth(other.follow_up.hits(blots))
    # They move first, and get the blot out of the way unless they are kept on the bar.
    stays = play.board.misses_from_bar / 36 + 0.3 if play.board.theirs[BAR] else 0.2
    yield Finding(
        Kind.AIM,
        Topic.NEXT_ROLL,
        gain * min(stays, 1),
        Message(
            "aims {rolls} at what they have loose in the [outfield](outfield)",
            rolls=throws(ways(mine)),
        ),
        Message("aims only {n}", n=ways(theirs)) if theirs else Message("aims none"),
        Message("Unless they tidy up at once, you may hit next turn."),
        blots,
        mine,
        own_rolls=True,
    )
