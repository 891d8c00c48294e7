"""Hints that something changed. Waiters also look on a timer, so a lost hint only delays."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

Seen = TypeVar("Seen")

_LOOK_AGAIN_SECONDS = 2.0


class Wakeups:
    def __init__(self) -> None:
        self._listeners: dict[str, set[asyncio.Event]] = {}
        self.closed = False

    def wake(self, *topics: str) -> None:
        for topic in topics:
            for listener in self._listeners.get(topic, ()):
                listener.set()

    def close(self) -> None:
        """End every wait now, so that open requests do not hold up a shutdown."""
        self.closed = True
        self.wake(*self._listeners)

    @contextmanager
    def listen(self, topic: str) -> Iterator[asyncio.Event]:
        listener = asyncio.Event()
        listeners = self._listeners.setdefault(topic, set())
        listeners.add(listener)
        try:
            yield listener
        finally:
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
                await doze(listener, min(left, _LOOK_AGAIN_SECONDS))


async def doze(listener: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await listener.wait()
    listener.clear()
