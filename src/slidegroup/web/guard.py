"""What keeps other sites, and other machines, from using the local server."""

import json
import re

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from slidegroup.web.description import Json
from slidegroup.web.jobs import reply

MOST_REQUEST_BYTES = 1_000_000

# Any port is allowed, so that the page works through an SSH tunnel.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")


class LoopbackOnly:
    """Refuses a request for another host, as DNS rebinding makes, or from another origin."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        own = f"http://{host}"
        if _LOOPBACK.fullmatch(host) and headers.get("origin", own) == own:
            await self._app(scope, receive, send)
        else:
            refusal = reply(403, {"error": "this server answers only its own page, on loopback"})
            await refusal(scope, receive, send)


async def read_json(request: Request) -> Json:
    """The request's object. Asking for JSON also stops other sites' forms, which cannot send it."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "the request must be application/json")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_REQUEST_BYTES:
                raise HTTPException(413, f"a request may have at most {MOST_REQUEST_BYTES:,} bytes")
        fields = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        fields = None
    if not isinstance(fields, dict):
        raise HTTPException(400, "the request must be one JSON object")
    return fields
