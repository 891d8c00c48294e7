"""Players entering themselves, with one code that the whole room may scan.

The code proves nothing about who holds it. So it signs nobody in and shows nobody's name, and what
is typed with it waits for the director. Only a member who is signed in enters at once.
"""

import datetime
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from meldhall_engine.refusals import Conflict, Invalid, NotFound, Refusal
from meldhall_engine.tournament import Enter, Tournament
from meldhall_service.accounts.name_matching import KnownPlayers, is_player_id, name_key
from meldhall_service.projections.tournament_dates import date_of
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Write, commit
from meldhall_service.store.ids import could_be_id, new_id
from meldhall_service.store.texts import clean_name
from meldhall_service.tournaments import entry_by_name
from meldhall_service.tournaments.directing import execute, load_as_director
from meldhall_service.tournaments.entries import new_entrant
from meldhall_service.tournaments.names import name_of_tournament

# Twice what one address may send in an hour, so that one person cannot shut the others out.
MOST_WAITING = 200

_SET_CODE = """
    INSERT INTO entry_codes VALUES ($1, $2)
    ON CONFLICT (tournament) DO UPDATE SET code = excluded.code
"""
_FORGET_UNANSWERED = """
    DELETE FROM entry_requests USING tournaments
    WHERE tournaments.id = tournament AND (tournament = $1 OR status = 'finished' OR archived)
"""


class EntryCodeSummary(Struct):
    """All that a code shows: the tournament's name and date, and the `players` in an entrant."""

    name: str
    date: datetime.date
    players: int


class Asked(Struct):
    """`waiting` is the same whether or not the names are members', or have entered already."""

    status: Literal["entered", "waiting"]


class EntryRequest(Struct):
    """Names as they were typed. Those in `new` are no member's."""

    id: str
    names: list[str]
    team: str | None
    new: list[str]


class SelfEntry(Struct):
    """`code` is null while players cannot enter themselves."""

    code: str | None
    waiting: list[EntryRequest]


async def view(ctx: AppContext, caller: Caller, tournament_id: str) -> SelfEntry:
    """The code, and the requests of those who have not been entered, oldest first."""
    tournament = await load_as_director(ctx, caller, tournament_id)
    sql = "SELECT code FROM entry_codes WHERE tournament = $1"
    code = await ctx.db.fetchval(sql, tournament_id)
    sql = "SELECT id, names, team FROM entry_requests WHERE tournament = $1 ORDER BY at, id"
    rows = await ctx.db.fetch(sql, tournament_id) if _takes_entries(tournament) else []
    known = await entry_by_name.known_players_for(ctx, tournament) if rows else KnownPlayers({})
    playing = {
        frozenset(each.players)
        for each in tournament.entrants.values()
        if not tournament.is_away(each.id)
    }
    waiting = [
        EntryRequest(id_, names, team, [name for name in names if not known.called(name)])
        for id_, names, team in rows
        if not (all(map(known.called, names)) and frozenset(_members(known, names)) in playing)
    ]
    return SelfEntry(code, waiting)


def _members(known: KnownPlayers, names: Sequence[str]) -> list[str]:
    return [id_ for name in names for id_ in known.called(name)]


def _takes_entries(tournament: Tournament) -> bool:
    return not (tournament.ending or tournament.setup.archived or tournament.stages[1:])


async def make_code(ctx: AppContext, caller: Caller, tournament_id: str) -> None:
    """Give the tournament a new code. Any that it had stops working, and requests still wait."""
    await load_as_director(ctx, caller, tournament_id)
    await ctx.db.execute(_SET_CODE, tournament_id, secrets.token_hex(12))


async def close(ctx: AppContext, caller: Caller, tournament_id: str) -> None:
    """Stop the code, and turn away all who wait."""
    await load_as_director(ctx, caller, tournament_id)
    stop = Write("DELETE FROM entry_codes WHERE tournament = $1", (tournament_id,))
    await commit(ctx.db, stop, Write(_FORGET_UNANSWERED, (tournament_id,)))


def move_code_writes(last: str, following: str) -> list[Write]:
    """Move a code to the next week's tournament, so that one printed sheet lasts all year."""
    move = Write("UPDATE entry_codes SET tournament = $2 WHERE tournament = $1", (last, following))
    return [move, Write(_FORGET_UNANSWERED, (last,))]


async def _open_to(ctx: AppContext, code: str) -> Tournament:
    sql = "SELECT tournament FROM entry_codes WHERE code = $1"
    if not (id_ := could_be_id(code) and await ctx.db.fetchval(sql, code)):
        raise NotFound("bad_code", "This code is no longer in use. Give your name at the desk.")
    tournament = (await ctx.tournaments.load(id_)).state
    if not _takes_entries(tournament):
        raise Conflict("entries_closed", "Entries are closed just now. Ask at the desk.")
    return tournament


