"""The values that all course files share."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from barpoint.i18n import LANGUAGES

Point = Annotated[int, Field(ge=1, le=24)]
"""In the learner's numbering, as is everything in a lesson."""


class Table(BaseModel):
    """Refuses unknown keys, so that a misspelt one is noticed."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class File(Table):
    format: Literal[1]


class Text(Table):
    """The same words in every language. A plain string stands for all of them."""

    en: str = Field(min_length=1)
    tr: str = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _from_plain(cls, value: Any) -> Any:
        return dict.fromkeys(LANGUAGES, value) if isinstance(value, str) else value

    def __getitem__(self, language: str) -> str:
        words: str = getattr(self, language)
        return words
