"""The desk's prizes: who wins what, the pot, and the form for one prize."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any, get_args

from litestar import get
from msgspec.structs import replace

from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, render_desk
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import NotFound
from meldhall_engine.text.money import (
    Currency,
    read_hundredths,
    read_money,
    write_money,
    write_percent,
)
from meldhall_engine.tournament.prize_list import MAX_CENTS, MAX_PLACE, WHOLE_POT, PrizeKind
from meldhall_engine.tournament.setup import flight_name
from meldhall_service.accounts import tags
from meldhall_service.prizes import offer, winners
from meldhall_service.prizes.offer import LONGEST_TITLE, PrizeOffer, PrizeTerms

_PRIZES = f"{DESK}/prizes"
_PRIZE = f"{_PRIZES}/{{prize:str}}"
_USUAL = tuple(PrizeTerms(place=n, percent=share) for n, share in enumerate((50, 30, 20), 1))


def _key(prize: PrizeTerms) -> str:
    """Name a prize by what it is for, so that a page left open cannot change another."""
    what_for = replace(prize, cents=None, percent=None, title=None)
    return sha256(repr(what_for).encode()).hexdigest()[:16]


def _worth(prize: PrizeTerms, currency: Currency = "") -> str:
    if prize.percent:
        return write_percent(round(prize.percent * 100))
    return "" if prize.cents is None else write_money(prize.cents, currency)


async def _render(request: PageRequest, tournament: str, template: str, **values: Any) -> Html:
    words = await load_desk(request, tournament)
    flights = range(1, len(words.state.setup.stages[-1].flights) + 1)
    return await render_desk(
        request,
        words,
        template,
        flights=[(number, flight_name(number)) for number in flights],
        tags=await tags.in_use(request.ctx.db) if request.caller.director else [],
        key_of=_key,
        worth=_worth,
        money=write_money,
        title_of=offer.title_of,
        **values,
    )


@get(_PRIZES)
async def prizes_page(request: PageRequest, tournament: PathId) -> Html:
    report = await winners.report(request.ctx, request.caller, tournament)
    warning = winners.provisional_warning(report.provisional)
    return await _render(
        request, tournament, "prizes", report=report, warning=warning, prize=PrizeTerms()
    )


@get(_PRIZE)
async def prize_page(request: PageRequest, tournament: PathId, prize: PathId) -> Html:
    listed = await offer.get(request.ctx, request.caller, tournament)
    return await _render(request, tournament, "prize", prize=_find(listed, prize))


def _find(listed: PrizeOffer, key: str) -> PrizeTerms:
    for prize in listed.prizes:
        if _key(prize) == key:
            return prize
    raise NotFound("unknown_prize", "That prize is no longer on the list.")


async def _save(
    request: PageRequest, tournament: str, listed: PrizeOffer, prizes: Iterable[PrizeTerms]
) -> Html:
    # The same prize sent twice is a double click.
    changed = replace(listed, prizes=tuple(dict.fromkeys(prizes)))
    await offer.change(request.ctx, request.caller, tournament, changed)
    return request.redirect(f"{desk_url(tournament)}/prizes", "The prizes are saved.")


@action(_PRIZES, prizes_page)
async def add_prize(request: PageRequest, tournament: PathId) -> Html:
    listed = await offer.get(request.ctx, request.caller, tournament)
    form = request.form_data
    added = _USUAL if form.flag("usual") else [_read_prize(form)]
    return await _save(request, tournament, listed, (*listed.prizes, *added))


@action(_PRIZE, prize_page)
async def change_prize(request: PageRequest, tournament: PathId, prize: PathId) -> Html:
    listed = await offer.get(request.ctx, request.caller, tournament)
    if request.form_data.flag("remove"):
        kept = [each for each in listed.prizes if _key(each) != prize]
    else:
        old, new = _find(listed, prize), _read_prize(request.form_data)
        kept = [new if each == old else each for each in listed.prizes]
    return await _save(request, tournament, listed, kept)


@action(f"{DESK}/pot", prizes_page)
async def set_pot(request: PageRequest, tournament: PathId) -> Html:
    form = request.form_data
    listed = replace(
        await offer.get(request.ctx, request.caller, tournament),
        pot=_read_money(form, "pot", "Added to the pot") or 0,
        fee=_read_money(form, "fee", "From each player") or 0,
        currency=form.choice("currency", "Currency", get_args(Currency)),
        one_each=form.flag("one_each"),
    )
    return await _save(request, tournament, listed, listed.prizes)


@action(f"{DESK}/prize-tags", prizes_page)
async def use_todays_tags(request: PageRequest, tournament: PathId) -> Html:
    await offer.use_todays_tags(request.ctx, request.caller, tournament)
    return request.redirect(f"{desk_url(tournament)}/prizes", "The prizes go by today's tags.")


def _read_money(form: FormData, name: str, label: str) -> int | None:
    if (text := form.maybe_text(name, label)) is None:
        return None
    if (cents := read_money(text)) is None or cents > MAX_CENTS:
        most = write_money(MAX_CENTS)
        raise BadField(name, f"{label}: give a sum such as 12 or 12.50, up to {most}.")
    return cents


def _read_worth(form: FormData) -> dict[str, Any]:
    text = form.maybe_text("worth", "Worth") or ""
    if not text.endswith("%"):
        return {"cents": _read_money(form, "worth", "Worth")}
    if not (share := read_hundredths(text[:-1])) or share > WHOLE_POT:
        raise BadField("worth", "Worth: give a share such as 50% or 12.5%, up to 100%.")
    return {"percent": share / 100}


def _read_prize(form: FormData) -> PrizeTerms:
    return PrizeTerms(
        kind=form.choice("kind", "For", get_args(PrizeKind)),
        place=form.number("place", "Place", 1, MAX_PLACE),
        flight=form.maybe_number("flight", "Flight", 1, MAX_PLACE),
        round=form.maybe_number("round", "Only in round", 1, MAX_PLACE),
        tag=form.maybe_text("tag", "Only for the tag", tags.LONGEST),
        either_partner=form.flag("either_partner"),
        title=form.maybe_text("title", "Title", LONGEST_TITLE),
        **_read_worth(form),
    )
