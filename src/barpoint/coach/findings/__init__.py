"""The ways in which one play can beat another, each found by a function of the two plays."""

from barpoint.coach.findings import anchors, development, hitting, points, race, risk, running
from barpoint.coach.findings.finding import Finding, Topic
from barpoint.coach.outlook import Outlook

__all__ = ["Finding", "Topic", "advantages"]

_ALWAYS = (race.bearing_off, race.last_checkers, race.evening_out, race.coming_home)
_WITH_CONTACT = (
    hitting.hits,
    hitting.aim,
    points.points,
    points.blocking,
    anchors.anchors,
    anchors.splitting,
    running.escaping,
    running.stepping_up,
    anchors.attack_on_back_checkers,
    running.contact,
    risk.shots,
    risk.blots,
    risk.duplication,
    risk.next_roll,
    risk.clearing,
    development.builders,
    development.attackers,
    development.slots,
    development.stacks,
    development.burying,
    development.spares,
    race.gammons,
)


def advantages(play: Outlook, other: Outlook) -> list[Finding]:
    """Everything that speaks for `play` against `other`."""
    finders = _ALWAYS + (_WITH_CONTACT if play.board.contact or other.board.contact else ())
    return [found for find in finders for found in find(play, other) if found.weight > 0]
