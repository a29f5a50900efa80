"""Hitting, and aiming to hit."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, BEHIND, HOME, OFF, PRIME, Board, mirrored
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan, plan_of
from barpoint.coach.reasons import Kind
from barpoint.coach.stakes import gammons_count
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message

# A hit further out than this wins ground in the race; one nearer home is an attack.
ATTACK_ZONE = 7
# A hit is never an accident: it is named even where a quick look sees little in it.
LEAST_HIT = 0.15
# Their 5-, 4- and bar points, where a blot is the start of a point.
THEIR_BEST = (18, 20, 21)
REAL_THREAT = 0.05
KINDS = (Kind.HIT, Kind.HIT_TWICE, Kind.POINT_ON_BLOT, Kind.TEMPO)


def hits(play: Outlook, other: Outlook) -> Iterator[Finding]:
    extra = tuple(point for point in play.hits if point not in other.hits)
    if not extra or len(play.hits) < len(other.hits):
        return
    if len(play.hits) == len(other.hits):
        yield from _better_hit(play, other)
        return
    point = extra[-1]
    # Shots that the hit takes away from them are the hit's doing.
    weight = _worth_of_hits(play, extra) + max(other.risk(other.loose) - play.risk(play.loose), 0)
    weight = max(weight + LEAST_HIT * (point <= ATTACK_ZONE and point in play.made), LEAST_HIT)
    is_safer = ways(play.shots(play.loose)) < ways(other.shots(other.loose))
    if play.plan is Plan.BEARING_OFF and play.loose and is_safer:
        weight = min(weight, 0.02)  # The hit is by the way: the fewer shots are the point.
    contrast = (
        Message("hits only {n}", n=len(other.hits)) if other.hits else Message("does not hit")
    )
    (_, claim), (kind, why) = named(play, point), why_hit(play, other, point)
    yield Finding(kind, Topic.HITTING, weight, claim, contrast, why, play.hits)


def named(play: Outlook, point: int) -> tuple[Kind, Message]:
    if len(play.hits) > 1:
        return Kind.HIT_TWICE, Message("[hits](hit) {n} checkers", n=len(play.hits))
    if point in play.made:
        claim = Message("[hits](hit) on {point} and makes the point", point=point_name(point))
        return Kind.POINT_ON_BLOT, claim
    return Kind.HIT, Message("[hits](hit) on {point}", point=point_name(point))


def _is_for_gammons(play: Outlook, other: Outlook) -> bool:
    won = play.chances.win_gammon - other.chances.win_gammon
    counts = gammons_count(play.game, play.game.turn) and play.before.other.back_checkers
    return bool(counts) and won > 0.04 and play.chances.win < other.chances.win + 0.005


def _whole_roll(board: Board) -> Message:
    return Message(
        "With {n} on the [bar](bar) they lose ground, and need their whole roll to [enter](enter).",
        n=board.theirs[BAR],
    )


def _no_anchor(board: Board) -> Message:
    return Message(
        "That makes {n} on the [bar](bar), and keeps them from an [anchor](anchor) there.",
        n=board.theirs[BAR],
    )


def _why_hit_twice(play: Outlook) -> Message:
    is_late = play.plan is Plan.CONTAINMENT or play.board.theirs[OFF]
    if is_late and play.hits[-1] > ATTACK_ZONE:
        return Message("A second checker sent back is much harder for them to get home.")
    if play.plan is Plan.BLITZ and play.chances.win_gammon > 0.25:
        return Message(
            "With {n} on the [bar](bar) they can do nothing else, and you may close them out.",
            n=play.board.theirs[BAR],
        )
    return _whole_roll(play.board)


def _why_point_on_blot(play: Outlook) -> Message:
    board = play.board
    if board.theirs[BAR] > 1 and len(board.home_points) < len(HOME):
        return _no_anchor(board)
    if len(board.home_points) >= 4:
        return cannot_enter(board)
    if set(play.before.home_points) - board.points:
        return Message("Switching points takes away half their roll, and leaves no blot there.")
    return Message("You gain a point for good, and they lose half their roll on the [bar](bar).")


def why_hit(play: Outlook, other: Outlook, point: int) -> tuple[Kind, Message]:
    if point > ATTACK_ZONE and _is_for_gammons(play, other):
        return Kind.WIN_GAMMON, Message("This hit wins you many more [gammons](gammon).")
    if len(play.hits) > 1:
        return Kind.HIT_TWICE, _why_hit_twice(play)
    if play.before.other.count(range(HOME.stop, BAR + 1)) == 1 and play.before.lead < -4:
        return Kind.HIT, Message(
            "You were losing the [race](race), so hitting their last checker is your best chance."
        )
    if point > ATTACK_ZONE:
        return Kind.HIT, _why_send_back(play, point)
    if point in play.made:
        return Kind.POINT_ON_BLOT, _why_point_on_blot(play)
    return _why_attack(play, other, point)


def _why_send_back(play: Outlook, point: int) -> Message:
    board, before, them = play.board, play.before, play.board.other
    home = len(board.home_points)
    is_strong = len(them.home_points) >= PRIME and not them.has_crashed
    if board.theirs[BAR] > 1:
        return _whole_roll(board)
    if point <= BACK.start and board.back_checkers < before.back_checkers and is_strong:
        return Message(
            "That costs them {n} [pips](pip), and gets a checker out of their strong board.",
            n=point,
        )
    if plan_of(before) in WAITING and home >= 3 and play.chances.win > 0.35:
        return Message(
            "This is the [shot](shot) that you waited for, and {n} home points are ready to hold "
            "the checker.",
            n=home,
        )
    if before.other.rearmost <= 8 or (play.plan is Plan.CONTAINMENT and board.lead < 0):
        return Message("They are nearly home, so this hit is your chance to turn the game.")
    if point == before.their_rearmost and not them.count(range(BAR - point, BAR)):
        return Message("That was their last checker back, and now it must come round again.")
    if point in THEIR_BEST and before.other.count(BEHIND):
        return Message(
            "That costs them {n} [pips](pip), and takes away a good point that they had started.",
            n=point,
        )
    if home >= 3:
        return Message(
            "That costs them {n} [pips](pip), and they must [enter](enter) against {points} home "
            "points.",
            n=point,
            points=home,
        )
    return Message("That costs them {n} [pips](pip) and half their next roll.", n=point)


def _why_attack(play: Outlook, other: Outlook, point: int) -> tuple[Kind, Message]:
    """The worst thing that they could do with the whole roll that the other play leaves them."""
    board, reply = play.board, other.reply
    kept = tuple(blot for blot in board.blots if blot > ATTACK_ZONE)
    elsewhere = tuple(blot for blot in other.board.blots if blot > ATTACK_ZONE)
    tempo = other.risk(elsewhere) - play.risk(kept) if kept else 0.0
    anchoring = reply.makes(mirrored([point]))
    may_anchor = ways(reply.can(anchoring)) >= 9 and not board.other.has_advanced_anchor
    is_alone = other.board.other.count(range(BAR - ATTACK_ZONE, BAR + 1)) == 1
    may_run = ways(reply.can(reply.escapes(BAR - max(point, 6)))) >= 9
    is_threatened = board.theirs[BAR] == 1 and tempo > max(REAL_THREAT, 2 * reply.worth(anchoring))
    has_passed = not board.mine[point] and not play.shots(board.home_blots)
    if has_passed and len(board.other.home_points) >= 3:
        why = Message(
            "It takes away half their roll and moves on, so that they cannot hit back at home."
        )
    elif len(board.prime) >= 6 and point < board.prime[0]:
        why = Message("They cannot jump your [prime](prime), so fight for the points behind it.")
    elif (mine := len(board.home_points)) >= (theirs := len(board.other.home_points)) + 3:
        why = Message(
            "With {n} home points to their {m}, attack: they have far more to fear from hits.",
            n=mine,
            m=theirs,
        )
    elif is_threatened and not (is_alone or (may_anchor and point > 3)):
        return Kind.TEMPO, Message(
            "It is a [tempo](tempo) hit: they must spend half their roll entering, instead of "
            "attacking your blots."
        )
    elif may_anchor and (point >= 3 or not board.other.anchors):
        why = Message(
            "It takes away half their roll, and fights for a point where they could otherwise "
            "[anchor](anchor)."
        )
        why = _no_anchor(board) if board.theirs[BAR] > 1 else why
    elif may_run and is_alone and not board.has_crashed:
        why = Message("Attack their last back checker before it runs to safety.")
    elif may_run and len(board.prime) >= PRIME and point == board.prime[0] - 1:
        why = Message("Knock them off the edge of your [prime](prime) before they jump it.")
    elif board.theirs[BAR] > 1:
        why = _whole_roll(board)
    elif len(board.home_points) >= 4:
        why = cannot_enter(board)
    elif point in (4, 5, 7) and point in board.blots and board.rearmost > 8:
        why = Message("It takes away half their roll, and starts a point that you want.")
    elif other.loose and board.rearmost < BACK.start:
        why = Message(
            "A shot is hard to avoid, so leave it with a hit that takes away half their roll."
        )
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
        why = _why_point_on_blot(play)
    elif mine > ATTACK_ZONE and mine > theirs + 2:
        why = Message("This hit costs them {n} [pips](pip), the other only {m}.", n=mine, m=theirs)
    elif theirs < mine <= 7 and not play.board.mine[mine]:
        why = Message("Hit the checker that is nearest to getting away.")
    elif theirs < mine <= 7 and mine > 2:
        why = Message("Fight first for the higher point: both sides want it more.")
    elif mine <= ATTACK_ZONE < theirs:
        why = _why_attack(play, other, mine)[1]
    else:
        return
    yield Finding(
        Kind.HIT,
        Topic.HITTING,
        LEAST_HIT,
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
    if play.hits != other.hits or play.board.count(BEHIND) < other.board.count(BEHIND):
        return
    if len(play.board.home_points) < 3:
        return
    blots = tuple(p for p in mirrored(play.board.other.blots) if 6 < p < 19)
    if not blots:
        return
    mine, theirs = (each.follow_up.can(each.follow_up.hits(blots)) for each in (play, other))
    if ways(mine) < ways(theirs) + 6:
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
