"""Reaching a data folder's database, whether or not a server is running it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from meldhall_engine.refusals import Conflict, NotFound
from meldhall_service.local import cluster, data_folder
from meldhall_service.local.startup_check import checked_database


@contextmanager
def database_in(folder: Path) -> Iterator[str]:
    """The database's URL. If no server has it running, it runs for as long as the visit."""
    if not (folder / "postgres").exists():
        advice = "Name the data folder with --data, or set MELDHALL_DATABASE_URL."
        raise NotFound("no_database", f"There is no database in {folder}. {advice}")
    with ExitStack() as stack:
        try:
            stack.enter_context(data_folder.lock_folder(folder))
        except Conflict:
            url = _url_of_running(folder)
        else:
            url = stack.enter_context(checked_database(folder))
        yield url


def _url_of_running(folder: Path) -> str:
    """Read a running database's URL from postmaster.pid, whose lines 4 and 5 have its address."""
    try:
        port, sockets = (
            (folder / "postgres/postmaster.pid").read_text(errors="replace").splitlines()[3:5]
        )
    except (FileNotFoundError, ValueError):
        detail = f"A Meldhall is using {folder}, and its database is not up. Try again shortly."
        raise Conflict("folder_in_use", detail) from None
    if cluster.PLATFORM == "win32":
        password = (folder / "postgres.password").read_text().strip()
        return f"postgresql://meldhall:{password}@127.0.0.1:{port}/postgres"
    return f"postgresql://meldhall@/postgres?host={quote(sockets)}&port={port}"
