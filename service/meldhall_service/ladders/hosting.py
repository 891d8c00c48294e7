"""Creating ladders, finding them, and pausing or closing one."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal

import asyncpg
import msgspec
from msgspec.structs import asdict

from meldhall_engine.ladder.terms import Terms, check_terms
from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection, DbPool, Write, commit
from meldhall_service.store.ids import could_be_id, new_id
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.store.texts import clean_name

DEFAULT = "default"
# Held until the commit by whoever deals a ladder's games, or changes who may be dealt any.
_LOCK_KEY = "hashtextextended('ladder ' || $1::text, 0)"

Status = Literal["running", "paused", "closed"]
Stage = Literal["practice", "final", "finished"]

_LADDERS = """
    SELECT ladders.*, ladder IS NOT NULL AS competition, final_began_at, frozen_at
    FROM ladders LEFT JOIN competitions ON ladder = id
"""


class Ladder(Terms, frozen=True, kw_only=True):
    """On a `trusted` ladder each deal is played twice, with the sides swapped.

    Only a competition has a `stage`.
    """

    id: str
    name: str
    director: str
    status: Status
    stage: Stage | None

    @property
    def terms(self) -> Terms:
        return Terms(**{field: getattr(self, field) for field in Terms.__struct_fields__})


def stage_of(final_began_at: int | None, frozen_at: int | None) -> Stage:
    return "practice" if final_began_at is None else "final" if frozen_at is None else "finished"


async def create(
    ctx: AppContext, caller: Caller, key: RequestKey | None, name: str, terms: Terms
) -> str:
    id_, insert = prepare_new_ladder(caller, name, terms)
    return await run_once(ctx.db, key, id_, partial(commit, ctx.db, insert))


def prepare_new_ladder(caller: Caller, name: str, terms: Terms) -> tuple[str, Write]:
    """Check a new ladder, and return its id with the write that stores it."""
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator creates a ladder.")
    check_terms(terms)
    id_ = new_id("l")
    return id_, _insert(id_, clean_name(name), caller, terms)


async def ensure_open_ladder(ctx: AppContext) -> None:
    """Create the open ladder, on a server that takes sign-ups."""
    if ctx.settings.open_signup:
        terms = Terms(rules=PRESETS["standard"])
        await commit(ctx.db, _insert(DEFAULT, "Open ladder", ADMIN, terms))


async def get(database: DbPool | Connection, id_: str) -> Ladder:
    sql = f"{_LADDERS} WHERE id = $1"
    row = await database.fetchrow(sql, id_) if could_be_id(id_) else None
    if row is None:
        hint = " It comes with `meldhall serve --open-signup`." if id_ == DEFAULT else ""
        raise NotFound("unknown_ladder", f"There is no ladder {id_[:64]!r}.{hint}")
    return _ladder(row)


async def list_all(ctx: AppContext, window: Window) -> Page[Ladder]:
    sql = f"{_LADDERS} WHERE number > $1 ORDER BY number LIMIT $2"
    rows = await ctx.db.fetch(sql, window.offset, window.limit + 1)
    return window.of_rows(rows, lambda row: row["number"], _ladder)


async def set_status(ctx: AppContext, caller: Caller, id_: str, status: Status) -> Ladder:
    async with locked(ctx, id_) as (connection, ladder):
        check_director(caller, ladder)
        if status != "closed":
            check_not_closed(ladder)
        await connection.execute("UPDATE ladders SET status = $2 WHERE id = $1", id_, status)
    return msgspec.structs.replace(ladder, status=status)


@asynccontextmanager
async def locked(ctx: AppContext, id_: str) -> AsyncIterator[tuple[Connection, Ladder]]:
    """Open a transaction during which no worker deals this ladder a game."""
    async with ctx.db.acquire() as connection, connection.transaction():
        if could_be_id(id_):
            await connection.execute(f"SELECT pg_advisory_xact_lock({_LOCK_KEY})", id_)
        yield connection, await get(connection, id_)
        await mark_pages_changed(connection, id_)


@asynccontextmanager
async def locked_if_free(
    ctx: AppContext, id_: str
) -> AsyncIterator[tuple[Connection, Ladder] | None]:
    """Open a transaction in which to deal games, or give None if another worker has one."""
    async with ctx.db.acquire() as connection, connection.transaction():
        is_free = await connection.fetchval(f"SELECT pg_try_advisory_xact_lock({_LOCK_KEY})", id_)
        yield (connection, await get(connection, id_)) if is_free else None


async def mark_pages_changed(connection: Connection, id_: str) -> None:
    """Have the ladder's open pages fetched again."""
    await connection.execute("UPDATE ladders SET changes = changes + 1 WHERE id = $1", id_)


async def ladders_playing_twins(db: DbPool, ids: Iterable[str | None]) -> set[str]:
    """Those of these ladders whose games are twins."""
    rows = await db.fetch(f"{_LADDERS} WHERE id = ANY($1)", list(set(ids)))
    return {ladder.id for ladder in map(_ladder, rows) if ladder.trusted}


def check_director(caller: Caller, ladder: Ladder) -> None:
    if not caller.is_in_charge(ladder.director):
        raise Forbidden("not_director", "That is for the ladder's director.")


def check_not_closed(ladder: Ladder) -> None:
    if ladder.status == "closed":
        raise Conflict("ladder_closed", "This ladder is closed for good. Its table can be read.")


def _insert(id_: str, name: str, director: Caller, terms: Terms) -> Write:
    return Write(
        """
        INSERT INTO ladders (id, name, director, terms) VALUES ($1, $2, $3, $4)
        ON CONFLICT (id) DO NOTHING
        """,
        (id_, name, director.id, msgspec.json.encode(terms).decode()),
    )


def _ladder(row: asyncpg.Record) -> Ladder:
    terms = asdict(msgspec.json.decode(row["terms"], type=Terms))
    stage = stage_of(row["final_began_at"], row["frozen_at"]) if row["competition"] else None
    own = {field: row[field] for field in ("id", "name", "director", "status")}
    return Ladder(**terms, **own, stage=stage)
