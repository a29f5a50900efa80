"""How every kind of error becomes one `Problem` on the wire."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from barpoint.errors import BarpointError
from barpoint.i18n import SOURCE_LANGUAGE, best_language
from barpoint.i18n.causes import translate_cause
from barpoint.match.errors import RefereeError
from barpoint.rules import IllegalActionError
from barpoint.server.protocol import Problem
from barpoint.services import metrics
from barpoint.services.errors import DiskFullError, LockedError, ProblemCode, Refusal, StorageError

logger = logging.getLogger(__name__)

_STATUS: dict[ProblemCode, int] = {
    "malformed": 400,
    "bad_name": 400,
    "weak_password": 400,
    "sign_in": 401,
    "wrong_password": 401,
    "wrong_code": 401,
    "forbidden": 403,
    "organisers_only": 403,
    "suspended": 403,
    "not_invited": 403,
    "no_hints": 403,
    "not_found": 404,
    "no_such_player": 404,
    "illegal": 409,
    "stale": 409,
    "seat_taken": 409,
    "name_taken": 409,
    "event_begun": 409,
    "event_full": 409,
    "too_large": 413,
    "too_many_attempts": 429,
    "too_fast": 429,
    "too_many_matches": 429,
    "too_many_challenges": 429,
    "busy": 503,
    "engine_failed": 503,
    "storage_failed": 503,
}
_STORAGE_CAUSES: dict[type[StorageError], str] = {
    LockedError: "Another program is writing to the server's database.",
    DiskFullError: "The server's disk is full.",
}


def problem_of(error: Exception, language: str = SOURCE_LANGUAGE) -> Problem:
    code: ProblemCode = "malformed"
    message = str(error)
    if isinstance(error, Refusal | RefereeError):
        code = error.code
    elif isinstance(error, IllegalActionError):
        code = "illegal"
    elif isinstance(error, StorageError):
        # The cause can name hosts and paths, so only the log gets it.
        logger.error("The database failed: %s", error)
        code = "storage_failed"
        cause = _STORAGE_CAUSES.get(type(error), "The server cannot use its database just now.")
        message = f"{cause} Nothing is lost; try again shortly."
    elif isinstance(error, ValidationError):
        message = first_fault(error.errors())
    elif isinstance(error, HTTPException):
        by_status: dict[int, ProblemCode] = {404: "not_found", 413: "too_large"}
        code, message = by_status.get(error.status_code, "malformed"), error.detail
    metrics.REFUSALS.labels(code).inc()
    return Problem(code=code, message=message, translated=translate_cause(message, language))


def response_for(error: Exception, language: str = SOURCE_LANGUAGE) -> Response:
    problem = problem_of(error, language)
    status = error.status_code if isinstance(error, HTTPException) else _STATUS[problem.code]
    headers = {"Retry-After": "1"} if status in (429, 503) else None
    return Response(problem.model_dump_json(exclude_none=True), status, headers, "application/json")


async def refuse(request: Request, error: Exception) -> Response:
    return response_for(error, best_language(request.headers.get("accept-language")))


HANDLERS: dict[Any, Any] = {BarpointError: refuse, HTTPException: refuse}


def first_fault(faults: Iterable[Mapping[str, Any]]) -> str:
    fault = next(iter(faults))
    place = ".".join(str(part) for part in fault["loc"] if part != "body")
    text = f"{place}: {fault['msg']}" if place else fault["msg"]
    # It can quote the sender's text, which need not even be valid Unicode.
    return str(text[:200].encode(errors="replace").decode())
