"""Players and partnerships by rating."""

import json
from math import sqrt
from statistics import fmean

from msgspec import Struct

from meldhall_engine.rating.model import PROVISIONAL_GAMES, START, Skill
from meldhall_engine.rating.parameters import Elo, Model
from meldhall_service.accounts import merges
from meldhall_service.ratings import pools
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.writing import to_csv
from meldhall_service.store.paging import EVERYTHING, Page, Window

_SPREADSHEETS = Account("spreadsheets")

# As a join, this may read every player for each row.
_NAMES = """
    ARRAY(
        SELECT (SELECT name FROM players WHERE id = seated.id)
        FROM unnest(page.players) WITH ORDINALITY AS seated (id, place) ORDER BY place
    )
"""


class Rating(Struct):
    """Ratings in different pools cannot be compared. Plain Elo has no `deviation`.

    A rating is `provisional` until it rests on 20 games.
    """

    pool: str
    players: list[str]
    names: list[str]
    rating: float
    deviation: float | None
    games: int
    provisional: bool


def deviation_of(model: Model, skill: Skill) -> float | None:
    return None if isinstance(model, Elo) else round(sqrt(skill.variance), 2)


def _rating(
    pool: str,
    players: list[str],
    names: list[str],
    rating: float,
    deviation: float | None,
    games: int,
) -> Rating:
    # In JSON, a whole rating has no point.
    rating, deviation = float(rating), None if deviation is None else round(float(deviation), 2)
    return Rating(
        pool, players, names, round(rating, 2), deviation, games, games < PROVISIONAL_GAMES
    )


async def leaderboard(ctx: AppContext, size: int, pool: str | None, window: Window) -> Page[Rating]:
    """Teams of `size`, best first, pool by pool."""
    sql = await _ranking(ctx, pool)
    rows = await ctx.db.fetch(sql, size, pool, window.offset, window.limit + 1)
    return window.of_rows(rows, lambda _: window.offset + window.limit, lambda row: _rating(*row))


async def _ranking(ctx: AppContext, pool: str | None) -> str:
    """A query that takes the size, the pool, an offset and a limit."""
    if pool is not None:
        await pools.get(ctx, pool)
    # With one statement for both, PostgreSQL would sort every rating and not read its index.
    in_pool = "$2::text IS NULL" if pool is None else "pool = $2"
    return f"""
        SELECT pool, players, {_NAMES} AS names, rating, deviation, games
        FROM (
            SELECT * FROM ratings WHERE cardinality(players) = $1 AND {in_pool}
            ORDER BY pool, rating DESC, subject OFFSET $3 LIMIT $4
        ) AS page ORDER BY pool, rating DESC, subject
    """


async def ratings_with(ctx: AppContext, team: list[str]) -> list[Rating]:
    """In every pool, this team's and those of any partnership that it is part of. Busiest first."""
    rows = await ctx.db.fetch(
        f"""
        SELECT pool, players, {_NAMES}, rating, deviation, games
        FROM ratings AS page WHERE players @> $1 ORDER BY games DESC, pool, subject
        """,
        team,
    )
    return [_rating(*row) for row in rows]


async def pools_in_use(ctx: AppContext) -> list[pools.Pool]:
    everything = (await pools.list_all(ctx, EVERYTHING)).items
    sql = """
        SELECT id FROM pools
        WHERE EXISTS (SELECT FROM ratings WHERE cardinality(players) = 1 AND pool = pools.id)
    """
    used = {row["id"] for row in await ctx.db.fetch(sql)}
    return [pool for pool in everything if pool.id in used]


async def as_csv(ctx: AppContext, size: int, pool: str | None) -> bytes:
    """Write a whole leaderboard as CSV, in another process so that it holds up no move."""
    sql = f"SELECT coalesce(json_agg(ranking), '[]') FROM ({await _ranking(ctx, pool)}) AS ranking"
    ranking = await ctx.db.fetchval(sql, size, pool, 0, None)
    return await ctx.spare_processes.run(_SPREADSHEETS, _write_csv, ranking)


def _write_csv(ranking: str) -> bytes:
    rows = [_rating(**row) for row in json.loads(ranking)]
    return to_csv(
        ("pool", "name", "rating", "deviation", "games", "provisional", "players"),
        (
            (
                r.pool,
                " & ".join(r.names),
                r.rating,
                r.deviation,
                r.games,
                "yes" if r.provisional else "no",
                " ".join(r.players),
            )
            for r in rows
        ),
    )


async def team_ratings(
    ctx: AppContext, teams: dict[str, tuple[str, ...]], seats: int, pool: str | None
) -> dict[str, float]:
    """Each team's rating among this field. A partnership that has none goes by its players'."""
    merged = await merges.load(ctx.db)
    teams = {id_: tuple(map(merged.person, team)) for id_, team in teams.items()}
    everybody = [player for team in teams.values() for player in team]
    rows = await ctx.db.fetch(
        "SELECT players, rating FROM ratings WHERE pool = $1 AND players <@ $2",
        pool or await pools.pool_of(ctx, everybody, three_handed=seats == 3),
        everybody,
    )
    known = {frozenset(row["players"]): row["rating"] for row in rows}

    def alone(player: str) -> float:
        return float(known.get(frozenset([player]), START))

    return {id_: known.get(frozenset(team), fmean(map(alone, team))) for id_, team in teams.items()}
