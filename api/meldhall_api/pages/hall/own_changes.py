"""The stream of changes for a player's own page. Most scores send only their new place."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from time import monotonic

import msgspec
from litestar import get
from litestar.response import Stream

from meldhall_api.pages.hall.player_page import ME, place_words
from meldhall_api.pages.shared.live_updates import QUIET, first_refresh_message, refresh_message
from meldhall_api.pages.shared.page_request import PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_api.web.responses import event_stream
from meldhall_service.accounts import sign_in
from meldhall_service.runtime import changes
from meldhall_service.runtime.changes import EditionChange
from meldhall_service.store.database import DATABASE_DOWN
from meldhall_service.tournaments import affected_players


@get(f"{ME}/changes")
async def follow_own_changes(request: PageRequest, tournament: PathId) -> Stream:
    await request.ctx.tournaments.load(tournament)
    first = await changes.edition_or_not_found(request.ctx, tournament)

    async def messages() -> AsyncIterator[str]:
        yield first_refresh_message(first)
        spoke_at = monotonic()
        with suppress(*DATABASE_DOWN):
            async with aclosing(changes.follow(request.ctx, tournament, first)) as following:
                async for change in following:
                    message = await _message(request, tournament, change) if change else QUIET
                    if message or monotonic() - spoke_at > changes.QUIET_SECONDS:
                        yield message or QUIET
                        spoke_at = monotonic()

    return event_stream(messages())


async def _message(request: PageRequest, tournament: str, change: EditionChange) -> str | None:
    holder = request.holder if request.viewer else None
    # One who has been signed out is told nothing more, and finds that out by fetching the page.
    if holder is None or not await sign_in.find_valid_sessions(request.ctx, [holder.secret]):
        return refresh_message(change.after)
    affected = await affected_players.of_change(request.ctx, tournament, change)
    if affected.concerns(holder.caller.id):
        return refresh_message(change.after)
    # It is sent even if unchanged, since the page may have been fetched between two looks.
    if place := affected.place_of(holder.caller):
        return f"event: words\ndata: {msgspec.json.encode(place_words(place)).decode()}\n\n"
    return None
