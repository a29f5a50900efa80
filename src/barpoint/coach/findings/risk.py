"""Shots, blots and duplication, now and on the next turn."""

from collections.abc import Iterator

from barpoint.coach.board import BACK, BAR, HOME, THEIR_HOME, Board
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message, Plural

# Shot counts closer than this ratio are no reason to prefer a play.
ALIKE = 0.88


def exposed(play: Outlook) -> tuple[int, ...]:
    """The blots that some roll can hit."""
    return tuple(blot for blot in play.board.blots if play.shots((blot,)))


def _outside_their_home(blots: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(blot for blot in blots if blot not in THEIR_HOME)


def shots(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """A blot in their home board loses little when hit, so it is counted apart."""
    all_mine, all_theirs = exposed(play), exposed(other)
    mine, theirs = _outside_their_home(all_mine), _outside_their_home(all_theirs)
    count, rival_count = ways(play.shots(mine)), ways(other.shots(theirs))
    weight = other.risk(theirs) - play.risk(mine)
    if count >= ALIKE * rival_count or count == rival_count - 1 > 1:
        if weight > 0:
            yield from _cheaper_shots(play, other, mine, theirs, weight)
        return
    # When the counts are alike, it is not their difference that makes one play safer.
    weight = min(weight, 2.5 * (1 - count / rival_count) * other.risk(theirs))
    claim = Message("leaves no [shot](shot)")
    if count:
        claim = Plural("leaves {n} [shot](shot) in 36", "leaves {n} [shots](shot) in 36", n=count)
    if (count, rival_count) != (ways(play.shots(all_mine)), ways(other.shots(all_theirs))):
        claim = Message("{claim}, not counting your back checkers", claim=claim)
    kind, why = _why_safe(play, other, theirs)
    contrast = Message("leaves {n}", n=rival_count)
    if len(other.hits) > len(play.hits):
        kind = Kind.NO_HIT
        contrast = Message("{contrast} for the sake of a hit", contrast=contrast)
    yield Finding(kind, Topic.RISK, weight, claim, contrast, why, theirs, other.shots(theirs))


def _why_safe(play: Outlook, other: Outlook, blots: tuple[int, ...]) -> tuple[Kind, Message]:
    mine, theirs = len(other.board.home_points), len(other.board.other.home_points)
    if play.board.rearmost in HOME and play.chances.win > 0.5:
        return Kind.SAFE_BEAR_OFF, Message("Being hit is now the main way to lose.")
    if play.board.rearmost < BACK.start and play.chances.win > 0.8:
        return Kind.SAFE, Message("You are well ahead, and being hit is the main way to lose.")
    if theirs >= 3 and (theirs > mine or theirs >= 4):
        return Kind.SAFE, Message(
            "They hold {n} home points, so a hit could keep you on the [bar](bar).", n=theirs
        )
    if play.board.lead >= 15:
        return Kind.SAFE, Message(
            "You lead the [race](race) by {n} [pips](pip), so you have more to lose from a hit.",
            n=play.board.lead,
        )
    worst = max(blots, key=lambda blot: other.risk((blot,)))
    return Kind.SHOTS, Message(
        "A hit on {point} would cost you {n} [pips](pip).", point=point_name(worst), n=BAR - worst
    )


def why_bold(board: Board) -> Message | None:
    """What makes a risk affordable on this board, if anything does."""
    mine, theirs = len(board.home_points), len(board.other.home_points)
    if theirs >= 4:
        return None
    if board.other.home_blots and theirs <= mine + 1:
        return Message("You can be bold: they have a blot at home that you might hit back.")
    if mine > theirs:
        return Message("You can be bold: you hold {n} home points to their {m}.", n=mine, m=theirs)
    if any(point in THEIR_HOME and point <= 22 for point in board.anchors):
        return Message("You can be bold: your [anchor](anchor) gives you a safe place to enter.")
    if board.lead <= -20:
        return Message("You can be bold: {n} [pips](pip) behind, you lose little.", n=-board.lead)
    return None


def _cheaper_shots(
    play: Outlook, other: Outlook, mine: tuple[int, ...], theirs: tuple[int, ...], weight: float
) -> Iterator[Finding]:
    """As many shots or more, which the engine fears less."""
    if len(mine) == len(theirs) == 1 and mine[0] > theirs[0] + 3:
        yield Finding(
            Kind.BLOTS,
            Topic.RISK,
            weight,
            Message("leaves its [blot](blot) on {point}", point=point_name(mine[0])),
            Message("leaves one on {point}", point=point_name(theirs[0])),
            Message(
                "A hit would cost you {n} [pips](pip) instead of {m}.",
                n=BAR - mine[0],
                m=BAR - theirs[0],
            ),
            (*mine, *theirs),
            needs_why=True,
        )


def blots(play: Outlook, other: Outlook) -> Iterator[Finding]:
    mine, theirs = play.board.blots, other.board.blots
    at_risk = exposed(other)
    if len(mine) < len(theirs) and len(theirs) > 1 and len(exposed(play)) < len(at_risk):
        gammons = other.chances.lose_gammon - play.chances.lose_gammon
        yield Finding(
            Kind.BLOTS,
            Topic.RISK,
            max(min(gammons, other.risk(at_risk) - play.risk(exposed(play)), 0.08), 0.01),
            Plural("leaves {n} [blot](blot)", "leaves {n} [blots](blot)", n=len(mine))
            if mine
            else Message("leaves no [blot](blot)"),
            Message("leaves {n}", n=len(theirs)),
            Message("With several blots about, one hit often leads to another."),
            theirs,
        )
    mine, theirs = play.board.home_blots, other.board.home_blots
    is_as_strong = len(play.board.home_points) <= len(other.board.home_points)
    if (
        len(mine) < len(theirs)
        and is_as_strong
        and not set(theirs) & set(at_risk)
        and _hit_is_near(play)
    ):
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
            measured=False,
        )


def _hit_is_near(play: Outlook) -> bool:
    return bool(play.board.count(BACK) or play.reply.must(play.reply.exposes()))


def duplication(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The play lets them hit with a number that they need anyway, the other with a free one."""
    if play.hits != other.hits:
        return
    mine, theirs = (_outside_their_home(exposed(each)) for each in (play, other))
    dice, rival_dice = _direct_numbers(play.board, mine), _direct_numbers(other.board, theirs)
    needs = {die: _other_use(play.board, die, mine) for die in dice - rival_dice}
    free = [die for die in rival_dice - dice if not _other_use(other.board, die, theirs)]
    if not (needs and all(needs.values()) and free):
        return
    die = max(needs)
    weight = other.risk(theirs) - play.risk(mine)
    yield Finding(
        Kind.DUPLICATION,
        Topic.DUPLICATION,
        weight * (1.1 if ways(play.shots(mine)) + 3 >= ways(other.shots(theirs)) else 0.6),
        Message("[duplicates](duplication) their {die}s", die=die),
        Message("lets them hit with {die}s", die=max(free)),
        needs[die],
        mine,
        play.shots(mine),
        needs_why=True,
    )


def _direct_numbers(board: Board, blots: tuple[int, ...]) -> set[int]:
    """The distances, up to six, from a checker of theirs to one of these blots."""
    return {
        die for blot in blots for die in HOME if die <= blot and board.theirs_on(blot - die) > 0
    }


def _other_use(board: Board, die: int, blots: tuple[int, ...]) -> Message | None:
    them = board.other
    if len([blot for blot in blots if die in _direct_numbers(board, (blot,))]) > 1:
        return Message("The same number hits both your blots, so they have fewer good rolls.")
    if them.mine[BAR]:
        entries = [point for point in HOME if point not in board.points]
        if them.mine[BAR] == 1 and die in entries and die not in blots and len(entries) <= 3:
            return Message("They need a {die} to enter as well as to hit.", die=die)
        return None
    for blot in them.blots:
        if 3 <= blot <= 7 and them.mine[blot + die] not in (0, 2):
            return Message("They need a {die} to cover their own blot as well as to hit.", die=die)
        if blot in BACK and blot + die < BAR and them.mine[blot + die] and not them.anchors:
            return Message("They need a {die} to make an anchor as well as to hit.", die=die)
    return None


def next_roll(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Fewer of my own next rolls would leave a blot."""
    board = play.board
    if not board.contact or board.mine[BAR] or play.hits != other.hits:
        return
    if any(blot in BACK for each in (play, other) for blot in each.board.blots):
        return
    if board.rearmost >= BACK.start and (
        exposed(play) or exposed(other) or not board.other.anchors
    ):
        return
    mine, theirs = (each.follow_up.must(each.follow_up.exposes()) for each in (play, other))
    if ways(mine) + 2 > ways(theirs) or ways(theirs) > 24:
        return
    bearing_off = board.rearmost in HOME
    yield Finding(
        Kind.SAFE_BEAR_OFF if bearing_off else Kind.TIMING,
        Topic.NEXT_ROLL,
        other.follow_up.cost(theirs) - play.follow_up.cost(mine),
        Message(
            "leaves {rolls} that would force a [blot](blot) next turn", rolls=throws(ways(mine))
        )
        if mine
        else Message("leaves no roll that would force a [blot](blot) next turn"),
        Message("leaves {n}", n=ways(theirs)),
        Message("It pays to look one roll ahead while you can still be hit."),
        (other.board.rearmost,) if not board.back_checkers else (),
        theirs,
    )


def clearing(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Coming home against contact, the rearmost point is the one to empty."""
    point = play.before.rearmost
    board = play.board
    if point >= BACK.start or not board.contact or not other.board.mine[point]:
        return
    if play.before.mine[point] < 2 or play.chances.win < 0.5:
        return
    if not board.mine[point]:
        claim = Message("clears {point}, the furthest back", point=point_name(point))
        contrast = Message("leaves {n} there", n=other.board.mine[point])
        why = Message("The last point is the hardest to clear safely, so do it when you can.")
        weight = 0.08
    elif board.mine[point] == 2 < other.board.mine[point]:
        claim = Message("leaves just two checkers on {point}", point=point_name(point))
        contrast = Message("leaves {n} there", n=other.board.mine[point])
        why = Message("Your rearmost point must be cleared next, and two leave most easily.")
        weight = 0.03
    else:
        return
    yield Finding(
        Kind.CLEAR_REAR, Topic.POINTS, weight, claim, contrast, why, (point,), measured=False
    )
