"""One module for each kind of job, named as the kind. Each has the two functions of `Kind`."""

import functools
import importlib
import pkgutil
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeVar, cast

import sqlalchemy as sa

from barpoint.evaluation import Evaluator
from barpoint.storage.jobs import Job, Json

T = TypeVar("T")

SLICE_SECONDS = 0.25
"""A slice stops at the first chance after this long."""

GetEvaluator = Callable[[], Evaluator]
"""The first call loads the engine, which work that needs none does not wait for."""
Work = Callable[[GetEvaluator], T]
"""It runs in another process, with no database, so it and its result must pickle."""


class Step(NamedTuple):
    """Where a job stands after a slice."""

    progress: float | None
    """From 0 to 1, or None once it is done."""
    notes: Json


class Kind(Protocol):
    """Either function, and the work, may raise a `BarpointError` to fail the job with its words."""

    def prepare(self, connection: sa.Connection, job: Job) -> Work[Any]:
        """Read what the next slice needs. It must be quick, and may be repeated."""

    def keep(self, connection: sa.Connection, job: Job, result: Any) -> Step:
        """Store what the slice gave, in the transaction that ends it: exactly once."""


NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")


@functools.cache
def named(name: str) -> Kind:
    return cast(Kind, importlib.import_module(f"{__name__}.{name}"))
