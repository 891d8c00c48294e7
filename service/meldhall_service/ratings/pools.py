"""The pools: six that games fall into by who played them, and any that a host adds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from meldhall_engine.chain import encode_body
from meldhall_engine.rating.parameters import Elo, Model, Parameters
from meldhall_engine.rating.pool import ParametersSet, event_of_model, model_of_event
from meldhall_engine.refusals import Conflict, Forbidden, Invalid, NotFound
from meldhall_engine.scores.results import Result
from meldhall_service.accounts import players
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import database, log
from meldhall_service.store.database import Connection, Write
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.request_keys import RequestKey, run_once

ModelName = Literal["default", "elo"]

STREAM = "pool_"
NAME = "[a-z0-9][a-z0-9-]{0,39}"
_THREE = "-three-handed"
BUILT_IN = tuple(kind + hands for hands in ("", _THREE) for kind in ("people", "bots", "mixed"))

_decode = msgspec.json.Decoder(ParametersSet).decode


class Pool(Struct, kw_only=True):
    """Ratings are comparable only within a pool. `k` is plain Elo's, `parameters` the default's."""

    id: str
    built_in: bool
    three_handed: bool
    model: ModelName
    k: float | None
    parameters: Parameters | None


def first_event(pool: str, model: Model, *, three_handed: bool) -> tuple[ParametersSet, Write]:
    """A pool's first event, and its row."""
    event = event_of_model(model, three_handed=three_handed)
    return event, write_for_new_pool(pool, event)


def write_for_new_pool(pool: str, terms: ParametersSet) -> Write:
    sql = "INSERT INTO pools (id, terms) VALUES ($1, $2)"
    return Write(sql, (pool, encode_body(terms).decode()))


def built_in_first_event(pool: str) -> tuple[ParametersSet, Write]:
    """A built-in pool's first event. It is logged, so that later defaults do not reach back."""
    return first_event(pool, Parameters(), three_handed=pool.endswith(_THREE))


async def add(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    pool: str,
    model: Model,
    *,
    three_handed: bool,
) -> str:
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator adds a pool.")
    if not re.fullmatch(NAME, pool) or pool == "null":
        advice = "Use up to 40 small letters, digits and hyphens, as in friday-club-2025."
        raise Invalid("bad_pool_name", f"A pool cannot be called {pool[:50]!r}. {advice}")
    event, row = first_event(pool, model, three_handed=three_handed)
    records = log.chain(STREAM + pool, log.Tip(), [event], ctx.now(), caller.id)

    async def store(*writes: Write) -> None:
        append = log.Append(STREAM + pool, records, writes=[row, *writes])
        async with ctx.db.acquire() as connection, connection.transaction():
            if pool in BUILT_IN or not await log.write(connection, [append]):
                raise Conflict("pool_exists", f"There is already a pool called {pool}.")

    return await run_once(ctx.db, key, pool, store)


async def list_all(ctx: AppContext, window: Window) -> Page[Pool]:
    rows = await ctx.db.fetch("SELECT id, terms FROM pools ORDER BY id")
    terms = {pool: built_in_first_event(pool)[0] for pool in BUILT_IN}
    terms |= {row["id"]: _decode(row["terms"]) for row in rows}
    return window.of([_view(*each) for each in terms.items()])


async def get(ctx: AppContext, pool: str) -> Pool:
    return _view(pool, await _terms(ctx.db, pool))


async def model_of(source: database.DbPool | Connection, pool: str) -> Model:
    return model_of_event(await _terms(source, pool))


async def built_in_pool_for(
    ctx: AppContext, player_ids: Iterable[str], *, three_handed: bool
) -> str:
    """The pool for a game that names none. People, bots and games of three are kept apart."""
    return _built_in((await players.find(ctx, player_ids)).values(), three_handed=three_handed)


async def group_by_built_in_pool(
    ctx: AppContext, results: Sequence[Result]
) -> dict[str, Sequence[Result]]:
    """Sort results that name no pool into those that they belong to."""
    found = await players.find(ctx, {id_ for each in results for ids in each.sides for id_ in ids})
    by_pool = defaultdict(list)
    for each in results:
        seated = (found[id_] for side in each.sides for id_ in side)
        by_pool[_built_in(seated, three_handed=len(each.sides) == 3)].append(each)
    return dict(by_pool)


def _built_in(seated: Iterable[players.Player], *, three_handed: bool) -> str:
    kinds = {player.kind for player in seated}
    pool = "mixed" if len(kinds) > 1 else "people" if kinds == {"human"} else "bots"
    return pool + _THREE if three_handed else pool


async def check_choice(
    ctx: AppContext, caller: Caller, pool: str | None, *, rated: bool, seats: int
) -> None:
    """Refuse unless a new game or tournament may name this pool."""
    if pool is None:
        return
    if not caller.director:
        raise Forbidden("not_director", "Only a director or the administrator chooses a pool.")
    if not rated:
        raise Invalid("unrated", "A pool is for rated games. Make it rated, or leave out the pool.")
    if pool in BUILT_IN:
        detail = f"A game goes to {pool} according to who plays it. Leave out the pool."
        raise Invalid("built_in_pool", detail)
    check_seats(await get(ctx, pool), seats)


def check_seats(pool: Pool, seats: int) -> None:
    if pool.three_handed != (seats == 3):
        takes = "three players" if pool.three_handed else "two partnerships"
        raise Invalid("wrong_pool", f"The pool {pool.id} is for games of {takes}.")


async def _terms(source: database.DbPool | Connection, pool: str) -> ParametersSet:
    sql = "SELECT terms FROM pools WHERE id = $1"
    if re.fullmatch(NAME, pool) and (stored := await source.fetchval(sql, pool)):
        return _decode(stored)
    if pool in BUILT_IN:
        return built_in_first_event(pool)[0]
    raise NotFound("unknown_pool", f"There is no pool {pool[:50]!r}.")


def _view(pool: str, terms: ParametersSet) -> Pool:
    model = model_of_event(terms)
    return Pool(
        id=pool,
        built_in=pool in BUILT_IN,
        three_handed=terms.three_handed,
        model="elo" if isinstance(model, Elo) else "default",
        k=model.k if isinstance(model, Elo) else None,
        parameters=None if isinstance(model, Elo) else model,
    )
