"""The directors' screen of a tournament, a ladder or a player, and the decisions behind a flag."""

import asyncio
from collections.abc import Container
from typing import Annotated

from litestar import get
from litestar.params import QueryParameter
from msgspec.structs import replace

from meldhall_api.drawings.decision import decision_html
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT
from meldhall_api.web.parameters import After, PathId, paging_window
from meldhall_engine.screen import words
from meldhall_engine.screen.report_lines import ScreenLine
from meldhall_service.ladders import reports as ladders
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
    namesakes = await ladders.namesakes(request.ctx, [ladder])
    return await _screen(request, scope, after, flag, namesakes)


@get("/players/{player:str}/screen", waits=True)
async def player_screen(
    request: PageRequest, player: PathId, after: After = None, flag: Flag = None
) -> Html:
    scope = await scopes.of_player(request.ctx, request.caller, player)
    return await _screen(request, scope, after, flag)


async def _screen(
    request: PageRequest,
    scope: Scope,
    after: After,
    flag: str | None,
    namesakes: Container[str] = (),
) -> Html:
    report = await reports.report(request.ctx, scope, paging_window(after, _SHOWN))
    report = replace(report, items=[_told_apart(each, namesakes) for each in report.items])
    shared = {"name": scope.name, "words": words}
    line = next((each for each in report.items if each.flagged and _key(each) == flag), None)
    if line is None:
        return request.render("screen/list", report=report, key=_key, after=after, **shared)
    decisions = await reports.decisions_to_show(request.ctx, line)
    drawn = await asyncio.to_thread(
        lambda: [decision_html(each, f"d{n}") for n, each in enumerate(decisions)]
    )
    return request.render("screen/flag", line=line, drawings=drawn, **shared)


def _told_apart(line: ScreenLine, namesakes: Container[str]) -> ScreenLine:
    """Add the id to a name that two bots have, so that a flag is not read as the other's."""

    def called(id_: str, name: str) -> str:
        return f"{name} ({id_})" if id_ in namesakes else name

    thrown = line.throwing
    return replace(
        line,
        names=list(map(called, line.players, line.names)),
        throwing=thrown and replace(thrown, name=called(thrown.to, thrown.name)),
    )


def _key(line: ScreenLine) -> str:
    """Name a line in a link, which its place would not do, since later games change that."""
    return "-".join([line.about, *line.players, *([line.throwing.to] if line.throwing else [])])
