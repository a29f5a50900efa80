"""What every message on the wire has in common."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from barpoint.rules import Color

Side = Color


class Model(BaseModel):
    """Something the server sends. Every field is always present."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Incoming(BaseModel):
    """Something a browser sends. Fields with defaults may be left out; unknown ones are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid")


ProblemCode = Literal[
    "malformed",  # not a valid request or message
    "not_found",  # no such thing, or it belongs to another browser
    "forbidden",  # foreign origin, or not this browser's to do
    "illegal",  # against the rules, or out of turn
    "stale",  # the match has moved on since the state that this answers
    "seat_taken",
    "no_hints",  # help is not given in a live online match
    "too_large",
    "too_fast",
    "too_many_matches",
    "busy",  # the engine's queue is full
    "engine_failed",
    "storage_failed",  # nothing was changed; the same request may be tried again
]


class Problem(Model):
    """The body of every HTTP error. `message` is English; pages translate by `code`."""

    code: ProblemCode
    message: str
