"""The course: its contents, each player's progress, and the answers to their tries."""

import asyncio
from collections.abc import Iterable

from barpoint.course import Course, load_course
from barpoint.course.coaching import compare_with_answer
from barpoint.course.contents import Lesson
from barpoint.course.steps import PlayStep
from barpoint.rules import Play
from barpoint.services.errors import Refusal
from barpoint.services.help import Help
from barpoint.services.lanes import Lanes
from barpoint.services.players import PlayerId
from barpoint.storage import lessons
from barpoint.storage.database import Database


class Lessons:
    def __init__(self, database: Database, lanes: Lanes, rule: Help) -> None:
        self._database, self._lanes, self._help = database, lanes, rule

    async def contents(self) -> Course:
        # On a thread, so that the first reading does not hold up live matches.
        return await asyncio.to_thread(load_course)

    async def progress(self, player: PlayerId) -> tuple[Course, dict[str, int]]:
        """With the steps done in every lesson."""
        course = await self.contents()
        done = await self._database.read(lambda connection: lessons.steps_done(connection, player))
        # A lesson may have had more steps when it was taken.
        return course, {
            name: min(done.get(name, 0), len(lesson.steps))
            for name, lesson in course.lessons.items()
        }

    async def advance(self, player: PlayerId, name: str, steps_done: int) -> None:
        if steps_done > (count := len(find_lesson(await self.contents(), name).steps)):
            raise Refusal("malformed", f"This lesson has only {count} steps.")
        await self._database.write(lambda c: lessons.advance(c, player, name, steps_done))

    async def start_again(self, player: PlayerId) -> None:
        await self._database.write(lambda connection: lessons.forget(connection, player))

    async def try_play(
        self, name: str, index: int, steps: Iterable[tuple[int, int]]
    ) -> tuple[PlayStep, Play]:
        """The step that was tried, and the play. An illegal one is refused."""
        step = dict(enumerate(find_lesson(await self.contents(), name).steps)).get(index)
        if not (isinstance(step, PlayStep) and step.roll):
            raise Refusal("not_found", "The lesson has no such step with a play to make.")
        return step, Play.from_steps(steps, step.game.position, step.roll)

    async def explain_try(
        self,
        player: PlayerId,
        name: str,
        index: int,
        steps: Iterable[tuple[int, int]],
        language: str,
    ) -> tuple[bool, str]:
        """Whether the try is about as good as the lesson's answer, and if not, its fault."""
        step, play = await self.try_play(name, index, steps)
        await self._help.allow_on_position(player, step.game)
        return await self._lanes.hint(lambda e: compare_with_answer(e, step, play, language))


def find_lesson(course: Course, name: str) -> Lesson:
    if name not in course.lessons:
        raise Refusal("not_found", "There is no such lesson.")
    return course.lessons[name]
