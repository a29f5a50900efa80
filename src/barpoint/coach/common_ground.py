"""The main idea of the best play, when the play that it is contrasted with has it too."""

from collections.abc import Sequence

from barpoint import Play
from barpoint.coach.board import BACK, BAR, BEHIND, HOME, Board
from barpoint.coach.findings import Finding, Topic, anchors, hitting, points, running
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import Plan
from barpoint.coach.reasons import Kind, Reason, spans_of
from barpoint.coach.words import point_name
from barpoint.evaluation import Evaluator, RankedPlay
from barpoint.i18n import Message

# An idea is the main one if the best play without it loses this much.
ESSENTIAL = {Topic.HITTING: 0.02, Topic.POINTS: 0.05, Topic.BACK_CHECKERS: 0.1}

# A hit or a point made, and where; or a back checker run.
Deed = tuple[Topic, int]
_RUN = Topic.BACK_CHECKERS, 0


def common_ground(
    engine: Evaluator,
    play: Outlook,
    ranked: Sequence[RankedPlay],
    rival: RankedPlay,
    said: Sequence[Finding],
    language: str,
) -> Reason | None:
    """`play` is the best of `ranked`. What has been `said` against the rival is not repeated."""
    best = ranked[0]
    foils = {
        deed: next((other for other in ranked if deed not in _deeds(other.play)), best)
        for deed in _deeds(best.play) & _deeds(rival.play)
    }
    for deed in sorted(foils, key=lambda d: (d[0].value, foils[d].evaluation.equity, -d[1])):
        if best.evaluation.equity - foils[deed].evaluation.equity < ESSENTIAL[deed[0]]:
            continue
        if found := _why(deed, play, Outlook(engine, play.game, foils[deed])):
            kind, why = found
            points = (deed[1],) if deed[1] else ()
            if any(_repeats(points, why, each) for each in said):
                return None
            return Reason(kind, spans_of([_sentence(deed, play), why], language), points)
    return None


def _deeds(play: Play) -> set[Deed]:
    before, after = Board.of(play.position), Board.of(play.result).other
    deeds = {(Topic.HITTING, step.target) for step in play.steps if step.hit}
    deeds |= {(Topic.POINTS, point) for point in after.points - before.points}
    return deeds | {_RUN} if after.count(BEHIND) < before.count(BEHIND) else deeds


def _why(deed: Deed, play: Outlook, foil: Outlook) -> tuple[Kind, Message] | None:
    topic, point = deed
    if topic is Topic.HITTING:
        return hitting.why_hit(play, foil, point)
    if deed == _RUN:
        found = (
            [] if play.plan is Plan.CONTAINMENT or play.hits else [*running.escaping(play, foil)]
        )
    else:
        found = [*points.points(play, foil), *anchors.anchors(play, foil)]
        found = [each for each in found if each.points[0] == point and _is_an_idea(play, point)]
    return next(((each.kind, each.why) for each in found if each.why), None)


def _repeats(points: tuple[int, ...], why: Message, said: Finding) -> bool:
    is_same_deed = points and points[0] in said.points[:2] and not said.rolls
    return bool(is_same_deed or (said.why and said.why.template == why.template))


def _is_an_idea(play: Outlook, point: int) -> bool:
    """A deep or distant point, or one made on the way home, is a means and not the idea."""
    if point in BACK or (point in HOME and play.board.theirs[BAR]):
        return True
    return 3 <= point <= 8 and play.plan not in (Plan.BRINGING_HOME, Plan.BEARING_OFF)


def _sentence(deed: Deed, play: Outlook) -> Message:
    topic, point = deed
    if deed == _RUN:
        return Message("The main thing is to run from the back.")
    name = point_name(point)
    if point in play.hits and point in play.made:
        return Message("The main thing is to [hit](hit) on {point} and make the point.", point=name)
    if topic is Topic.HITTING:
        return Message("The main thing is to [hit](hit) on {point}.", point=name)
    if point in BACK:
        return Message("The main thing is to make an [anchor](anchor) on {point}.", point=name)
    return Message("The main thing is to [make](point) {point}.", point=name)
