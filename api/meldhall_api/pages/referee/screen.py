"""The directors' screen of a tournament, a ladder or a player, and the decisions behind a flag."""

import asyncio
from typing import Annotated

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.drawings.decision import decision_html
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT
from meldhall_api.web.parameters import After, PathId, window
from meldhall_engine.screen import words
from meldhall_engine.screen.report_lines import ScreenLine
from meldhall_service.screen import reports, scopes
from meldhall_service.screen.scopes import Scope

_SHOWN = 100

Flag = Annotated[str | None, QueryParameter(max_length=200)]


@get(f"{TOURNAMENT}/screen", waits=True)
async def tournament_screen(
    request: PageRequest, tournament: PathId, after: After = None, flag: Flag = None
) -> Html:
    scope = await scopes.of_tournament(request.ctx, request.caller, tournament)
    return await _screen(request, scope, after, flag)


@get("/ladders/{ladder:str}/screen", waits=True)
async def ladder_screen(
    request: PageRequest, ladder: PathId, after: After = None, flag: Flag = None
) -> Html:
    scope = await scopes.of_ladder(request.ctx, request.caller, ladder)
    return await _screen(request, scope, after, flag)


@get("/players/{player:str}/screen", waits=True)
async def player_screen(
    request: PageRequest, player: PathId, after: After = None, flag: Flag = None
) -> Html:
    scope = await scopes.of_player(request.ctx, request.caller, player)
    return await _screen(request, scope, after, flag)


async def _screen(request: PageRequest, scope: Scope, after: After, flag: str | None) -> Html:
    report = await reports.report(request.ctx, scope, window(after, _SHOWN))
    shared = {"name": scope.name, "words": words}
    line = next((each for each in report.items if each.flagged and _key(each) == flag), None)
    if line is None:
        return request.render("screen/list", report=report, key=_key, after=after, **shared)
    decisions = await reports.decisions_to_show(request.ctx, line)
    drawn = await asyncio.to_thread(
        lambda: [decision_html(each, f"d{n}") for n, each in enumerate(decisions)]
    )
    return request.render("screen/flag", line=line, drawings=drawn, **shared)


def _key(line: ScreenLine) -> str:
    """Name a line in a link, which its place would not do, since later games change that."""
    return "-".join([line.about, *line.players, *([line.throwing.to] if line.throwing else [])])
