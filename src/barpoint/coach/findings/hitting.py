"""Hitting, and aiming to hit."""

from collections.abc import Iterator

from barpoint.coach.board import BAR, HOME, Board, mirrored
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways, with_only
from barpoint.i18n import Message

# A hit further out than this wins ground in the race; one nearer home is an attack.
ATTACK_ZONE = 8
# A hit is never an accident: it is named even where a quick look sees little in it.
LEAST_HIT = 0.08


def hits(play: Outlook, other: Outlook) -> Iterator[Finding]:
    extra = tuple(point for point in play.hits if point not in other.hits)
    if not extra:
        return
    if len(play.hits) == len(other.hits):
        yield from _better_hit(play, other)
    if len(play.hits) <= len(other.hits):
        return
    weight = _worth_of_hits(play, extra[-(len(play.hits) - len(other.hits)) :])
    contrast = (
        Message("hits only {n}", n=len(other.hits)) if other.hits else Message("does not hit")
    )
    # Shots that the hit takes away from them are the hit's doing.
    weight = (
        max(weight, 0) + max(other.risk(other.board.blots) - play.risk(play.board.blots), 0) * 1.2
    )
    point = extra[-1]
    kind, why = Kind.HIT, _why_hit(play, other, point)
    if len(play.hits) > 1:
        kind = Kind.HIT_TWICE
        claim = Message("[hits](hit) {n} checkers", n=len(play.hits))
        why = Message("They must [enter](enter) them before they can move anything else.")
    elif point <= ATTACK_ZONE and point in play.made:
        kind, weight = Kind.POINT_ON_BLOT, weight + LEAST_HIT * 1.5
        claim = Message("[hits](hit) on {point} and makes the point", point=point_name(point))
        why = Message("The hit sends them to the [bar](bar), with no blot there to hit back.")
    elif point <= ATTACK_ZONE and (threat := _threat_stopped(play, other, point)):
        kind, why = threat
        claim = Message("[hits](hit) their [blot](blot) on {point}", point=point_name(point))
    else:
        claim = Message("[hits](hit) their [blot](blot) on {point}", point=point_name(point))
    yield Finding(
        kind,
        Topic.HITTING,
        max(weight, LEAST_HIT),
        claim,
        contrast,
        why,
        play.hits,
        measured=weight > LEAST_HIT,
    )


def _why_hit(play: Outlook, other: Outlook, point: int) -> Message:
    board = play.board
    if point > ATTACK_ZONE:
        return Message("That checker must start again, which costs them {n} [pips](pip).", n=point)
    if board.theirs[BAR] > 1:
        return Message("That makes {n} of their checkers on the [bar](bar).", n=board.theirs[BAR])
    if len(board.home_points) >= 3:
        return cannot_enter(board)
    return Message("They must use half their roll to [enter](enter) from the [bar](bar).")


def cannot_enter(board: Board) -> Message:
    if len(board.home_points) == len(HOME):
        return Message("Your board is [closed](closed-board): they cannot enter, or move at all.")
    return Message(
        "You hold {points} home points, so {n} of their 36 rolls fail to [enter](enter).",
        points=len(board.home_points),
        n=board.misses_from_bar,
    )


def _threat_stopped(play: Outlook, other: Outlook, point: int) -> tuple[Kind, Message] | None:
    """The worst thing that they could do with the whole roll that the other play leaves them."""
    if play.before.theirs[BAR] or other.hits:
        return None
    reply = other.reply
    elsewhere = tuple(blot for blot in other.board.blots if blot > ATTACK_ZONE)
    attack = reply.hits(mirrored(elsewhere))
    anchor = reply.makes(mirrored([point]))
    escape = reply.escapes()
    threats = [
        (
            reply.worth(attack) - play.risk(tuple(b for b in play.board.blots if b > ATTACK_ZONE)),
            Kind.TEMPO,
            Message(
                "They were threatening to hit you, and must now spend half their roll on "
                "entering: a [tempo](tempo) hit."
            ),
        ),
        (
            reply.worth(anchor) * 2 if point < ATTACK_ZONE else 0.0,
            Kind.HIT,
            Message(
                "Left alone, they could make an [anchor](anchor) there with {rolls}.",
                rolls=throws(ways(reply.can(anchor))),
            ),
        ),
        (
            reply.worth(escape)
            if other.board.other.back_checkers == 1 or len(other.board.prime) >= 4
            else 0.0,
            Kind.HIT,
            Message(
                "Left alone, they could run out of your [home board](home-board) with {rolls}.",
                rolls=throws(ways(reply.can(escape))),
            ),
        ),
    ]
    worth, kind, why = max(threats, key=lambda threat: threat[0])
    return (kind, why) if worth > 0.02 else None


def _better_hit(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Both plays hit as often, but not the same checkers."""
    mine = max(point for point in play.hits if point not in other.hits)
    theirs = max(point for point in other.hits if point not in play.hits)
    if mine > ATTACK_ZONE and mine > theirs + 2:
        why = Message("This hit costs them {n} [pips](pip), the other only {m}.", n=mine, m=theirs)
    elif theirs < mine <= ATTACK_ZONE:
        why = Message("Fight first for the higher point: both sides want it more.")
    else:
        return
    yield Finding(
        Kind.HIT,
        Topic.HITTING,
        max(_worth_of_hits(play, (mine,)) - _worth_of_hits(other, (theirs,)), 0.03),
        Message("[hits](hit) their [blot](blot) on {point}", point=point_name(mine)),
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
    yield Finding(
        Kind.AIM,
        Topic.NEXT_ROLL,
        # They move first, and mostly get the blot out of the way.
        gain * (0.7 if play.board.theirs[BAR] else 0.35),
        Message(
            "lets you hit a [blot](blot) in the [outfield](outfield) next turn with {rolls}",
            rolls=throws(ways(mine)),
        ),
        with_only(ways(theirs)),
        Message("They must tidy up at once or risk being hit."),
        blots,
        mine,
    )
