"""The coach's few sentences on a reviewed match."""

import asyncio
import functools
from dataclasses import dataclass

from barpoint.coach import debrief
from barpoint.coach.practice import kind_of
from barpoint.course import debriefing, load_course
from barpoint.course.contents import Lesson
from barpoint.evaluation import Label
from barpoint.formats import xgid
from barpoint.rules import Color
from barpoint.services.help import Help
from barpoint.services.lanes import Lanes
from barpoint.services.players import PlayerId
from barpoint.services.reviews import Reviews
from barpoint.storage.practice import puzzle_id_of
from barpoint.storage.reviews import Place


@dataclass(frozen=True)
class Debrief:
    turning_point: str
    place: Place | None
    balance: str
    habit: str
    lesson: tuple[str, Lesson] | None
    """The one that teaches the habit, with its id."""
    puzzles: list[str]
    """The ids that the habit's blunders have as puzzles, once those are collected."""


class Debriefs:
    def __init__(self, reviews: Reviews, lanes: Lanes, rule: Help) -> None:
        self._reviews, self._lanes, self._help = reviews, lanes, rule

    async def of(self, player: PlayerId, review_id: str, color: Color, language: str) -> Debrief:
        _, analysis = await self._reviews.finished(player, review_id)
        course = await asyncio.to_thread(load_course)
        turn = await asyncio.to_thread(debrief.turning_point, analysis)
        if turn and turn.is_mistake:
            await self._help.allow_on_position(player, turn.moment.game)
        embargo = await self._help.embargo(player)
        mistakes, causes = debrief.costliest_mistakes(analysis, color), []
        # One short question after another, so that other players' hints can come in between.
        for mistake in mistakes[: debrief.MISTAKES_STUDIED]:
            if not embargo.covers(mistake.game):
                kind = await self._lanes.hint(functools.partial(kind_of, mistake=mistake))
                causes.append((course.lesson_for(kind), mistake))
        habit = debrief.costliest_habit(causes)
        return Debrief(
            debriefing.of_turning_point(turn, analysis, color).render(language),
            turn.moment.place if turn else None,
            debriefing.of_balance(debrief.balance(analysis, color)).render(language),
            debriefing.of_habit(habit, len(mistakes), course, language).render(language),
            (habit.name, course.lessons[habit.name]) if habit else None,
            [
                puzzle_id_of(xgid(mistake.game))
                for mistake in (habit.mistakes if habit else ())
                if mistake.label is Label.BLUNDER
            ],
        )
