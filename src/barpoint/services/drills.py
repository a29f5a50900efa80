"""Drills: which exercise comes next, and marking an answer. The schedule is that of the puzzles."""

import functools
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from barpoint.analysis import Label, judge
from barpoint.coach.drills import Drill, Exercise, TakePoint, exercise, take_point
from barpoint.coach.practice import reschedule
from barpoint.evaluation import Choice, CubeChoice, Evaluator, Limit
from barpoint.rules import Game, Play
from barpoint.services.coaching import Advice, Steps, advise
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.lanes import Lanes
from barpoint.services.players import PlayerId
from barpoint.services.times import wall_time
from barpoint.storage import drills
from barpoint.storage.database import Database

_EXERCISES_TRIED = 5


@dataclass(frozen=True)
class Answer:
    """The part that the exercise asks for. With none at all, the player gives up."""

    steps: Steps | None = None
    cube: CubeChoice | None = None
    pips: tuple[int, int] | None = None
    percent: float | None = None


class Standing(NamedTuple):
    seen: int
    due: list[int]
    """Those due longest first."""
    new: list[int]
    next_due: int | None
    """In milliseconds from now."""


class Asked(NamedTuple):
    number: int
    exercise: Exercise
    standing: Standing


@dataclass(frozen=True)
class Marked:
    game: Game
    right: bool
    loss: float | None = None
    advice: Advice | None = None
    take_point: TakePoint | None = None


class Drills:
    def __init__(self, database: Database, lanes: Lanes, rule: Help) -> None:
        self._database, self._lanes, self._help = database, lanes, rule

    async def standing(self, player: PlayerId, drill: Drill) -> Standing:
        times, now = (
            await self._database.read(lambda c: drills.due_times(c, player, drill)),
            wall_time(),
        )
        return Standing(
            seen=len(times),
            due=[number for number, due in times.items() if due <= now],
            new=[number for number in range(drill.size) if number not in times],
            next_due=max(min(times.values()) - now, 0) if times else None,
        )

    async def next(self, player: PlayerId, drill: Drill) -> Asked | None:
        """One that is due, or else a new one. None when all have been seen and none is due."""
        standing, embargo = await self.standing(player, drill), await self._help.embargo(player)
        for number in (standing.due + standing.new)[:_EXERCISES_TRIED]:
            if not embargo.covers((found := await self._exercise(drill, number)).game):
                return Asked(number, found, standing)
        return None

    async def answer(
        self, player: PlayerId, drill: Drill, number: int, answer: Answer, language: str
    ) -> tuple[Marked, int]:
        """With the milliseconds until it comes back. A repeated answer moves no schedule."""
        if not 0 <= number < drill.size:
            raise Refusal("not_found", "There is no such exercise.")
        game = (await self._exercise(drill, number)).game
        await self._help.allow_on_position(player, game)
        marked = await self._lanes.hint(lambda engine: _mark(engine, drill, game, answer, language))
        was = await self._database.read(lambda c: drills.find(c, player, drill, number))
        now = wall_time()
        if was and was.due > now:
            return marked, was.due - now
        card, when = reschedule(
            was.card if was else None, marked.right, datetime.fromtimestamp(now / 1000, UTC)
        )
        new = drills.Card(card, round(when.timestamp() * 1000))
        await self._database.write(lambda c: drills.schedule(c, player, drill, number, was, new))
        return marked, new.due - now

    async def _exercise(self, drill: Drill, number: int) -> Exercise:
        return await self._lanes.hint(functools.partial(exercise, drill=drill, number=number))


def _mark(engine: Evaluator, drill: Drill, game: Game, answer: Answer, language: str) -> Marked:
    gives_up = answer == Answer()
    if drill is Drill.PIPS and (gives_up or answer.pips):
        return Marked(game, answer.pips == game.position.pips)
    if drill is Drill.TAKE_POINTS and (gives_up or answer.percent is not None):
        found = take_point(engine, game)
        right = answer.percent is not None and found.is_met_by(answer.percent)
        return Marked(game, right, take_point=found)
    if gives_up:
        return Marked(game, False, advice=advise(engine, game, None, language))
    choice = _choice(drill, game, answer)
    decision = judge(engine, game, choice, Limit(), thorough=True)
    assert decision
    advice = advise(engine, game, choice if isinstance(choice, Play) else None, language)
    return Marked(game, decision.label is Label.GOOD, decision.loss, advice)


def _choice(drill: Drill, game: Game, answer: Answer) -> Choice:
    if game.dice and answer.steps is not None:
        return Play.from_steps(answer.steps, game.position, game.dice)
    if drill is Drill.RACES and answer.cube and answer.cube in CubeChoice.open_in(game):
        return answer.cube.action
    raise Refusal("illegal", "That is no answer to this exercise.")
