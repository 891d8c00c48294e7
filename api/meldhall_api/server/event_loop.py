"""The event loop that a server runs on, for each operating system."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any


def run(main: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine to its end on the best event loop for this system."""
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(main)


def retry_failed_accepts(proactor: Any) -> None:
    """Make a proactor try again when accepting fails, as it does when a phone drops off.

    asyncio would close the listening socket for good.
    """
    accept: Callable[[socket.socket], Awaitable[Any]] = proactor.accept

    async def accept_next(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(0.01)

    proactor.accept = lambda listener: asyncio.create_task(accept_next(listener))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # Not the selector loop, which there holds only 512 sockets.
        proactor = asyncio.IocpProactor()
        retry_failed_accepts(proactor)
        return asyncio.ProactorEventLoop(proactor)
    import resource

    import uvloop

    # Each waiting client is an open file, and the usual limit is 1,024.
    with suppress(ValueError, OSError):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (min(most, 1 << 20) if most > 0 else 10_240, most)
        )
    return uvloop.new_event_loop()
