"""Writing to players' inboxes.

Positions come from one counter a player, whose row stays locked until the commit. They therefore
appear in order, and a reader who resumes after one cannot skip a late commit.
"""

from meldhall_service.store.database import Write

# The end of a WITH clause that has named `posts (player, game, slot, place)`.
POSTING = """
    counted AS (
        INSERT INTO inboxes
        SELECT player, count(*) FROM posts WHERE player IS NOT NULL GROUP BY player ORDER BY player
        ON CONFLICT (player) DO UPDATE SET position = inboxes.position + excluded.position
        RETURNING player, position
    ), posted AS (
        INSERT INTO notices (player, game, slot, position)
        SELECT player, game, slot,
            position + 1 - row_number() OVER (PARTITION BY player ORDER BY place DESC)
        FROM posts JOIN counted USING (player)
        ON CONFLICT (game, slot)
        DO UPDATE SET player = excluded.player, position = excluded.position
    ), withdrawn AS (
        DELETE FROM notices USING posts
        WHERE posts.player IS NULL AND (notices.game, notices.slot) = (posts.game, posts.slot)
    )
"""
POST = f"""
    WITH posts (player, game, slot, place) AS (VALUES ($1::text, $2::text, $3::text, 1)), {POSTING}
    SELECT
"""


def post(player: str | None, game: str, slot: str) -> Write:
    """The write that replaces the notice in a game's slot. With no player, it empties the slot."""
    return Write(POST, (player, game, slot))
