"""Breaking contact, or staying behind for a shot."""

from collections.abc import Iterator

from barpoint.coach.board import (
    BACK,
    BAR,
    BEHIND,
    HOME,
    OFF,
    Board,
)
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.findings.running import ahead_in_race
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan
from barpoint.coach.reasons import Kind
from barpoint.coach.words import point_name
from barpoint.i18n import Message


def contact(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Break contact when ahead in the race, and keep it when behind."""
    board = play.board
    if not board.contact and other.board.contact:
        why = Message("Staying in [contact](contact) would risk more than it could gain.")
        if play.chances.win > 0.5:
            why = _why_race(board)
        if play.chances.win > 0.75 and board.lead > 30:
            why = Message("You are winning, and being hit is the main way to lose.")
        if play.chances.win < 0.1 and play.chances.lose_gammon < other.chances.lose_gammon:
            why = Message("Start for home now, to save the [gammon](gammon).")
        yield Finding(
            Kind.RUN,
            Topic.BACK_CHECKERS,
            0.3,
            Message("gets past their last checker, so nothing can be hit any more"),
            Message("keeps [contact](contact)"),
            why,
            play.arrivals,
        )
    point, rear = board.rearmost, other.board.rearmost
    is_split = rear in BACK and rear in other.board.blots and board.other.rearmost > 8
    if point <= rear or point == BAR or is_split or not board.contact:
        return
    if len(play.hits) < len(other.hits) or other.made.intersection(BACK) or point < 13:
        return
    if (
        board.lead < -4
        and play.chances.win < 0.47
        and (play.plan in WAITING or not board.other.back_checkers)
    ):
        weight = 0.1 if other.board.contact else 0.3
        why = Message(
            "Even after this roll you trail by {n} [pips](pip), so keep your chance of a "
            "[shot](shot).",
            n=-board.lead,
        )
    elif not other.board.contact and other.chances.win < min(0.25, play.chances.win):
        weight = 0.3
        why = Message(
            "You are unlikely to win a [race](race), so keep your chance of a [shot](shot)."
        )
    elif board.lead < -4 and point in BACK and other.board.count(BEHIND) < board.count(BEHIND):
        weight = 0.04
        why = Message("You are behind in the [race](race), so there is no hurry to run.")
    elif len(board.home_points) >= 5 and any(25 - p < point for p in board.other.blots):
        weight = 0.05
        why = Message("With your board so strong, you want the chance to hit another checker.")
    else:
        return
    yield Finding(
        Kind.CONTACT,
        Topic.BACK_CHECKERS,
        weight,
        Message("keeps [contact](contact) from {point}", point=point_name(point)),
        Message("moves on") if other.board.contact else Message("breaks [contact](contact)"),
        why,
        (point,),
    )


def _why_race(board: Board) -> Message:
    if board.lead > 1:
        return ahead_in_race(board)
    return Message(
        "You are the favourite in the [race](race): their checkers will waste more pips."
    )


def waiting(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Both plays keep contact, but one has more checkers back for a shot."""
    mine, theirs = (each.board.count(BEHIND) for each in (play, other))
    won = 2 * (play.chances.win - other.chances.win)
    if play.plan in WAITING and mine > theirs > 0 and play.hits == other.hits and mine <= 3:
        yield Finding(
            Kind.CONTACT,
            Topic.BACK_CHECKERS,
            won,
            Message("keeps {n} checkers back", n=mine),
            Message("runs one instead"),
            Message("Your wins come from hitting a [shot](shot), so do not leave too soon."),
            play.board.back_points,
        )


def guarding(play: Outlook, other: Outlook) -> Iterator[Finding]:
    """Against a lone checker that may run, more of my checkers stand where they could hit it."""
    board = play.board
    if play.plan is not Plan.CONTAINMENT or len(board.prime) >= 6 or board.mine[OFF]:
        return
    mine, theirs = ([p for p in range(9, BAR) if each.board.mine[p]] for each in (play, other))
    if len(mine) > len(theirs) and len(board.home_points) < len(HOME) and play.chances.win > 0.3:
        yield Finding(
            Kind.CONTAIN,
            Topic.DEVELOPMENT,
            0.04,
            Message("keeps more of the [outfield](outfield) covered"),
            Message("covers less"),
            Message("If they run, you want as many rolls as you can to hit them again."),
            tuple(mine),
        )
