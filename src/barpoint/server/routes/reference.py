"""The OpenAPI description as a page, which needs no script and no other host."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import TypeAdapter

from barpoint.server.protocol.commands import Command
from barpoint.server.protocol.match import ServerMessage

router = APIRouter(include_in_schema=False)

_TEMPLATES = Path(__file__).parent.with_name("templates")


@router.get("/docs")
def reference(request: Request) -> HTMLResponse:
    import jinja2

    api = request.app.openapi()
    messages: dict[str, dict[str, Any]] = {
        "You send": TypeAdapter(Command).json_schema(),
        "You receive": TypeAdapter(ServerMessage).json_schema(mode="serialization"),
    }
    schemas = {name: s for side in messages.values() for name, s in side["$defs"].items()}
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(_TEMPLATES), autoescape=True)
    page = templates.get_template("reference.html").render(
        api=api, messages=messages, schemas=schemas | api["components"]["schemas"]
    )
    return HTMLResponse(page)


@router.get("/docs.css")
def reference_style() -> FileResponse:
    return FileResponse(_TEMPLATES / "reference.css")
