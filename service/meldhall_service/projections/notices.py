"""Each player's inbox: the games where it is their turn, and those that have ended."""

from typing import NamedTuple

from meldhall_service.store import inboxes
from meldhall_service.store.batched_lookups import BatchedLookups
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.paging import Window

# A game has one notice in this slot while it is a player's turn, and at its end one in each seat's.
TURN = "turn"

# With no cursor, only open turns are wanted. Each kind of read has an index of its own.
_NOTICES = """
    SELECT position, game, slot FROM notices
    WHERE player = asked.player AND {} ORDER BY position LIMIT asked.most
"""
_READ = f"""
    SELECT inboxes.position AS latest, notice.*,
        (SELECT hash FROM events WHERE stream = game ORDER BY version DESC LIMIT 1) AS tip
    FROM inboxes LEFT JOIN LATERAL (
        ({_NOTICES.format("position > asked.after")})
        UNION ALL ({_NOTICES.format("asked.after IS NULL AND position > 0 AND slot = 'turn'")})
    ) AS notice ON true WHERE inboxes.player = asked.player ORDER BY notice.position
"""


class Notice(NamedTuple):
    game: str
    slot: str
    # The hash of the game's last event, so that a reader who has that cached need not ask again.
    tip: bytes


def topic(player: str, game: str) -> str:
    """The wake-up topic for a player's notices from one game. Their id is the topic for all."""
    return f"{player} {game}"


def post(player: str, game: str, slot: str) -> Write:
    return inboxes.post(player, game, slot)


def withdraw_turn(game: str) -> Write:
    return inboxes.post(None, game, TURN)


async def read_game_end_notices(
    db: DbPool, player: str, after: int, most: int
) -> list[tuple[int, str, str]]:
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


class Inboxes:
    """Reads players' inboxes. Those who ask together share one query."""

    def __init__(self, db: DbPool) -> None:
        self._lookups = BatchedLookups(db, _READ, player="text", after="bigint", most="bigint")

    async def read(self, player: str, window: Window) -> tuple[list[Notice], int]:
        """Return the notices after the cursor (with none, the open turns), and the next cursor."""
        rows = await self._lookups.find(player, window.after, window.limit)
        found = [Notice(row["game"], row["slot"], row["tip"]) for row in rows if row["game"]]
        cursor = rows[-1]["position" if len(found) == window.limit else "latest"] if rows else 0
        return found, cursor