async def summary_for_code(ctx: AppContext, code: str) -> EntryCodeSummary:
    tournament = await _open_to(ctx, code)
    name = await name_of_tournament(ctx, tournament)
    return EntryCodeSummary(name, date_of(tournament), tournament.setup.entrant_size)


async def request_entry(
    ctx: AppContext,
    caller: Caller | None,
    address: str,
    code: str,
    *,
    names: Sequence[str],
    team: str | None,
) -> Asked:
    """Put these names on the director's list, once. A caller's own name may be entered at once."""
    tournament = await _open_to(ctx, code)
    names, size = [*map(clean_name, names)], tournament.setup.entrant_size
    if len(names) != size or len(set(map(name_key, names))) != size:
        wanted = "one name" if size == 1 else "the names of two different partners"
        raise Invalid("wrong_players", f"Give {wanted}.")
    if any(map(is_player_id, names)):
        raise Invalid("bad_name", "Give a name, and not an id.")
    await ctx.limits.sign_ups.take(address)
    members = _members(await entry_by_name.known_players_for(ctx, tournament), names)
    if caller and caller.id in members and _may_enter_at_once(tournament, caller.id):
        if caller.id not in tournament.entered:
            entrant, _ = new_entrant((caller.id,), None, None, None)
            await execute(ctx, caller, tournament.setup.id, Enter((entrant,)))
        return Asked("entered")
    team = clean_name(team) if team and size > 1 else None
    await _add_request(ctx, tournament.setup.id, names, team, members)
    return Asked("waiting")


def _may_enter_at_once(tournament: Tournament, player: str) -> bool:
    """Not with a partner, who has not agreed; not late; and not after leaving or being removed."""
    was_removed = any(player in each.players for each in tournament.removed.values())
    is_back = was_removed or tournament.away_entrant([player])
    return tournament.setup.entrant_size == 1 and not (tournament.stages or is_back)


async def _add_request(
    ctx: AppContext, tournament_id: str, names: list[str], team: str | None, members: list[str]
) -> None:
    async with ctx.db.acquire() as connection, connection.transaction():
        lock = "SELECT FROM entry_codes WHERE tournament = $1 FOR UPDATE"
        await connection.execute(lock, tournament_id)
        sql = "SELECT names FROM entry_requests WHERE tournament = $1"
        waiting = [{*map(name_key, row[0])} for row in await connection.fetch(sql, tournament_id)]
        if len(waiting) >= MOST_WAITING:
            raise Conflict("full", "Too many are waiting already. Give your name at the desk.")
        if {*map(name_key, names)} not in waiting:
            row = (new_id("q"), tournament_id, ctx.now(), names, team, members)
            sql = "INSERT INTO entry_requests VALUES ($1, $2, $3, $4, $5, $6)"
            await connection.execute(sql, *row)


async def admit(
    ctx: AppContext,
    caller: Caller,
    tournament_id: str,
    request_id: str,
    *,
    names: Sequence[str] | None = None,
    new: Sequence[str] = (),
) -> str:
    """Enter a request as the desk would enter its names, or these corrected `names`."""
    await load_as_director(ctx, caller, tournament_id)
    sql = "SELECT names, team FROM entry_requests WHERE tournament = $1 AND id = $2"
    row = could_be_id(request_id) and await ctx.db.fetchrow(sql, tournament_id, request_id)
    if not row:
        raise NotFound("unknown_request", "That request has been answered already.")
    entrant = await entry_by_name.enter(
        ctx,
        caller,
        None,
        tournament_id,
        names=names or row["names"],
        team=row["team"],
        from_round=None,
        new=new,
    )
    await turn_away(ctx, caller, tournament_id, request_id)
    return entrant


async def admit_unquestioned(
    ctx: AppContext, caller: Caller, tournament_id: str, request_ids: Sequence[str]
) -> int:
    """Enter those of these requests that raise no question, and count them. The rest still wait."""
    await load_as_director(ctx, caller, tournament_id)
    entered = 0
    for id_ in request_ids[:MOST_WAITING]:
        with suppress(Refusal):
            await admit(ctx, caller, tournament_id, id_)
            entered += 1
    return entered


async def turn_away(ctx: AppContext, caller: Caller, tournament_id: str, request_id: str) -> None:
    await load_as_director(ctx, caller, tournament_id)
    if could_be_id(request_id):
        sql = "DELETE FROM entry_requests WHERE tournament = $1 AND id = $2"
        await ctx.db.execute(sql, tournament_id, request_id)
