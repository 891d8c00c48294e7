"""Seating, score sheets, tally cards, standings and the bracket, for paper."""

import asyncio
from typing import Annotated

from litestar import get
from litestar.params import QueryParameter
from markupsafe import Markup

from meldhall_api.drawings.bracket import draw
from meldhall_api.drawings.bracket_parts import split_bracket
from meldhall_api.pages.hall.seating import Order
from meldhall_api.pages.hall.standings import standings_values
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.web.parameters import PathId, WhichRound, WhichStage
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.refusals import Conflict
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import bracket, reports, seating

PRINT = f"{TOURNAMENT}/print"
# What can still be read when it is shrunk to a page on its side: a knockout of 16.
_COLUMNS, _ROWS = 4, 11

Changed = Annotated[bool, QueryParameter()]


@get(PRINT)
async def printouts_page(request: PageRequest, tournament: PathId) -> Html:
    return await render_in_tournament(request, tournament, "printing/index")


@get(f"{PRINT}/seating")
async def print_seating(
    request: PageRequest,
    tournament: PathId,
    stage: WhichStage = None,
    round_: WhichRound = None,
    by: Order = "table",
) -> Html:
    found = _require_seating(await seating.of_round(request.ctx, tournament, stage, round_))
    return await render_in_tournament(request, tournament, "printing/seating", seating=found, by=by)


@get(f"{PRINT}/score-sheets")
async def print_score_sheets(
    request: PageRequest, tournament: PathId, stage: WhichStage = None, round_: WhichRound = None
) -> Html:
    """Show a score sheet for each table, or blank ones if no table needs one."""
    found = await seating.of_round(request.ctx, tournament, stage, round_)
    rules = (await reports.tournament_view(request.ctx, tournament)).rules
    values = {"seating": found, "all_tricks": all_trick_points(rules)}
    return await render_in_tournament(request, tournament, "printing/score_sheets", **values)


@get(f"{PRINT}/tally-cards")
async def print_tally_cards(
    request: PageRequest, tournament: PathId, changed: Changed = False
) -> Html:
    found = _require_seating(await seating.of_stage(request.ctx, tournament))
    cards = found.by_name
    if changed:
        reprint = (await reports.tournament_view(request.ctx, tournament)).reprint
        moved = set(reprint.entrants if reprint else ())
        cards = [places for places in cards if any(each.entrant in moved for each in places)]
    return await render_in_tournament(
        request, tournament, "printing/tally_cards", seating=found, cards=cards
    )


@get(f"{PRINT}/standings")
async def print_standings(
    request: PageRequest, tournament: PathId, stage: WhichStage = None
) -> Html:
    if (await reports.tournament_view(request.ctx, tournament)).stage is None:
        raise _not_started_error()
    ranks = await standings_values(request, tournament, stage, EVERYTHING)
    return await render_in_tournament(request, tournament, "printing/standings", **ranks)


@get(f"{PRINT}/bracket", costly=True)
async def print_bracket(request: PageRequest, tournament: PathId, stage: WhichStage = None) -> Html:
    views = [await bracket.get(request.ctx, tournament, stage, request.viewer)]
    for flight in range(2, views[0].flights + 1):
        views.append(await bracket.get(request.ctx, tournament, stage, request.viewer, flight))
    parts = [part for view in views for part in split_bracket(view, _COLUMNS, _ROWS)]
    drawings = await asyncio.to_thread(lambda: [Markup(draw(part)) for part in parts])
    return await render_in_tournament(request, tournament, "printing/bracket", drawings=drawings)


def _require_seating(found: seating.Seating | None) -> seating.Seating:
    if found is None:
        raise _not_started_error()
    return found


def _not_started_error() -> Conflict:
    return Conflict("not_started", "This can be printed once the tournament has started.")
