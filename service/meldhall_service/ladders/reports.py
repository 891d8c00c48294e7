"""A ladder's table, its entries, and their records against each other."""

from collections.abc import Iterable
from typing import Annotated, Literal

import asyncpg
from msgspec import Meta, Struct

from meldhall_engine.game.setup import is_house
from meldhall_engine.ladder.ranking import ranks, round_rating
from meldhall_engine.ladder.standings import Standings, WinLossRecord
from meldhall_engine.ladder.terms import ANCHOR
from meldhall_engine.refusals import NotFound
from meldhall_service.accounts import players
from meldhall_service.games.presence import AWAY_AFTER_MILLISECONDS
from meldhall_service.ladders import hosting
from meldhall_service.ladders.standings_cache import standings_cache
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.paging import Page, Window

EntryStatus = Literal["present", "away", "left", "house"]

_ENTRIES = """
    SELECT players.id, name, owner, games_at_once, seen_at, coalesce(open.games, 0) AS open_games
    FROM players
    LEFT JOIN ladder_entries ON ladder = $1 AND player = players.id
    LEFT JOIN (
        SELECT seated, count(DISTINCT id) AS games FROM ladder_games, unnest(seats) AS seated
        WHERE ladder = $1 AND ended_at IS NULL GROUP BY seated
    ) AS open ON seated = players.id
    WHERE players.id = ANY($2)
"""


class LadderEntry(Struct, kw_only=True):
    """`rating` and its 95% interval, from `low` to `high`, are null before any result.

    `rank` goes by `low`, in whole points, and equals share it. It is null before 30 games.
    """

    player: str
    name: str
    owner: str | None
    status: EntryStatus
    games_at_once: Annotated[int, Meta(description="0 for a bot that left or was never entered.")]
    open_games: int
    rank: int | None
    rating: float | None
    low: float | None
    high: float | None
    games: int
    wins: int
    draws: int
    losses: int


class HeadToHead(Struct):
    """An entry's games with `opponent` on the other side."""

    opponent: str
    name: str
    games: int
    wins: int
    draws: int
    losses: int


def not_entered_refusal(player: str) -> NotFound:
    return NotFound("unknown_entry", f"{player[:64]!r} has not entered this ladder.")


async def table(ctx: AppContext, ladder: str, window: Window) -> Page[LadderEntry]:
    standings = await _standings(ctx, ladder)
    sql = "SELECT player FROM ladder_entries WHERE ladder = $1 AND games_at_once > 0 ORDER BY 1"
    entered = [row[0] for row in await ctx.db.fetch(sql, ladder)]
    page = window.of(list(dict.fromkeys([*ranks(standings), *entered])))
    entries = await _entries(ctx, ladder, standings, page.items)
    return Page([entries[player] for player in page.items], page.next)


async def entry(ctx: AppContext, ladder: str, player: str) -> LadderEntry:
    return await _entry(ctx, ladder, await _standings(ctx, ladder), player)


async def entries_of_author(ctx: AppContext, ladder: str, author: str) -> list[LadderEntry]:
    """An author's bots on a ladder, the newest first."""
    sql = """
        SELECT id FROM ladder_entries JOIN players ON id = player
        WHERE ladder = $1 AND coalesce(owner, id) = $2 ORDER BY number DESC
    """
    bots = [row[0] for row in await ctx.db.fetch(sql, ladder, author)]
    entries = await _entries(ctx, ladder, await _standings(ctx, ladder), bots)
    return [entries[bot] for bot in bots]


async def is_entered(ctx: AppContext, ladder: str, player: str) -> bool:
    sql = "SELECT games_at_once > 0 FROM ladder_entries WHERE ladder = $1 AND player = $2"
    return bool(await ctx.db.fetchval(sql, ladder, player))


async def namesakes(ctx: AppContext, ladders: Iterable[str]) -> set[str]:
    """The ids of the bots that share a name, among all that ever entered these ladders."""
    sql = """
        SELECT unnest(array_agg(id)) FROM players
        WHERE id IN (SELECT player FROM ladder_entries WHERE ladder = ANY($1) UNION SELECT $2)
        GROUP BY name HAVING count(*) > 1
    """
    return {row[0] for row in await ctx.db.fetch(sql, list(ladders), ANCHOR)}


async def head_to_head(
    ctx: AppContext, ladder: str, player: str, window: Window
) -> Page[HeadToHead]:
    standings = await _standings(ctx, ladder)
    await _entry(ctx, ladder, standings, player)
    records = standings.head_to_head.get(player, {})
    page = window.of([(id_, records[id_]) for id_ in ranks(standings) if id_ in records])
    found = await players.find(ctx, (id_ for id_, _ in page.items))
    items = [
        HeadToHead(id_, found[id_].name, r.games, r.wins, r.draws, r.losses)
        for id_, r in page.items
    ]
    return Page(items, page.next)


async def _standings(ctx: AppContext, ladder: str) -> Standings:
    await hosting.get(ctx.db, ladder)
    return await standings_cache(ctx).of(ladder)


async def _entry(ctx: AppContext, ladder: str, standings: Standings, player: str) -> LadderEntry:
    found = await _entries(ctx, ladder, standings, [player]) if could_be_id(player) else {}
    if player not in found:
        raise not_entered_refusal(player)
    return found[player]


async def _entries(
    ctx: AppContext, ladder: str, standings: Standings, wanted: list[str]
) -> dict[str, LadderEntry]:
    places, entries = ranks(standings), {}
    for row in await ctx.db.fetch(_ENTRIES, ladder, wanted):
        player = row["id"]
        if row["games_at_once"] is None and player not in places:
            continue
        record, estimate = (
            standings.records.get(player, WinLossRecord()),
            standings.estimates.get(player),
        )
        entries[player] = LadderEntry(
            player=player,
            name=row["name"],
            owner=row["owner"],
            status=_status(row, ctx.now()),
            games_at_once=row["games_at_once"] or 0,
            open_games=row["open_games"],
            rank=places.get(player),
            rating=round_rating(estimate.rating) if estimate else None,
            low=round_rating(estimate.low) if estimate else None,
            high=round_rating(estimate.high) if estimate else None,
            games=record.games,
            wins=record.wins,
            draws=record.draws,
            losses=record.losses,
        )
    return entries


def _status(row: asyncpg.Record, now: int) -> EntryStatus:
    if is_house(row["id"]):
        return "house"
    if not row["games_at_once"]:
        return "left"
    return "present" if now - row["seen_at"] < AWAY_AFTER_MILLISECONDS else "away"
