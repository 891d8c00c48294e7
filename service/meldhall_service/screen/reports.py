"""Screening some games, a few seconds' work at a time, in a process that yields to every move."""

import asyncio
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.decisions.display import ShownDecision
from meldhall_engine.screen.decision_weights import METHOD
from meldhall_engine.screen.report_lines import ScreenLine
from meldhall_engine.screen.words import decision_to_show
from meldhall_service.accounts import merges, players
from meldhall_service.projections.game_list import IS_LIVE
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.screen import computations
from meldhall_service.screen.scopes import Scope
from meldhall_service.store import log
from meldhall_service.store.paging import Window

MOST_GAMES = 10_000
SECONDS_A_REQUEST = 3.0
LONGEST_WAIT = 4.0
_SECONDS_TO_COLLECT = 10.0
# Games go on ending on a busy ladder, and a report that waited for the last would never come.
_FEW_ENOUGH_TO_WAIT = 0.02

# All screens count as one account, so that they keep one process busy at most.
_SCREENS = Account("screens")

# A veiled game is live, so this never has a hand whose twin is still being played.
_ENDED = f"""
    SELECT games.id, streams.version, weighed.game IS NOT NULL FROM games JOIN streams USING (id)
    LEFT JOIN weighed_games AS weighed
        ON (weighed.game, weighed.version, method) = (games.id, streams.version, {METHOD})
    WHERE NOT ({IS_LIVE}) AND ({{}}) ORDER BY number DESC LIMIT {MOST_GAMES}
"""
_STORE = f"""
    INSERT INTO weighed_games VALUES ($1, $2, {METHOD}, $3)
    ON CONFLICT (game) DO UPDATE SET version = $2, method = {METHOD}, hands = $3
"""
_WEIGHED = """
    SELECT id, summary, hands FROM games JOIN weighed_games ON game = id
    WHERE id = ANY($1) ORDER BY number
"""


class ScreenReport(Struct):
    """Until it is `ready`, there are no `items`: ask again, and more games are `weighed`.

    `games` counts the online games that have ended, up to the latest 10,000.
    """

    ready: bool
    games: int
    weighed: int
    items: list[ScreenLine]
    next: str | None


@per_worker
def _under_way(ctx: AppContext) -> dict[object, asyncio.Task[ScreenReport]]:
    return {}


async def report(ctx: AppContext, scope: Scope, window: Window) -> ScreenReport:
    """Return a page of the screen's report, or say that it is not ready yet.

    It answers soon, however little time a busy machine leaves the work, which goes on meanwhile.
    """
    tasks, key = _under_way(ctx), (scope.condition, *scope.ids, window)

    def forget(task: asyncio.Task[ScreenReport]) -> None:
        if tasks.get(key) is task:
            del tasks[key]

    if (task := tasks.get(key)) is None:
        task = tasks[key] = asyncio.create_task(_work_on(ctx, scope, window))
        later = asyncio.get_running_loop().call_later
        task.add_done_callback(lambda done: later(_SECONDS_TO_COLLECT, forget, done))
    await asyncio.wait([task], timeout=LONGEST_WAIT)
    if task.done():
        forget(task)
        return task.result()
    games = await ctx.db.fetch(_ENDED.format(scope.condition), scope.ids)
    return ScreenReport(False, len(games), sum(is_weighed for *_, is_weighed in games), [], None)


async def cancel_running_screens(ctx: AppContext) -> None:
    tasks = list(_under_way(ctx).values())
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def _work_on(ctx: AppContext, scope: Scope, window: Window) -> ScreenReport:
    games = (await ctx.db.fetch(_ENDED.format(scope.condition), scope.ids))[::-1]
    waiting = {game: version for game, version, is_weighed in games if not is_weighed}
    stop_at = monotonic() + SECONDS_A_REQUEST
    for game in list(waiting):
        await _weigh(ctx, game, waiting.pop(game))
        if monotonic() > stop_at:
            break
    weighed = [game for game, *_ in games if game not in waiting]
    if not weighed or len(waiting) > _FEW_ENOUGH_TO_WAIT * len(games):
        return ScreenReport(not games, len(games), len(weighed), [], None)
    rows = [(row[0], row[1], row[2]) for row in await ctx.db.fetch(_WEIGHED, weighed)]
    merged_into, end = (await merges.load(ctx.db)).into, window.offset + window.limit
    lines, count = await ctx.spare_processes.run(
        _SCREENS,
        computations.compute_report_lines,
        rows,
        merged_into,
        scope.player,
        window.offset,
        end,
    )
    following = str(end) if end < count else None
    return ScreenReport(True, len(games), len(weighed), await _named(ctx, lines), following)


async def decisions_to_show(ctx: AppContext, line: ScreenLine) -> list[ShownDecision]:
    """Return the hands of the decisions behind a line of a report."""
    shown = []
    for decision in line.decisions:
        events = [record.body for record in await log.read(ctx.db, decision.source)]
        hands = await asyncio.to_thread(computations.hands_in, events)
        hand = next(hand for hand in hands if hand.number == decision.hand)
        names = await _names(ctx, set(hand.seats.values()))
        shown.append(decision_to_show(line, decision, replace(hand, names=names)))
    return shown


async def _weigh(ctx: AppContext, game: str, version: int) -> None:
    events = [record.body for record in await log.read(ctx.db, game, through=version)]
    hands = await ctx.spare_processes.run(_SCREENS, computations.weigh_game, events)
    await ctx.db.execute(_STORE, game, version, hands)


async def _named(ctx: AppContext, lines: list[ScreenLine]) -> list[ScreenLine]:
    ids = {player for line in lines for player in line.players}
    names = await _names(ctx, ids | {line.throwing.to for line in lines if line.throwing})
    return [
        replace(
            line,
            names=[names[player] for player in line.players],
            throwing=line.throwing and replace(line.throwing, name=names[line.throwing.to]),
        )
        for line in lines
    ]


async def _names(ctx: AppContext, ids: set[str]) -> dict[str, str]:
    return {id_: player.name for id_, player in (await players.find(ctx, ids)).items()}
