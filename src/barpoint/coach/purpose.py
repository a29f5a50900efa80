"""What the best play is for: those of its deeds that the engine would not do without."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from barpoint.coach.board import ADVANCED, BACK, BAR, BEHIND, HOME, Board
from barpoint.coach.findings import Finding, Topic, anchors, development, hitting, points, running
from barpoint.coach.findings.clearing import COMING_HOME
from barpoint.coach.findings.finding import DEEDS
from barpoint.coach.findings.risk import tidies, why_safe
from barpoint.coach.outlook import Outlook
from barpoint.coach.plans import WAITING, Plan
from barpoint.coach.reasons import CLOSE, Kind
from barpoint.coach.words import point_name
from barpoint.evaluation import Evaluator, RankedPlay
from barpoint.i18n import Message

# Safety is the purpose of a play only if few others have it.
FEW_SAFE_PLAYS = 3
_SAME_STORY = {
    Kind.BUILDERS: (Kind.BUILDERS,),
    Kind.ESCAPE: (Kind.LEAVE_ANCHOR, Kind.PAY_NOW),
}


@dataclass(frozen=True)
class Deed:
    """Something that a play does on a point, or on none.

    `is_done` tells whether another play's board has it too. `why` takes the best play without it.
    """

    kind: Kind
    point: int | None
    claim: Message
    is_done: Callable[[Board], bool]
    why: Callable[[Outlook], Message | None]

    @property
    def is_slight(self) -> bool:
        return self.kind in (Kind.SAFE, Kind.SLOT, Kind.BUILDERS)

    def is_told_by(self, found: Finding) -> bool:
        if self.kind is Kind.SAFE:
            is_counted = found.topic is Topic.RISK or found.kind is Kind.CLEAR_REAR
            return is_counted and found.points[:1] < (BACK.start,)
        said = found.claim.render()
        if self.kind is Kind.HIT_TWICE:
            return said == self.claim.render()
        if self.kind in hitting.KINDS:
            return said.startswith("[hits]")
        if said == self.claim.render() or found.kind in _SAME_STORY.get(self.kind, ()):
            return True
        if self.point is None:
            return False
        is_named = point_name(self.point).render() in said
        if found.topic in DEEDS:
            return is_named or found.points[:1] == (self.point,)
        return is_named and self.is_slight


def purpose(
    engine: Evaluator, play: Outlook, ranked: Sequence[RankedPlay]
) -> Iterator[tuple[Deed, Outlook]]:
    """The plainest deeds first, each with the best play that lacks it. `play` heads `ranked`."""
    if not play.board.contact:
        return
    boards = [Board.of(each.play.result).other for each in ranked]
    made = sorted(play.made - set(play.hits), key=lambda p: -points.USUAL_WORTH.get(p, 0.09))
    good = [point for point in made if 2 < point <= 7 or point in BACK]
    deeds = [*_hit(play), *_points(play, good), *_back_checkers(play)]
    deeds += [*_clearing(play), *_points(play, [point for point in made if point not in good])]
    for deed in [*deeds, *_safety(play, boards), *_development(play)]:
        foils = (
            each for each, board in zip(ranked, boards, strict=True) if not deed.is_done(board)
        )
        foil = next(foils, ranked[0])
        if ranked[0].evaluation.equity - foil.evaluation.equity < CLOSE:
            continue
        other = Outlook(engine, play.game, foil)
        if deed.kind is not Kind.SAFE or other.risk(other.loose) > play.risk(play.loose) + CLOSE:
            yield deed, other


def _hit(play: Outlook) -> Iterator[Deed]:
    for point in play.hits[-1:]:
        kind, claim = hitting.named(play, point)
        yield Deed(
            kind,
            point,
            claim,
            lambda other: other.theirs[BAR] >= play.board.theirs[BAR],
            lambda foil: hitting.why_hit(play, foil, play.hits[-1])[1],
        )


def _points(play: Outlook, made: list[int]) -> Iterator[Deed]:
    for point in made:
        holds = partial(_has, 2, point)
        if point in BACK and _is_new_anchor(play, point):
            claim = Message("makes an [anchor](anchor) on {point}", point=point_name(point))
            yield Deed(Kind.ANCHOR, point, claim, holds, _said(anchors.why_anchor(play, point)))
        elif point not in BACK and _is_new_point(play, point):
            why = _said(points.why_made(play, point))
            yield Deed(Kind.POINT, point, points.named(play, point), holds, why)


def _is_new_anchor(play: Outlook, point: int) -> bool:
    before, board = play.before, play.board
    if point == BACK[-1] and len(board.other.home_points) < 3:
        return False
    return len(board.anchors) > len(before.anchors) or point < min(before.anchors[0], ADVANCED + 1)


def _is_new_point(play: Outlook, point: int) -> bool:
    """Not a pair that has only moved along, nor one that is put out of the way."""
    board = play.board
    if point > 7:
        is_gain = len(board.points - set(BACK)) > len(play.before.points - set(BACK))
        is_gain = is_gain or (point <= 9 and point in play.before.blots)
        return point <= 11 and is_gain and point not in running.landings(play)
    if play.plan is Plan.BEARING_OFF or (point < board.their_rearmost and play.plan in COMING_HOME):
        return False
    return point > 2 or len(board.home_points) >= 3 or point in play.before.blots


def _back_checkers(play: Outlook) -> Iterator[Deed]:
    before, board = play.before, play.board
    if play.plan is Plan.CONTAINMENT:
        return
    if landings := [point for point in running.landings(play) if point not in play.hits]:
        yield Deed(
            Kind.ESCAPE,
            landings[0],
            running.named(play, landings[0]),
            lambda other: other.count(BEHIND) <= board.count(BEHIND),
            lambda foil: running.why_run(play, foil, landings[0])[1],
        )
    moved = [play.destination(p) for p in BACK if board.mine[p] < before.mine[p]]
    front = min((p for p in moved if p in board.blots and p not in play.hits), default=0)
    is_split = any(board.mine[p] == 1 for p in before.anchors)
    if front in BACK and before.other.rearmost > 8 and (is_split or front <= ADVANCED):
        claim = Message("brings a back checker up to {point}", point=point_name(front))
        if is_split:
            claim = Message(
                "[splits](split) your back checkers to {point}", point=point_name(front)
            )
        as_far = {*range(BACK.start, max(front, ADVANCED) + 1)} - {*play.hits}
        yield Deed(
            Kind.SPLIT,
            front,
            claim,
            lambda other: any(other.mine[p] > before.mine[p] for p in as_far),
            lambda foil: anchors.why_step_up(play, foil, front),
        )


def _clearing(play: Outlook) -> Iterator[Deed]:
    """The leader's last point, or one in front of their anchor."""
    before, board = play.before, play.board
    if play.chances.win < 0.55 or board.lead <= 0 or board.theirs[BAR]:
        return
    held = [BAR - anchor for anchor in before.other.anchors]
    last = max(before.points - set(BACK), default=0)
    cleared = [
        point
        for point in before.points - set(BACK)
        if not board.mine[point] and (point not in HOME or point > board.rearmost)
        if any(anchor < point and (point == last or point - anchor <= 6) for anchor in held)
    ]
    for point in sorted(cleared)[-1:]:
        yield Deed(
            Kind.CLEAR_REAR,
            point,
            Message("[clears](clear) {point}", point=point_name(point)),
            partial(_has_left, point),
            _said(
                Message("Points in front of their anchor must go some time, so leave when you can.")
            ),
        )


