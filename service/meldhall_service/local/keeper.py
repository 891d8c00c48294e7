"""Runs a program for as long as this process's standard input stays open.

The server holds the other end of that pipe, so the program stops even if the server is killed.
Once the server has written a byte to say that all is well, a program that dies is started again.
"""

import ctypes
import json
import os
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
) -> None:
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        options["preexec_fn"] = lambda: libc.prctl(_PR_SET_PDEATHSIG, signal.SIGINT)
    wanted, alone = threading.Event(), threading.Event()

    def listen() -> None:
        while os.read(0, 1):
            wanted.set()
        alone.set()

    threading.Thread(target=listen, daemon=True).start()
    # After a kill, the last keeper may still be stopping its program. This waits for it.
    with filelock.FileLock(lock):
        while not alone.is_set():
            program = subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)
            while program.poll() is None and not alone.wait(0.2):
                pass
            if sys.platform == "win32":
                subprocess.run(stop, check=False)
            else:
                program.send_signal(signal.SIGINT)
            program.wait()
            if not wanted.is_set() or alone.wait(1):
                break
        shutil.rmtree(scrap, ignore_errors=True)


if __name__ == "__main__":
    keep(**json.loads(sys.argv[1]))
