"""Rating a pool's results from some moment on.

`skills` has each player's and partnership's state after each of its games. A new result, a late one
and a correction all take the same path: forget from that moment, and rate forward again.
"""

from collections.abc import Iterable
from math import sqrt

import msgspec

from meldhall_engine.rating.model import Pair, Parameters, Ratings, Skill, counts, pair_of
from meldhall_engine.results import Result
from meldhall_service.store.database import Connection

_decode_result = msgspec.json.Decoder(Result).decode


async def rerate(connection: Connection, pool: str, since: int) -> None:
    stored = await connection.fetchval("SELECT parameters FROM pools WHERE id = $1", pool)
    ratings = Ratings(msgspec.json.decode(stored, type=Parameters))
    rows = await connection.fetch(
        "SELECT body FROM results WHERE pool = $1 AND at >= $2 ORDER BY at, id", pool, since
    )
    results = [result for row in rows if counts(result := _decode_result(row["body"]))]
    forgotten = await connection.fetch(
        "DELETE FROM skills WHERE pool = $1 AND at >= $2 RETURNING subject", pool, since
    )
    changed = {row["subject"] for row in forgotten}.union(*map(_subjects, results))
    # A partnership's rating moves with either of its players, whoever they played beside.
    partnerships = await connection.fetch(
        "SELECT subject FROM ratings WHERE pool = $1 AND players && $2", pool, list(changed)
    )
    changed |= {row["subject"] for row in partnerships}
    await _load(connection, pool, ratings, changed.union(*map(str.split, changed)))

    history = []
    for result in results:
        ratings.rate(result)
        for subject in _subjects(result):
            skill = ratings.pairs[pair] if (pair := _pair(subject)) else ratings.players[subject]
            history.append(
                (pool, subject, result.at, result.id, skill.value, skill.variance, skill.games)
            )
    await connection.executemany("INSERT INTO skills VALUES ($1, $2, $3, $4, $5, $6, $7)", history)
    await _publish(connection, pool, ratings, changed)


def _subjects(result: Result) -> set[str]:
    """A subject is a player's id, or a partnership's two with a space between."""
    pairs = {" ".join(pair) for pair in map(pair_of, result.sides) if pair}
    return pairs.union(*result.sides)


def _pair(subject: str) -> Pair | None:
    return pair_of(tuple(subject.split()))


async def _load(
    connection: Connection, pool: str, ratings: Ratings, subjects: Iterable[str]
) -> None:
    rows = await connection.fetch(
        """
        SELECT latest.* FROM unnest($2::text[]) AS wanted (subject), LATERAL (
            SELECT subject, value, variance, games, at FROM skills
            WHERE pool = $1 AND subject = wanted.subject ORDER BY at DESC, result DESC LIMIT 1
        ) AS latest
        """,
        pool,
        list(subjects),
    )
    for subject, *skill in rows:
        if pair := _pair(subject):
            ratings.pairs[pair] = Skill(*skill)
        else:
            ratings.players[subject] = Skill(*skill)


async def _publish(connection: Connection, pool: str, ratings: Ratings, changed: set[str]) -> None:
    current = ratings.players | {" ".join(p): ratings.partnership(p) for p in ratings.pairs}
    await connection.execute(
        "DELETE FROM ratings WHERE pool = $1 AND subject = ANY($2)", pool, list(changed)
    )
    await connection.executemany(
        "INSERT INTO ratings (pool, subject, rating, deviation, games) VALUES ($1, $2, $3, $4, $5)",
        [
            (pool, subject, skill.value, sqrt(skill.variance), skill.games)
            for subject, skill in current.items()
            if subject in changed
        ],
    )
