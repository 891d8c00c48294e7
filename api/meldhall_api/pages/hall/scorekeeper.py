"""Writing on the table's score sheet, and agreeing to it."""

from typing import Annotated

from litestar import get
from litestar.params import PathParameter
from msgspec.structs import replace

from meldhall_api.pages.hall.meld_counter import MeldCounter
from meldhall_api.pages.hall.player_page import ME, my_table, redirect_to_my_table
from meldhall_api.pages.shared import questions
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_engine.hand.scoring import all_trick_points
from meldhall_engine.hand.settlement import meld_is_short
from meldhall_engine.scores.limits import is_unlikely_meld, is_unlikely_score
from meldhall_engine.scores.sheet import WrittenHand, is_possible_hand, sides_to_ask_if_saved
from meldhall_engine.text.notation import figure_unit
from meldhall_service.tournaments import scorekeeping
from meldhall_service.tournaments.scorekeeping import Sheet

_SHEET = f"{ME}/{{match:str}}"
_HAND = f"{_SHEET}/hands/{{number:int}}"
_MOST = 100_000
_SUBJECT = "The score sheet"

HandNumber = Annotated[int, PathParameter(ge=1, le=250)]


@get(_HAND)
async def hand_page(
    request: PageRequest, tournament: PathId, match: PathId, number: HandNumber
) -> Html:
    sheet = await scorekeeping.sheet(request.ctx, request.caller, tournament, match)
    return await render_in_tournament(
        request,
        tournament,
        "hall/hand",
        sheet=sheet,
        number=number,
        hand=dict(enumerate(sheet.written, 1)).get(number),
        all_tricks=all_trick_points(sheet.rules),
        counter=MeldCounter(sheet.rules),
    )


@action(_HAND, hand_page)
async def write_hand(
    request: PageRequest, tournament: PathId, match: PathId, number: HandNumber
) -> Html:
    ctx, caller, form = request.ctx, request.caller, request.form_data
    sheet = await scorekeeping.sheet(ctx, caller, tournament, match)
    hand, winner = _read_hand(form, sheet), _read_side(form, sheet, "winner")
    if hand not in sheet.written and is_possible_hand(sheet.rules, hand):
        odd = (meld for meld in hand.meld if is_unlikely_meld(sheet.rules, meld))
        written = (questions.written_score(sheet.rules, [meld]) for meld in odd)
        questions.check_unlikely_figures(form, [f"A meld of {meld}" for meld in written])
    with questions.rewording_score_refusals(sheet.rules, _SUBJECT):
        await scorekeeping.write_hand(
            ctx, caller, sheet, questions.read_seen_version(form), number, hand, winner
        )
    return redirect_to_my_table(request, tournament, f"Hand {number} is on the sheet.")


@action(f"{_HAND}/remove", my_table)
async def remove_hand(
    request: PageRequest, tournament: PathId, match: PathId, number: HandNumber
) -> Html:
    ctx, caller = request.ctx, request.caller
    sheet = await scorekeeping.sheet(ctx, caller, tournament, match)
    with questions.rewording_score_refusals(sheet.rules, _SUBJECT):
        await scorekeeping.remove_hand(
            ctx, caller, sheet, questions.read_seen_version(request.form_data), number
        )
    return redirect_to_my_table(request, tournament, f"Hand {number} is rubbed out.")


@get(f"{_SHEET}/totals")
async def totals_page(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    sheet = await scorekeeping.sheet(request.ctx, request.caller, tournament, match)
    return await render_in_tournament(request, tournament, "hall/totals", sheet=sheet)


@action(f"{_SHEET}/totals", totals_page)
async def give_totals(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    ctx, caller, form = request.ctx, request.caller, request.form_data
    sheet = await scorekeeping.sheet(ctx, caller, tournament, match)
    totals, winner = _read_by_side(form, sheet, "total", -_MOST), _read_side(form, sheet, "winner")
    seen, includes = questions.read_seen_version(form), questions.includes_rulings(form)
    if includes is None and any(sheet.ruled):
        raise BadField("includes_rulings", "Say which, so that the ruling is counted once.")
    if is_unlikely_score(sheet.rules, totals):
        own_first = (totals[side] for side in sheet.order)
        questions.check_unlikely_figures(form, [questions.written_score(sheet.rules, own_first)])
    with questions.rewording_score_refusals(sheet.rules, _SUBJECT):
        await scorekeeping.give_totals(ctx, caller, sheet, seen, totals, winner, includes)
    return redirect_to_my_table(request, tournament)


@action(f"{_SHEET}/confirm", my_table)
async def confirm_score(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    try:
        sheet = await scorekeeping.sheet(request.ctx, request.caller, tournament, match)
    except scorekeeping.ScoreAlreadyConfirmed:
        # A double tap, or the partner was quicker.
        return redirect_to_my_table(
            request, tournament, "The score was already in. It is shown below."
        )
    with questions.rewording_score_refusals(sheet.rules, _SUBJECT):
        await scorekeeping.confirm(
            request.ctx, request.caller, sheet, questions.read_seen_version(request.form_data)
        )
    return redirect_to_my_table(request, tournament, "Thank you. The score is in.")


def _read_hand(form: FormData, sheet: Sheet) -> WrittenHand:
    bidder = _read_side(form, sheet, "bidder")
    if bidder is None:
        raise BadField("bidder", "Say who won the bid.")
    bid = questions.typed_points(form, sheet.rules, "bid", "Bid", 1, _MOST)
    hand = WrittenHand(bidder, bid, _read_by_side(form, sheet, "meld", 0))
    if (reneged := _read_side(form, sheet, "ending")) is not None:
        return replace(hand, reneged=reneged)
    if form.raw("ending") == "gave_up" or meld_is_short(sheet.rules, hand.meld[bidder]):
        return hand
    hand = replace(hand, tricks=_read_tricks(form, sheet))
    in_doubt = sides_to_ask_if_saved(sheet.rules, hand)
    for side in in_doubt:
        if not form.raw(f"saved{side}"):
            raise BadField(f"saved{side}", "One more question, to tell whether the meld counts.")
    saved = tuple(form.raw(f"saved{side}") != "no" for side in range(len(hand.meld)))
    return replace(hand, saved=saved) if in_doubt else hand


def _read_tricks(form: FormData, sheet: Sheet) -> tuple[int, ...]:
    """Read each side's trick points. One side's may be left out: they took the rest."""
    unit, whole = figure_unit(sheet.rules), all_trick_points(sheet.rules)
    given = [
        form.maybe_number(f"tricks{side}", "Tricks", 0, whole // unit)
        for side in range(len(sheet.order))
    ]
    blank = [side for side in sheet.order if given[side] is None]
    if len(blank) > 1:
        raise BadField(f"tricks{blank[0]}", "Tricks: give the points taken.")
    rest = max(0, whole - unit * sum(filter(None, given)))
    return tuple(rest if points is None else points * unit for points in given)


def _read_by_side(form: FormData, sheet: Sheet, name: str, low: int) -> tuple[int, ...]:
    label = name.capitalize()
    given = {
        side: questions.typed_points(form, sheet.rules, f"{name}{side}", label, low, _MOST)
        for side in sheet.order
    }
    return tuple(given[side] for side in sorted(given))


def _read_side(form: FormData, sheet: Sheet, name: str) -> int | None:
    return next((side for side in sheet.order if form.raw(name) == str(side)), None)
