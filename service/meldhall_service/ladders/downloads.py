"""A ladder's finished games as signed exports, for anybody."""

from collections.abc import AsyncIterator

import msgspec

from meldhall_engine.downloads import DOWNLOAD_FORMAT, DownloadHeader
from meldhall_service.accounts import players
from meldhall_service.games import proofs
from meldhall_service.ladders import game_lists, hosting
from meldhall_service.runtime.context import AppContext

# Few enough that a header's names fit on a line that readers accept.
_GAMES_A_PART = 50


async def finished_games(
    ctx: AppContext, ladder_id: str, player: str | None, after: str | None, most: int
) -> AsyncIterator[bytes]:
    """Yield the download a game at a time. What can be refused is refused before the first."""
    ladder = await hosting.get(ctx.db, ladder_id)
    if player is not None:
        await players.get(ctx, player)
    page = await game_lists.finished(ctx.db, ladder, player, after, most)

    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(page.items) or 1, _GAMES_A_PART):
            part = page.items[start : (end := start + _GAMES_A_PART)]
            seated = await players.find(ctx, {p for g in part for p in g.summary.seats.values()})
            names = {id_: seated[id_].name for id_ in sorted(seated)}
            following = part[-1].summary.id if end < len(page.items) else page.next
            header = DownloadHeader(DOWNLOAD_FORMAT, ladder.id, player, names, len(part), following)
            yield msgspec.json.encode(header) + b"\n"
            for game in part:
                yield await proofs.export_at_version(ctx, game.summary.id, game.version)

    return pieces()
