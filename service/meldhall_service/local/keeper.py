"""Runs a program for as long as this process's standard input stays open.

The server holds the other end of that pipe, so the program stops even if the server is killed.
"""

import ctypes
import json
import shutil
import signal
import subprocess
import sys
import threading
from typing import Any

import filelock

_PR_SET_PDEATHSIG = 1


def keep(
    command: list[str], stop: list[str], options: dict[str, Any], lock: str, scrap: str
) -> int:
    # After a kill, the last keeper may still be stopping its program. This waits for it.
    with filelock.FileLock(lock):
        if sys.platform == "linux":
            libc = ctypes.CDLL(None)
            options["preexec_fn"] = lambda: libc.prctl(_PR_SET_PDEATHSIG, signal.SIGINT)
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)

        def stop_when_alone() -> None:
            sys.stdin.buffer.raw.read()  # type: ignore[union-attr]
            if sys.platform == "win32":
                subprocess.run(stop, check=False)
            else:
                program.send_signal(signal.SIGINT)

        threading.Thread(target=stop_when_alone, daemon=True).start()
        status = program.wait()
        shutil.rmtree(scrap, ignore_errors=True)
        return status


if __name__ == "__main__":
    sys.exit(keep(**json.loads(sys.argv[1])))
