"""Backups as bytes, and the ones that released versions made."""

import asyncio
import io

from meldhall_engine.audit.verify import verify
from meldhall_service.store.clock import wall_clock
from meldhall_service.store.migrate import migration_transaction
from meldhall_service.upkeep.backup import back_up
from meldhall_service.upkeep.connection import unpooled_connection
from meldhall_service.upkeep.restore import load, open_backup, restore
from tests.support.paths import ROOT
from tests.support.servers import sql

FIXTURES = sorted((ROOT / "tests/fixtures").glob("*.backup"))


def backup_of(url):
    async def save():
        async with unpooled_connection(url) as connection:
            await back_up(connection, file, wall_clock())

    file = io.BytesIO()
    asyncio.run(save())
    return file.getvalue()


def restore_into(url, backup):
    return asyncio.run(restore(url, open_backup(io.BytesIO(backup)), wall_clock))


def load_into(url, backup):
    """The database as an upgrade would leave it, with its live hands as they were."""

    async def run(opened):
        async with migration_transaction(url) as (connection, upgrade):
            await upgrade(opened.header.schema)
            await load(connection, opened)
            await upgrade("head")

    asyncio.run(run(open_backup(io.BytesIO(backup))))


def contents(url, tables):
    rows = "SELECT array_agg(r::text ORDER BY r::text) FROM {} AS r"
    found = sql(url, "SELECT " + ", ".join(f"({rows.format(table)})" for table in tables))
    return dict(zip(tables, found[0], strict=True))


def check_exports(api):
    games = api.items("/v1/games")
    assert games
    for game in games:
        verdict = verify(api.send("GET", f"/v1/games/{game['id']}/export").text.splitlines())
        assert verdict.ok, verdict
