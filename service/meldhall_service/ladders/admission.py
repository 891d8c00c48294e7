"""Whose bots may enter a ladder that is a competition. An author is an account, with its bots."""

from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_service.accounts.players import Player
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.runtime.callers import Caller
from meldhall_service.store.database import Connection

# A final's games grow as the square of this.
MOST_AUTHORS = 64

_STANDING = """
    SELECT open, standing FROM competitions
    LEFT JOIN competition_authors AS authors ON (authors.ladder, author) = ($1, $2)
    WHERE competitions.ladder = $1
"""
_OTHERS = """
    SELECT count(*) FROM competition_authors
    WHERE ladder = $1 AND author <> $2 AND standing = 'admitted'
"""
_ADMIT = """
    INSERT INTO competition_authors (ladder, author, standing) VALUES ($1, $2, 'admitted')
    ON CONFLICT (ladder, author) DO UPDATE SET standing = 'admitted'
"""


def author_of(player: Player) -> str:
    return player.owner or player.id


async def admit_on_entry(
    connection: Connection, caller: Caller, ladder: Ladder, bot: Player
) -> None:
    """Count a bot's author in, or refuse. After the deadline, only a finalist may come back."""
    author = author_of(bot)
    if ladder.stage != "practice":
        await _check_finalist(connection, ladder, bot)
        return
    ((is_open, standing),) = await connection.fetch(_STANDING, ladder.id, author)
    welcome = standing != "removed" if standing else is_open
    if not (welcome or caller.is_in_charge(ladder.director)):
        raise Forbidden(
            "not_admitted",
            "This competition is for authors whom its host has admitted. Send the host your id,"
            f" for `meldhall competition admit {author}`.",
        )
    await admit(connection, ladder.id, author)


async def admit(connection: Connection, ladder: str, author: str) -> None:
    if await connection.fetchval(_OTHERS, ladder, author) >= MOST_AUTHORS:
        raise Conflict("competition_full", f"A competition takes {MOST_AUTHORS} authors.")
    await connection.execute(_ADMIT, ladder, author)


async def _check_finalist(connection: Connection, ladder: Ladder, bot: Player) -> None:
    sql = """
        SELECT player, name FROM finalists JOIN players ON id = player
        WHERE ladder = $1 AND (player = $2 OR author = $3)
    """
    own = await connection.fetchrow(sql, ladder.id, bot.id, author_of(bot))
    if own is None or own["player"] != bot.id:
        yours = f" Yours is {own['name']!r} ({own['player']}): run it unchanged." if own else ""
        raise Conflict("past_deadline", f"The final has begun, and is for its finalists.{yours}")
