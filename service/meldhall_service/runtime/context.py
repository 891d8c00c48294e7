"""What a worker shares between its features. Service functions take this first, as `ctx`."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from meldhall_service.projections.dispute_stream import DISPUTES
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.projections.tournament_stream import TOURNAMENTS
from meldhall_service.runtime.fair_shares import Shares
from meldhall_service.runtime.process_pool import ProcessPool
from meldhall_service.runtime.rate_limits import RateLimits
from meldhall_service.runtime.settings import DEFAULTS, Settings
from meldhall_service.store.appender import Appender
from meldhall_service.store.clock import Clock
from meldhall_service.store.database import DbPool
from meldhall_service.store.disk import DiskMonitor
from meldhall_service.store.heartbeat import Heartbeat
from meldhall_service.store.relay import Relay
from meldhall_service.store.streams import Command, Decider, Event, State, Streams
from meldhall_service.store.wakeups import Wakeups
from meldhall_service.store.watchdog import Watchdog

Value = TypeVar("Value")


class AppContext:
    """The database, clock, streams and limits of one worker.

    What only one feature uses is not here. The feature declares it with `per_worker`.
    """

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
        self.shares = Shares()
        self.watchdog = Watchdog()
        self.heartbeat = Heartbeat(db, now)
        self.appender = Appender(db, self.wakeups)
        self.feature_state: dict[object, Any] = {}

        self.open_streams: dict[str, Streams[Any, Any, Any]] = {}
        # Short names for the kinds that most features read.
        self.games = self.streams(GAMES)
        self.tournaments = self.streams(TOURNAMENTS)
        self.disputes = self.streams(DISPUTES)

        self.process_pools: list[ProcessPool] = []
        # For what a request waits for, but no table does: reviews and large downloads.
        self.spare_processes = self.add_process_pool(ProcessPool(1, niceness=19))

    def streams(self, decider: Decider[State, Command, Event]) -> Streams[State, Command, Event]:
        """Return this worker's handler, with its cache, for one kind of stream."""
        if decider.id_prefix not in self.open_streams:
            self.open_streams[decider.id_prefix] = Streams(decider, self.db, self.appender)
        return self.open_streams[decider.id_prefix]

    def add_process_pool(self, pool: ProcessPool) -> ProcessPool:
        """Have this pool closed when the worker stops."""
        self.process_pools.append(pool)
        return pool


class per_worker(Generic[Value]):  # noqa: N801
    """Decorates a function that makes some state of a feature's, so that it runs once a context."""

    def __init__(self, make: Callable[[AppContext], Value]) -> None:
        self._make = make

    def __call__(self, ctx: AppContext) -> Value:
        if self not in ctx.feature_state:
            ctx.feature_state[self] = self._make(ctx)
        value: Value = ctx.feature_state[self]
        return value

    def reset(self, ctx: AppContext) -> None:
        """Forget the state, so that the next call makes it afresh."""
        ctx.feature_state.pop(self, None)
