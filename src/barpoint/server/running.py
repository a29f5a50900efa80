"""Running the app under uvicorn."""

import contextlib
import gc
import logging
import socket
import sys
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp

from barpoint.server.guards import MAX_MESSAGE_BYTES


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_ready()


def run(
    app: ASGIApp, listener: socket.socket, log_level: str, on_ready: Callable[[], None]
) -> None:
    """Serve until interrupted."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("barpoint").setLevel(log_level.upper())
    # It would print a traceback for each connection that a restarted database has already closed.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    _allow_many_sockets()
    # The database's thread needs the interpreter briefly but often, and every action waits for it.
    sys.setswitchinterval(0.001)
    # Collections need not walk the imported modules again and again while players wait.
    gc.freeze()
    gc.set_threshold(10_000, 20, 50)
    config = uvicorn.Config(
        app,
        log_config=None,
        # Addresses hold match ids, which are invitations.
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        # Somewhat more is read, so that a message just too long gets an answer that says so.
        ws_max_size=4 * MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=10,
        ws_ping_timeout=15,
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        _Server(config, on_ready).run([listener])


def _allow_many_sockets() -> None:
    """The usual soft limit on open files, 256 or 1,024, is a few hundred matches at most."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
