"""Small pieces that many sentences share."""

from collections.abc import Iterable, Sequence

from barpoint import Roll
from barpoint.i18n import Message, Plural

# More rolls than this are counted, not named.
MOST_NAMED = 4


def point_name(point: int) -> Message:
    """A point by the number that the advised player sees on the board."""
    if point == 7:
        return Message("your [bar point](bar-point)", number=point)
    if point == 13:
        return Message("your [mid-point](mid-point)", number=point)
    if point < 13:
        return Message("your {number}-point", number=point)
    return Message("the {number}-point", number=point)


def decimal(value: float, digits: int) -> Message | str:
    whole, _, fraction = f"{value:.{digits}f}".partition(".")
    return Message("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def percent(chance: float, digits: int = 0) -> Message:
    return Message("{number}%", number=decimal(100 * chance, digits))


def percents(first: float, second: float) -> tuple[Message, Message]:
    """Two chances, with a decimal if they would otherwise look alike."""
    digits = 1 if abs(first - second) < 0.015 else 0
    return percent(first, digits), percent(second, digits)


def throws(count: int) -> Message:
    if count == 36:
        return Message("every roll")
    return Plural("{n} roll in 36", "{n} rolls in 36", n=count)


def listed(items: Sequence[object]) -> Message | str:
    first, *rest = items
    if not rest:
        return first if isinstance(first, Message) else str(first)
    if len(rest) == 1:
        return Message("{first} and {last}", first=first, last=rest[0])
    return Message("{first}, {rest}", first=first, rest=listed(rest))


def roll_names(rolls: Iterable[Roll]) -> Message | str:
    return listed([f"{roll.high}-{roll.low}" for roll in reversed(list(rolls))])


def with_only(count: int) -> Message:
    """The contrast to a claim that a play lets you do something with so many rolls."""
    return Message("with only {n}", n=count) if count else Message("with none")


def ways(rolls: Iterable[Roll]) -> int:
    """How many of the 36 throws give one of these rolls."""
    return sum(roll.ways for roll in rolls)
