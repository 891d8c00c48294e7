"""A machine that can sleep, and whose date can be set wrong."""

import time

from meldhall_service.store.clock import Clock

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY


class Machine:
    """`error` is how far ahead its calendar is."""

    def __init__(self):
        self.error = self._slept = 0

    def sleep(self, milliseconds):
        self._slept += milliseconds

    def true(self):
        return time.time_ns() // 1_000_000 + self._slept

    def clock(self):
        return Clock(self.true, lambda: self.true() + self.error)
