"""Processes of low priority that stay up, for work too frequent to start one each time.

A child ends when its input does, so a killed server leaves none behind.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import get_ident
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_NICENESS = 10


class Thinkers:
    """Work is taken in the order that it came. A process starts when it is first needed."""

    def __init__(self, processes: int) -> None:
        self.waiting = 0
        self._threads = ThreadPoolExecutor(processes, "thinker")
        self._children: dict[int, subprocess.Popen[bytes]] = {}

    async def run(
        self, work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        question = pickle.dumps((work, args, kwargs))
        self.waiting += 1
        try:
            answer: Answer = await asyncio.wrap_future(self._threads.submit(self._ask, question))
        finally:
            self.waiting -= 1
        return answer

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in list(self._children.values()):
            child.kill()
        await asyncio.to_thread(self._threads.shutdown)
        for child in self._children.values():
            _end(child)

    def _ask(self, question: bytes) -> Any:
        """Each thread has a child of its own. One that fails is replaced at the next question."""
        child = self._children.get(get_ident()) or self._children.setdefault(get_ident(), _start())
        assert child.stdin is not None
        assert child.stdout is not None
        try:
            child.stdin.write(question)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _end(self._children.pop(get_ident()))
            raise ChildProcessError("A thinking process ended before it answered.") from error


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def _end(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:
        child.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, args, kwargs = pickle.load(sys.stdin.buffer)
            pickle.dump(work(*args, **kwargs), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
