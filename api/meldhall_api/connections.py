"""uvicorn's HTTP connection, made safe from a client that sends requests and reads no replies."""

from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

_MOST_QUEUED = 16


class Connection(HttpToolsProtocol):
    # Requests that were still unanswered when a later one began.
    _earlier: tuple[RequestResponseCycle, ...] = ()

    def on_message_begin(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            if len(self.pipeline) >= _MOST_QUEUED:
                # This stops the parser, and uvicorn answers 400 and hangs up.
                raise OverflowError("Too many requests are queued on one connection.")
            self._earlier = (*self._earlier[-_MOST_QUEUED:], self.cycle)
        super().on_message_begin()

    def connection_lost(self, exc: Any) -> None:
        """uvicorn tells only the latest request, and an earlier one would go on writing."""
        for cycle in self._earlier:
            cycle.disconnected = True
            cycle.message_event.set()
        self._earlier = ()
        super().connection_lost(exc)
