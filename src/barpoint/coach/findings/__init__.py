"""The ways in which one play can beat another, each found by a function of the two plays."""

from barpoint.coach.findings import (
    anchors,
    clearing,
    contact,
    development,
    hitting,
    points,
    race,
    risk,
    running,
    shape,
)
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook

__all__ = ["Finding", "Topic", "advantages"]

_ALWAYS = (
    race.bearing_off,
    race.last_checkers,
    race.wastage,
    race.low_points,
    race.coming_home,
    race.backgammon,
)
_WITH_CONTACT = (
    hitting.hits,
    hitting.aim,
    points.points,
    points.blocking,
    anchors.anchors,
    anchors.splitting,
    anchors.keeping_back,
    running.escaping,
    running.stepping_up,
    contact.contact,
    contact.waiting,
    contact.guarding,
    risk.shots,
    risk.blots,
    risk.duplication,
    risk.recirculating,
    clearing.clearing,
    clearing.nearer_point,
    clearing.paying_now,
    clearing.next_roll,
    development.builders,
    development.attackers,
    development.slots,
    shape.stacks,
    shape.burying,
    shape.spares,
    shape.closing_out,
    shape.tidy_board,
    shape.timing,
)


def advantages(play: Outlook, other: Outlook) -> list[Finding]:
    """Everything that speaks for `play` against `other`."""
    finders = _ALWAYS + (_WITH_CONTACT if play.board.contact or other.board.contact else ())
    return [found for find in finders for found in find(play, other) if found.weight > 0]
