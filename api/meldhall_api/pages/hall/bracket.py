"""A knockout's bracket. A large one comes in parts."""

from typing import Annotated

from litestar import get
from litestar.params import QueryParameter
from markupsafe import Markup

from meldhall_api.drawings.bracket import draw
from meldhall_api.drawings.bracket_parts import split_bracket
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import (
    TOURNAMENT,
    render_in_tournament,
    render_shared_if_possible,
)
from meldhall_api.web.parameters import PathId, WhichFlight, WhichStage
from meldhall_engine.refusals import Conflict
from meldhall_service.tournaments import bracket
from meldhall_service.tournaments.hidden_standings import StandingsHidden

# A double elimination of 128 is still in one piece.
_COLUMNS, _ROWS = 12, 104


@get(f"{TOURNAMENT}/bracket")
async def bracket_page(
    request: PageRequest,
    tournament: PathId,
    stage: WhichStage = None,
    flight: WhichFlight = None,
    part: Annotated[int, QueryParameter(ge=1)] = 1,
) -> Html:
    return await render_shared_if_possible(
        request, tournament, lambda asking: _draw_page(asking, tournament, stage, flight, part)
    )


async def _draw_page(
    request: PageRequest, tournament: str, stage: int | None, flight: int | None, part: int
) -> Html:
    try:
        view = await bracket.get(request.ctx, tournament, stage, request.viewer, flight)
    except StandingsHidden:
        return await render_in_tournament(request, tournament, "hall/hidden")
    except Conflict:
        return await render_in_tournament(request, tournament, "hall/bracket", bracket=None)
    parts = split_bracket(view, _COLUMNS, _ROWS)
    part = min(part, len(parts))
    drawing = Markup(draw(parts[part - 1]))
    values = {"bracket": view, "drawing": drawing, "part": part, "parts": len(parts)}
    return await render_in_tournament(request, tournament, "hall/bracket", **values)
