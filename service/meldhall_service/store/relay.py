"""Carries wake-ups between workers through Redis. Losing it only adds delay."""

import asyncio
import logging
import secrets
from collections.abc import Iterable

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from meldhall_engine.refusals import Malformed
from meldhall_service.store import outbox, sweeper
from meldhall_service.store.wakeups import Wakeups

_CHANNEL = "meldhall:wake"
_TIMEOUT_SECONDS = 1.0
_REDIS_DOWN = (RedisError, OSError)
# The worker that makes such work takes it at once, and the others find it if that one dies.
_NOT_RELAYED = {outbox.TOPIC, sweeper.TOPIC}

_log = logging.getLogger(__name__)


class Relay:
    def __init__(self, url: str, wakeups: Wakeups) -> None:
        try:
            self._redis = Redis.from_url(
                url,
                decode_responses=True,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                # By default a call takes seconds to fail.
                retry=Retry(NoBackoff(), 1),
            )
        except ValueError:
            advice = "MELDHALL_REDIS_URL should look like redis://:password@host:6379/0."
            raise Malformed("bad_redis_url", advice) from None
        self._wakeups = wakeups
        self._me = secrets.token_hex(4)
        self._untold: set[str] = set()
        self._has_news = asyncio.Event()
        wakeups.tell_others, wakeups.hears_everybody = self._tell, False

    @property
    def is_up(self) -> bool:
        return self._wakeups.hears_everybody

    async def run(self) -> None:
        """Send and receive wake-ups until it is cancelled."""
        try:
            await asyncio.gather(self._keep_hearing(), self._keep_telling())
        finally:
            await self._redis.aclose()

    async def count(self, key: str, amount: int, seconds: int) -> int | None:
        """Add to a counter that all workers share, and give its total; or None if Redis is down."""
        if not self.is_up:
            return None
        together = self._redis.pipeline()
        together.incrby(f"meldhall:{key}", amount)
        together.expire(f"meldhall:{key}", seconds)
        try:
            total, _ = await together.execute()
        except _REDIS_DOWN:
            return None
        return int(total)

    def _tell(self, topics: Iterable[str]) -> None:
        self._untold.update(topics)
        self._has_news.set()

    async def _keep_telling(self) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            topics, self._untold = self._untold - _NOT_RELAYED, set()
            try:
                if topics and self.is_up:
                    await self._redis.publish(_CHANNEL, "\n".join((self._me, *topics)))
            except _REDIS_DOWN:
                continue

    async def _keep_hearing(self) -> None:
        said = False
        while True:
            try:
                await self._hear()
            except _REDIS_DOWN as error:
                if self.is_up or not said:
                    _log.warning("Redis cannot be reached, so play is slower: %s", error)
                said = True
            self._set_up(False)
            await asyncio.sleep(0.25)

    async def _hear(self) -> None:
        async with self._redis.pubsub() as subscription:
            await subscription.subscribe(_CHANNEL)
            asked = False
            while True:
                message = await subscription.get_message(timeout=_TIMEOUT_SECONDS)
                if message is None:
                    # A Redis that has hung sounds like one that has nothing to say.
                    if asked:
                        raise TimeoutError("it does not answer")
                    await subscription.ping()
                elif message["type"] == "message":
                    sender, *topics = message["data"].split("\n")
                    if sender != self._me:
                        self._wakeups.wake_here(topics)
                elif message["type"] == "subscribe":
                    self._set_up(True)
                asked = message is None

    def _set_up(self, up: bool) -> None:
        if up != self.is_up:
            self._wakeups.hears_everybody = up
            self._wakeups.wake_everybody_here()
