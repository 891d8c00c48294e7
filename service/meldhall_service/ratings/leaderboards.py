"""Players and partnerships by rating."""

from statistics import fmean
from typing import Literal

from msgspec import Struct

from meldhall_engine.rating.model import START
from meldhall_service.hall import Hall
from meldhall_service.paging import EVERYTHING, Page, Window
from meldhall_service.ratings.pools import pool_of
from meldhall_service.spreadsheets.writing import to_csv

PoolName = Literal[
    "people", "bots", "mixed", "people-three-handed", "bots-three-handed", "mixed-three-handed"
]


class Rating(Struct):
    """Ratings in different pools cannot be compared."""

    pool: str
    players: list[str]
    names: list[str]
    rating: float
    deviation: float
    games: int


async def leaderboard(hall: Hall, size: int, pool: PoolName | None, window: Window) -> Page[Rating]:
    """Teams of `size`, best first, pool by pool."""
    rows = await hall.pool.fetch(
        """
        SELECT pool, players, rating, deviation, games, ARRAY(
            SELECT name FROM unnest(page.players) WITH ORDINALITY AS seated (id, place)
            JOIN players USING (id) ORDER BY place
        ) AS names
        FROM (
            SELECT * FROM ratings WHERE cardinality(players) = $1 AND pool = coalesce($2, pool)
            ORDER BY pool, rating DESC, subject OFFSET $3 LIMIT $4
        ) AS page ORDER BY pool, rating DESC, subject
        """,
        size,
        pool,
        window.offset,
        window.limit + 1,
    )
    return window.of_rows(
        rows,
        lambda row: window.offset + window.limit,
        lambda row: Rating(
            row["pool"],
            row["players"],
            row["names"],
            round(row["rating"], 2),
            round(row["deviation"], 2),
            row["games"],
        ),
    )


async def as_csv(hall: Hall, size: int, pool: PoolName | None) -> bytes:
    rows = (await leaderboard(hall, size, pool, EVERYTHING)).items
    return to_csv(
        ("pool", "name", "rating", "deviation", "games", "players"),
        (
            (r.pool, " & ".join(r.names), r.rating, r.deviation, r.games, " ".join(r.players))
            for r in rows
        ),
    )


async def strengths(hall: Hall, teams: dict[str, tuple[str, ...]], seats: int) -> dict[str, float]:
    """Each team's rating among this field. A partnership that has none goes by its players'."""
    everybody = [player for team in teams.values() for player in team]
    rows = await hall.pool.fetch(
        "SELECT players, rating FROM ratings WHERE pool = $1 AND players <@ $2",
        await pool_of(hall, everybody, three_handed=seats == 3),
        everybody,
    )
    known = {frozenset(row["players"]): row["rating"] for row in rows}

    def alone(player: str) -> float:
        return float(known.get(frozenset([player]), START))

    return {id_: known.get(frozenset(team), fmean(map(alone, team))) for id_, team in teams.items()}
