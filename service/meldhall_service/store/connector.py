"""Opening connections: finding the primary, and setting each session up so that commits last."""

import asyncio
import secrets
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import asyncpg

from meldhall_engine.refusals import Conflict
from meldhall_service.store import database_url
from meldhall_service.store.database import DATABASE_DOWN, DbPool, DirectConnection

# How long a host has to itself before the next is tried as well.
_HEAD_START_SECONDS = 0.25
_STATEMENT_SECONDS = 30

# These are statements because PgBouncer refuses them as startup parameters.
# A 2xx means committed, whatever the server's default is. Only `remote_apply` is stronger.
DURABLE = """
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') <> 'remote_apply';
"""
# A machine that vanishes must not keep its locks for hours.
_KEEPALIVES = """
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
"""
# Nor must a worker that freezes.
_LET_GO = "SET idle_in_transaction_session_timeout = '10s'"
# After a restart, PostgreSQL shows commits that its synchronous standby has yet to get. Locking a
# row is a commit too, and once the standby has that, it has all that came before.
AWAIT_STANDBY = "SELECT FROM players WHERE id = 'house:random' FOR KEY SHARE"

_FAULTS = (*DATABASE_DOWN, asyncpg.PostgresError)


class _Session(DirectConnection):
    """A connection that never cancels a statement, but lets it finish or drops the connection.

    asyncpg would cancel it. A commit whose wait for a standby is cancelled becomes visible, and
    would be acknowledged to whoever sent the request again, though a failover could lose it.
    """

    may_cancel = True

    if not TYPE_CHECKING:

        def _cancel_current_command(self, sent, *rest):
            if self.may_cancel:
                super()._cancel_current_command(sent, *rest)
            else:
                sent.set_result(None)
                self._loop.call_later(1, self._drop_if_busy)

        def _drop_if_busy(self):
            if not self.is_closed() and self._protocol._is_cancelling():
                self.terminate()


