"""What a request must pass before it is routed, and the headers on every response.

Any site that the user visits can make the browser send requests here. `Origin` gives away such a
site, and `Host` one that has pointed its own name at 127.0.0.1.
"""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mines.cli.web import CONTENT_POLICY
from mines.cli.web.api.dispatch import Reply, failure, too_large
from mines.cli.web.api.questions import MAX_JSON_BYTES
from mines.cli.web.api.table import TASKS

# With any port, so that the page works through an SSH tunnel.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_LIMITS = {f"/api/{name}": task.most_bytes for name, task in TASKS.items()}
_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # or an upgrade could mix old modules with new
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            body = _refusal(request.headers) or await _limited_body(request)
        except ClientDisconnect:
            return None
        if isinstance(body, Reply):
            return await response_of(body)(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send_with_headers)


def response_of(reply: Reply) -> Response:
    return Response(reply.body, reply.status, media_type="application/json")


def _refusal(headers: Headers) -> Reply | None:
    host = ",".join(headers.getlist("host"))
    if not _OWN_HOST.fullmatch(host):
        return failure(403, "refused", "the Host header must be 127.0.0.1 or localhost")
    if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        return failure(403, "refused", "requests from another Origin are refused")
    return None


async def _limited_body(request: Request) -> bytes | Reply:
    limit = _LIMITS.get(request.scope["path"], MAX_JSON_BYTES)
    if int(request.headers.get("content-length", 0)) > limit:
        return too_large(limit)
    body = bytearray()
    async for chunk in request.stream():  # a chunked body declares no length
        body += chunk
        if len(body) > limit:
            return too_large(limit)
    return bytes(body)
