"""What every request passes first: origin, rate, size, the browser's cookie and page headers."""

import asyncio
import collections
import ipaddress
import re
import secrets
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from barpoint.server.problems import response_for
from barpoint.server.settings import Settings
from barpoint.services import metrics
from barpoint.services.allowances import Allowances
from barpoint.services.errors import Refusal
from barpoint.services.players import fingerprint

COOKIE = "barpoint"
MAX_BODY_BYTES = 64_000
MAX_MESSAGE_BYTES = 4_000
BURST_SECONDS = 10

_COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow
_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
        " form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def body_limit(size: int) -> dict[str, Any]:
    """A route's `openapi_extra`, to let it take up to `size` bytes."""
    return {"x-body-limit": size}


async def large_body(request: Request) -> bytes:
    """Joined off the event loop, where 30 MB would keep every move waiting."""
    return await asyncio.to_thread(b"".join, [chunk async for chunk in request.stream()])


def address_of(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    if ":" not in host or "." in host:
        return host
    try:
        # One IPv6 subscriber has a whole /64.
        return str(ipaddress.ip_network((host, 64), strict=False))
    except ValueError:
        return host


def renew_cookie(connection: HTTPConnection) -> str:
    """If this request succeeds, its browser gets a new cookie. Returns that one's fingerprint."""
    connection.scope["new_secret"] = secret = secrets.token_urlsafe(32)
    return fingerprint(secret)


class Guards:
    """ASGI middleware. It leaves the browser's fingerprint in `scope["browser"]`."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        rate = settings.limits.requests_per_second
        self._requests = Allowances(rate, rate * BURST_SECONDS)
        self._sockets = collections.Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        presented = connection.cookies.get(COOKIE, "")
        secret = presented if _SECRET.fullmatch(presented) else secrets.token_urlsafe(32)
        scope["browser"] = fingerprint(secret)
        refusal = self._refusal(connection)
        if scope["type"] == "websocket":
            await self._socket(connection, refusal, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                metrics.REQUESTS.labels(message["status"]).inc()
                headers = MutableHeaders(scope=message)
                headers.update(_PAGE_HEADERS)
                caching = headers.setdefault("Cache-Control", "no-store")
                # Renewed with each page. A reply that a proxy may keep never carries it.
                is_private = caching == "no-store" and secret != presented
                if "new_secret" in scope and message["status"] < 300:
                    headers.append("Set-Cookie", self._cookie(connection, scope["new_secret"]))
                elif not refusal and (is_private or caching.startswith("private")):
                    headers.append("Set-Cookie", self._cookie(connection, secret))
            await send(message)

        app = response_for(refusal) if refusal else self._app
        await app(scope, _limited(connection, receive), send_with_headers)

    async def _socket(
        self, connection: HTTPConnection, refusal: Refusal | None, receive: Receive, send: Send
    ) -> None:
        address = address_of(connection)
        if refusal or self._sockets[address] >= self._settings.limits.sockets:
            metrics.REFUSALS.labels(refusal.code if refusal else "too_fast").inc()
            await send({"type": "websocket.close"})
            return
        self._sockets[address] += 1
        try:
            with metrics.SOCKETS.track_inprogress():
                await self._app(connection.scope, receive, send)
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    def _refusal(self, connection: HTTPConnection) -> Refusal | None:
        is_safe = connection.scope.get("method") in ("GET", "HEAD")
        if not is_safe and not self._is_own_origin(connection):
            return Refusal("forbidden", "This request came from another site's page.")
        is_counted = connection.scope["path"].startswith("/api/")
        if is_counted and not self._requests.take(address_of(connection)):
            return Refusal("too_fast", "Too many requests. Wait a moment.")
        return None

    def _is_own_origin(self, connection: HTTPConnection) -> bool:
        headers = connection.headers
        if (origin := headers.get("origin")) is None:
            # Programs send neither header, and hold no cookie of somebody else's.
            return headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        host = headers.get("host")
        return origin in (f"http://{host}", f"https://{host}", self._settings.public_url)

    def _cookie(self, connection: HTTPConnection, secret: str) -> str:
        host = connection.headers.get("host")
        secure = connection.scope["scheme"] == "https" or (
            self._settings.public_url == f"https://{host}"
        )
        cookie = f"{COOKIE}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        return cookie + "; Secure" * secure


def _limited(connection: HTTPConnection, receive: Receive) -> Receive:
    received = 0

    def check(size: int) -> None:
        # The route is known by the time that anyone asks for the body.
        extra = getattr(connection.scope.get("route"), "openapi_extra", None) or {}
        if size > (limit := extra.get("x-body-limit", MAX_BODY_BYTES)):
            raise HTTPException(413, f"The limit for this request is {limit:,} bytes.")

    async def receive_within_limit() -> Message:
        nonlocal received
        declared = connection.headers.get("content-length", "")
        check(int(declared) if declared.isdecimal() else 0)
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return receive_within_limit
