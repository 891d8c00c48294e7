"""The list of games, newest first."""

from collections.abc import Collection

import msgspec

from meldhall_engine.core.seats import SEATS, SIDES, Seat, Side
from meldhall_engine.game import Game
from meldhall_engine.game.events import Ending
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.paging import Page, Window

# A condition on `games`, which has an index for it. A veiled game is live until it is unveiled.
IS_LIVE = "summary::jsonb ->> 'ending' IS NULL"

_PAGE = "SELECT number, summary FROM games WHERE number < $1 {} ORDER BY number DESC LIMIT $2"
_EVERYBODYS = _PAGE.format("")
# Each seat has an index of its own.
_BY_SEAT = (_PAGE.format(f"AND players[{seat}] = record") for seat in range(1, 5))
_ONE_PLAYERS = f"""
    SELECT DISTINCT number, summary
    FROM (
        SELECT id COLLATE "default" FROM players
        WHERE (SELECT coalesce(merged_into, id) FROM players WHERE id = $3) IN (id, merged_into)
    ) AS own (record),
        LATERAL (({") UNION ALL (".join(_BY_SEAT)})) AS played
    ORDER BY number DESC LIMIT $2
"""


class GameSummary(msgspec.Struct):
    """`ending` is null while the game goes on. Twins show no score until both have ended."""

    id: str
    seats: dict[Seat, str]
    scores: dict[Side, int]
    winner: Side | None
    ending: Ending | None
    tournament: str | None
    ladder: str | None = None


def upsert(game: Game) -> Write:
    """The write that adds or updates a game's line in the list."""
    setup, end = game.setup, game.end
    winner, ending = (end.winner, end.ending) if end else (None, None)
    # In one order, whether the game has just been made or was read from the log.
    seats = {seat: setup.seats[seat] for seat in SEATS[game.rules.players]}
    scores = {side: game.scores[side] for side in SIDES[game.rules.players]}
    summary = GameSummary(setup.id, seats, scores, winner, ending, setup.tournament, setup.ladder)
    return Write(
        """
        INSERT INTO games (id, players, summary) VALUES ($1, $2, $3)
        ON CONFLICT (id) DO UPDATE SET summary = excluded.summary
        """,
        (setup.id, list(seats.values()), msgspec.json.encode(summary).decode()),
    )


async def live_games(db: DbPool, players: Collection[str]) -> list[GameSummary]:
    sql = f"SELECT summary FROM games WHERE {IS_LIVE} AND players && $1 ORDER BY number DESC"
    rows = await db.fetch(sql, list(players)) if players else []
    return [msgspec.json.decode(row["summary"], type=GameSummary) for row in rows]


async def list_games(db: DbPool, player: str | None, window: Window) -> Page[GameSummary]:
    if player is not None and not could_be_id(player):
        return Page([], None)
    rows = await db.fetch(
        _EVERYBODYS if player is None else _ONE_PLAYERS,
        window.below,
        window.limit + 1,
        *([] if player is None else [player]),
    )
    return window.of_rows(
        rows, lambda row: row["number"], lambda row: msgspec.json.decode(row[1], type=GameSummary)
    )
