"""PostgreSQL as hosts really provide it."""

import asyncio
import os
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from meldhall_engine.refusals import Conflict, Malformed
from meldhall_service.lifecycle import open_context
from meldhall_service.local.os_user import os_user_for
from meldhall_service.local.programs import find_or_fetch_postgres
from meldhall_service.store.connector import Connector
from meldhall_service.store.database import allow_idle_transaction
from meldhall_service.store.migrate import migrate
from meldhall_service.upkeep import rebuild
from tests.support.programs.pgbouncer import pgbouncer
from tests.support.servers import eventually, ok, served, sql
from tests.support.service import check_database, move_in, new_game
from tests.support.socket_proxy import proxy_to

pytestmark = pytest.mark.anyio


def name_of(database):
    return urlsplit(database).path[1:]


def with_hosts(database, *urls):
    hosts = ",".join(parse_qs(urlsplit(url).query)["host"][0] for url in urls)
    return f"postgresql://meldhall@/{name_of(database)}?host={hosts}&port=5432"


async def play_a_move(url):
    """Gives the setting that the move was committed under."""
    await migrate(url)
    async with open_context(url, "") as ctx:
        game = await new_game(ctx)
        assert (await ctx.games.execute(game.setup.id, move_in(game))).state.turn == 1
        return await ctx.db.fetchval("SHOW synchronous_commit")


async def test_a_first_host_that_is_silent_holds_up_no_start(new_database):
    database = new_database("template0")
    with proxy_to(database) as proxy:
        proxy.state = "stuck"
        # Waiting for the first host to time out would outlast the test.
        url = with_hosts(database, proxy.url, database) + "&connect_timeout=3600"
        await asyncio.wait_for(play_a_move(url), 120)


def test_play_moves_to_the_second_host_when_the_first_goes_silent(database):
    with proxy_to(database) as proxy, served(with_hosts(database, proxy.url, database)) as api:
        table = api.table()
        view = table.acting()
        proxy.state = "stuck"
        eventually(lambda: table.send(view, view["legal"][0]).is_success, seconds=25)
        assert ok(api.send("GET", table.path))["turn"] == 1


@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
async def test_through_pgbouncer_in_session_mode_commits_are_durable(new_database, default, used):
    database = new_database("template0")
    sql(database, f"ALTER DATABASE {name_of(database)} SET synchronous_commit = {default}")
    with pgbouncer(database, pool_mode="session") as url:
        assert await play_a_move(url) == used
        assert await rebuild.check(url) == []
    assert len(check_database(database)) == 1


@pytest.mark.parametrize(
    "settings", [{}, {"server_round_robin": 1, "min_pool_size": 5}, {"default_pool_size": 1}]
)
async def test_pgbouncer_in_transaction_mode_is_refused(database, settings):
    with pgbouncer(database, pool_mode="transaction", **settings) as url:
        for start in (migrate, rebuild.check, lambda url: Connector(url).pool()):
            with pytest.raises(Conflict, match=r"transaction mode.*pool_mode = session"):
                await start(url)


async def test_a_managed_hosts_url_works(database):
    more = "channel_binding=prefer&connect_timeout=10&keepalives=1&keepalives_idle=30"
    assert await play_a_move(f"{database}&{more}&target_session_attrs=read-write") == "on"


async def test_an_unknown_parameter_is_named_and_a_password_never_is(database):
    with pytest.raises(Conflict, match="sslmoed"):
        await migrate(f"{database}&sslmoed=require")
    with pytest.raises(Malformed, match="%2F") as refused:
        await migrate("postgresql://ann:secret/word@127.0.0.1/club")
    assert "secret" not in refused.value.detail


