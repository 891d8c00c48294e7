"""Clocks that a test controls."""

import time

from meldhall_service.store.clock import Clock
from tests.support.servers import eventually, sql

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY


class FakeMachine:
    """A machine that can sleep, and whose calendar is `error` milliseconds ahead."""

    def __init__(self):
        self.error = self._slept = 0

    def sleep(self, milliseconds):
        self._slept += milliseconds

    def true(self):
        return time.time_ns() // 1_000_000 + self._slept

    def clock(self):
        return Clock(self.true, lambda: self.true() + self.error)


class StoppedClock:
    """A server's time, which stands still so that no deadline can overtake a slow test."""

    def __init__(self, database):
        self._database, self._now = database, time.time_ns() // 1_000_000

    def __call__(self):
        return self._now

    def run_until(self, look, good=bool):
        """Let time pass until what is seen is good, and return it."""

        def a_second_later():
            # The server must see each second go by, or it would credit the gap as an outage.
            self._now += 1000
            eventually(lambda: sql(self._database, "SELECT FROM heartbeat WHERE at = $1", self()))
            return look()

        return eventually(a_second_later, good)
