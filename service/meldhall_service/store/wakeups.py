"""Hints that something changed. Waiters also look on a timer, so a lost hint only delays."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

Seen = TypeVar("Seen")

# How often a waiter looks: while hints are arriving, and while other workers' are being lost.
_SECONDS_WITH_HINTS, _SECONDS_WITHOUT = 2.0, 0.4
# A crowd of waiters looks less often than that, or looking would be all that the worker did.
_MOST_LOOKS_A_SECOND = 300


class Wakeups:
    def __init__(self) -> None:
        self._listeners: dict[str, set[asyncio.Event]] = {}
        self.closed = False
        self.waiting = 0
        self.hears_everybody = True
        self.tell_others: Callable[[Iterable[str]], None] = lambda topics: None

    def wake(self, *topics: str) -> None:
        self.wake_here(topics)
        self.tell_others(topics)

    def wake_everybody_here(self) -> None:
        self.wake_here(self._listeners)

    def wake_here(self, topics: Iterable[str]) -> None:
        for topic in topics:
            for listener in self._listeners.get(topic, ()):
                listener.set()

    def close(self) -> None:
        """End every wait now, so that open requests do not hold up a shutdown."""
        self.closed = True
        self.wake_everybody_here()

    @contextmanager
    def listen(self, topic: str) -> Iterator[asyncio.Event]:
        listener = asyncio.Event()
        listeners = self._listeners.setdefault(topic, set())
        listeners.add(listener)
        self.waiting += 1
        try:
            yield listener
        finally:
            self.waiting -= 1
            listeners.remove(listener)
            if not listeners:
                del self._listeners[topic]

    async def until(
        self,
        topic: str,
        seconds: float,
        look: Callable[[], Awaitable[Seen]],
        enough: Callable[[Seen], bool],
    ) -> Seen:
        """Look until what is seen is enough or the time is up, and give the last thing seen."""
        give_up = time.monotonic() + seconds
        # Listening starts before the first look, so that no change falls between the two.
        with self.listen(topic) as listener:
            while True:
                seen = await look()
                left = give_up - time.monotonic()
                if enough(seen) or left <= 0 or self.closed:
                    return seen
                await wait_for_wakeup(listener, min(left, self._patience()))

    def _patience(self) -> float:
        usual = _SECONDS_WITH_HINTS if self.hears_everybody else _SECONDS_WITHOUT
        # Those who began together must not all look together.
        return max(usual, self.waiting / _MOST_LOOKS_A_SECOND) * random.uniform(0.75, 1.25)


async def wait_for_wakeup(listener: asyncio.Event, seconds: float) -> None:
    """Wait until the listener is woken, or for `seconds`."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await listener.wait()
    listener.clear()
