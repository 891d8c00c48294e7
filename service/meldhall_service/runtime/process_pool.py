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
from typing import Any, ParamSpec, TypeVar

from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.fair_queue import FairQueue

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class ProcessPool:
    """One account may keep `each` processes busy. There is one more, so another need not wait.

    A process starts when it is first needed.
    """

    def __init__(self, each: int, niceness: int = 10) -> None:
        self.queue = FairQueue(each + 1, each)
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(each + 1, "thinker")
        self._children: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []

    async def run(
        self,
        account: Account,
        work: Callable[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        async with self.queue.place(account):
            question = pickle.dumps((work, args, kwargs))
            answer: Answer = await asyncio.wrap_future(self._threads.submit(self._ask, question))
        return answer

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in list(self._children):
            child.kill()
        await asyncio.to_thread(self._threads.shutdown)
        for child in self._children:
            _end(child)

    def _ask(self, question: bytes) -> Any:
        """A child that fails is replaced at the next question."""
        try:
            child = self._idle.pop()
        except IndexError:
            self._children.add(child := _start(self._niceness))
        assert child.stdin is not None
        assert child.stdout is not None
        try:
            child.stdin.write(question)
            child.stdin.flush()
            answer = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._children.remove(child)
            _end(child)
            raise ChildProcessError("A thinking process ended before it answered.") from error
        self._idle.append(child)
        return answer


def _start(niceness: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(niceness)],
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
        os.nice(int(sys.argv[1]))
    with suppress(EOFError, BrokenPipeError):
        while True:
            work, args, kwargs = pickle.load(sys.stdin.buffer)
            pickle.dump(work(*args, **kwargs), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
