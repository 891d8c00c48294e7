"""The fixtures that every folder shares, and the order and markers of the tests.

The service is imported by the fixtures that need it, so that an engine test starts at once.
"""

import asyncio
import gc
import os
import signal
import threading

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis also draws constants from whichever of our modules are loaded, so a seeded test would
# get other examples after each edit, and on each worker. It has no setting for that.
providers._get_local_constants = lambda: providers._local_constants
# Its threads spin while they wait, in each of the scores of processes that the tests start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that use PostgreSQL, and put long files first so that no worker ends alone."""
    lengths = {}
    for item in items:
        if "cluster" in item.fixturenames:
            item.add_marker("database")
        marks = {mark.name for mark in item.iter_markers()}
        length = ("slow" in marks, "database" in marks)
        lengths[item.path] = max(length, lengths.get(item.path, length))
    items.sort(key=lambda item: lengths[item.path], reverse=True)


def pytest_collection_finish():
    """Keep the garbage collector from walking every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(scope="session", autouse=True)
def _children_hear_signals():
    """A run in the background or under `nohup` ignores signals, and so would what it starts."""
    for each in (signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(each) == signal.SIG_IGN:
            signal.signal(each, lambda *_: None)


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("MELDHALL_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """A real PostgreSQL, which is started just as `meldhall serve` starts it."""
    from meldhall_service.local.cluster import private_database
    from meldhall_service.store.migrate import migrate
    from tests.support.databases import Cluster

    with private_database(tmp_path_factory.mktemp("cluster")) as url:
        cluster = Cluster(url)
        asyncio.run(migrate(cluster.create("template0", "migrated")))
        yield cluster


@pytest.fixture(scope="session")
def new_database(cluster):
    """`new_database()` gives the URL of a migrated one, and `new_database("template0")` a bare."""
    return cluster.create


@pytest.fixture
def _children_keep_their_priority(monkeypatch):
    """The solver and `expert` give way to all other work, so other tests would starve them."""
    from meldhall_service.runtime import process_pool

    child = process_pool._Child
    monkeypatch.setattr(process_pool, "_Child", lambda _, **options: child(0, **options))


@pytest.fixture
def database(cluster, _children_keep_their_priority):
    """The URL of a migrated database of this test's own."""
    url = cluster.create()
    yield url
    cluster.drop(url)


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    from meldhall_service.local.redis_server import private_redis

    with private_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def redis_url(redis_server):
    """The URL of a real Redis, emptied of the requests that earlier tests counted there."""
    from redis import Redis

    with Redis.from_url(redis_server) as redis:
        redis.flushall()
    return redis_server


@pytest.fixture
async def ctx(database):
    """The service on an empty database, with its background work running and no HTTP."""
    from meldhall_service.lifecycle import open_context
    from tests.support.servers import ADMIN_TOKEN

    async with open_context(database, ADMIN_TOKEN) as ctx:
        yield ctx


@pytest.fixture
def api(database, request):
    """The administrator's client for a live server with an empty database."""
    from tests.support.servers import served

    is_stopped = "stopped_clock" in request.fixturenames
    with served(database, request.getfixturevalue("stopped_clock") if is_stopped else None) as api:
        yield api


@pytest.fixture
def stopped_clock(database):
    """In a test that asks for this, time on the `api` server passes only when the test says so."""
    from tests.support.clocks import StoppedClock

    return StoppedClock(database)


@pytest.fixture
def poll_is_waiting(monkeypatch):
    """An event, set once a long poll has found nothing. Only a wake-up makes it look again."""
    from meldhall_service.store.wakeups import Wakeups

    waiting = threading.Event()

    def never_by_itself(_):
        waiting.set()
        return 3600

    monkeypatch.setattr(Wakeups, "_patience", never_by_itself)
    return waiting
