"""Several worker processes on one socket. The parent only starts them, and replaces the dead."""

import asyncio
import logging
import os
import signal
import socket
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import msgspec
from prometheus_client import multiprocess

from meldhall_api.server import event_loop, logs
from meldhall_api.server.app import create_app
from meldhall_api.server.http_server import serving, tune_garbage_collector
from meldhall_api.web import metrics
from meldhall_engine.refusals import Conflict
from meldhall_service.lifecycle import open_context
from meldhall_service.runtime.context import AppContext
from meldhall_service.runtime.settings import Settings
from meldhall_service.store.connector import Connector

_READY = b"ready\n"
_STOP_SECONDS = 9

_log = logging.getLogger(__name__)


class WorkerConfig(NamedTuple):
    """What a worker needs to start.

    It goes by a pipe, since anybody can read a command line. A worker stops when the pipe closes.
    """

    listener: int
    database_url: str
    admin_token: str
    settings: Settings


@asynccontextmanager
async def serve_in_process(
    config: WorkerConfig, listener: socket.socket
) -> AsyncIterator[AppContext]:
    """Serve from this process until the block ends."""
    async with (
        open_context(config.database_url, config.admin_token, settings=config.settings) as ctx,
        serving(create_app(ctx), listener),
    ):
        tune_garbage_collector()
        yield ctx


@asynccontextmanager
async def serve_in_subprocesses(config: WorkerConfig, count: int) -> AsyncIterator[AppContext]:
    """Serve from `count` worker processes.

    Once all are ready, give a context that does no background work of its own.
    """
    with tempfile.TemporaryDirectory(prefix="meldhall-metrics-") as shared:
        started = [asyncio.get_running_loop().create_future() for _ in range(count)]
        keepers = [asyncio.create_task(_supervise_worker(config, shared, each)) for each in started]
        try:
            if not all(await asyncio.gather(*started)):
                raise Conflict("no_worker", "A worker did not start. Its error is above.")
            pool = await Connector(config.database_url).pool()
            try:
                ctx = AppContext(pool, config.admin_token, settings=config.settings)
                await ctx.heartbeat.reading()  # This sets its clock by the workers'.
                yield ctx
            finally:
                pool.terminate()
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.wait(keepers)


async def _supervise_worker(
    config: WorkerConfig, shared: str, started: asyncio.Future[bool]
) -> None:
    """Keep one worker process running, and start another whenever it ends."""
    while True:
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            pass_fds=[config.listener],
            env=os.environ | {metrics.SHARED_FOLDER: shared},
            # Ctrl-C is the parent's to pass on.
            start_new_session=True,
        )
        assert worker.stdin is not None
        assert worker.stdout is not None
        try:
            worker.stdin.write(msgspec.json.encode(config) + b"\n")
            ready = await worker.stdout.readline() == _READY
            if not started.done():
                started.set_result(ready)
            status = await worker.wait()
        finally:
            worker.stdin.close()
            try:
                await asyncio.wait_for(worker.wait(), _STOP_SECONDS)
            except TimeoutError:
                worker.kill()
        multiprocess.mark_process_dead(worker.pid, shared)  # type: ignore[no-untyped-call]
        _log.warning("Worker %d ended with status %d. Starting another.", worker.pid, status)
        await asyncio.sleep(0 if ready else 1)


async def _run_worker(config: WorkerConfig) -> None:
    """Serve as a worker process, until SIGTERM comes or the parent's pipe closes."""
    logs.configure(as_json=config.settings.json_log)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    loop.add_reader(sys.stdin.fileno(), stop.set)
    async with serve_in_process(config, socket.socket(fileno=config.listener)):
        os.write(sys.stdout.fileno(), _READY)
        await stop.wait()
        loop.remove_reader(sys.stdin.fileno())


if __name__ == "__main__":
    event_loop.run(_run_worker(msgspec.json.decode(sys.stdin.buffer.readline(), type=WorkerConfig)))
