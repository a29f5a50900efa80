"""What a reviewed match came down to: its turning point, luck against skill, and one habit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from barpoint.analysis import Analysis, Decision, Label, Moment
from barpoint.evaluation import BLUNDER
from barpoint.formats import StopReason
from barpoint.rules import Color

# The least swing that is a turning point: in the chance of winning a match, or in points.
_SWING_IN_A_MATCH = 0.05
_SWING_IN_A_SESSION = 0.40
# In equity, as a review sums it: a smaller difference between the two sides is none.
_EVEN_LUCK = 0.30
_EVEN_SKILL = 0.04
_EVEN_SHARE = 0.15
# Each needs the coach's explanation, and a long match may hold a hundred.
MISTAKES_STUDIED = 12


@dataclass(frozen=True)
class TurningPoint:
    """`before` and `after` are neighbouring points of the review's chart, and so are White's."""

    moment: Moment
    is_mistake: bool
    """Otherwise it was the roll."""
    before: float
    after: float


@dataclass(frozen=True)
class Balance:
    """One player's edge over the other in equity, or 0 where they were about even."""

    luck: float
    skill: float
    upset: bool
    """The two together favour the side that lost, since equity ignores the cube and the score."""

    @property
    def luck_outweighs(self) -> bool | None:
        """Where the two pull apart; None if they do not, or if neither clearly pulls harder."""
        edge = _edge(abs(self.luck), abs(self.skill), _EVEN_SKILL)
        return edge > 0 if edge and self.luck * self.skill < 0 else None


class Habit(NamedTuple):
    name: str
    mistakes: tuple[Decision, ...]


def turning_point(analysis: Analysis) -> TurningPoint | None:
    """The turn that gave the side which ended ahead the most that it never gave back."""
    steps = list(_steps(analysis))
    if not steps:
        return None
    is_match = analysis.record.games[0].start.length is not None
    level = 0.5 if is_match else steps[0].before
    ahead, sign = (Color.WHITE, 1) if steps[-1].after > level else (Color.BLACK, -1)
    found, largest = None, _SWING_IN_A_MATCH if is_match else _SWING_IN_A_SESSION
    lowest_since = float("inf")
    for before, after, turns in reversed(steps):
        lowest_since = min(lowest_since, sign * after)
        kept = lowest_since - sign * before
        size, moment, is_mistake = max(_causes(turns, ahead), key=lambda cause: cause[0])
        if kept >= largest and size >= BLUNDER:
            found, largest = TurningPoint(moment, is_mistake, before, after), kept
    return found


def balance(analysis: Analysis, color: Color) -> Balance:
    mine, theirs = analysis.summary(color), analysis.summary(color.opponent)
    luck = _edge(mine.luck, theirs.luck, _EVEN_LUCK)
    skill = _edge(theirs.total.equity_lost, mine.total.equity_lost, _EVEN_SKILL)
    winner = _winner_on_the_board(analysis) or _leader_of_a_session(analysis)
    winners_edge = luck + skill if winner is color else -luck - skill
    return Balance(luck, skill, upset=winner is not None and winners_edge < 0)


def costliest_mistakes(analysis: Analysis, color: Color) -> list[Decision]:
    wrong = [d for d in analysis.decisions(color) if d.counted and d.label is not Label.GOOD]
    return sorted(wrong, key=lambda decision: -decision.loss)


def costliest_habit(causes: Iterable[tuple[str | None, Decision]]) -> Habit | None:
    """Of mistakes, each with the name of the habit behind it if there is one."""
    habits = defaultdict[str, list[Decision]](list)
    for name, mistake in causes:
        if name:
            habits[name].append(mistake)
    found = (Habit(name, tuple(mistakes)) for name, mistakes in habits.items())
    return max(found, key=lambda habit: sum(each.loss for each in habit.mistakes), default=None)


class _Step(NamedTuple):
    """From one point of the chart to the next, with the turns between and their luck."""

    before: float
    after: float
    turns: list[tuple[Moment, float | None]]


def _steps(analysis: Analysis) -> Iterator[_Step]:
    last: Moment | None = None
    turns: list[tuple[Moment, float | None]] = []
    for moment, luck in analysis.turns():
        # What changes from one game to the next is not the doing of an opening roll.
        turns.append((moment, luck if last and last.place[0] == moment.place[0] else None))
        if moment.standing is not None:
            if last and last.standing is not None:
                yield _Step(last.standing, moment.standing, turns)
            last, turns = moment, []
    # A match may end with a pass.
    if (winner := _winner_on_the_board(analysis)) and turns and last and last.standing is not None:
        yield _Step(last.standing, float(winner is Color.WHITE), turns)


def _causes(
    turns: list[tuple[Moment, float | None]], gainer: Color
) -> Iterator[tuple[float, Moment, bool]]:
    """What each roll and each mistake gave `gainer`, in equity."""
    for moment, luck in turns:
        yield (luck or 0.0) * (1 if moment.color is gainer else -1), moment, False
        if (decision := moment.decision) and moment.color is not gainer:
            yield decision.loss, moment, True


def _edge(first: float, second: float, least: float) -> float:
    is_even = abs(first - second) < max(least, _EVEN_SHARE * max(abs(first), abs(second)))
    return 0.0 if is_even else first - second


def _winner_on_the_board(analysis: Analysis) -> Color | None:
    record = analysis.record
    return next((color for color in Color if record.score[color] == record.length), None)


def _leader_of_a_session(analysis: Analysis) -> Color | None:
    record = analysis.record
    was_left = record.stop and record.stop.reason is not StopReason.STOPPED
    if record.length or was_left or not all(game.winner for game in record.games):
        return None
    return next((each for each in Color if record.score[each] > record.score[each.opponent]), None)
