"""The main idea of the best play, when the play that it is contrasted with has it too."""

from collections.abc import Sequence

from barpoint import Play
from barpoint.coach.board import Board
from barpoint.coach.reasons import Kind, Reason, spans_of
from barpoint.coach.words import point_name
from barpoint.evaluation import RankedPlay
from barpoint.i18n import Message

# An idea is the main one if the best play without it loses this much.
ESSENTIAL = 0.06

Deed = tuple[Kind, int]


def common_ground(ranked: Sequence[RankedPlay], rival: RankedPlay, language: str) -> Reason | None:
    best = ranked[0]

    def worth(deed: Deed) -> float:
        without = next((other for other in ranked if deed not in _deeds(other.play)), best)
        return best.evaluation.equity - without.evaluation.equity

    main = max(sorted(_deeds(best.play) & _deeds(rival.play)), key=worth, default=None)
    if main is None or worth(main) < ESSENTIAL:
        return None
    kind, point = main
    if kind is Kind.HIT:
        sentence = Message(
            "The main thing is to [hit](hit) on {point}. As for the rest of the roll:",
            point=point_name(point),
        )
    else:
        sentence = Message(
            "The main thing is to [make](point) {point}. As for the rest of the roll:",
            point=point_name(point),
        )
    return Reason(kind, spans_of([sentence], language), (point,))


def _deeds(play: Play) -> set[Deed]:
    made = Board.of(play.result).other.points - Board.of(play.position).points
    hits = {(Kind.HIT, step.target) for step in play.steps if step.hit}
    return hits | {(Kind.POINT, point) for point in made}
