"""Who changed what, newest first."""

from litestar import get

from meldhall_api.pages.desk.frame import DESK, load_desk, render_desk
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import After, PathId, paging_window
from meldhall_service.store.paging import Page, Window
from meldhall_service.tournaments import history

_SHOWN = 200
# Each only repeats the line beside it.
_ECHOES = ("game_called", "match_decided", "match_reopened")


@get(f"{DESK}/log")
async def log_page(request: PageRequest, tournament: PathId, after: After = None) -> Html:
    words = await load_desk(request, tournament)
    version = (await request.ctx.tournaments.load(tournament)).tip.version
    newest = min(paging_window(after, _SHOWN).below or 1, version)
    older = max(newest - _SHOWN, 0)
    found = await history.entries(
        request.ctx, request.caller, tournament, Window(older, newest - older), words.say
    )
    entries = [entry for entry in reversed(found.items) if entry.type not in _ECHOES]
    for entry in entries:
        match = words.state.matches.get(entry.body.get("match", ""))
        if entry.type == "match_called" and match and match.table == entry.body["table"]:
            entry.text = f"{words.place(match)} was called."  # Its name has the table already.
    return await render_desk(
        request, words, "log", log=Page(entries, str(older) if older else None)
    )
