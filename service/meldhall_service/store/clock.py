"""The service's one source of time, in milliseconds since 1970, UTC.

It runs on a counter that nobody can set, and so does not jump when a machine's date is changed.
Each heartbeat steers it towards the calendar, and keeps it in step with the other workers'.
"""

import sys
import time
from collections.abc import Callable, Sequence

from meldhall_engine.streams.outages import LEAST_SETBACK, Outage

# A calendar that leaps further than this is believed only once it has stayed there for a while.
_LEAP = 10_000
_DOUBTED_FOR = 600_000
# Time that is ahead of the calendar loses one part in this many, until the calendar has caught up.
_SLOWING = 50
# 2025. A machine whose battery is flat starts long before that.
_EARLIEST = 1_735_689_600_000
# An event may be stamped a little after the last heartbeat.
_AFTER_THE_LAST_BEAT = 2000


def wall_clock() -> int:
    """Return the machine's date, for work outside a server. All else uses `AppContext.now`."""
    return time.time_ns() // 1_000_000


def _elapsed() -> int:
    """Read a counter of milliseconds that goes on while the machine sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000
    if sys.platform == "darwin":
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC) // 1_000_000
    return time.monotonic_ns() // 1_000_000


class Clock:
    """Returns the time when it is called."""

    def __init__(
        self, elapsed: Callable[[], int] = _elapsed, calendar: Callable[[], int] | None = None
    ) -> None:
        """Follow `calendar`, or by default the database's, so workers' machines need not agree."""
        self._elapsed, self._calendar = elapsed, calendar
        self._offset = (calendar() if calendar else wall_clock()) - elapsed()
        self._floor = self._steered_at = 0
        self._shared: int | None = None
        # How far off the calendar has been, and since when.
        self._doubt = (0, 0)

    def __call__(self) -> int:
        return max(self._floor, self._elapsed() + self._offset)

    def steer(self, shared: int | None, database_time: int, outages: Sequence[Outage]) -> int:
        """Set the time and give it. `shared` is that of any worker's last heartbeat."""
        calendar = self._calendar() if self._calendar else database_time
        elapsed = self._elapsed()
        if shared is None:
            now = slowed = calendar
        elif self._shared is None or shared < self._shared - LEAST_SETBACK // 2:
            # At a start, or once another worker has put the time back. Whatever has passed since
            # the last beat is an outage, so there is no harm in a calendar that is ahead.
            margin = _AFTER_THE_LAST_BEAT if shared - calendar > _LEAP else 0
            now = slowed = max(calendar, shared + margin)
        else:
            now = max(self(), shared)
            slowed = max(calendar, now - min(elapsed - self._steered_at, _LEAP) // _SLOWING)
        if self._believes(calendar, now, elapsed, outages):
            now = slowed = calendar
        self._floor, self._offset = now, min(now, slowed) - elapsed
        self._shared, self._steered_at = min(now, shared or now), elapsed
        return now

    def _believes(self, calendar: int, now: int, elapsed: int, outages: Sequence[Outage]) -> bool:
        """Whether to jump to the calendar's time now."""
        lead = calendar - now
        if abs(lead - self._doubt[0]) > 2 * _LEAP or abs(lead) <= _LEAP:
            self._doubt = (lead, elapsed)
        has_lasted = elapsed - self._doubt[1] >= _DOUBTED_FOR
        if lead >= 0:
            return lead <= _LEAP or has_lasted
        # Going back a little would put results out of order. Running slow mends that in time.
        if -lead < LEAST_SETBACK or calendar < _EARLIEST:
            return False
        undoes_a_leap = any(
            began - _LEAP <= calendar and ended > now - _DOUBTED_FOR for began, ended in outages
        )
        return has_lasted or undoes_a_leap