@pytest.fixture
def tls_server():
    """The URL of a server with a certificate of its own making, and that certificate."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        account = os_user_for(folder)
        account.take(folder)
        programs, options = (
            find_or_fetch_postgres(account, None),
            account.popen_options() | {"cwd": name},
        )
        for command in (
            f"{programs}/initdb -D . -NU meldhall -EUTF8 --locale=C -Atrust",
            "openssl req -x509 -nodes -newkey rsa:2048 -keyout server.key -out server.crt"
            " -subj /CN=club -addext subjectAltName=IP:127.0.0.1",
        ):
            subprocess.run(command.split(), check=True, capture_output=True, **options)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        flags = f"-D . -l -F -h 127.0.0.1 -p {port} -k {folder}".split()
        with subprocess.Popen([programs / "postgres", *flags], **options) as server:
            try:
                status = folder / "postmaster.pid"
                eventually(lambda: status.exists() and "ready" in status.read_text())
                yield f"postgresql://meldhall@127.0.0.1:{port}/postgres", folder / "server.crt"
            finally:
                os.kill(server.pid, signal.SIGQUIT)


@pytest.mark.slow
async def test_a_url_that_requires_channel_binding_is_not_sent_to_an_impostor(
    tls_server, monkeypatch
):
    url, certificate = tls_server
    await migrate(f"{url}?sslmode=require")
    url += "?sslmode=require&channel_binding=require"
    with pytest.raises(Conflict, match=r"certificate was not accepted.*sslrootcert"):
        await migrate(url)
    await migrate(f"{url}&sslrootcert={certificate}")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    await play_a_move(url)


@pytest.mark.parametrize(
    ("template", "grant"),
    [
        ("template0", "REVOKE CREATE ON SCHEMA public FROM PUBLIC"),
        ("template0", "REVOKE ALL ON SCHEMA public FROM PUBLIC"),
        ("migrated", "SELECT"),
        ("migrated", "GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC"),
    ],
)
async def test_a_role_without_rights_is_told_the_remedy_and_the_remedy_works(
    new_database, template, grant
):
    database = new_database(template)
    role = name_of(database)
    sql(database, f"CREATE ROLE {role} LOGIN")
    sql(database, grant)
    url = database.replace("meldhall@", f"{role}@")
    with pytest.raises(Conflict, match=r"lacks a right.*ALTER DATABASE name OWNER TO role"):
        await migrate(url)
    if template == "template0":
        sql(database, f"ALTER DATABASE {role} OWNER TO {role}")
        # From version 15, the schema goes with the database.
        sql(database, "ALTER SCHEMA public OWNER TO pg_database_owner")
        await play_a_move(url)


async def test_a_new_database_that_cannot_hold_every_name_is_refused(database):
    name = f"{name_of(database)}_latin"
    sql(database, f"CREATE DATABASE {name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    try:
        with pytest.raises(Conflict, match=r"is in LATIN1.*ENCODING 'UTF8'"):
            await migrate(database.replace(name_of(database), name))
    finally:
        sql(database, f"DROP DATABASE {name} WITH (FORCE)")


async def test_a_worker_that_froze_in_the_middle_of_a_statement_loses_its_locks(
    ctx, database, monkeypatch
):
    monkeypatch.setattr("meldhall_service.store.watchdog._FROZEN_SECONDS", 1)
    lock = "SELECT pg_advisory_xact_lock(7)"
    frozen = await Connector(database).connect()
    try:
        await frozen.execute(f"BEGIN; {lock}")
        await frozen.prepare("SELECT 'never run'")
        state = "SELECT state FROM pg_stat_activity WHERE pid = $1"
        assert await ctx.db.fetchval(state, frozen.get_server_pid()) == "active"
        assert await ctx.db.execute(lock) == "SELECT 1"
    finally:
        frozen.terminate()


async def test_a_frozen_workers_transaction_is_ended_and_a_long_jobs_is_not(ctx):
    limit = "SHOW idle_in_transaction_session_timeout"
    async with ctx.db.acquire() as connection:
        async with connection.transaction():
            await allow_idle_transaction(connection)
            assert await connection.fetchval(limit) == "1h"
        assert await connection.fetchval(limit) == "10s"
