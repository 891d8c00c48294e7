"""Each player's inbox: the games where it is their turn, and those that have ended."""

from typing import NamedTuple

from meldhall_service.store import inboxes
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.paging import Window

# A game has one notice in this slot while it is a player's turn, and at its end one in each seat's.
TURN = "turn"

_READ = """
    SELECT inboxes.position AS latest, notice.* FROM inboxes LEFT JOIN LATERAL (
        SELECT position, game, slot FROM notices
        WHERE player = $1 AND position > $2 {only} ORDER BY position LIMIT $3
    ) AS notice ON true WHERE player = $1 ORDER BY notice.position
"""
_READ_ALL, _READ_TURNS = _READ.format(only=""), _READ.format(only="AND slot = 'turn'")


class Notice(NamedTuple):
    game: str
    slot: str


def topic(player: str, game: str) -> str:
    """The wake-up topic for a player's notices from one game. Their id is the topic for all."""
    return f"{player} {game}"


def post(player: str, game: str, slot: str) -> Write:
    return inboxes.post(player, game, slot)


def withdraw_turn(game: str) -> Write:
    return inboxes.post(None, game, TURN)


async def endings(db: DbPool, player: str, after: int, most: int) -> list[tuple[int, str, str]]:
    """The position, game and seat of each notice that a game has ended."""
    rows = await db.fetch(
        """
        SELECT position, game, slot FROM notices
        WHERE player = $1 AND position > $2 AND slot <> 'turn' ORDER BY position LIMIT $3
        """,
        player,
        after,
        most,
    )
    return [(position, game, seat) for position, game, seat in rows]


async def read(db: DbPool, player: str, window: Window) -> tuple[list[Notice], int]:
    """Return the notices after the cursor (with none, the open turns), and the next cursor."""
    sql = _READ_TURNS if window.after is None else _READ_ALL
    rows = await db.fetch(sql, player, window.offset, window.limit)
    found = [Notice(row["game"], row["slot"]) for row in rows if row["game"]]
    cursor = rows[-1]["position" if len(found) == window.limit else "latest"] if rows else 0
    return found, cursor
