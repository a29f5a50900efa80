"""All that is under /api but a match's socket. Each module of `routes` has a `router`."""

import functools
import importlib
import pkgutil

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from barpoint.server import hosting, problems, routes
from barpoint.server.protocol import Problem
from barpoint.services.errors import Refusal


@functools.cache
def shared_api() -> FastAPI:
    """It holds nothing of a server's own: that comes with each request, in `scope["served"]`."""
    api = FastAPI(
        title="barpoint",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's pages load scripts from other hosts
        redoc_url=None,
        responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}},
        exception_handlers={**problems.HANDLERS, RequestValidationError: _refuse_malformed},
    )
    # Only to describe them: they answer without waiting for any of this to load.
    api.get("/healthz", tags=["hosting"], response_model=dict[str, str])(hosting.health)
    api.get("/metrics", tags=["hosting"], response_class=Response)(hosting.report_metrics)
    for module in pkgutil.iter_modules(routes.__path__):
        router = importlib.import_module(f"{routes.__name__}.{module.name}").router
        api.include_router(router, prefix="/api")
    api.router.default = _no_such_route
    return api


async def _refuse_malformed(request: Request, error: RequestValidationError) -> Response:
    fault = problems.first_fault(error.errors())
    return await problems.refuse(request, Refusal("malformed", fault))


async def _no_such_route(scope: Scope, receive: Receive, send: Send) -> None:
    raise HTTPException(404, "There is no such route.")
