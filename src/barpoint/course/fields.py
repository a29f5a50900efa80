"""The values that all course files share."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, model_validator

from barpoint.i18n import translate

Point = Annotated[int, Field(ge=1, le=24)]
"""In the learner's numbering, as is everything in a lesson."""


class Table(BaseModel):
    """Refuses unknown keys, so that a misspelt one is noticed."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class File(Table):
    format: Literal[1]


class Text(Table):
    """English words, translated by `course.po` or by keys of their own such as `title.tr`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, str]

    en: str = Field(min_length=1)
    file: str = ""
    """Tells apart the same words in two lessons."""

    @model_validator(mode="before")
    @classmethod
    def _from_plain(cls, value: Any, reading: ValidationInfo) -> Any:
        return {"en": value, "file": reading.context or ""} if isinstance(value, str) else value

    def __getitem__(self, language: str) -> str:
        return self.__pydantic_extra__.get(language) or translate(self.en, language, self.file)


def texts_in(value: object) -> Iterator[Text]:
    """Every text in a table or a tuple of them, in order."""
    if isinstance(value, Text):
        yield value
    elif isinstance(value, Table):
        yield from texts_in(tuple(getattr(value, name) for name in type(value).model_fields))
    elif isinstance(value, tuple):
        for item in value:
            yield from texts_in(item)
