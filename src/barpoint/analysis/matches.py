"""A whole match: every decision's loss, every roll's luck, and each player's totals."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace

from barpoint.analysis.decisions import Decision, DecisionKind
from barpoint.analysis.judging import judge_for_review
from barpoint.analysis.rating import Performance
from barpoint.analysis.rows import Row, row_of
from barpoint.evaluation import CubeChoice, Evaluator, Judge, Label, Limit, OnProgress
from barpoint.formats import Event, IllegalPlay, MatchRecord
from barpoint.rules import Beaver, Color, Double, Drop, Game, Open, Play, Raccoon, Roll, Take

_PLAYED = (Roll, Play, IllegalPlay, Double, Take, Drop, Beaver, Raccoon)


@dataclass(frozen=True, slots=True)
class Moment:
    """A throw, play or cube action of a record, and once judged, what the engine made of it."""

    place: tuple[int, int]
    """The indexes of its game in the record, and of its event in that game."""
    game: Game
    """Just before the event."""
    event: Event
    decision: Decision | None = None
    """For a roll, this is the decision not to double."""
    luck: float | None = None
    """The equity that a throw gave `color`, beyond the average throw's."""

    @property
    def color(self) -> Color:
        """Who acts, or wins the opening throw."""
        if isinstance(self.event, Open):
            return Color.WHITE if self.event.white > self.event.black else Color.BLACK
        return self.game.actor or self.game.turn

    @property
    def name(self) -> str:
        """A play's notation, or a `CubeChoice`; a roll is `no_double`."""
        match self.event:
            case Play() | IllegalPlay():
                return str(self.event)
            case Roll():
                return CubeChoice.NO_DOUBLE.value
            case Double() | Take() | Drop() | Beaver() | Raccoon():
                return CubeChoice.of(self.event).value
            case _:
                return type(self.event).__name__.lower()

    @property
    def standing(self) -> float | None:
        """After a play: White's chance in a match, or expected lead in points in a session."""
        if self.decision is None or self.decision.kind is not DecisionKind.PLAY:
            return None
        game, made, is_white = self.game, self.decision.made, self.color is Color.WHITE
        if made.match_chance is not None:
            return made.match_chance if is_white else 1 - made.match_chance
        expected = game.cube.value * (made.equity if is_white else -made.equity)
        return game.score.white - game.score.black + expected


@dataclass(frozen=True, slots=True)
class Summary:
    """One player's match."""

    plays: Performance
    cube: Performance
    errors: int
    """Not counting the blunders."""
    blunders: int
    luck: float

    @property
    def total(self) -> Performance:
        return self.plays + self.cube


@dataclass(frozen=True, slots=True)
class Analysis:
    record: MatchRecord
    moments: tuple[Moment, ...]
    network: str
    plies: int
    judge: Judge = Judge.DEFAULT
    """Who judged every decision first. Each decision says who had the last word."""

    def decisions(self, color: Color | None = None) -> list[Decision]:
        judged = [moment.decision for moment in self.moments if moment.decision]
        return [decision for decision in judged if color in (None, decision.color)]

    def turns(self) -> Iterator[tuple[Moment, float | None]]:
        """The match as a player reads it: each play with its roll's luck, and the cube decisions.

        A no-double is among them only if it counts.
        """
        luck = None
        for moment in self.moments:
            if not isinstance(moment.event, Open | Roll):
                yield moment, luck if moment.game.dice else None
            elif moment.decision and moment.decision.counted:
                yield moment, None
            luck = moment.luck

    def mistakes(self) -> list[tuple[Moment, Decision]]:
        """The errors and blunders, in the order played."""
        judged = [(moment, moment.decision) for moment in self.moments if moment.decision]
        return [(moment, decision) for moment, decision in judged if decision.label != Label.GOOD]

    def rows(self) -> list[Row]:
        """One for each of `decisions()`, ready for a data frame."""
        rows, plays = [], Counter[int]()
        for moment in self.moments:
            game, player = moment.place[0], self.record.players[moment.color]
            if moment.decision:
                rows.append(row_of(moment.decision, game + 1, plays[game] + 1, player))
            plays[game] += moment.game.dice is not None
        return rows

    def summary(self, color: Color) -> Summary:
        counted = [decision for decision in self.decisions(color) if decision.counted]
        plays = [d.loss for d in counted if d.kind is DecisionKind.PLAY]
        cube = [d.loss for d in counted if d.kind is not DecisionKind.PLAY]
        labels = [decision.label for decision in counted]
        return Summary(
            Performance(sum(plays), len(plays)),
            Performance(sum(cube), len(cube)),
            labels.count(Label.ERROR),
            labels.count(Label.BLUNDER),
            sum(moment.luck for moment in self.moments if moment.luck and moment.color is color),
        )


def moments_of(record: MatchRecord) -> Iterator[Moment]:
    """Not yet judged."""
    for number, game in enumerate(record.games):
        for index, (before, event) in enumerate(game.moments()):
            if isinstance(event, _PLAYED) or (
                isinstance(event, Open) and event.white != event.black
            ):
                yield Moment((number, index), before, event)


def judge_moment(engine: Evaluator, moment: Moment, limit: Limit) -> Moment:
    game, event = moment.game, moment.event
    match event:
        case Open():
            return replace(moment, luck=_opening_luck(engine, game.open(event.white, event.black)))
        case Roll():
            equities = _equities(engine, game)
            average = sum(roll.ways * equity for roll, equity in equities.items()) / 36
            decision = judge_for_review(engine, game, None, limit)
            return replace(moment, decision=decision, luck=equities[event] - average)
        case Play() | Double() | Take() | Drop() | Beaver():
            return replace(moment, decision=judge_for_review(engine, game, event, limit))
        case _:
            return moment


def analyze(
    engine: Evaluator,
    record: MatchRecord,
    limit: Limit,
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> Analysis:
    """Judge a match, on a pool of threads if given one. Progress is moments done, and in all.

    The large judge has the last word on each mistake.
    """
    moments, judged = list(moments_of(record)), []
    spread = executor.map if executor else map
    for moment in spread(lambda moment: judge_moment(engine, moment, limit), moments):
        judged.append(moment)
        if on_progress:
            on_progress(len(judged), len(moments))
    return Analysis(record, tuple(judged), engine.network_id, limit.depth, limit.judge)


def _equities(engine: Evaluator, game: Game) -> dict[Roll, float]:
    return {roll: after.equity for roll, after in engine.evaluate_rolls(game).items()}


def _opening_luck(engine: Evaluator, opened: Game) -> float:
    """Against the 30 opening throws, half of which the opponent would have won."""
    assert opened.dice
    mine = _equities(engine, opened)
    other = replace(opened, position=opened.position.flipped(), turn=opened.turn.opponent)
    theirs = _equities(engine, other)
    average = sum(mine[roll] - theirs[roll] for roll in Roll.ALL if not roll.is_double) / 30
    return mine[opened.dice] - average
