"""The list on which a director ticks who is here, with the most regular first."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import ChangeEntries, Entrant, Tournament
from meldhall_service.accounts import merges, players
from meldhall_service.accounts.name_matching import known_players, name_key
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.tournaments.directing import execute, load_as_director
from meldhall_service.tournaments.entries import new_entrant

# A season's worth, so that the list follows who comes now and costs the same in any year.
NIGHTS_COUNTED = 12

_LATEST_NIGHTS = f"""
    SELECT id FROM tournaments WHERE NOT archived AND status <> 'open'
    ORDER BY date DESC, number DESC LIMIT {NIGHTS_COUNTED}
"""

# The players of an entrant, in order of id, so that a partnership is one whoever is named first.
Side = tuple[str, ...]


class Regular(Struct, kw_only=True):
    """A member or a partnership, with how many of the club's last twelve `nights` they came to.

    `last_time` is whether they played in the tournament that this one repeats. `entrant` is their
    id in this one, unless they have not entered or have left. `team` and `table` are as they last
    had them.
    """

    players: tuple[str, ...]
    names: tuple[str, ...]
    team: str | None
    table: int | None
    nights: int
    last_time: bool
    entrant: str | None


class _Seen(NamedTuple):
    """An entrant of some night, under the ids that its people have now."""

    players: tuple[str, ...]
    entrant: Entrant


async def list_for(ctx: AppContext, caller: Caller, tournament_id: str) -> list[Regular]:
    """Every member; or for fixed partnerships, each that has played lately or is entered."""
    return await _regulars(ctx, await load_as_director(ctx, caller, tournament_id))


async def _regulars(ctx: AppContext, tournament: Tournament) -> list[Regular]:
    setup, merged = tournament.setup, await merges.load(ctx.db)

    def sides_of(night: Tournament, entrants: Iterable[Entrant]) -> dict[Side, _Seen]:
        seen = [
            _Seen(tuple(map(merged.person, night.first_players(each.id))), each)
            for each in entrants
        ]
        return {_side(each.players): each for each in seen}

    nights: Counter[Side] = Counter()
    latest: dict[Side, _Seen] = {}
    for row in reversed(await ctx.db.fetch(_LATEST_NIGHTS)):
        night = (await ctx.tournaments.load(row["id"])).state
        came = sides_of(night, _who_came(night))
        nights.update({(p,) for side in came for p in side} if setup.entrant_size == 1 else [*came])
        latest |= came
    last_time: dict[Side, _Seen] = {}
    if setup.repeats:
        night = (await ctx.tournaments.load(setup.repeats)).state
        last_time = sides_of(night, _who_came(night))
    entered = sides_of(tournament, _not_away(tournament))
    latest |= last_time | entered

    names = (await known_players(ctx, with_bots=setup.play == "online")).names
    in_play = await players.find(ctx, (id_ for side in entered for id_ in side))
    names |= {id_: player.name for id_, player in in_play.items()}
    sides = {(id_,): (id_,) for id_ in names} | {s: seen.players for s, seen in latest.items()}
    teams = await texts.fetch(ctx.db, (seen.entrant.name for seen in latest.values()))

    def regular(side: Side, ids: tuple[str, ...]) -> Regular:
        had = latest[side].entrant if side in latest else None
        return Regular(
            players=ids,
            names=tuple(names[id_] for id_ in ids),
            team=teams.get(had.name.id) if had and had.name else None,
            table=had.table if had else None,
            nights=nights[side],
            last_time=side in last_time,
            entrant=entered[side].entrant.id if side in entered else None,
        )

    found = [
        regular(side, ids)
        for side, ids in sides.items()
        if len(side) == setup.entrant_size and all(id_ in names for id_ in ids)
    ]
    return sorted(found, key=lambda each: (-each.nights, [*map(name_key, each.names)]))


def _side(ids: Iterable[str]) -> Side:
    return tuple(sorted(ids))


def _not_away(tournament: Tournament) -> Iterator[Entrant]:
    return (each for each in tournament.entrants.values() if not tournament.is_away(each.id))


def _who_came(night: Tournament) -> Iterator[Entrant]:
    """Those who were drawn, even if they left early; or before the start, those entered."""
    if not night.stages:
        return _not_away(night)
    drawn = night.stages[0].seeding
    return (night.entrants[id_] for id_ in drawn if night.presence[id_] != "no_show")


async def set_who_is_here(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    here: Sequence[tuple[str, ...]],
    shown_as_entered: Collection[str],
) -> None:
    """Enter and check in those `here`, and remove the other entrants whom the director was shown.

    Somebody who entered meanwhile stays.
    """
    tournament = await load_as_director(ctx, caller, tournament_id)
    if tournament.stages:
        raise Conflict("already_started", "Play has started. Add latecomers under Players.")
    listed = {_side(each.players): each for each in await _regulars(ctx, tournament)}
    if unlisted := set(map(_side, here)) - listed.keys():
        await players.find_unerased(ctx, min(unlisted))
        raise Conflict("changed", "The list has changed meanwhile. Look it over and send it again.")
    ticked = [listed[side] for side in dict.fromkeys(map(_side, here))]
    present = [each.entrant for each in ticked if each.entrant]
    removing = [e for e in tournament.entrants if e in shown_as_entered and e not in present]
    taken = {table for id_, table in tournament.anchors.items() if id_ not in removing}
    adding: list[Entrant] = []
    writes: list[Write] = []
    for each in (each for each in ticked if not each.entrant):
        if back := tournament.away_entrant(each.players):
            present.append(back.id)
            continue
        table = each.table
        if table and (table in taken or table > (tournament.setup.tables or table)):
            table = None
        entrant, keep_name = new_entrant(each.players, each.team, None, table)
        taken |= {table} if table else set()
        adding.append(entrant)
        present.append(entrant.id)
        writes += keep_name
    command = ChangeEntries(tuple(adding), tuple(removing), tuple(present))
    await run_once(
        ctx.db, key, tournament_id, partial(execute, ctx, caller, tournament_id, command, *writes)
    )
