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

from meldhall_api import logs, workers
from meldhall_api.server import address_of, listen
from meldhall_engine.refusals import Conflict
from meldhall_service.hall import Hall
from meldhall_service.local import data_folder
from meldhall_service.local.cluster import private_database
from meldhall_service.local.redis_server import private_redis
from meldhall_service.settings import DEFAULTS, Settings
from meldhall_service.store.migrate import migrate
from meldhall_service.tokens import new_token


class Running(NamedTuple):
    url: str
    hall: Hall
    token_kept_in: str


@contextmanager
def migrated_database(folder: Path | None, url: str | None) -> Iterator[str]:
    with ExitStack() as stack:
        if url is None:
            folder = folder or data_folder.default_folder()
            with _explaining(folder):
                stack.enter_context(data_folder.occupy(folder))
                url = stack.enter_context(private_database(folder))
        asyncio.run(migrate(url))
        yield url


def run_server(
    host: str,
    port: int,
    folder: Path | None,
    database_url: str | None,
    while_serving: Callable[[Running], Awaitable[None]],
    settings: Settings = DEFAULTS,
    worker_count: int = 1,
) -> None:
    """Serve until `while_serving` returns, or until Ctrl-C or SIGTERM."""
    if worker_count > 1 and sys.platform == "win32":
        raise Conflict("one_worker", "On Windows there can be only one worker.")
    logs.configure(as_json=settings.json_log)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))

    async def main() -> None:
        orders = workers.Orders(listener.fileno(), url, token, settings)
        alone = worker_count == 1
        async with (
            workers.here(orders, listener) if alone else workers.several(orders, worker_count)
        ) as hall:
            await while_serving(Running(address, hall, kept))

    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        address = address_of(listener)
        url = stack.enter_context(migrated_database(folder, database_url))
        folder = folder or data_folder.default_folder()
        token, kept = _admin_token(folder)
        if worker_count > 1 and settings.redis_url is None:
            with _explaining(folder):
                settings = replace(settings, redis_url=stack.enter_context(private_redis(folder)))
        workers.run(main())


async def forever() -> None:
    await asyncio.Event().wait()


def _admin_token(folder: Path) -> tuple[str, str]:
    """The token, and where it is kept."""
    if token := os.environ.get("MELDHALL_ADMIN_TOKEN", "").strip():
        return token, "MELDHALL_ADMIN_TOKEN"
    path = folder / data_folder.ADMIN_TOKEN_FILE
    with _explaining(folder):
        return data_folder.kept_secret(path, new_token), str(path)


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Conflict("bad_folder", f"Cannot use the data folder {folder}: {error}") from None
