"""What every message on the wire has in common."""

from pydantic import BaseModel, ConfigDict

from barpoint.rules import Color
from barpoint.services.errors import ProblemCode

Side = Color


class Model(BaseModel):
    """Something the server sends. Every field is always present."""

    model_config = ConfigDict(
        frozen=True, json_schema_serialization_defaults_required=True, defer_build=True
    )


class Incoming(BaseModel):
    """Something a browser sends. Fields with defaults may be left out; unknown ones are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Problem(Model):
    """The body of every HTTP error. `message` is English."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    code: ProblemCode
    message: str
    translated: str | None = None
    """Only where another language was asked for, and has the cause. Else pages go by `code`."""
