"""Creating seasons, finding them, and changing their terms."""

from functools import partial
from typing import Any

import asyncpg
import msgspec
from msgspec.structs import asdict

from meldhall_engine.refusals import Forbidden, NotFound
from meldhall_engine.season.terms import SeasonTerms, check_terms
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Write, commit
from meldhall_service.store.ids import could_be_id, new_id
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.store.texts import clean_name
from meldhall_service.tournaments.season_permission import MAY_ADD

# A limit in the inner queries keeps PostgreSQL from reading every night that there has been.
_PLAYED_IN = """
    SELECT seasons.* FROM seasons, LATERAL (
        (SELECT FROM season_nights WHERE season = seasons.id AND players && $1 LIMIT 1) UNION ALL
        (SELECT FROM imported_nights WHERE season = seasons.id AND players && $1 LIMIT 1) LIMIT 1
    ) AS night ORDER BY number DESC
"""
_CHANGE = """
    UPDATE seasons SET name = coalesce($2, name), terms = (terms::jsonb || $3::text::jsonb)::text
    WHERE id = $1 RETURNING *
"""


class Season(SeasonTerms, frozen=True, kw_only=True):
    """`playoffs` are the tournaments that were seeded from it."""

    id: str
    name: str
    director: str
    playoffs: tuple[str, ...]


async def create(
    ctx: AppContext, caller: Caller, key: RequestKey | None, name: str, terms: SeasonTerms
) -> str:
    check_may_create(caller)
    check_terms(terms)
    id_ = new_id("s")
    insert = Write(
        "INSERT INTO seasons (id, name, director, terms) VALUES ($1, $2, $3, $4)",
        (id_, clean_name(name), caller.id, msgspec.json.encode(terms).decode()),
    )
    return await run_once(ctx.db, key, id_, partial(commit, ctx.db, insert))


def check_may_create(caller: Caller) -> None:
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator starts a season.")


async def get(ctx: AppContext, id_: str) -> Season:
    sql = "SELECT * FROM seasons WHERE id = $1"
    row = await ctx.db.fetchrow(sql, id_) if could_be_id(id_) else None
    if row is None:
        raise NotFound("unknown_season", f"There is no season {id_[:64]!r}.")
    return _season(row)


async def get_as_director(ctx: AppContext, caller: Caller, id_: str) -> Season:
    season = await get(ctx, id_)
    if not caller.is_in_charge(season.director):
        raise Forbidden("not_director", "Only this season's director may do that.")
    return season


async def list_all(ctx: AppContext, window: Window) -> Page[Season]:
    """List seasons, newest first."""
    sql = "SELECT * FROM seasons WHERE number < $1 ORDER BY number DESC LIMIT $2"
    rows = await ctx.db.fetch(sql, window.below, window.limit + 1)
    return window.of_rows(rows, lambda row: row["number"], _season)


async def list_for_new_night(ctx: AppContext, caller: Caller) -> list[Season]:
    """List the seasons to which the caller may add a night, newest first."""
    sql = f"SELECT * FROM seasons WHERE {MAY_ADD} ORDER BY number DESC"
    return list(map(_season, await ctx.db.fetch(sql, caller.id, caller.is_admin)))


async def list_played_in(ctx: AppContext, records: list[str]) -> list[Season]:
    """List the seasons in which any of these players has a night, newest first."""
    return list(map(_season, await ctx.db.fetch(_PLAYED_IN, records)))


async def change(
    ctx: AppContext, caller: Caller, id_: str, name: str | None = None, **terms: Any
) -> Season:
    """Change a season's name, or some fields of its `SeasonTerms`. The standings follow."""
    await get_as_director(ctx, caller, id_)
    check_terms(SeasonTerms(**terms))
    name = None if name is None else clean_name(name)
    row = await ctx.db.fetchrow(_CHANGE, id_, name, msgspec.json.encode(terms).decode())
    return _season(row) if row else await get(ctx, id_)


def _season(row: asyncpg.Record) -> Season:
    return Season(
        id=row["id"],
        name=row["name"],
        director=row["director"],
        playoffs=tuple(row["playoffs"]),
        **asdict(msgspec.json.decode(row["terms"], type=SeasonTerms)),
    )
