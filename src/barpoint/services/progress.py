"""A player's rating over time, and the kinds of mistake that cost them most."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from barpoint.analysis import Performance
from barpoint.coach import Kind
from barpoint.course import load_course
from barpoint.course.contents import Lesson
from barpoint.services.errors import Refusal
from barpoint.services.players import PlayerId
from barpoint.services.practice import Study
from barpoint.storage import practice
from barpoint.storage.database import Database

# About three matches to 7: enough to steady the line, and few enough for it to show a change.
RECENT_DECISIONS = 400


class Rated(NamedTuple):
    key: str
    played: int
    study: Study
    own: Performance
    pooled: Performance
    """With as many matches before it as make up `RECENT_DECISIONS`."""


class Costly(NamedTuple):
    kind: Kind
    mistakes: int
    pr: float
    """The part of the whole PR that it accounts for."""
    lesson: tuple[str, Lesson] | None
    """The one that teaches it, with its id."""


@dataclass(frozen=True)
class Record:
    total: Performance
    plays: Performance
    cube: Performance
    matches: list[Rated]
    """Oldest first."""
    kinds: list[Costly]
    """Costliest first."""


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player: PlayerId) -> Record:
        return await self._database.read(lambda c: _record(practice.matches(c, player)))

    async def leave_out(self, player: PlayerId, key: str) -> None:
        """Take a match out of the figures, and its puzzles out of practice."""

        def write(connection: sa.Connection) -> None:
            match = next((m for m in practice.matches(connection, player) if m.key == key), None)
            if match is None:
                raise Refusal("not_found", "There is no such match in your progress.")
            practice.put_match(connection, player, match._replace(color=None, summary=None), {}, 0)

        await self._database.write(write)


def _record(stored: list[practice.StudiedMatch]) -> Record:
    matches: list[Rated] = []
    for row in stored:
        if row.summary:
            study = Study.model_validate_json(row.summary)
            own = study.plays + study.cube
            matches.append(Rated(row.key, row.played, study, own, _pooled(own, matches)))
    studies = [match.study for match in matches]
    plays = sum((study.plays for study in studies), Performance())
    cube = sum((study.cube for study in studies), Performance())
    total = sum((match.own for match in matches), Performance())
    return Record(total, plays, cube, matches, _costly_kinds(studies, total.decisions))


def _pooled(latest: Performance, earlier: list[Rated]) -> Performance:
    pooled = latest
    for match in reversed(earlier):
        if pooled.decisions >= RECENT_DECISIONS:
            break
        pooled += match.own
    return pooled


def _costly_kinds(studies: list[Study], decisions: int) -> list[Costly]:
    losses = defaultdict[Kind, list[float]](list)
    for study in studies:
        for kind, loss in study.mistakes:
            losses[kind].append(loss)
    kinds = []
    for kind, each in losses.items():
        course, pr = load_course(), Performance(sum(each), decisions).pr or 0.0
        name = course.lesson_for(kind)
        kinds.append(Costly(kind, len(each), pr, (name, course.lessons[name]) if name else None))
    return sorted(kinds, key=lambda kind: -kind.pr)
