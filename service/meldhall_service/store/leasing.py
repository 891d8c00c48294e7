"""The loop behind the outbox, the sweeper and the features' own background work.

Taking a row only moves its time on by the lease, so a worker that dies loses nothing: the row falls
due again, for any worker.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from meldhall_service.store.database import DATABASE_DOWN
from meldhall_service.store.wakeups import Wakeups

Work = TypeVar("Work")

LEASE_MILLISECONDS = 5000
_AT_ONCE = 64
_POLL_SECONDS = 0.25

_log = logging.getLogger(__name__)


async def run_leased_work(
    topic: str,
    wakeups: Wakeups,
    lease: Callable[[int], Awaitable[Sequence[Work]]],
    perform: Callable[[Work], Awaitable[None]],
) -> None:
    """Lease and perform work until the wake-ups close, then let what has begun finish."""
    running: set[asyncio.Task[None]] = set()
    reachable = True

    async def attempt(work: Work) -> None:
        try:
            await perform(work)
        except Exception as error:
            _log_failure(topic, error)
        finally:
            if len(running) == _AT_ONCE:
                wakeups.wake_here([topic])

    with wakeups.listen(topic) as listener:
        while not wakeups.closed:
            try:
                for work in await lease(_AT_ONCE - len(running)):
                    task = asyncio.create_task(attempt(work))
                    running.add(task)
                    task.add_done_callback(running.discard)
                reachable = True
            except Exception as error:
                if reachable:
                    _log_failure(topic, error)
                reachable = False
            await listener.wait(_POLL_SECONDS)
    await asyncio.gather(*running)


async def run_without_overlap(
    topic: str,
    wakeups: Wakeups,
    due: Callable[[], Awaitable[Sequence[str]]],
    perform: Callable[[str], Awaitable[None]],
) -> None:
    """Perform each id that is `due`, unless this worker is still busy with it. It leases no row."""
    under_way: set[str] = set()

    async def take(most: int) -> list[str]:
        return [id_ for id_ in await due() if id_ not in under_way][:most]

    async def perform_alone(id_: str) -> None:
        under_way.add(id_)
        try:
            await perform(id_)
        finally:
            under_way.discard(id_)

    await run_leased_work(topic, wakeups, take, perform_alone)


def _log_failure(topic: str, error: Exception) -> None:
    if isinstance(error, DATABASE_DOWN):
        _log.warning("The %s cannot reach the database, and will try again: %s", topic, error)
    else:
        _log.error("The %s failed, and will try again.", topic, exc_info=error)
