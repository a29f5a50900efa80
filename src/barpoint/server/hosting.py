"""What a host's proxy and monitoring ask for."""

import prometheus_client
from starlette.requests import Request
from starlette.responses import JSONResponse, Response


async def health(request: Request) -> Response:
    """200 while the database answers, otherwise 503."""
    await request.app.state.services.check_health()
    return JSONResponse({"status": "ok"})


async def report_metrics(request: Request) -> Response:
    """This process's figures, for Prometheus."""
    body = prometheus_client.generate_latest()
    return Response(body, media_type=prometheus_client.CONTENT_TYPE_LATEST)
