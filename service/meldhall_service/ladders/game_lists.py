"""A ladder's games in play and finished, newest first: all of them, or one bot's."""

from typing import NamedTuple

import msgspec

from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import NotFound
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.projections.game_list import GameSummary
from meldhall_service.store.database import DbPool
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.paging import Page

_IN_PLAY = """
    SELECT summary, count(*) OVER () FROM ladder_games JOIN games USING (id)
    WHERE ladder = $1 AND ended_at IS NULL AND ($2::text IS NULL OR $2 = ANY(seats))
    ORDER BY began_at DESC, id LIMIT $3
"""
# A twin's `ended_at` is set when it is unveiled. The version is read at the same moment, since a
# ruling may reopen a game afterwards.
_FINISHED = """
    SELECT bout, summary, version FROM (
        SELECT bout, began_at FROM {} AS listed
        WHERE ladder = $1 AND {} AND (began_at, bout) < ($3, $4)
            AND NOT EXISTS (SELECT FROM ladder_games WHERE bout = listed.bout AND ended_at IS NULL)
        ORDER BY began_at DESC, bout DESC LIMIT $5
    ) AS bouts JOIN ladder_games USING (bout) JOIN games USING (id) JOIN streams USING (id)
    ORDER BY bouts.began_at DESC, bout DESC, id
"""
_OF_ANYBODY = _FINISHED.format(
    "ladder_games", "id = bout AND ($2::text IS NULL OR $2 = ANY(seats))"
)
_OF_AN_ENTRY = _FINISHED.format("ladder_seats", "player = $2")


class InPlay(NamedTuple):
    newest: list[GameSummary]
    total: int


class FinishedGame(NamedTuple):
    """A game's summary, with the version of its log at which it had ended so."""

    summary: GameSummary
    version: int


async def in_play(db: DbPool, ladder: Ladder, player: str | None, most: int) -> InPlay:
    rows = await db.fetch(_IN_PLAY, ladder.id, player, most)
    return InPlay([_summary(row[0]) for row in rows], rows[0][1] if rows else 0)


async def finished(
    db: DbPool, ladder: Ladder, player: str | None, after: str | None, most: int
) -> Page[FinishedGame]:
    """List games that are over, twins together and only once both are. The cursor is a game."""
    bouts = -(-most // ladder.games_a_table)
    # House bots have no rows in `ladder_seats`.
    sql = _OF_ANYBODY if player is None or is_house(player) else _OF_AN_ENTRY
    rows = await db.fetch(sql, ladder.id, player, *await _place_of(db, ladder, after), bouts + 1)
    shown = rows[: bouts * ladder.games_a_table]
    return Page(
        [FinishedGame(_summary(row["summary"]), row["version"]) for row in shown],
        shown[-1]["bout"] if len(rows) > len(shown) else None,
    )


async def _place_of(db: DbPool, ladder: Ladder, after: str | None) -> tuple[int, str]:
    if after is None:
        return 2**63 - 1, ""
    sql = """
        SELECT began_at, id FROM ladder_games
        WHERE ladder = $1 AND id = (SELECT bout FROM ladder_games WHERE id = $2)
    """
    row = await db.fetchrow(sql, ladder.id, after) if could_be_id(after) else None
    if row is None:
        raise NotFound("unknown_game", f"This ladder has no game {after[:64]!r} to go on from.")
    return row[0], row[1]


def _summary(stored: str) -> GameSummary:
    return msgspec.json.decode(stored, type=GameSummary)
