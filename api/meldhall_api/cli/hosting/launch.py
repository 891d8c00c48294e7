"""Starting everything that a server needs, and stopping it in the reverse order."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_api.cli.hosting.recovery import open_or_recover_database
from meldhall_api.server import event_loop, logs, workers
from meldhall_api.server.http_server import listen, local_url
from meldhall_engine.refusals import Conflict
from meldhall_service.accounts.tokens import new_token
from meldhall_service.local import data_folder, restoring
from meldhall_service.local.automatic_backups import backing_up
from meldhall_service.local.redis_server import private_redis
from meldhall_service.runtime.context import AppContext
from meldhall_service.runtime.settings import DEFAULTS, Settings
from meldhall_service.store.migrate import migrate


class RunningServer(NamedTuple):
    """A server that has started, as `run_server` hands it to its caller."""

    url: str
    ctx: AppContext
    token_kept_in: str


Work = Callable[[RunningServer], Awaitable[None]]


@contextmanager
def migrated_database(folder: Path | None, url: str | None) -> Iterator[str]:
    """Give the URL of a database with the current schema. With no `url`, run the folder's own."""
    with ExitStack() as stack:
        if url is None:
            folder = folder or data_folder.default_folder()
            with data_folder.os_errors_as_refusals(folder):
                stack.enter_context(data_folder.lock_folder(folder))
            url = stack.enter_context(open_or_recover_database(folder))
        asyncio.run(migrate(url))
        yield url


def run_server(
    host: str,
    port: int,
    folder: Path | None,
    database_url: str | None,
    while_serving: Work,
    settings: Settings = DEFAULTS,
    worker_count: int = 1,
) -> None:
    """Serve until `while_serving` returns, or until Ctrl-C or SIGTERM."""
    if worker_count > 1 and sys.platform == "win32":
        raise Conflict("one_worker", "On Windows there can be only one worker.")
    logs.configure(as_json=settings.json_log)
    _stop_on_signals()
    folder = (folder or data_folder.default_folder()).absolute()
    if database_url is None:
        settings = replace(settings, data_folder=str(folder))

    async def main(url: str, work: Work) -> None:
        config = workers.WorkerConfig(listener.fileno(), url, token, settings)
        alone = worker_count == 1
        async with (
            workers.serve_in_process(config, listener)
            if alone
            else workers.serve_in_subprocesses(config, worker_count)
        ) as ctx:
            working = work(RunningServer(address, ctx, kept))
            await (working if database_url else _until_a_restore(working, folder))

    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        address, port = local_url(listener), listener.getsockname()[1]
        with data_folder.os_errors_as_refusals(folder):
            if database_url is None:
                stack.enter_context(data_folder.lock_folder(folder))
            token, kept = _admin_token(folder)
            if worker_count > 1 and settings.redis_url is None:
                settings = replace(settings, redis_url=stack.enter_context(private_redis(folder)))
        if database_url:
            asyncio.run(migrate(database_url))
            event_loop.run(main(database_url, while_serving))
            return
        while True:
            if restoring.is_requested(folder):
                restoring.carry_out_request(folder)
            with open_or_recover_database(folder) as url:
                asyncio.run(migrate(url))
                with backing_up(folder, url):
                    event_loop.run(main(url, while_serving))
            if not restoring.is_requested(folder):
                return
            # The workers start again too, and so remember nothing of the old database.
            listener.close()
            listener = stack.enter_context(listen(host, port))
            while_serving = wait_forever


def _stop_on_signals() -> None:
    """Stop as for Ctrl-C when told to, and when the terminal's window is closed."""
    is_stopping = False

    def stop(*_: object) -> None:
        # A shell and uv each pass the signal on, and a second Ctrl-C would skip the last backup.
        nonlocal is_stopping
        if not is_stopping:
            is_stopping = True
            signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform == "win32":
        closed = signal.SIGBREAK
    else:
        closed = signal.SIGHUP
    # Under nohup, the terminal's closing is ignored.
    is_ignored = signal.getsignal(closed) == signal.SIG_IGN
    for number in [signal.SIGTERM] if is_ignored else [signal.SIGTERM, closed]:
        signal.signal(number, stop)


async def _until_a_restore(work: Awaitable[None], folder: Path) -> None:
    """Await `work`, but cancel it if the administrator asks for a restore."""
    working = asyncio.ensure_future(work)
    try:
        while not (working.done() or restoring.is_requested(folder)):
            await asyncio.wait([working], timeout=0.5)
        if working.done():
            working.result()
    finally:
        working.cancel()


async def wait_forever(_: RunningServer) -> None:
    await asyncio.Event().wait()


def _admin_token(folder: Path) -> tuple[str, str]:
    """Return the administrator's token, and where it is kept."""
    if token := os.environ.get("MELDHALL_ADMIN_TOKEN", "").strip():
        return token, "MELDHALL_ADMIN_TOKEN"
    path = folder / data_folder.ADMIN_TOKEN_FILE
    return data_folder.read_or_create_secret(path, new_token), str(path)
