"""Doing a series of jobs on several cores, with the results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from itertools import islice
from typing import TypeVar

from anyio.from_thread import start_blocking_portal

from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.process_pool import ProcessPool

Job = TypeVar("Job")
Answer = TypeVar("Answer")

# Jobs in hand for each process, so that one long job does not leave the others idle.
_AHEAD = 4


def map_in_processes(
    work: Callable[[Job], Answer], jobs: Iterable[Job], processes: int
) -> Generator[Answer, None, None]:
    """Yield each job's answer. Closing the generator ends the processes, busy or not.

    Raises `ChildProcessError` in the turn of a job whose process died.
    """
    pool, account, waiting = ProcessPool(processes, niceness=0), Account("match"), iter(jobs)
    running: deque[Future[Answer]] = deque()
    # The pool's loop has a thread of its own, where Ctrl-C cannot break into it.
    with start_blocking_portal() as portal:
        try:
            while True:
                for job in islice(waiting, _AHEAD * processes - len(running)):
                    running.append(portal.start_task_soon(pool.run, account, work, job))
                if not running:
                    return
                yield running.popleft().result()
        finally:
            portal.call(pool.close)
