"""Players and partnerships by rating."""

from typing import Literal

from msgspec import Struct

from meldhall_service.hall import Hall
from meldhall_service.paging import Page, Window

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
