"""Shots, blots and duplication."""

from collections.abc import Iterator

from barpoint.coach.board import ADVANCED, BACK, BAR, HOME, OFF, THEIR_HOME, Board
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import Plan
from barpoint.coach.reasons import Kind
from barpoint.coach.stakes import gammons_count
from barpoint.coach.words import point_name, throws, ways
from barpoint.i18n import Message, Plural

# Shot counts closer than this ratio are no reason to prefer a play.
ALIKE = 0.85


def shots(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """A blot in their home board loses little when hit, so it is counted apart."""
    mine, theirs = play.loose, other.loose
    count, rival_count = ways(play.shots(mine)), ways(other.shots(theirs))
    weight = other.risk(theirs) - play.risk(mine)
    # With nothing else left to fear, a single shot more or less decides.
    is_all = play.board.rearmost < BACK.start and play.chances.win > 0.5 and len(mine) == 1
    if count >= (1 if is_all else ALIKE) * rival_count:
        yield from _cheaper_shots(mine, theirs, weight)
        return
    # When the counts are alike, it is not their difference that makes one play safer.
    weight = min(weight, 2.5 * (1 - count / rival_count) * other.risk(theirs))
    worst = max(theirs, key=lambda blot: other.risk((blot,)))
    rolls = other.shots(theirs)
    if not count and len(theirs) == 1 and (play.exposed or worst in play.before.blots):
        if worst in play.board.blots:
            return
        claim, contrast = _about_one_blot(play, other, worst)
    else:
        claim = Message("leaves no [shot](shot)")
        if count:
            claim = Plural(
                "leaves {n} [shot](shot) in 36", "leaves {n} [shots](shot) in 36", n=count
            )
        if [count, rival_count] != [ways(each.shots(each.exposed)) for each in (play, other)]:
            claim = Message("{claim}, not counting hits in their home board", claim=claim)
        contrast = Message("leaves {n}", n=rival_count)
    kind, why = _why_safe(play, other, worst)
    if len(other.hits) > len(play.hits):
        kind, contrast = Kind.NO_HIT, Message("hits, but {contrast}", contrast=contrast)
    yield Finding(kind, Topic.RISK, weight, claim, contrast, why, theirs, rolls)


def _about_one_blot(play: Outlook, other: Outlook, blot: int) -> tuple[Message, Message]:
    """The other play leaves just this blot, perhaps by moving one that the play puts in safety."""
    name, rolls = point_name(blot), throws(ways(other.shots((blot,))))
    there = Message("leaves a blot there that {rolls} would hit", rolls=rolls)
    if blot in play.before.blots:
        return tidies(blot), there
    for old in play.before.loose_blots:
        if old > blot and not (play.board.mine[old] or other.board.mine[old]):
            moved = Message("leaves one on {point} that {rolls} would hit", point=name, rolls=rolls)
            return tidies(old), moved
    return Message("leaves no [blot](blot) on {point}", point=name), there


def tidies(blot: int) -> Message:
    return Message("tidies up your [blot](blot) on {point}", point=point_name(blot))


def why_safe(play: Outlook, other: Outlook) -> Message | None:
    """Without naming a blot, since the other play may go unnamed."""
    kind, why = _why_safe(play, other, 0)
    return None if kind in (Kind.SHOTS, Kind.PAY_NOW) else why


def _why_safe(play: Outlook, other: Outlook, worst: int) -> tuple[Kind, Message]:
    board, before = play.board, play.before
    mine, theirs = len(other.board.home_points), len(board.other.home_points)
    if board.rearmost < BACK.start and play.chances.win > 0.75:
        kind = Kind.SAFE_BEAR_OFF if board.rearmost in HOME else Kind.SAFE
        return kind, Message("You are winning, and being hit is the main way to lose.")
    saved = other.chances.lose_gammon - play.chances.lose_gammon
    fears_gammon = saved > 0.01 and gammons_count(play.game, play.game.turn.opponent)
    if fears_gammon and (play.chances.win < 0.25 or play.plan is Plan.BACK_GAME):
        return Kind.SAFE, Message("Another checker sent back would lose more [gammons](gammon).")
    if not play.loose and _is_paying_later(play, other):
        return Kind.PAY_NOW, Message(
            "[Pay later](pay-now): you have a safe play now, and may roll better next turn."
        )
    if theirs >= 3 and (theirs > mine or theirs >= 4) and not board.theirs[OFF]:
        return Kind.SAFE, Message(
            "Against their {n} home points, a hit would hurt badly.", n=theirs
        )
    if before.lead >= 10 and play.chances.win > 0.45:
        return Kind.SAFE, Message("You lead the [race](race), so you have more to lose from a hit.")
    if theirs > mine:
        return Kind.SAFE, Message("They have the stronger board, so this is no time to be hit.")
    return Kind.SHOTS, Message(
        "A hit on {point} would cost you {n} [pips](pip) and half a roll.",
        point=point_name(worst),
        n=BAR - worst,
    )


def _is_paying_later(play: Outlook, other: Outlook) -> bool:
    rear = play.before.rearmost
    is_left = other.board.mine[rear] < 2 <= play.board.mine[rear]
    return play.plan is Plan.BRINGING_HOME and is_left


def why_bold(board: Board) -> Message | None:
    """What makes a risk affordable on this board, if anything does."""
    mine, theirs = len(board.home_points), len(board.other.home_points)
    if theirs >= 4:
        return None
    if mine > theirs:
        return Message("You can be bold: you hold {n} home points to their {m}.", n=mine, m=theirs)
    if board.other.home_blots and theirs <= mine + 1:
        return Message("You can be bold: they have a blot at home that you might hit back.")
    if any(THEIR_HOME.start <= point <= ADVANCED for point in board.anchors):
        return Message("You can be bold: your [anchor](anchor) gives you a safe place to enter.")
    if board.lead <= -20 and not board.theirs[OFF] and board.back_checkers <= 3:
        return Message(
            "You can be bold: so far behind in the [race](race), you have little to lose."
        )
    return None


def _cheaper_shots(
    mine: tuple[int, ...], theirs: tuple[int, ...], weight: float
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
        )


def blots(play: Outlook, other: Outlook) -> Iterator[Finding]:
    mine, theirs = play.exposed, other.exposed
    if 0 < len(mine) < len(theirs):
        gammons = other.chances.lose_gammon - play.chances.lose_gammon
        yield Finding(
            Kind.BLOTS,
            Topic.RISK,
            min(gammons, other.risk(theirs) - play.risk(mine), 0.08),
            Plural(
                "leaves {n} [blot](blot) in range", "leaves {n} [blots](blot) in range", n=len(mine)
            ),
            Message("leaves {n}", n=len(theirs)),
            Message("With several blots about, one hit often leads to another."),
            theirs,
        )


def recirculating(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """A back game that is short of time wants to be hit."""
    mine, theirs = (each.shots(each.loose) for each in (play, other))
    if (
        play.plan is Plan.BACK_GAME
        and play.hits == other.hits
        and ways(mine) >= ways(theirs) + 6
        and play.risk(play.loose) < 0.05
    ):
        yield Finding(
            Kind.TIMING,
            Topic.DEVELOPMENT,
            0.03,
            Message("leaves {n} [shots](shot) on purpose", n=ways(mine)),
            Message("leaves {n}", n=ways(theirs)),
            Message(
                "In a back game a hit costs little: it buys [time](timing) and saves your board."
            ),
            play.loose,
            mine,
        )


def duplication(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """The play lets them hit with a number that they need anyway, the other with a free one."""
    if play.hits != other.hits or play.board.theirs[BAR] > 1:
        return
    mine, theirs = play.loose, other.loose
    dice, rival_dice = _direct_numbers(play.board, mine), _direct_numbers(other.board, theirs)
    needs = {die: _other_use(play.board, die, mine) for die in dice - rival_dice}
    free = [die for die in rival_dice - dice if not _other_use(other.board, die, theirs)]
    if not (needs and all(needs.values()) and free):
        return
    die = max(needs)
    weight = other.risk(theirs) - play.risk(mine)
    yield Finding(
        Kind.DUPLICATION,
        Topic.RISK,
        weight * (1.1 if ways(play.shots(mine)) + 3 >= ways(other.shots(theirs)) else 0.6),
        Message("[duplicates](duplication) their {die}s", die=die),
        Message("lets them hit with {die}s", die=max(free)),
        needs[die],
        mine,
        play.shots(mine),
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
