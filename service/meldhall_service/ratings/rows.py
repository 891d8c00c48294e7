"""Rows of the rating tables in bulk, as lines of bytes that the event loop never has to read."""

from collections.abc import AsyncIterator, Iterable

import msgspec
from msgspec.structs import replace

from meldhall_engine.rating.model import Skill
from meldhall_engine.rating.pairings import is_rateable, subjects_in
from meldhall_engine.scores.results import Result
from meldhall_service.accounts.merges import Merges
from meldhall_service.store.database import Connection

# What an imported result's id starts with.
IMPORTED = "i"
# The usual limit on a statement is meant for one request.
BULK_SECONDS = 600
_CHUNK = 1 << 18

# The skill of each subject in a game as it was before the game, or None for a newcomer.
Prior = dict[str, Skill | None]

results_decoder = msgspec.json.Decoder(Result)
priors_decoder = msgspec.json.Decoder(Prior)
skills_decoder = msgspec.json.Decoder(tuple[str, Skill])


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def as_copy_lines(rows: Iterable[Iterable[object]]) -> bytes:
    """Write rows for COPY. Ids, numbers and their JSON hold nothing that needs escaping."""
    return "".join(["\t".join(map(str, row)) + "\n" for row in rows]).encode()


def as_merged(logged: Result, merged: Merges) -> Result:
    """Credit a result to the people whom its records now belong to.

    A correction can seat two of one person's records at one table. That game is not rated.
    """
    seated = [player for side in logged.sides for player in side] if merged.into else []
    if not any(player in merged.into for player in seated):
        return logged
    sides = tuple(tuple(map(merged.person, side)) for side in logged.sides)
    return replace(logged, sides=sides, void=logged.void or merged.has_double(seated))


def result_lines(pool: str, results: Iterable[Result], merged: Merges) -> bytes:
    """Write the rows of `results` for these results, which are as they were logged."""

    def row(logged: Result) -> tuple[object, ...]:
        r = as_merged(logged, merged)
        subjects = ",".join(subjects_in(r.sides) if is_rateable(r) else ())
        original = None if r is logged else as_json(logged)
        return pool, r.id, r.at, r.revision, f"{{{subjects}}}", as_json(r), original

    return as_copy_lines(map(row, results))


async def copy_in(connection: Connection, table: str, lines: bytes) -> None:
    if lines:
        await connection.copy_to_table(
            table, source=_chunks(lines), null="None", timeout=BULK_SECONDS
        )


async def _chunks(lines: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(lines), _CHUNK):
        yield lines[start : start + _CHUNK]


def column_as_lines_sql(column: str, order: str = "") -> str:
    """SQL for a whole column of JSON as one value, a line to a row."""
    return f"convert_to(coalesce(string_agg({column}, E'\\n' {order}), ''), 'UTF8')"
