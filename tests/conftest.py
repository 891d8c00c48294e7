import asyncio
import itertools
import os

import pytest
from hypothesis import settings

from meldhall_service.lifecycle import open_hall
from meldhall_service.local.cluster import private_database
from meldhall_service.local.redis_server import private_redis
from meldhall_service.store.migrate import migrate
from tests.support.servers import ADMIN_TOKEN, served, sql

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("MELDHALL_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Makes databases in a real PostgreSQL, which is started just as `meldhall serve` starts it."""
    numbers = itertools.count()

    with private_database(tmp_path_factory.mktemp("cluster")) as url:
        # Or stopping would flush every test's database. Crash tests start clusters of their own.
        sql(url, "ALTER SYSTEM SET fsync = off")
        sql(url, "SELECT pg_reload_conf()")
        # From version 15, the default writes the whole database to the log as well.
        newer = int(sql(url, "SHOW server_version_num")[0][0]) >= 150_000
        strategy = "STRATEGY FILE_COPY" if newer else ""

        def create(template="migrated", name=None):
            name = name or f"test_{next(numbers)}"
            sql(url, f"CREATE DATABASE {name} TEMPLATE {template} {strategy}")
            return url.replace("/postgres?", f"/{name}?")

        asyncio.run(migrate(create("template0", "migrated")))
        yield create


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with private_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def database(new_database):
    return new_database()


@pytest.fixture
async def hall(database):
    async with open_hall(database, ADMIN_TOKEN) as hall:
        yield hall


@pytest.fixture
def api(database):
    """The administrator's client for a live server with an empty database."""
    with served(database) as api:
        yield api
