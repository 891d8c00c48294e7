"""Seeding a playoff from a season's standings."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Conflict, Refusal
from meldhall_engine.season.night import Team
from meldhall_engine.season.playoff import playoff_entrants, qualifiers
from meldhall_engine.season.terms import Ranking
from meldhall_engine.tournament import Enter, Stage
from meldhall_service.accounts import merges, players
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.seasons import hosting
from meldhall_service.seasons.hosting import Season
from meldhall_service.seasons.standings import SeasonTable, season_table
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.tournaments import directing
from meldhall_service.tournaments.entries import new_entrant
from meldhall_service.tournaments.names import with_names

# What a playoff takes over from the season's last night.
_INHERITED = ("rules", "play", "enforcement", "clock", "rated", "pool", "disputes")
_NAMES = """
    SELECT id, (SELECT text FROM texts WHERE id = name) FROM tournaments
    WHERE id = ANY($1) AND NOT archived ORDER BY number
"""
_LINK = "UPDATE seasons SET playoffs = array_append(playoffs, $2) WHERE id = $1"


async def create_for_best(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    season_id: str,
    *,
    name: str | None,
    stage: Stage,
    ranking: Ranking | None,
    size: int,
    without: Collection[str],
) -> str:
    """Create a playoff for the best `size` of a season, passing over the players in `without`."""
    await hosting.get_as_director(ctx, caller, season_id)
    table, merged = await season_table(ctx, season_id, ranking), await merges.load(ctx.db)
    people = await players.find(ctx, [*without, *table.names])
    away = {*map(merged.person, without), *(id_ for id_, each in people.items() if each.erased)}
    with _naming(table):
        teams = qualifiers((each.row for each in table.rows), size, away)
    return await _create(ctx, caller, key, table, teams, name, stage)


async def create_for_chosen(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    season_id: str,
    *,
    name: str | None,
    stage: Stage,
    ranking: Ranking,
    chosen: Collection[Team],
) -> str:
    """Create a playoff for these teams, seeded in the order of the standings."""
    await hosting.get_as_director(ctx, caller, season_id)
    table = await season_table(ctx, season_id, ranking)
    teams = [each.row.team for each in table.rows if each.row.team in chosen]
    if len(teams) < len(set(chosen)):
        raise Conflict("changed", "The standings have changed. Look them over, and choose again.")
    return await _create(ctx, caller, key, table, teams, name, stage)


async def names_of(ctx: AppContext, season: Season) -> dict[str, str]:
    """Return the names of a season's playoffs by id, but for any that has been archived."""
    return {row[0]: row[1] for row in await ctx.db.fetch(_NAMES, list(season.playoffs))}


async def _create(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    table: SeasonTable,
    teams: Sequence[Team],
    name: str | None,
    stage: Stage,
) -> str:
    terms = await _inherited_terms(ctx, table)
    with _naming(table):
        seeded = playoff_entrants(teams, stage, terms["rules"].players)
    await players.find_unerased(ctx, (player for team in seeded for player in team))
    name = name or f"{table.season.name[:190]} playoff"
    id_ = await directing.create(ctx, caller, key, name, stages=(stage,), **terms)

    own_names = {each.row.team: each.own_name for each in table.rows}
    entries = [
        new_entrant(team, own_names.get(team), seed, None) for seed, team in enumerate(seeded, 1)
    ]
    writes = [Write(_LINK, (table.season.id, id_)), *(w for _, own in entries for w in own)]
    # A request that is sent again finishes what the first began, and does nothing twice.
    head = await ctx.tournaments.load(id_)
    if head.tip.version == 1:
        command = Enter(tuple(entrant for entrant, _ in entries))
        try:
            await directing.execute(ctx, caller, id_, command, *writes, only_at=head.tip)
        except Conflict as conflict:
            if conflict.code != "changed":
                raise
    return id_


async def _inherited_terms(ctx: AppContext, table: SeasonTable) -> dict[str, Any]:
    played = [night for night in table.nights.listed if not night.imported]
    if not played:
        return {"rules": PRESETS["standard"], "play": "cards"}
    setup = (await ctx.tournaments.load(played[-1].id)).state.setup
    return {field: getattr(setup, field) for field in _INHERITED}


@contextmanager
def _naming(table: SeasonTable) -> Iterator[None]:
    """Call the players in a refusal by name."""
    try:
        yield
    except Refusal as refusal:
        refusal.sentence = with_names(refusal.sentence, table.names)
        raise
