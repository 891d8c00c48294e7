"""A server's past: one of each thing made through the API, and then copied many times over."""

from random import Random
from typing import Any, NamedTuple

from benchmarks.serving import wire
from benchmarks.serving.copies import copy_rows, copy_stream
from benchmarks.serving.scripts import Table, new_scripts, new_tables
from benchmarks.serving.servers import ADMIN_TOKEN
from meldhall_engine.scores.results import Result
from meldhall_service.accounts.merges import Merges
from meldhall_service.conduct import totals
from meldhall_service.projections import jobs
from meldhall_service.ratings import recording
from meldhall_service.ratings.rows import BULK_SECONDS, copy_in, result_lines
from meldhall_service.runtime.context import AppContext

# One table of regulars plays in every fifth game, and another only in the earliest.
_REGULARS_EVERY, _EARLIEST = 5, 150


class Past(NamedTuple):
    regulars: Table
    retired: Table
    # For the parameters in routes' paths.
    ids: dict[str, str]


async def make_past(ctx: AppContext, line: wire.Line, games: int) -> Past:
    """For every ten games there is a player, a guest and a tournament. Each game has a dispute."""
    regulars, retired, *others = await new_tables(ctx, games // 40)
    ids = await _one_of_each(ctx, line, regulars)
    pool, game, tenth = ctx.db, ids["game"], games // 10

    def table_of(number: int) -> list[str]:
        if number <= _EARLIEST:
            return list(retired)
        return list(others[number % len(others)] if number % _REGULARS_EVERY else regulars)

    seats = [table_of(number) for number in range(1, games + 1)]
    await pool.execute("CREATE TABLE seated (n integer PRIMARY KEY, ids text[])")
    await pool.executemany("INSERT INTO seated VALUES ($1, $2)", enumerate(seats, 1))
    seated = "(SELECT ids FROM seated AS s WHERE s.n = n.n)"
    same_seat = f"{seated}[array_position(ARRAY{list(regulars)}, player::text)]"
    its_night = "'t_' || n / 10"

    await copy_stream(pool, game, games)
    await copy_rows(pool, "games", game, games, players=seated)
    await copy_rows(pool, "conduct", game, games, player=same_seat, tournament=its_night)
    await copy_rows(pool, "notices", game, games, player=same_seat, position="-n")
    await copy_rows(pool, "players", ids["player"], tenth, guest="true")
    await copy_stream(pool, ids["tournament"], tenth)
    await copy_rows(pool, "tournaments", ids["tournament"], tenth)
    await copy_stream(pool, ids["dispute"], games)
    await copy_rows(pool, "disputes", ids["dispute"], games, readers=seated, tournament=its_night)
    await rate_games(ctx, "bots", seats)
    await pool.execute(_RATE_PARTNERSHIPS)
    await pool.execute(_ADD_LADDER_GAMES, ids["ladder"])
    await pool.execute(_SETTLE_LADDER_GAMES, ids["ladder"], timeout=BULK_SECONDS)
    await totals.add_changes(pool)
    await pool.execute("VACUUM ANALYZE", timeout=BULK_SECONDS)
    await pool.execute("CHECKPOINT", timeout=BULK_SECONDS)
    return Past(regulars, retired, ids)


# In a pool of their own, each player has had twenty partners.
_RATE_PARTNERSHIPS = """
    INSERT INTO ratings (pool, subject, rating, deviation, games, skill)
    SELECT 'mixed', one.id || ' ' || other.id, 1500 + hashtext(one.id || other.id) / 1e7, 50, 1, ''
    FROM players AS one, generate_series(1, 20) AS step, players AS other
    WHERE other.number = one.number + step AND NOT one.guest
"""
# The ladder has the regulars' games, so it grows in games and not in entrants.
_ADD_LADDER_GAMES = f"""
    INSERT INTO ladder_games (id, ladder, bout, seats, began_at)
    SELECT 'g_' || n, $1, 'g_' || n, ids, n FROM seated
    WHERE n > {_EARLIEST} AND n % {_REGULARS_EVERY} = 0
"""
_SETTLE_LADDER_GAMES = """
    SELECT settle_ladder_game(
        $1, id, began_at + 1, array_to_string(seats, ' '), (began_at % 3)::smallint
    ) FROM ladder_games
"""


async def _one_of_each(ctx: AppContext, line: wire.Line, table: Table) -> dict[str, str]:
    async def post(path: str, token: str = ADMIN_TOKEN, **body: object) -> Any:
        return await line.ask(wire.request(f"/v1/{path}", token, body))

    player, second, partner, fourth = table
    (script,) = await new_scripts(ctx, [table], Random(1))
    await post(f"games/{script.game}/remarks", table[player], text="Good luck.")
    await line.send_each((turn.request for turn in script.turns), [])
    dispute = await post(f"games/{script.game}/disputes", table[player], complaint="A renege.")
    cup = (await post("tournaments", name="Cup", clock={"move_seconds": 3600}))["id"]
    for partnership in ([player, partner], [second, fourth]):
        await post(f"tournaments/{cup}/entrants", players=partnership)
    await post(f"tournaments/{cup}/start")
    matches = await line.ask(wire.request(f"/v1/tournaments/{cup}/matches", ADMIN_TOKEN))
    return {
        "player": player,
        "partner": partner,
        "game": script.game,
        "dispute": dispute["id"],
        "tournament": cup,
        "match": matches["items"][0]["id"],
        "season": (await post("seasons", name="Winter"))["id"],
        "ladder": (await post("ladders", name="Ladder"))["id"],
        "last_player": str(await ctx.db.fetchval("SELECT max(number) FROM players")),
    }


async def rate_games(ctx: AppContext, pool: str, seats: list[list[str]]) -> None:
    """Rate one made-up game for each table of four."""
    first, *later = (
        Result(
            id=f"g_{at}",
            revision=1,
            at=at,
            sides=((n, s), (e, w)),
            scores=(1500, 900) if at % 3 else (900, 1500),
            winner=0 if at % 3 else 1,
            span=1500,
        )
        for at, (n, e, s, w) in enumerate(seats)
    )
    async with ctx.db.acquire() as connection:
        await copy_in(connection, "results", result_lines(pool, later, Merges()))
    # A result from before the others has them all rated.
    await recording.rate(ctx, jobs.RateResult(first, pool))
