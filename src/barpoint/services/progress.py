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
from barpoint.storage import practice, reviews
from barpoint.storage.database import Database

# About three matches to 7: enough to steady the line, and few enough for it to show a change.
RECENT_DECISIONS = 400


class Studied(NamedTuple):
    key: str
    played: int
    study: Study
    review: str | None
    """None once it has been removed."""

    @property
    def own(self) -> Performance:
        return self.study.plays + self.study.cube


class Rated(NamedTuple):
    match: Studied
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
    left_out: list[Studied]
    """Oldest first."""


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player: PlayerId) -> Record:
        return await self._database.read(lambda connection: _record(connection, player))

    async def set_left_out(self, player: PlayerId, key: str, left_out: bool) -> None:
        """Take a match out of the figures and its puzzles out of practice, or put them back."""
        if not await self._database.write(
            lambda c: practice.set_left_out(c, player, key, left_out)
        ):
            raise Refusal("not_found", "There is no such match in your progress.")


def _record(connection: sa.Connection, player: PlayerId) -> Record:
    review_ids = reviews.ids_by_key(connection, player)
    matches, left_out = list[Rated](), list[Studied]()
    for row in practice.matches(connection, player):
        if row.summary:
            study = Study.model_validate_json(row.summary)
            match = Studied(row.key, row.played, study, review_ids.get(row.key))
            if row.left_out:
                left_out.append(match)
            else:
                matches.append(Rated(match, _pooled(match.own, matches)))
    studies = [match.study for match, _ in matches]
    plays = sum((study.plays for study in studies), Performance())
    cube = sum((study.cube for study in studies), Performance())
    total = sum((match.own for match, _ in matches), Performance())
    return Record(total, plays, cube, matches, _costly_kinds(studies, total.decisions), left_out)


def _pooled(latest: Performance, earlier: list[Rated]) -> Performance:
    pooled = latest
    for rated in reversed(earlier):
        if pooled.decisions >= RECENT_DECISIONS:
            break
        pooled += rated.match.own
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
