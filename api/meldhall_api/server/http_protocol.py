"""uvicorn's HTTP connection, with limits on a request's head and on requests that are queued."""

from typing import Any

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from meldhall_api.web.pacing import give_up_waiting
from meldhall_api.web.problems import MEDIA_TYPE, Problem

LARGEST_HEAD = 64 * 1024

_MOST_QUEUED = 16
_TOO_LARGE = msgspec.json.encode(
    Problem(
        "about:blank",
        "Request Header Fields Too Large",
        431,
        "head_too_large",
        "A request's address and headers may be at most 64 KB together.",
    )
)


class LimitedHttpProtocol(HttpToolsProtocol):
    """One HTTP connection, which refuses a head over 64 KB and too many pipelined requests."""

    # Requests that were still unanswered when a later one began.
    _earlier: tuple[RequestResponseCycle, ...] = ()
    # Bytes that have come since a head or a piece of a body was last complete. The parser keeps
    # them, at a cost that grows as their square.
    _held = 0

    def data_received(self, data: bytes) -> None:
        self._held += len(data)
        super().data_received(data)
        if self._held > LARGEST_HEAD and not self.transport.is_closing():
            self._refuse_head()

    def on_headers_complete(self) -> None:
        held, self._held = self._held, 0
        if held > LARGEST_HEAD:
            size = len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)
            if size > LARGEST_HEAD:
                self._refuse_head()
                raise OverflowError("The head is too large.")  # This stops the parser.
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)

    def send_400_response(self, msg: str) -> None:
        if not self.transport.is_closing():
            super().send_400_response(msg)

    def _refuse_head(self) -> None:
        self.transport.write(
            b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\n"
            b"content-type: %b\r\ncontent-length: %d\r\n\r\n%b"
            % (MEDIA_TYPE.encode(), len(_TOO_LARGE), _TOO_LARGE)
        )
        self.transport.close()

    def on_message_begin(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            if len(self.pipeline) >= _MOST_QUEUED:
                # This stops the parser, and uvicorn answers 400 and hangs up.
                raise OverflowError("Too many requests are queued on one connection.")
            self._earlier = (*self._earlier[-_MOST_QUEUED:], self.cycle)
        super().on_message_begin()

    def connection_lost(self, exc: Any) -> None:
        """Tell every queued request that the caller has gone.

        uvicorn tells only the latest, and an earlier one would go on writing.
        """
        for cycle in self._earlier:
            cycle.disconnected = True
            cycle.message_event.set()
        self._give_up_waiting()
        self._earlier = ()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        self._give_up_waiting()
        super().shutdown()

    def _give_up_waiting(self) -> None:
        for cycle in filter(None, (*self._earlier, self.cycle)):
            give_up_waiting(cycle.scope)
