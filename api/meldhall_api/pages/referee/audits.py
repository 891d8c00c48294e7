"""Stepping through a hand that was played here, or one that is typed in."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from litestar import get
from litestar.params import PathParameter, QueryParameter

from meldhall_api.pages.referee import record_links, words
from meldhall_api.pages.referee.record_box import refusals_at_record_box, required_record
from meldhall_api.pages.referee.viewer import AtStep, render_hand
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import write_record
from meldhall_engine.refusals import Refusal
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import parse_rules, points_as_written, write_rules
from meldhall_service.accounts import players
from meldhall_service.audits import hand_records
from meldhall_service.tournaments import saved_rules

EXAMPLE = """\
Dealer: E
Bids: 250 pass pass pass
Trump: C
Meld: NS 200, EW 60
Tricks:
S: AH JH AH JH
S: 9C AC JC AC
W: TS AS 9S KS
N: TH TH KH KH
N: KD 9D JD AD
W: AD TD JD 9H
W: KC TC 9S KC
N: 9C QD QC JC
S: QS JS KS AS
E: 9D QD TD TC
N: JS KD 9H QS
W: QC TS QH QH
Score: NS 340, EW 170
"""


@get("/audits")
async def audit_form(
    request: PageRequest, example: Annotated[bool, QueryParameter()] = False
) -> Html:
    rules = PRESETS["standard"]
    # After a refusal, the menu keeps rules that it had from a record being corrected.
    with suppress(Refusal):
        rules = _chosen_rules(request)
    return await _render_form(request, EXAMPLE if example else "", rules)


@get("/audits/{packed:str}/edit")
async def edit_typed_hand(request: PageRequest, packed: PathId) -> Html:
    record = record_links.unpack(packed)
    return await _render_form(request, write_record(record, for_a_form=True), record.rules)


async def _render_form(request: PageRequest, text: str, rules: Rules) -> Html:
    chosen, viewer = write_rules(rules), request.viewer
    saved = await saved_rules.list_all(request.ctx, viewer) if viewer and viewer.director else []
    house = {write_rules(each.rules): each for each in saved if each.rules not in PRESETS.values()}
    menu = PRESETS | {line: each.rules for line, each in house.items()} | {chosen: rules}
    choices = [(line, house[line].name if line in house else line.capitalize()) for line in menu]
    return request.render(
        "referee/audit_form", text=text, menu=menu, choices=choices, chosen=chosen, words=words
    )


def _chosen_rules(request: PageRequest) -> Rules:
    return parse_rules(request.form_data.raw("rules"))


@action("/audits", audit_form, costly=True)
async def audit_typed_hand(request: PageRequest) -> Html:
    typed, rules = required_record(request), _chosen_rules(request)
    with refusals_at_record_box(typed):
        record, checked = await hand_records.read_and_audit_typed(typed, rules)
        record.settled(checked.questions)
    if record.rules != rules and rules != PRESETS["standard"]:
        raise BadField("rules", "The hand has a Rules line that differs. Take it out, or match it.")
    return request.redirect(f"/audits/{record_links.pack(record)}")


@action("/audits/verdict", audit_form, costly=True)
async def verdict_so_far(request: PageRequest) -> Html:
    """Audit a hand as far as it is typed, for the card picker, which asks after every card."""
    try:
        record, checked = await hand_records.read_and_audit_typed(
            required_record(request), _chosen_rules(request)
        )
    except Refusal as refusal:
        return request.render("referee/verdict", fault=refusal.detail)
    written = partial(points_as_written, record.rules)
    return request.render(
        "referee/verdict", fault=None, audit=checked, words=words, written=written
    )


@get("/audits/{packed:str}")
async def typed_hand_page(request: PageRequest, packed: PathId, step: AtStep = 0) -> Html:
    return await render_hand(
        request, "typed_hand", record_links.unpack(packed), step, {}, packed=packed
    )


@get("/games/{game:str}/hands/{hand:int}")
async def played_hand_page(
    request: PageRequest, game: PathId, hand: Annotated[int, PathParameter(ge=1)], step: AtStep = 0
) -> Html:
    record = await hand_records.of_hand(request.ctx, game, hand)
    state = (await request.ctx.games.load(game)).state
    seats = state.setup.seats
    people = await players.find(request.ctx, seats.values())
    return await render_hand(
        request,
        "played_hand",
        record,
        step,
        {seat: people[player].name for seat, player in seats.items()},
        game=game,
        number=hand,
        finished=state.last_open_hand,
        plays=request.viewer is not None and request.viewer.id in people,
        ruled_on=any(each.hand == hand for each in state.rulings.values()),
    )
