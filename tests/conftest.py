import asyncio
import itertools

import pytest
from hypothesis import settings

from meldhall_service.lifecycle import open_hall
from meldhall_service.local.cluster import private_database
from meldhall_service.store.migrate import migrate
from tests.support.servers import ADMIN_TOKEN, served, sql

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_outside_settings(monkeypatch):
    for name in (
        "MELDHALL_DATABASE_URL",
        "MELDHALL_ADMIN_TOKEN",
        "MELDHALL_DATA",
        "MELDHALL_OPEN_SIGNUP",
    ):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Makes databases in a real PostgreSQL, which is started just as `meldhall serve` starts it."""
    numbers = itertools.count()

    with private_database(tmp_path_factory.mktemp("cluster")) as url:

        def create(template="migrated", name=None):
            name = name or f"test_{next(numbers)}"
            sql(url, f"CREATE DATABASE {name} TEMPLATE {template}")
            return url.replace("/postgres?", f"/{name}?")

        asyncio.run(migrate(create("template0", "migrated")))
        yield create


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
