"""Middleware for the busiest route, which spares it Litestar's general machinery.

The request meets the same guards, the same reading of its body and the same function. Only the
working out of arguments and the dressing of the reply are left out.
"""

from typing import Any

import msgspec
from litestar.exceptions import ClientException
from litestar.types import ASGIApp

from meldhall_api.web.api_request import ApiRequest, admit_request, raw_header

# Anything longer goes the long way, where its size is checked.
_MOST_BYTES = 4096

_encode = msgspec.json.Encoder().encode


def shortcut(app: ASGIApp) -> ASGIApp:
    """Call a route directly.

    It must need only a body and text from its path, and reply with a Struct.
    """

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        length = int(raw_header(scope, b"content-length") or 0)
        if scope["query_string"] or not 0 < length <= _MOST_BYTES:
            return await app(scope, receive, send)
        request, route = ApiRequest(scope, receive, send), scope["route_handler"]
        await admit_request(request)
        data = request.parse(await _read_body(receive))
        reply = _encode(await route.fn(request, data=data, **scope["path_params"]))
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(reply))]
        await send({"type": "http.response.start", "status": route.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": reply})
        return None

    return answer


async def _read_body(receive: Any) -> bytes:
    body: bytes = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message["body"])
        if not message["more_body"]:
            return body
    raise ClientException("The connection was closed before the end of the body.")
