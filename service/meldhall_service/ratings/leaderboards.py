"""Players and partnerships by rating."""

import json
import struct
from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from asyncpg import Record
from msgspec import Struct

from meldhall_engine.rating.model import PROVISIONAL_GAMES, START, Skill
from meldhall_engine.rating.parameters import Elo, Model
from meldhall_service.accounts import merges
from meldhall_service.ratings import pools
from meldhall_service.runtime.callers import Account
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.csv_writing import to_csv
from meldhall_service.store.paging import EVERYTHING, Page

# How many rows have gone before, and then the last one's pool, rating and players. With those, a
# deep page starts in the index where the last one ended. A count alone has to pass over the rows.
CURSOR = r"^[0-9]{1,18}(\.[a-z0-9-]{1,40}\.[0-9a-f]{16}(\.[a-z0-9_:-]{1,64}){1,2})?$"

_IN_ORDER = "ORDER BY pool, rating DESC, subject"
# The order is not all one way, so what follows a row is three ranges of the index.
_BELOW = ("pool = $5 AND rating = $6 AND subject > $7", "pool = $5 AND rating < $6", "pool > $5")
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


async def leaderboard(
    ctx: AppContext, size: int, pool: str | None, after: str | None, limit: int
) -> Page[Rating]:
    """Teams of `size`, best first, pool by pool. `after` has the form of `CURSOR`."""
    if pool is not None:
        await pools.get(ctx, pool)
    above, last = rows_before_cursor(after), (after or "").split(".")[1:]
    if last:
        (rating,) = struct.unpack(">d", bytes.fromhex(last[1]))
        sql, start = _ranking(pool, _BELOW), (0, last[0], rating, " ".join(last[2:]))
        rows = await ctx.db.fetch(sql, size, pool, limit + 1, *start)
    else:
        rows = await ctx.db.fetch(_ranking(pool), size, pool, limit + 1, above)
    following = _cursor(above + limit, rows[limit - 1]) if len(rows) > limit else None
    return Page([_rating(*row) for row in rows[:limit]], following)


def rows_before_cursor(after: str | None) -> int:
    """How many rows come before the page that a cursor leads to."""
    return int((after or "0").partition(".")[0])


def _cursor(above: int, last: Record) -> str:
    exactly = struct.pack(">d", last["rating"]).hex()
    return ".".join([str(above), last["pool"], exactly, *last["players"]])


def _ranking(pool: str | None, ranges: Sequence[str] = ("true",)) -> str:
    """A query that takes the size, the pool, a limit, an offset, and what the `ranges` do."""
    # With one statement for both, PostgreSQL would sort every rating and not read its index.
    in_pool = "$2::text IS NULL" if pool is None else "pool = $2"
    found = " UNION ALL ".join(
        f"""(
            SELECT * FROM ratings WHERE cardinality(players) = $1 AND {in_pool} AND {each}
            {_IN_ORDER} LIMIT $3 OFFSET $4
        )"""
        for each in ranges
    )
    return f"""
        SELECT pool, players, {_NAMES} AS names, rating, deviation, games
        FROM (SELECT * FROM ({found}) AS found {_IN_ORDER} LIMIT $3) AS page {_IN_ORDER}
    """


async def own_and_partnership_ratings(ctx: AppContext, team: list[str]) -> list[Rating]:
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
    if pool is not None:
        await pools.get(ctx, pool)
    sql = f"SELECT coalesce(json_agg(ranking), '[]') FROM ({_ranking(pool)}) AS ranking"
    ranking = await ctx.db.fetchval(sql, size, pool, None, 0)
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
        pool or await pools.built_in_pool_for(ctx, everybody, three_handed=seats == 3),
        everybody,
    )
    known = {frozenset(row["players"]): row["rating"] for row in rows}

    def alone(player: str) -> float:
        return float(known.get(frozenset([player]), START))

    return {id_: known.get(frozenset(team), fmean(map(alone, team))) for id_, team in teams.items()}
