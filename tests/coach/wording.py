"""Reading a message back into its template and plain values."""

import re

from barpoint import Roll
from barpoint.coach.reasons import LINK
from barpoint.i18n import Message

# Pieces that only stand for a value, or join other messages.
PIECES = {
    "your bar point",
    "your mid-point",
    "your {number}-point",
    "the {number}-point",
    "{whole}.{fraction}",
    "{number}%",
    "every roll",
    "{n} roll in 36",
    "{n} point",
    "your play",
    "the other play",
    "{fact}.",
    "{first} and {last}",
    "{first}, {rest}",
    "{first}, and {last}",
    "the best play also",
    "a better play",
    "{play} {claim}.",
    "{play} {claim}; {rival} {contrast}.",
    "But {fact}.",
    "{rival} {claim}, but {cost}.",
}


def plain(template):
    return LINK.sub(r"\1", template)


def read(message):
    """The template without links, and its values as the reader would understand them."""
    return plain(message.template), {name: _value(v) for name, v in message.values.items()}


def parts(message):
    """The items of a list in words, or else the one message."""
    if isinstance(message, Message) and "first" in message.values:
        return [part for value in message.values.values() for part in parts(value)]
    return [message]


def _value(value):
    if all(isinstance(part, str) and re.fullmatch(r"\d-\d", part) for part in parts(value)):
        return {Roll(*map(int, part.split("-"))) for part in parts(value)}
    if (
        not isinstance(value, Message)
        or len(parts(value)) > 1
        or plain(value.template) not in PIECES
    ):
        return value
    text = plain(value.render())
    named = {"your bar point": 7, "your mid-point": 13, "every roll": 36}
    if text.endswith("%"):
        return Percentage(text[:-1])
    return named.get(text) or int(next(w for w in text.replace("-", " ").split() if w.isdigit()))


class Percentage:
    """Equal to any chance that rounds to it."""

    def __init__(self, digits):
        self.share = float(digits) / 100
        self.slack = 0.000501 if "." in digits else 0.005001

    def __eq__(self, chance):
        return abs(chance - self.share) <= self.slack

    def __repr__(self):
        return f"{self.share:.1%}"
