"""The rules sheet, for a preset or for a tournament."""

from typing import Annotated, Any

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_engine.presets import PRESETS
from meldhall_engine.rule_sheet.game_rules import changes_from_preset, chapters, meld_lines
from meldhall_engine.rule_sheet.night_rules import night_chapters
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import parse_rules
from meldhall_engine.tournament import Setup


@get("/rules")
async def preset_rules(
    request: PageRequest, rules: Annotated[str, QueryParameter(max_length=2000)] = "standard"
) -> Html:
    """Show the rules sheet for a preset and any changes to it, written as in a hand record."""
    return request.render("rules/sheet", **_sheet_values(parse_rules(rules), None))


@get(f"{TOURNAMENT}/print/rules")
async def tournament_rules(request: PageRequest, tournament: PathId) -> Html:
    setup = (await request.ctx.tournaments.load(tournament)).state.setup
    return await render_in_tournament(
        request, tournament, "rules/sheet", **_sheet_values(setup.rules, setup)
    )


def _sheet_values(rules: Rules, tournament: Setup | None) -> dict[str, Any]:
    return {
        "presets": list(PRESETS),
        "preset": rules.preset,
        "house": changes_from_preset(rules, tournament),
        "night": night_chapters(tournament) if tournament else {},
        "chapters": chapters(rules, tournament),
        "melds": meld_lines(rules),
    }
