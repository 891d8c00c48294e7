"""Prometheus metrics. Workers on one machine share files, so any of them answers for all."""

import asyncio
import os
from collections.abc import Iterator
from functools import cache

from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import DATABASE_DOWN
from meldhall_service.upkeep import monitoring

# prometheus-client reads this as it is imported.
SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_registry = CollectorRegistry()
_requests = Histogram(
    "meldhall_request_seconds",
    "Time until the reply began, which for a long poll includes its wait.",
    ["method", "route", "status"],
    buckets=(0.005, 0.02, 0.05, 0.25, 1, 5, 60),
    registry=_registry,
)
_open_requests, _workers, _on_redis = (
    Gauge(f"meldhall_{name}", words, multiprocess_mode="livesum", registry=_registry)
    for name, words in (
        ("open_requests", "Requests under way, long polls and streams among them."),
        ("workers", "Workers that are serving."),
        ("workers_on_redis", "Workers that can reach Redis."),
    )
)
_BACKLOG = {
    "jobs_waiting": "Outbox jobs not yet done.",
    "jobs_failing": "Outbox jobs that have failed, and are being tried again.",
    "streams_overdue": "Timeouts and house bots' turns that are over a second late.",
}


@cache
def request_histogram(method: str, route: str, status: int) -> Histogram:
    """The histogram that times one kind of reply.

    `route` is a pattern, since a label for each id would grow without end.
    """
    return _requests.labels(method, route, status)


def update_gauges(ctx: AppContext, open_requests: int) -> None:
    """Record how many requests this worker has open, and whether it can reach Redis."""
    _workers.set(1)
    _open_requests.set(open_requests)
    _on_redis.set(bool(ctx.relay and ctx.relay.is_up))


async def render_metrics(ctx: AppContext) -> bytes:
    """The text of /metrics, for all the workers and the database."""
    try:
        backlog = await monitoring.backlog(ctx)
    except DATABASE_DOWN:
        backlog = None
    workers = _registry
    if SHARED_FOLDER in os.environ:
        workers = CollectorRegistry()
        multiprocess.MultiProcessCollector(workers)  # type: ignore[no-untyped-call]
    return await asyncio.to_thread(generate_latest, workers) + generate_latest(
        _DatabaseCollector(backlog)
    )


class _DatabaseCollector(Collector):
    def __init__(self, backlog: monitoring.Backlog | None) -> None:
        self._backlog = backlog

    def collect(self) -> Iterator[Metric]:
        up = self._backlog is not None
        yield GaugeMetricFamily("meldhall_database_up", "Whether it answers.", up)
        for name, value in self._backlog._asdict().items() if self._backlog else ():
            yield GaugeMetricFamily(f"meldhall_{name}", _BACKLOG[name], value)
