"""Puts the server together."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

import prometheus_client
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from barpoint.errors import BarpointError
from barpoint.i18n import best_language
from barpoint.server import pages, socket
from barpoint.server.dependencies import App
from barpoint.server.guards import Guards
from barpoint.server.problems import response_for
from barpoint.server.protocol import Problem
from barpoint.server.routing import LateRoutes, add_routes
from barpoint.server.settings import Settings
from barpoint.services.assembly import Services
from barpoint.services.jobs.workshop import Threads, Workshop
from barpoint.services.lanes import Lanes, LoadEngine, load_engine
from barpoint.storage.database import Database

_FIRST_PAGE_SECONDS = 1.5

hosting = APIRouter(tags=["hosting"])


@hosting.head("/healthz", include_in_schema=False)
@hosting.get("/healthz")
async def health(app: App) -> dict[str, str]:
    """200 while the database answers, otherwise 503."""
    await app.check_health()
    return {"status": "ok"}


@hosting.get("/metrics", response_class=Response)
async def report_metrics() -> Response:
    """This process's figures, for Prometheus."""
    body = prometheus_client.generate_latest()
    return Response(body, media_type=prometheus_client.CONTENT_TYPE_LATEST)


async def _load_engine_soon(lanes: Lanes) -> None:
    await asyncio.sleep(_FIRST_PAGE_SECONDS)
    lanes.start()


def create_app(
    database: Database,
    settings: Settings,
    *,
    preload: bool = False,
    load_engine: LoadEngine = load_engine,
    workshop: Callable[[LoadEngine], Workshop] = Threads,
) -> FastAPI:
    """With `preload` it answers as soon as it can, and loads the routes and the engine after."""

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.settings = settings
        app.state.services = services = Services(database, settings.limits, load_engine, workshop)
        services.start()
        # Loading competes for the interpreter, so the first page goes first. After a restart in
        # the midst of online play so do those coming back: the engine waits until it is needed.
        if preload and not await services.lobby.was_just_in_use():
            services.tasks.spawn(_load_engine_soon(services.lanes))
        yield
        await services.stop()

    async def refuse(request: Request, error: Exception) -> Response:
        return response_for(error, best_language(request.headers.get("accept-language")))

    app = FastAPI(
        title="barpoint",
        version="1",
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's pages load scripts from other hosts
        redoc_url=None,
        responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}},
        exception_handlers=dict.fromkeys(
            [BarpointError, RequestValidationError, HTTPException], refuse
        ),
    )
    app.router.add_websocket_route("/api/matches/{match_id}/socket", socket.play)
    app.include_router(hosting)
    if preload:
        app.add_middleware(LateRoutes, api=app)
    else:
        add_routes(app)
    app.router.default = pages.Pages(pages.STATIC)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guards, settings=settings)
    return app
