"""Everything that a worker holds while it serves. Service functions take this first."""

import asyncio
import os
import time

from meldhall_service.callers import TOKEN_HOLDERS, Account
from meldhall_service.disk import DiskMonitor
from meldhall_service.disputes.stream import DISPUTES
from meldhall_service.games.stream import GAMES
from meldhall_service.ladders.fits import Fits
from meldhall_service.ladders.presence import Presence
from meldhall_service.rate_limits import RateLimits
from meldhall_service.recent import Recent
from meldhall_service.settings import DEFAULTS, Settings
from meldhall_service.shares import Shares
from meldhall_service.store.appender import Appender
from meldhall_service.store.clock import Clock
from meldhall_service.store.database import Pool
from meldhall_service.store.heartbeat import Heartbeat
from meldhall_service.store.lookups import Lookups
from meldhall_service.store.relay import Relay
from meldhall_service.store.streams import Streams
from meldhall_service.store.wakeups import Wakeups
from meldhall_service.store.watchdog import Watchdog
from meldhall_service.thinkers import Thinkers
from meldhall_service.tournaments.stream import TOURNAMENTS

_MOST_THINKERS = 4


def wall_clock() -> int:
    """The machine's date, for work with no hall. All else goes by `Hall.now`."""
    return time.time_ns() // 1_000_000


class Hall:
    def __init__(
        self,
        pool: Pool,
        admin_token: str,
        clock: Clock | None = None,
        settings: Settings = DEFAULTS,
    ) -> None:
        self.pool = pool
        self.admin_token = admin_token
        self.now = now = clock or Clock()
        self.settings = settings
        self.disk = DiskMonitor(settings.data_folder)
        self.wakeups = Wakeups()
        self.relay = Relay(settings.redis_url, self.wakeups) if settings.redis_url else None
        self.limits = RateLimits(settings.rate_limit, now, self.relay.count if self.relay else None)
        self.watchdog = Watchdog()
        self.heartbeat = Heartbeat(pool, now)
        self.token_holders = Lookups(pool, TOKEN_HOLDERS)
        self.appender = Appender(pool, self.wakeups)
        self.games = Streams(GAMES, pool, self.appender)
        self.tournaments = Streams(TOURNAMENTS, pool, self.appender)
        self.disputes = Streams(DISPUTES, pool, self.appender)
        self.presence = Presence(now)
        self.ladder_fits = Fits(pool)
        self.rating_turn = asyncio.Lock()
        self.import_turn = asyncio.Lock()
        self.thinkers = Thinkers(min(_MOST_THINKERS, max(1, (os.cpu_count() or 1) - 1)))
        self.pondering: dict[tuple[str, int, int], asyncio.Task[None]] = {}
        self.solvers = Thinkers(1, niceness=19)
        self.shares = Shares()
        self.starters = Recent[Account]()
        # How many devices a seat had when each device first came to it.
        self.seat_devices = Recent[int]()
