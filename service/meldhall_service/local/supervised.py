"""Starting a program under a supervisor, which stops it even if this process is killed."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from meldhall_service.local.supervisor import ProgramSpec

# Windows has no sessions. This is a process group of its own, with a hidden console of its own.
_APART_ON_WINDOWS = 0x0000_0200 | 0x0800_0000


def make_socket_folder() -> Path:
    """Make a folder for sockets. It is in /tmp, since a socket's path is at most 103 bytes."""
    return Path(
        tempfile.mkdtemp(prefix="meldhall-", dir=None if sys.platform == "win32" else "/tmp")
    )


def out_of_reach_of_ctrl_c(platform: str) -> dict[str, Any]:
    """Return `Popen` options, so that a program stops only after the server has drained."""
    if platform == "win32":
        return {"creationflags": _APART_ON_WINDOWS}
    return {"start_new_session": True}


@contextmanager
def supervised(
    spec: ProgramSpec, log: Path, wait_until_up: Callable[[subprocess.Popen[bytes]], None]
) -> Iterator[None]:
    """Run a program under a supervisor until the block ends."""
    command = [sys.executable, "-P", "-m", "meldhall_service.local.supervisor"]
    with log.open("ab") as output:
        supervisor = subprocess.Popen(
            [*command, msgspec.json.encode(spec).decode()],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            pass_fds=spec.options.get("pass_fds", ()),
            **out_of_reach_of_ctrl_c(sys.platform),
        )
    assert supervisor.stdin is not None
    try:
        wait_until_up(supervisor)
        os.write(supervisor.stdin.fileno(), b".")
        yield
    finally:
        # Not `with supervisor`, which after Ctrl-C waits only a quarter of a second.
        supervisor.stdin.close()
        supervisor.wait()
