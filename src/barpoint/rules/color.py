"""The two sides, and a pair that holds one value for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

T = TypeVar("T")


class Color(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def opponent(self) -> "Color":
        return Color.BLACK if self is Color.WHITE else Color.WHITE


@dataclass(frozen=True)
class ByColor(Generic[T]):
    """One value for each side. Index it with a `Color`; it unpacks White first."""

    white: T
    black: T

    def __getitem__(self, color: Color) -> T:
        if color == "white":
            return self.white
        return self.black if color == "black" else self[Color(color)]

    def __iter__(self) -> Iterator[T]:
        return iter((self.white, self.black))

    def replace(self, color: Color, value: T) -> "ByColor[T]":
        if color is Color.WHITE:
            return ByColor(value, self.black)
        return ByColor(self.white, value)
