"""Print the server's OpenAPI document, from which `npm run types` writes the client's types."""

import json
from typing import Any

from barpoint.server.api import shared_api
from barpoint.server.protocol.commands import Command
from barpoint.server.protocol.match import ServerMessage

SOCKET = "/api/matches/{match_id}/socket"


def exchange(match_id: str, commands: list[Command]) -> list[ServerMessage]:
    """OpenAPI cannot describe a socket, so its messages stand here as a request and a reply."""
    raise NotImplementedError


def document() -> dict[str, Any]:
    api = shared_api()
    api.add_api_route(SOCKET, exchange, methods=["POST"])
    return api.openapi()


if __name__ == "__main__":
    print(json.dumps(document()))
