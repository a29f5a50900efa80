"""Print the server's OpenAPI document, from which `npm run types` writes the client's types."""

import json
from contextlib import closing
from tempfile import TemporaryDirectory
from typing import Any

from barpoint.server.app import create_app
from barpoint.server.protocol.commands import Command
from barpoint.server.protocol.match import ServerMessage
from barpoint.server.settings import Settings
from barpoint.storage.database import Database

SOCKET = "/api/matches/{match_id}/socket"


def exchange(match_id: str, commands: list[Command]) -> list[ServerMessage]:
    """OpenAPI cannot describe a socket, so its messages stand here as a request and a reply."""
    raise NotImplementedError


def document() -> dict[str, Any]:
    with TemporaryDirectory() as folder, closing(Database(f"sqlite:///{folder}/unused.db")) as db:
        app = create_app(db, Settings())
    app.add_api_route(SOCKET, exchange, methods=["POST"])
    return app.openapi()


if __name__ == "__main__":
    print(json.dumps(document()))
