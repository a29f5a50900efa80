"""Finds the routes: each module of `routes` has a `router`, which is served under /api."""

import asyncio
import importlib
import pkgutil

from fastapi import APIRouter, FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from barpoint.server import routes


def add_routes(api: FastAPI) -> None:
    for router in _routers():
        api.include_router(router, prefix="/api")


def _routers() -> list[APIRouter]:
    names = [module.name for module in pkgutil.iter_modules(routes.__path__)]
    return [importlib.import_module(f"{routes.__name__}.{name}").router for name in names]


class LateRoutes:
    """ASGI middleware that adds the routes when one is first asked for.

    Importing them is a good part of start-up, and neither a page nor a match's socket needs them.
    """

    def __init__(self, app: ASGIApp, api: FastAPI) -> None:
        self._app, self._api = app, api
        self._are_added = False
        self._lock = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._are_added and scope["type"] == "http" and scope["path"].startswith("/api/"):
            await self._add()
        await self._app(scope, receive, send)

    async def _add(self) -> None:
        async with self._lock:
            if not self._are_added:
                await asyncio.to_thread(_routers)
                add_routes(self._api)
                self._are_added = True
