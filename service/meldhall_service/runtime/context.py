"""Everything that a worker holds while it serves. Service functions take this first."""

import asyncio
import os

from meldhall_service.games.presence import Presence
from meldhall_service.ladders.standings_cache import StandingsCache
from meldhall_service.projections.dispute_stream import DISPUTES
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.projections.tournament_stream import TOURNAMENTS
from meldhall_service.runtime.bounded_cache import BoundedCache
from meldhall_service.runtime.callers import TOKEN_HOLDERS, Account
from meldhall_service.runtime.fair_shares import Shares
from meldhall_service.runtime.process_pool import ProcessPool
from meldhall_service.runtime.rate_limits import RateLimits
from meldhall_service.runtime.settings import DEFAULTS, Settings
from meldhall_service.store.appender import Appender
from meldhall_service.store.batched_lookups import BatchedLookups
from meldhall_service.store.clock import Clock
from meldhall_service.store.database import DbPool
from meldhall_service.store.disk import DiskMonitor
from meldhall_service.store.heartbeat import Heartbeat
from meldhall_service.store.relay import Relay
from meldhall_service.store.streams import Streams
from meldhall_service.store.wakeups import Wakeups
from meldhall_service.store.watchdog import Watchdog

_MOST_THINKERS = 4


class AppContext:
    def __init__(
        self,
        db: DbPool,
        admin_token: str,
        clock: Clock | None = None,
        settings: Settings = DEFAULTS,
    ) -> None:
        self.db = db
        self.admin_token = admin_token
        self.now = now = clock or Clock()
        self.settings = settings
        self.disk = DiskMonitor(settings.data_folder)
        self.wakeups = Wakeups()
        self.relay = Relay(settings.redis_url, self.wakeups) if settings.redis_url else None
        self.limits = RateLimits(settings.rate_limit, now, self.relay.count if self.relay else None)
        self.watchdog = Watchdog()
        self.heartbeat = Heartbeat(db, now)
        self.token_holders = BatchedLookups(db, TOKEN_HOLDERS)
        self.appender = Appender(db, self.wakeups)
        self.games = Streams(GAMES, db, self.appender)
        self.tournaments = Streams(TOURNAMENTS, db, self.appender)
        self.disputes = Streams(DISPUTES, db, self.appender)
        self.presence = Presence(now)
        self.ladder_fits = StandingsCache(db)
        self.rating_turn = asyncio.Lock()
        self.import_turn = asyncio.Lock()
        self.thinkers = ProcessPool(min(_MOST_THINKERS, max(1, (os.cpu_count() or 1) - 1)))
        self.pondering: dict[tuple[str, int, int], asyncio.Task[None]] = {}
        self.solvers = ProcessPool(1, niceness=19)
        self.shares = Shares()
        self.starters = BoundedCache[Account]()
        # How many devices a seat had when each device first came to it.
        self.seat_devices = BoundedCache[int]()
