"""House rules that are saved under a name, for all of a server's directors to choose.

A tournament takes a copy of its rules, so nothing here can change one.
"""

import asyncpg
import msgspec
from msgspec import Struct

from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_engine.rules import Rules
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.ids import could_be_id, new_id
from meldhall_service.store.texts import clean_name

# Each is a choice on the form for a new tournament.
MOST_SAVED = 50

_COLUMNS = "id, name, saved_by, rules"


class SavedRules(Struct):
    """Only the director that it was `saved_by`, or the administrator, changes or deletes it."""

    id: str
    name: str
    saved_by: str
    rules: Rules


async def list_all(ctx: AppContext, caller: Caller) -> list[SavedRules]:
    """List the saved rules by name."""
    _check_hosts(caller)
    rows = await ctx.db.fetch(f"SELECT {_COLUMNS} FROM saved_rules ORDER BY name_key")
    return list(map(_from_row, rows))


async def named(ctx: AppContext, name: str) -> Rules:
    """Return the rules that have this name, whatever its case or accents."""
    sql = f"SELECT {_COLUMNS} FROM saved_rules WHERE name_key = $1"
    if (row := await ctx.db.fetchrow(sql, name_key(clean_name(name)))) is None:
        raise NotFound("unknown_rules", f"No house rules are saved as {name[:64]!r}.")
    return _from_row(row).rules


async def save(
    ctx: AppContext, caller: Caller, name: str, rules: Rules, *, replace: bool
) -> SavedRules:
    """Save rules under a name. Others that have it are kept, unless asked to `replace` them."""
    _check_hosts(caller)
    name = clean_name(name)
    async with ctx.db.acquire() as connection, connection.transaction():
        await connection.execute("LOCK saved_rules IN SHARE ROW EXCLUSIVE MODE")
        rows = await connection.fetch(f"SELECT {_COLUMNS}, name_key FROM saved_rules")
        old = next((_from_row(row) for row in rows if row["name_key"] == name_key(name)), None)
        if old is None and len(rows) >= MOST_SAVED:
            raise Conflict(
                "full", f"At most {MOST_SAVED} sets of rules are kept. Delete one first."
            )
        if old:
            _check_may_change(caller, old)
        if old and old.rules != rules and not replace:
            raise Conflict("name_taken", f"Other rules are saved as {old.name} already.")
        id_, saved_by = (old.id, old.saved_by) if old else (new_id("r"), caller.id)
        await connection.execute(
            f"""
            INSERT INTO saved_rules ({_COLUMNS}, name_key) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (id) DO UPDATE SET name = $2, rules = $4
            """,
            *(id_, name, saved_by, msgspec.json.encode(rules).decode(), name_key(name)),
        )
    return SavedRules(id_, name, saved_by, rules)


async def delete(ctx: AppContext, caller: Caller, id_: str) -> None:
    _check_hosts(caller)
    sql = f"SELECT {_COLUMNS} FROM saved_rules WHERE id = $1"
    if (row := await ctx.db.fetchrow(sql, id_) if could_be_id(id_) else None) is None:
        raise NotFound("unknown_rules", "There are no such saved rules.")
    _check_may_change(caller, _from_row(row))
    await ctx.db.execute("DELETE FROM saved_rules WHERE id = $1", id_)


def _from_row(row: asyncpg.Record) -> SavedRules:
    rules = msgspec.json.decode(row["rules"], type=Rules)
    return SavedRules(row["id"], row["name"], row["saved_by"], rules)


def _check_hosts(caller: Caller) -> None:
    if not caller.director:
        raise Forbidden("not_director", "Saved house rules are for directors.")


def _check_may_change(caller: Caller, saved: SavedRules) -> None:
    if not caller.is_in_charge(saved.saved_by):
        raise Forbidden(
            "not_yours",
            f"Somebody else saved {saved.name}, and only they or the administrator can change it.",
        )
