"""The private Redis of a server with several workers. It keeps nothing on disk."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from redis import Redis
from redis.exceptions import RedisError

from meldhall_engine.refusals import Conflict
from meldhall_service.local.programs import find_or_fetch_redis
from meldhall_service.local.supervised import make_socket_folder, supervised
from meldhall_service.local.supervisor import ProgramSpec

_START_SECONDS = 30


@contextmanager
def private_redis(folder: Path) -> Iterator[str]:
    """Run Redis and give its URL. Only the owner can enter its socket's folder."""
    program, sockets, log = find_or_fetch_redis(), make_socket_folder(), folder / "redis.log"
    socket = sockets / "redis"
    url = f"unix://{socket}"
    settings = ["--port", "0", "--unixsocket", str(socket), "--save", "", "--dir", str(sockets)]
    spec = ProgramSpec(
        command=[str(program), *settings, "--loglevel", "warning"],
        lock=str(sockets / "lock"),
        scrap=str(sockets),
    )

    def wait_until_up(supervisor: subprocess.Popen[bytes]) -> None:
        give_up = time.monotonic() + _START_SECONDS
        while not _answers(url):
            if supervisor.poll() is not None or time.monotonic() > give_up:
                raise Conflict("no_redis", f"Redis did not start. {log} may say why.")
            time.sleep(0.02)

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with supervised(spec, log, wait_until_up):
        yield url


def _answers(url: str) -> bool:
    """Ask Redis itself, since its socket's file is there a moment before it listens."""
    try:
        with Redis.from_url(url, socket_timeout=5) as redis:
            return bool(redis.ping())
    except RedisError:
        return False
