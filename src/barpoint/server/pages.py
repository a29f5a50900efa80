"""The built client: its files, and its one page for every address that is not a file."""

import mimetypes
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

STATIC = Path(__file__).with_name("static")

# Windows takes these from its registry, where they are often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")
mimetypes.add_type("application/manifest+json", ".webmanifest")


class Pages(StaticFiles):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory=directory, check_dir=False)
        self.config_checked = True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await super().__call__(scope, receive, send)

    async def get_response(self, path: str, scope: Scope) -> Response:
        address = scope["path"]
        if address.startswith("/assets/"):
            caching = "public, max-age=31536000, immutable"  # their names hold a hash
        elif address == "/favicon.ico":
            path, caching = "icon.svg", "no-cache"  # asked for by any page that names no icon
        elif Path(path).suffix:
            caching = "no-cache"
        else:
            path, caching = "index.html", "private, no-cache"
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = caching
        return response
