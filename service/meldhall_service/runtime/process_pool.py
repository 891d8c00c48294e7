"""Running long computations in other processes, so that they hold up no move.

A thread would not do, since it shares the interpreter with live games.
"""

import asyncio
import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from multiprocessing import connection
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.fair_queue import FairQueue

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_BELOW_NORMAL_ON_WINDOWS = 0x4000

# A child holds this except while it computes, and so whenever it may be using its pipes.
_not_computing = threading.Lock()


class ProcessPool:
    """Processes that start when they are needed, and at which accounts take turns.

    One account may keep `each` of them busy. There is one more, so that another need not wait.
    Without `reuse`, a process ends after one job, and gives its memory back.
    """

    def __init__(self, each: int, niceness: int = 10, *, reuse: bool = True) -> None:
        self.queue = FairQueue(each + 1, each)
        self._niceness, self._reuse = niceness, reuse
        self._children: set[_Child] = set()
        self._idle: list[_Child] = []
        self._stopping: set[asyncio.Future[None]] = set()
        self._is_closed = False

    async def run(
        self,
        account: Account,
        work: Callable[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Return what `work` returns in a child, or raise what it raises. Cancelling ends it.

        Anything large should go and come as bytes, since unpickling holds the interpreter.
        """
        async with self.queue.place(account):
            if self._is_closed:
                raise ChildProcessError("The process pool is closed.")
            child = self._idle.pop() if self._idle else _Child(self._niceness, reuse=self._reuse)
            self._children.add(child)
            is_sound = True
            try:
                return await asyncio.wrap_future(child.submit(partial(work, *args, **kwargs)))
            except BrokenProcessPool as error:
                is_sound = False
                raise ChildProcessError("A child process ended before it answered.") from error
            except asyncio.CancelledError:
                is_sound = False
                raise
            finally:
                if is_sound and self._reuse:
                    self._idle.append(child)
                else:
                    self._stop(child)

    async def close(self) -> None:
        """End every process, busy or not, and wait until they have gone."""
        self._is_closed = True
        for child in list(self._children):
            self._stop(child)
        await asyncio.gather(*self._stopping)

    def _stop(self, child: "_Child") -> None:
        if child in self._children:
            self._children.remove(child)
            stopping = asyncio.get_running_loop().run_in_executor(None, child.stop)
            self._stopping.add(stopping)
            stopping.add_done_callback(self._stopping.discard)


class _Child:
    """One process, with an executor of its own, since an executor fails whole if one dies.

    It ends when its lifeline closes: a pipe that only the parent holds open, killed or not.
    """

    def __init__(self, niceness: int, *, reuse: bool) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = spawn.Pipe(duplex=False)
        with _spawning_bare():
            self._executor = ProcessPoolExecutor(
                1, spawn, _set_up_child, (self._far_end, niceness, reuse)
            )

    def submit(self, job: Callable[[], Answer]) -> Future[Answer]:
        with _spawning_bare():
            return self._executor.submit(_compute, job)

    def stop(self) -> None:
        self._lifeline.close()
        self._executor.shutdown()
        self._far_end.close()


@contextmanager
def _spawning_bare() -> Iterator[None]:
    """Keep a new child from importing the main module, or anything in the working folder.

    The first would load the whole web server, and the second may hold somebody's `random.py`.
    """
    main, was_safe = sys.modules["__main__"], "PYTHONSAFEPATH" in os.environ
    sys.modules["__main__"] = ModuleType("__main__")
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        if not was_safe:
            del os.environ["PYTHONSAFEPATH"]


def _set_up_child(lifeline: Any, niceness: int, reuse: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this.
    if sys.platform != "win32":
        os.nice(niceness)
    elif niceness:
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_ON_WINDOWS)
    if not reuse:
        gc.disable()  # What is built here lives until the process ends.
    _not_computing.acquire()
    threading.Thread(target=_exit_when_closed, args=(lifeline,), daemon=True).start()


def _exit_when_closed(lifeline: Any) -> None:
    connection.wait([lifeline])
    # A living parent would wait for ever for the rest of an answer that was cut off.
    while not _not_computing.acquire(timeout=0.1):
        if (parent := multiprocessing.parent_process()) and not parent.is_alive():
            break
    os._exit(1)


def _compute(job: Callable[[], Answer]) -> Answer:
    _not_computing.release()
    try:
        return job()
    finally:
        _not_computing.acquire()
