"""Conduct reports. Directors see them, and players see their own."""

from collections import defaultdict
from typing import get_args

from msgspec import Struct

from meldhall_engine.audit.conduct import Fault, FaultCount, errs_more_than_field
from meldhall_engine.refusals import Forbidden
from meldhall_service.accounts import merges, players
from meldhall_service.conduct import totals
from meldhall_service.conduct.totals import Tallies
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import Page, Window
from meldhall_service.tournaments.directing import is_director

_FAULTS: tuple[Fault, ...] = get_args(Fault)
# One slip can be ruled on in several disputes, so rulings count once a game. See `for_ruling`.
_GAMES_RULED_AGAINST = """
    count(DISTINCT player || split_part(source, ' ', 1))
        FILTER (WHERE fault = 'rulings' AND faults > 0)
"""
_SUMS = f"""
    CASE fault WHEN 'rulings' THEN {_GAMES_RULED_AGAINST} ELSE sum(faults) END,
    sum(chances),
    CASE fault WHEN 'rulings' THEN {_GAMES_RULED_AGAINST} ELSE sum(occasions) END
"""


class Rate(Struct):
    """`low` and `high` are a 95% interval. `field_rate` is everybody else's."""

    count: int
    chances: int
    rate: float | None
    low: float
    high: float
    field_rate: float | None
    flagged: bool


class ConductReport(Struct):
    player: str
    name: str
    flagged: bool
    faults: dict[Fault, Rate]


async def of_player(ctx: AppContext, caller: Caller, player_id: str) -> ConductReport:
    player = await players.get(ctx, player_id)
    if not caller.director and caller.id not in (player.id, player.owner):
        raise Forbidden("not_yours", "A conduct report is for the player and for directors.")
    # A merged record's own sign-in sees nothing of the person's other records.
    records = [player.id]
    if caller.director or not player.merged_into:
        records = (await merges.load(ctx.db)).records(player.id)
    rates = _rates(*await totals.own_and_everybodys(ctx.db, records))
    return ConductReport(records[0], player.name, _any_flag(rates), rates)


async def of_tournament(
    ctx: AppContext, caller: Caller, tournament_id: str, window: Window
) -> Page[ConductReport]:
    """Report on a tournament's players, flagged ones first, against the rest of its field."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    sees_all = is_director(caller, tournament)
    if not sees_all and caller.id not in tournament.entered:
        raise Forbidden("not_director", "This report is for the tournament's director and players.")
    rows = await ctx.db.fetch(
        f"SELECT player, fault, {_SUMS} FROM conduct WHERE tournament = $1 GROUP BY 1, 2",
        tournament_id,
    )
    tallies: dict[str, Tallies] = defaultdict(dict)
    everyone = dict.fromkeys(_FAULTS, FaultCount())
    for player, fault, *sums in rows:
        tallies[player][fault] = FaultCount(*sums)
        everyone[fault] = FaultCount(*map(int.__add__, everyone[fault], sums))

    shown = sorted(tallies) if sees_all else [caller.id]
    rates = {player: _rates(tallies[player], everyone) for player in shown}
    page = window.of(sorted(rates, key=lambda player: not _any_flag(rates[player])))
    people = await players.find(ctx, page.items)
    reports = [ConductReport(p, people[p].name, _any_flag(rates[p]), rates[p]) for p in page.items]
    return Page(reports, page.next)


def _any_flag(rates: dict[Fault, Rate]) -> bool:
    return any(rate.flagged for rate in rates.values())


def _rates(tallies: Tallies, everyone: Tallies) -> dict[Fault, Rate]:
    """Rate a player against the field, which is everyone less the player."""
    rates = {}
    for fault in _FAULTS:
        own = tallies.get(fault, FaultCount())
        field = FaultCount(*map(int.__sub__, everyone.get(fault, FaultCount()), own))
        rates[fault] = _rate(own, field)
    return rates


def _rate(own: FaultCount, field: FaultCount) -> Rate:
    def share(tally: FaultCount) -> float | None:
        return round(min(tally.faults / tally.chances, 1), 4) if tally.chances else None

    low, high = (round(bound, 4) for bound in own.interval())
    return Rate(
        own.faults,
        own.chances,
        share(own),
        low,
        high,
        share(field),
        errs_more_than_field(own, field),
    )
