"""Serving the application with uvicorn."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import uvicorn
from litestar import Litestar

from meldhall_api.server.http_protocol import LimitedHttpProtocol
from meldhall_api.server.request_logging import RequestLogger
from meldhall_api.web.pacing import TimedThreadPool, pacing_middleware
from meldhall_engine.refusals import Conflict
from meldhall_service.runtime.context import AppContext


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the caller, who has a database to stop afterwards."""
        yield


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket, or refuse with what to try instead."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise Conflict(
            "cannot_listen",
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --host or --port.",
        ) from None
    # asyncio does not set this for a socket that it is handed, and each reply would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_url(listener: socket.socket) -> str:
    """The URL by which this machine reaches a listening socket."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


@asynccontextmanager
async def serving(application: Litestar, listener: socket.socket) -> AsyncIterator[str]:
    """Serve until the block ends, and give the server's URL."""
    ctx: AppContext = application.state.ctx
    asyncio.get_running_loop().set_default_executor(TimedThreadPool())
    app = RequestLogger(pacing_middleware(application), ctx)
    options = {"http": LimitedHttpProtocol, "forwarded_allow_ips": ctx.settings.trusted_proxies}
    gauges = asyncio.create_task(app.keep_gauges())
    try:
        async with running_uvicorn(app, listener, ctx.wakeups.close, **options):
            yield local_url(listener)
    finally:
        gauges.cancel()


@asynccontextmanager
async def running_uvicorn(
    app: Any, listener: socket.socket, end_waits: Callable[[], None], **options: Any
) -> AsyncIterator[None]:
    """Serve an ASGI application until the block ends. `end_waits` then answers its long polls."""
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=4,
        **options,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve([listener]))
    while not (server.started or running.done()):
        await asyncio.sleep(0.01)
    try:
        yield
    finally:
        end_waits()
        server.should_exit = True
        await running


def tune_garbage_collector() -> None:
    """Exempt start-up's objects from collection, since walking them makes the slow requests."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
