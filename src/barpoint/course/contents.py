"""The course as a whole: its chapters, lessons and reference, and how they are read."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from pydantic import Field, ValidationError

from barpoint.course.fields import File, Table, Text, texts_in
from barpoint.course.steps import Step
from barpoint.errors import BarpointError

DATA_FOLDER = Path(__file__).with_name("data")


class CourseError(BarpointError):
    """A course file cannot be read."""


class Lesson(File):
    title: Text
    summary: Text
    kinds: tuple[str, ...] = ()
    """The kinds of the coach's reasons that it teaches."""
    plans: tuple[str, ...] = ()
    """The game plans that it teaches."""
    habit: Text | None = None
    """What to work on, for a player whose mistakes are of those kinds."""
    steps: tuple[Step, ...] = Field(alias="step", min_length=1)


class Chapter(Table):
    title: Text
    lessons: tuple[str, ...]


class Outline(File):
    chapters: tuple[Chapter, ...] = Field(alias="chapter")


class Entry(Table):
    title: Text
    text: Text
    lesson: str | None = None


class Term(Entry):
    id: str


class Reference(File):
    rules: tuple[Entry, ...] = Field(alias="rule")
    questions: tuple[Entry, ...] = Field(alias="question")
    glossary: tuple[Term, ...] = Field(alias="term")

    @property
    def terms(self) -> frozenset[str]:
        """The ids that sentences may link to."""
        return frozenset(term.id for term in self.glossary)


@dataclass(frozen=True)
class Course:
    chapters: tuple[Chapter, ...]
    lessons: Mapping[str, Lesson]
    """By id, in the order in which they are taken."""
    reference: Reference

    @property
    def texts(self) -> tuple[Text, ...]:
        """All that a reader may see."""
        return tuple(texts_in((*self.chapters, *self.lessons.values(), self.reference)))

    def lesson_after(self, name: str) -> str | None:
        return dict(pairwise(self.lessons)).get(name)

    def lesson_for(self, kind: str) -> str | None:
        """The id of the lesson that teaches a kind of reason."""
        return next((name for name, lesson in self.lessons.items() if kind in lesson.kinds), None)


@cache
def load_course(folder: Path = DATA_FOLDER) -> Course:
    """Read and check every file. An illegal position or answer is a `CourseError`."""
    chapters = _read(Outline, folder / "course.toml").chapters
    lessons = {
        name: _read(Lesson, folder / "lessons" / f"{name}.toml")
        for chapter in chapters
        for name in chapter.lessons
    }
    return Course(chapters, lessons, _read(Reference, folder / "reference.toml"))


_File = TypeVar("_File", bound=File)


def _read(model: type[_File], path: Path) -> _File:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return model.model_validate(tables, context=path.stem)
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        raise CourseError(f"{path.name}, {where}: {first['msg']}") from None
    except (OSError, ValueError) as error:
        raise CourseError(f"{path.name}: {error}") from None
