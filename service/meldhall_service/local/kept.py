"""Starting a program under a keeper, which stops it even if this process is killed."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def socket_folder() -> Path:
    """Not in the data folder, and not in TMPDIR: a socket's path is at most 103 bytes."""
    return Path(
        tempfile.mkdtemp(prefix="meldhall-", dir=None if sys.platform == "win32" else "/tmp")
    )


@contextmanager
def kept(
    orders: dict[str, Any], log: Path, wait_until_up: Callable[[subprocess.Popen[bytes]], None]
) -> Iterator[None]:
    """`orders` are the arguments of `keeper.keep`."""
    with log.open("ab") as output:
        # In its own session, so that Ctrl-C reaches the program only after the server has drained.
        keeper = subprocess.Popen(
            [sys.executable, "-P", "-m", "meldhall_service.local.keeper", json.dumps(orders)],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            pass_fds=orders["options"].get("pass_fds", ()),
            start_new_session=True,
        )
    assert keeper.stdin is not None
    try:
        wait_until_up(keeper)
        os.write(keeper.stdin.fileno(), b".")
        yield
    finally:
        # Not `with keeper`, which after Ctrl-C waits only a quarter of a second.
        keeper.stdin.close()
        keeper.wait()
