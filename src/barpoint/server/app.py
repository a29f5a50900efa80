"""Puts the server together."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from barpoint.server import hosting, pages, problems, socket
from barpoint.server.guards import Guards
from barpoint.server.settings import Settings
from barpoint.services.assembly import Services
from barpoint.services.jobs.workshop import Threads, Workshop
from barpoint.services.lanes import Lanes, LoadEngine, load_engine
from barpoint.storage.database import Database

_FIRST_PAGE_SECONDS = 1.5


class _LateApi:
    """ASGI middleware that passes on what is under /api, which it loads when first asked.

    That is a good part of start-up, and neither a page nor a match's socket needs it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._api: ASGIApp | None = None
        self._loading = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/api/"):
            await self._app(scope, receive, send)
            return
        scope["served"] = served = scope["app"].state
        async with self._loading:
            self._api = self._api or await asyncio.to_thread(_load_api, served.services)
        await self._api(scope, receive, send)


def _load_api(services: Services) -> ASGIApp:
    from barpoint.server.api import shared_api

    services.complete()
    return shared_api()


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
) -> Starlette:
    """With `preload` it loads the engine before anybody needs it."""

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.settings = settings
        app.state.services = services = Services(database, settings.limits, load_engine, workshop)
        services.start()
        # Loading competes for the interpreter, so the first page goes first. After a restart in
        # the midst of online play so do those coming back: the engine waits until it is needed.
        if preload and not await services.lobby.was_just_in_use():
            services.tasks.spawn(_load_engine_soon(services.lanes))
        yield
        await services.stop()

    routes = [
        WebSocketRoute("/api/matches/{match_id}/socket", socket.play),
        Route("/healthz", hosting.health),
        Route("/metrics", hosting.report_metrics),
    ]
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=problems.HANDLERS)
    app.router.default = pages.Pages(pages.STATIC)
    app.add_middleware(_LateApi)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guards, settings=settings)
    return app