def _safety(play: Outlook, boards: list[Board]) -> Iterator[Deed]:
    board, why = play.board, partial(why_safe, play)
    if board.has_closed_out:
        return
    tidied = [p for p in play.before.loose_blots if not board.mine[p] and p not in BACK]
    is_rare = sum(not each.loose_blots for each in boards) <= FEW_SAFE_PLAYS
    if tidied and set(board.loose_blots) <= set(play.before.blots):
        yield Deed(
            Kind.SAFE, None, tidies(tidied[0]), lambda other: tidied[0] not in other.blots, why
        )
    elif not play.exposed and (is_rare or play.plan in COMING_HOME) and play.plan not in WAITING:
        claim = Message("leaves no [shot](shot)")
        yield Deed(Kind.SAFE, None, claim, lambda other: not other.loose_blots, why)


def _development(play: Outlook) -> Iterator[Deed]:
    board = play.board
    slots = [
        p for p in play.arrivals if p not in play.hits and development.is_worth_starting(play, p)
    ]
    for point in slots:
        claim = Message("[starts](slot) {point}", point=point_name(point))
        why = _said(development.why_start(play, point))
        yield Deed(Kind.SLOT, point, claim, partial(_has, 1, point), why)
    is_built = len(board.home_points) > 4 + bool(board.theirs[BAR])
    if play.plan in WAITING or is_built or not board.other.count(BEHIND):
        return
    builders = [p for p in development.newcomers(play) if p not in slots]
    for point in builders[-1:]:
        yield Deed(
            Kind.BUILDERS,
            point,
            Message("brings another [builder](builder) to {point}", point=point_name(point)),
            lambda other: other.count(development.OUTSIDE) <= board.count(development.OUTSIDE),
            _said(development.why_build(board)),
        )


def _has(checkers: int, point: int, board: Board) -> bool:
    return board.mine[point] >= checkers


def _has_left(point: int, board: Board) -> bool:
    return not board.mine[point]


def _said(why: Message | None) -> Callable[[Outlook], Message | None]:
    return lambda _: why
