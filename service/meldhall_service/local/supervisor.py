"""Runs a program for as long as this process's standard input stays open.

The server holds the other end of that pipe, so the program stops even if the server is killed.
Once the server has written a byte to say that all is well, a program that dies is started again.
"""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import filelock
import msgspec

_PR_SET_PDEATHSIG = 1


class ProgramSpec(msgspec.Struct, kw_only=True):
    """How to start, watch and stop one supervised program."""

    command: list[str]
    # A temporary folder, which is removed at the end.
    scrap: str
    lock: str
    # For `subprocess.Popen`.
    options: dict[str, Any] = {}
    # PostgreSQL's own lock, which a power cut or a copy leaves stale, and how to stop its holder.
    pid_file: str | None = None
    stop: list[str] = []
    # If `command` returns once it has started the program, this succeeds while the program runs.
    status: list[str] = []


def supervise(spec: ProgramSpec) -> None:
    """Run the program, and restart it if it dies, until standard input closes."""
    wanted, alone = threading.Event(), threading.Event()

    def listen() -> None:
        while os.read(0, 1):
            wanted.set()
        alone.set()

    threading.Thread(target=listen, daemon=True).start()
    # After a kill, the last supervisor may still be stopping its program. This waits for it.
    with filelock.FileLock(spec.lock):
        while not alone.is_set():
            (_run_detached if spec.status else _run_as_child)(spec, alone)
            if not wanted.is_set() or alone.wait(1):
                break
        shutil.rmtree(spec.scrap, ignore_errors=True)


def _run_as_child(spec: ProgramSpec, alone: threading.Event) -> None:
    options = dict(spec.options)
    if sys.platform == "linux":
        libc = ctypes.CDLL(None)
        options["preexec_fn"] = lambda: libc.prctl(_PR_SET_PDEATHSIG, signal.SIGINT)
    # All of the program's processes inherit this lock, so it is free only once they have ended.
    with Path(f"{spec.lock}.running").open("ab") as running:
        if not _try_lock(running):
            _succeeds(spec.stop, spec)
            while not _try_lock(running):
                if alone.wait(0.2):
                    return
        if spec.pid_file:
            Path(spec.pid_file).unlink(missing_ok=True)
        options["pass_fds"] = [*options.get("pass_fds", ()), running.fileno()]
        program = subprocess.Popen(spec.command, stdin=subprocess.DEVNULL, **options)
    while program.poll() is None and not alone.wait(0.2):
        pass
    program.send_signal(signal.SIGINT)
    program.wait()


def _run_detached(spec: ProgramSpec, alone: threading.Event) -> None:
    assert spec.pid_file is not None
    pid_file = Path(spec.pid_file)
    # Its second line is the cluster that it was written in. A copy's holder is not ours to stop.
    with suppress(OSError, IndexError):
        if pid_file.parent.samefile(os.fsdecode(pid_file.read_bytes().splitlines()[1])):
            _succeeds(spec.stop, spec)
    pid_file.unlink(missing_ok=True)
    subprocess.run(spec.command, stdin=subprocess.DEVNULL, check=False, **spec.options)
    while _succeeds(spec.status, spec) and not alone.wait(1):
        pass
    _succeeds(spec.stop, spec)


def _try_lock(lock: IO[bytes]) -> bool:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def _succeeds(command: list[str], spec: ProgramSpec) -> bool:
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    return bool(command) and subprocess.call(command, **spec.options | quiet) == 0


if __name__ == "__main__":
    supervise(msgspec.json.decode(sys.argv[1], type=ProgramSpec))