class Connector:
    """Opens connections to whichever of a URL's hosts is the primary."""

    def __init__(self, url: str) -> None:
        self._url = database_url.parse(url)
        self._latest = self._url.hosts[0]
        self._pooled: WeakKeyDictionary[DirectConnection, str] = WeakKeyDictionary()
        self._keep_sessions: set[str] = set()

    async def pool(self) -> DbPool:
        async def connect(*_: object, **__: object) -> DirectConnection:
            return await self._first_to_answer(pooled=True)

        # With a least size, asyncpg would log a traceback for each try during an outage.
        pool = await asyncpg.create_pool(
            min_size=0, max_size=12, connect=connect, reset=_keep_session_settings
        )
        with explaining_connection_faults():
            await pool.release(await pool.acquire())
        return pool

    async def connect(self) -> DirectConnection:
        """A connection with no time limits, to a database that may have no tables yet."""
        return await self._first_to_answer(pooled=False)

    def drop_pooled(self, but_to: str | None = None) -> None:
        """Close the pool's connections, except those to the host `but_to`."""
        for connection, host in list(self._pooled.items()):
            if host != but_to:
                connection.terminate()

    async def _first_to_answer(self, *, pooled: bool) -> DirectConnection:
        """Connect to the hosts side by side, and keep the first that answers.

        asyncpg tries hosts in turn under one time limit, which a silent one uses up.
        """
        untried = sorted(self._url.hosts, key=lambda host: host != self._latest)
        tries: dict[asyncio.Task[DirectConnection], str] = {}
        errors: list[BaseException] = []
        try:
            while untried or tries:
                if untried:
                    host = untried.pop(0)
                    tries[asyncio.create_task(self._open(host, pooled))] = host
                patience = _HEAD_START_SECONDS if untried else None
                done, _ = await asyncio.wait(tries, timeout=patience, return_when="FIRST_COMPLETED")
                for task in done:
                    host = tries.pop(task)
                    if (error := task.exception()) is None:
                        self._latest = host
                        # Whatever waits on a former primary would wait in vain.
                        self.drop_pooled(but_to=host)
                        return task.result()
                    errors.append(error)
        finally:
            for task in tries:
                task.cancel()
                task.add_done_callback(_close_unused)
        raise min(errors, key=_error_rank)

    async def _open(self, host: str, pooled: bool) -> DirectConnection:
        async with asyncio.timeout(self._url.connect_seconds):
            limit = _STATEMENT_SECONDS if pooled else None
            session = await self._dial(host, command_timeout=limit)
        try:
            async with asyncio.timeout(self._url.connect_seconds):
                if host not in self._keep_sessions:
                    await self._check_for_pooler(host, session)
                    self._keep_sessions.add(host)
                await session.execute(DURABLE + _KEEPALIVES + (_LET_GO if pooled else ""))
                if pooled:
                    # It ends a dropped connection's statement. A server on Windows cannot.
                    with suppress(asyncpg.InvalidParameterValueError):
                        await session.execute("SET client_connection_check_interval = '1s'")
                    await session.execute(AWAIT_STANDBY)
        except BaseException:
            # Closing sends the cancellation, so that no wait for a standby is left behind.
            with suppress(*_FAULTS):
                await session.close(timeout=0.5)
            raise
        if pooled:
            session.may_cancel = False
            self._pooled[session] = host
        return session

    async def _dial(self, host: str, **options: Any) -> _Session:
        session: _Session = await asyncpg.connect(
            host,
            connection_class=_Session,
            ssl=True if self._url.trusts_system else None,
            target_session_attrs=self._url.wanted,  # type: ignore[call-overload]
            server_settings={"application_name": "meldhall"},
            **options,
        )
        return session

    async def _check_for_pooler(self, host: str, ours: DirectConnection) -> None:
        """Refuse a pooler that passes sessions around, which would break prepared statements."""

        async def holds(connection: DirectConnection, condition: str) -> bool:
            return await connection.execute(f"SELECT WHERE {condition}") == "SELECT 1"

        if await holds(ours, f"pg_backend_pid() = {ours.get_server_pid()}"):
            return
        mark = secrets.token_hex()
        marked = f"current_setting('meldhall.session', true) = '{mark}'"
        await ours.execute(f"SET meldhall.session = '{mark}'")
        other = await self._dial(host)
        try:
            # Once would do on a quiet pooler. On a busy one, chance could hide it.
            for _ in range(8):
                await other.execute("BEGIN")
                shared = await holds(other, marked) or not await holds(ours, marked)
                await other.execute("ROLLBACK")
                if shared:
                    raise Conflict(
                        "shared_sessions",
                        "MELDHALL_DATABASE_URL leads to a pooler in transaction mode, which would"
                        " drop the setting that makes each commit last. Give the database's direct"
                        " address, or set pool_mode = session.",
                    )
        finally:
            other.terminate()


@contextmanager
def explaining_connection_faults() -> Iterator[None]:
    """Turn a failure to connect into a refusal. It omits the URL, which may hold a password."""
    try:
        yield
    except asyncpg.InsufficientPrivilegeError as error:
        raise missing_privilege_error(error) from None
    except ssl.SSLCertVerificationError as error:
        raise Conflict(
            "no_database",
            f"The database's certificate was not accepted: {error.verify_message}. Name its"
            " authority's file in MELDHALL_DATABASE_URL, as sslrootcert=FILE.",
        ) from None
    except TimeoutError:
        detail = "Cannot connect to the database: it, or its synchronous standby, does not answer."
        raise Conflict("no_database", detail) from None
    except _FAULTS as error:
        raise Conflict("no_database", f"Cannot connect to the database: {error}") from None
    except ValueError:
        raise database_url.malformed_url_error() from None


def missing_privilege_error(cause: object) -> Conflict:
    return Conflict(
        "no_rights",
        f"The role in MELDHALL_DATABASE_URL lacks a right: {cause}. Use the role that owns"
        " Meldhall's tables. For a new database, have its administrator run"
        " `ALTER DATABASE name OWNER TO role`.",
    )


def _error_rank(error: BaseException) -> int:
    """Rank an error by how little it tells.

    Of several hosts' errors, a server's own words say most, and that one is a standby least.
    """
    if isinstance(error, TimeoutError):
        return 1
    if isinstance(error, asyncpg.TargetServerAttributeNotMatched):
        return 3
    return 2 if isinstance(error, OSError) and not isinstance(error, ssl.SSLError) else 0


def _close_unused(task: asyncio.Task[DirectConnection]) -> None:
    if not task.cancelled() and task.exception() is None:
        task.result().terminate()


async def _keep_session_settings(connection: object) -> None:
    """Do nothing when a connection is released. asyncpg's reset would undo its settings."""
