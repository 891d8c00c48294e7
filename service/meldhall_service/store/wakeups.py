"""Hints that something changed. Waiters also look on a timer, so a lost hint only delays.

A commit on this worker comes with its `news`, which spares a waiter the look.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

Seen = TypeVar("Seen")

# How often a waiter looks: while hints are arriving, and while other workers' are being lost.
_SECONDS_WITH_HINTS, _SECONDS_WITHOUT = 2.0, 0.4
# A crowd of waiters looks less often than that, or looking would be all that the worker did.
_MOST_LOOKS_A_SECOND = 300
# Looks that fall due in the same such moment are made together, and so share a query.
_MOMENT_SECONDS = 0.05


class Listener:
    """One waiter's place at a topic. A wake-up is kept until it is waited for."""

    __slots__ = ("_asleep", "_woken", "news")

    def __init__(self) -> None:
        self._woken = False
        self.news: Any = None
        self._asleep: asyncio.Future[None] | None = None

    def wake(self, news: object = None) -> None:
        # A wake-up without news may be for something later, so no news can stand in for it.
        self.news = None if self._woken and self.news is None else news
        self._woken = True
        if self._asleep and not self._asleep.done():
            self._asleep.set_result(None)

    async def wait(self, seconds: float) -> Any:
        """Wait at most `seconds` to be woken. Return the latest news, or None if one must look."""
        if not self._woken:
            loop = asyncio.get_running_loop()
            self._asleep, timer = loop.create_future(), loop.call_later(seconds, self.wake)
            try:
                await self._asleep
            finally:
                timer.cancel()
        news, self.news, self._woken = self.news, None, False
        return news


class Wakeups:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self.closed = False
        self.waiting = 0
        self.hears_everybody = True
        self.tell_others: Callable[[Iterable[str]], None] = lambda topics: None

    def wake(self, *topics: str, news: object = None) -> None:
        """Wake the waiters on every worker. Only those on this one get the `news`."""
        self.wake_here(topics, news)
        self.tell_others(topics)

    def wake_everybody_here(self) -> None:
        self.wake_here(self._listeners)

    def wake_here(self, topics: Iterable[str], news: object = None) -> None:
        for topic in topics:
            for listener in self._listeners.get(topic, ()):
                listener.wake(news)

    def close(self) -> None:
        """End every wait now, so that open requests do not hold up a shutdown."""
        self.closed = True
        self.wake_everybody_here()

    @contextmanager
    def listen(self, topic: str) -> Iterator[Listener]:
        listener = Listener()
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

    def hear(self, listener: Listener, seconds: float) -> Awaitable[Any]:
        """Wait for news. None means that it is time to look, or that `seconds` have passed."""
        return listener.wait(min(seconds, self._patience()))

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
                await self.hear(listener, left)

    def _patience(self) -> float:
        usual = _SECONDS_WITH_HINTS if self.hears_everybody else _SECONDS_WITHOUT
        # Those who began together must not all look together.
        seconds = max(usual, self.waiting / _MOST_LOOKS_A_SECOND) * random.uniform(0.75, 1.25)
        return seconds - (time.monotonic() + seconds) % _MOMENT_SECONDS
