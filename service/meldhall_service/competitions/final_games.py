"""What is stored of a final: its field, the games dealt so far, and how they came out."""

from collections.abc import Sequence

from meldhall_engine.competition.final import Final, Pair, PairResultCount
from meldhall_engine.competition.scheduling import PairProgress
from meldhall_service.competitions.hosting import CompetitionRow
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.store.database import Connection, DbPool

_CANCELLED = "SELECT bout FROM ladder_games WHERE ladder = $1 AND ending = 'cancelled'"
_PROGRESS = f"""
    SELECT one, other, coalesce(cancelled.bouts, 0), coalesce((
        SELECT max(number) + 1 FROM final_games AS dealt
        WHERE (dealt.ladder, dealt.one, dealt.other) = ($1, pair.one, pair.other)
    ), 0)
    FROM unnest($2::text[], $3::text[]) AS pair (one, other) LEFT JOIN (
        SELECT one, other, count(*) AS bouts FROM final_games
        WHERE game IN ({_CANCELLED}) GROUP BY one, other
    ) AS cancelled USING (one, other)
"""
_COUNT = f"""
    SELECT one, other, ending, seats[CASE winner WHEN 'NS' THEN 1 WHEN 'EW' THEN 3 END], count(*)
    FROM listed JOIN ladder_games ON id = game
    WHERE ending IS NOT NULL AND bout NOT IN ({_CANCELLED}) GROUP BY 1, 2, 3, 4
"""
_RESULTS = f"WITH listed AS (SELECT * FROM final_games WHERE ladder = $1) {_COUNT}"
# One statement, so that each version is the one at which the game had that result.
_PIN_RESULTS = f"""
    WITH listed AS (
        UPDATE final_games SET version = streams.version FROM streams
        WHERE ladder = $1 AND id = game RETURNING one, other, game
    ) {_COUNT}
"""


async def final_of(
    database: DbPool | Connection, ladder: Ladder, competition: CompetitionRow
) -> Final:
    finalists = tuple(await authors_by_finalist(database, ladder.id))
    return Final(ladder.id, ladder.terms, finalists, competition.games)


async def authors_by_finalist(database: DbPool | Connection, ladder: str) -> dict[str, str]:
    sql = "SELECT player, author FROM finalists WHERE ladder = $1 ORDER BY player"
    return {row["player"]: row["author"] for row in await database.fetch(sql, ladder)}


async def progress(connection: Connection, final: Final) -> dict[Pair, PairProgress]:
    ones, others = [pair[0] for pair in final.pairs], [pair[1] for pair in final.pairs]
    rows = await connection.fetch(_PROGRESS, final.ladder, ones, others)
    return {
        (one, other): PairProgress(dealt, final.bouts_a_pair + cancelled - dealt)
        for one, other, cancelled, dealt in rows
    }


async def add(connection: Connection, ladder: str, games: Sequence[tuple[str, Pair, int]]) -> None:
    """List games, each given by its id, its pair and the number of its bout."""
    sql = "INSERT INTO final_games (game, ladder, one, other, number) VALUES ($1, $2, $3, $4, $5)"
    await connection.executemany(sql, [(id_, ladder, *pair, bout) for id_, pair, bout in games])


async def results(
    database: DbPool | Connection, ladder: str, *, pin: bool = False
) -> list[PairResultCount]:
    """The results that count. With `pin`, each game's present version is kept for the export."""
    rows = await database.fetch(_PIN_RESULTS if pin else _RESULTS, ladder)
    return [PairResultCount((row[0], row[1]), row[2], row[3], row[4]) for row in rows]
